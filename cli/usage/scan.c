#include "usage/scan.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *past_spaces(const char *at) { return at + strspn(at, " \t"); }

bool scan_integer(const char **at, int64_t *value) {
    const char *start = past_spaces(*at);
    if (!isdigit((unsigned char)*start)) return false;
    char *end = NULL;
    *value = strtoll(start, &end, 10);
    *at = end;
    return true;
}

bool scan_number(const char **at, double *value) {
    const char *start = past_spaces(*at);
    char *end = NULL;
    *value = strtod(start, &end) + 0.0; /* the sum turns -0 into 0 */
    if (end == start || end > start + strspn(start, "0123456789+-.eE") || !isfinite(*value)) return false;
    *at = end;
    return true;
}

bool scan_mark(const char **at, char mark) {
    const char *start = past_spaces(*at);
    if (tolower((unsigned char)*start) != mark) return false;
    *at = start + 1;
    return true;
}

bool scan_end(const char **at) { return *past_spaces(*at) == '\0'; }
