#include "files/path.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "fail.h"

const char *path_base(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_folder(const char *path) {
    int length = (int)(path_base(path) - path);
    return length ? format_text("%.*s", length > 1 ? length - 1 : 1, path) : format_text(".");
}

char *path_join(const char *folder, const char *name) {
    return format_text("%s%s%s", folder, path_ends_with(folder, "/") ? "" : "/", name);
}

bool path_ends_with(const char *path, const char *ending) {
    size_t length = strlen(path), ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(path + length - ending_length, ending) == 0;
}

bool path_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0;
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
