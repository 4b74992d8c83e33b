#include "files/text.h"

#include <errno.h>
#include <libavutil/avstring.h>
#include <libavutil/mem.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "fail.h"

char *text_read_file(const char *path, size_t limit, size_t *size) {
    FILE *file = fopen(path, "rb");
    struct stat status;
    if (!file || fstat(fileno(file), &status) != 0) fail("cannot read %s: %s", path, strerror(errno));
    size_t room = S_ISREG(status.st_mode) ? (size_t)status.st_size : limit;
    char *text = room <= limit ? NEW(char, room + 1) : NULL;
    *size = text ? fread(text, 1, room + 1, file) : room;
    if (ferror(file)) fail("cannot read %s: %s", path, strerror(errno));
    if (!text || *size > limit) fail("%s is larger than the limit of %zu MiB", path, limit >> 20);
    if (*size > room) fail("%s grew while it was being read", path);
    fclose(file);
    return text;
}

static char *valid_utf8(const char *text, unsigned flags) {
    static const char REPLACEMENT[] = "\xef\xbf\xbd";
    const uint8_t *at = (const uint8_t *)text, *end = at + strlen(text);
    char *clean = NEW(char, strlen(text) * strlen(REPLACEMENT) + 1), *out = clean;
    while (at < end) {
        const uint8_t *start = at;
        int32_t code = 0;
        bool valid = av_utf8_decode(&code, &at, end, flags) >= 0;
        if (!valid) at = start + 1;
        out = valid ? mempcpy(out, start, (size_t)(at - start)) : stpcpy(out, REPLACEMENT);
    }
    return clean;
}

json_t *text_json(const char *text) {
    char *clean = valid_utf8(text, 0);
    json_t *string = must_have(json_string(clean));
    free(clean);
    return string;
}

void text_write_markup(FILE *file, const char *text) {
    char *clean = valid_utf8(text, AV_UTF8_FLAG_EXCLUDE_XML_INVALID_CONTROL_CODES), *escaped = NULL;
    int length = av_escape(&escaped, clean, NULL, AV_ESCAPE_MODE_XML, AV_ESCAPE_FLAG_XML_DOUBLE_QUOTES);
    fputs(must_have(length < 0 ? NULL : escaped), file);
    av_free(escaped);
    free(clean);
}

void text_print_json(FILE *file, json_t *value) {
    enum { DIGITS = 12 }; /* enough to read back any time of the hour, and any float */
    char *line = must_have(json_dumps(must_have(value), JSON_COMPACT | JSON_REAL_PRECISION(DIGITS)));
    fprintf(file, "%s\n", line);
    free(line);
    json_decref(value);
}
