#include "compare/cases.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "fail.h"
#include "files/path.h"
#include "files/text.h"

enum { MAX_CASES_BYTES = 1 << 20, MAX_WORDS = 256 };

static const char CASES_FILE[] = "cases.txt";
static const char BLANKS[] = " \t";
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

/* As in a take, so that a colour such as #ff8800 is no comment. */
static bool starts_comment(const char *at, bool first_word) {
    return at[0] == '#' && (first_word || !at[1] || strchr(BLANKS, at[1]));
}

/* Ends the word in place, without its quotes, and returns what follows it. */
static char *cut_word(char *at) {
    char *out = at, quote = '\0';
    for (; *at && (quote || !strchr(BLANKS, *at)); at++) {
        if (quote ? *at == quote : *at == '"' || *at == '\'')
            quote = quote ? '\0' : *at;
        else
            *out++ = *at;
    }
    if (quote) fail("a %c is never closed", quote);
    char *rest = *at ? at + 1 : at;
    *out = '\0';
    return rest;
}

static int split_words(char *line, char **words) {
    int count = 0;
    for (char *at = line + strspn(line, BLANKS); *at && !starts_comment(at, count == 0); at += strspn(at, BLANKS)) {
        if (count == MAX_WORDS) fail("a line may have %d words at most", MAX_WORDS);
        words[count++] = at;
        at = cut_word(at);
    }
    return count;
}

static void check_name(const Cases *cases, const char *name) {
    if (!name[0] || name[0] == '-') fail("a line starts with the case's name");
    if (strchr(name, '/')) fail("the name '%s' has a slash in it", name);
    if (path_ends_with(name, CASE_HEAT_ENDING)) fail("a name may not end with " CASE_HEAT_ENDING);
    for (int i = 0; i < cases->count; i++)
        if (strcasecmp(cases->items[i].name, name) == 0)
            fail("line %d has the name '%s' too", cases->items[i].line, name);
}

static void make_one_picture(Args *args) {
    static const Option BARRED[] = {OPTION_OUTPUT,        OPTION_CRF,     OPTION_SOUND, OPTION_SHARD,
                                    OPTION_SKIP_EXISTING, OPTION_DRY_RUN, OPTION_HELP,  OPTION_VERSION};
    for (int i = 0; i < COUNT_OF(BARRED); i++)
        if (args_has(args, BARRED[i])) args_refuse(args, BARRED[i], "it has no meaning in a golden case");
    if (!args_has(args, OPTION_T) && !args_has(args, OPTION_FRAMES) && !args_has(args, OPTION_SHEET))
        args->value[OPTION_T] = "0";
}

static void add_case(Cases *cases, const char *folder, char *text, int line) {
    char *words[MAX_WORDS + 2] = {NULL};
    int count = split_words(text, words + 1);
    if (!count) return;
    Case item = {.name = words[1], .line = line};
    check_name(cases, item.name);
    words[0] = "gummy";
    words[1] = (char *)COMMANDS[COMMAND_RENDER].name;
    item.args = args_parse(count + 1, words);
    make_one_picture(&item.args);
    const char *take = item.args.value[OPTION_TAKE];
    if (take && take[0] != '/') item.args.value[OPTION_TAKE] = item.take = path_join(folder, take);
    cases->items = must_have(reallocarray(cases->items, (size_t)cases->count + 1, sizeof item));
    cases->items[cases->count++] = item;
}

Cases cases_parse(const char *folder, char *text, size_t size) {
    Cases cases = {.path = path_join(folder, CASES_FILE), .text = text};
    char *at = text;
    if (strlen(at) != size) fail("%s is not UTF-8 text; it may have been saved as UTF-16", cases.path);
    if (strncmp(at, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) at += strlen(BYTE_ORDER_MARK);
    for (int line = 1; *at; line++) {
        char *end = at + strcspn(at, "\r\n"), *next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        fail_blame(cases.path, line);
        add_case(&cases, folder, at, line);
        at = next;
    }
    fail_blame(NULL, 0);
    if (!cases.count) fail("%s has no cases", cases.path);
    return cases;
}

Cases cases_read(const char *folder) {
    char *path = path_join(folder, CASES_FILE);
    size_t size = 0;
    char *text = text_read_file(path, MAX_CASES_BYTES, &size);
    free(path);
    return cases_parse(folder, text, size);
}

void cases_free(Cases *cases) {
    for (int i = 0; i < cases->count; i++) free(cases->items[i].take);
    free(cases->items);
    free(cases->text);
    free(cases->path);
}
