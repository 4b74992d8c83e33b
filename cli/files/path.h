/* Questions about file names and what is at them. Returned strings that are not const are the caller's to free. */
#pragma once

#include <stdbool.h>

const char *path_base(const char *path); /* what follows the last slash */
char *path_folder(const char *path);     /* what precedes it, or "." */
char *path_join(const char *folder, const char *name);
bool path_ends_with(const char *path, const char *ending); /* in any letter case */
bool path_exists(const char *path);
bool path_is_folder(const char *path);
bool path_same_file(const char *a, const char *b); /* false unless both exist */
