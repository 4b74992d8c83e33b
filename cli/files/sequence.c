#include "files/sequence.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "fail.h"
#include "files/path.h"
#include "maths.h"

static Sequence placeholder_at(const char *pattern, const char *at) {
    Sequence found = {pattern, (int)(at - pattern), (int)strspn(at, "#"), (int)strspn(at, "#")};
    if (at[0] != '%') return found;
    if (at[1] == 'd') return (Sequence){pattern, found.start, 2, 1};
    if (at[1] == '0' && isdigit((unsigned char)at[2]) && at[3] == 'd')
        return (Sequence){pattern, found.start, 4, at[2] - '0'};
    return found;
}

Sequence sequence_of(const char *pattern) {
    Sequence best = {.pattern = pattern};
    for (const char *at = path_base(pattern); *at;) {
        Sequence found = placeholder_at(pattern, at);
        if (found.length && (sequence_is_unmistakable(found) || !sequence_is_unmistakable(best))) best = found;
        at += max_i(found.length, 1);
    }
    return best;
}

char *sequence_name(Sequence sequence, int frame) {
    if (!sequence.length) return format_text("%s", sequence.pattern);
    return format_text("%.*s%0*d%s", sequence.start, sequence.pattern, sequence.digits, frame,
                       sequence.pattern + sequence.start + sequence.length);
}

/* Negative if the name is not of the sequence. What follows the number may itself start with a digit. */
static int number_in(Sequence sequence, const char *name) {
    enum { MAX_DIGITS = 9 };
    int before = sequence.start - (int)(path_base(sequence.pattern) - sequence.pattern);
    int digits = (int)strlen(name) - before - (int)strlen(sequence.pattern + sequence.start + sequence.length);
    if (digits < 1 || (int)strspn(name + before, "0123456789") < digits) return -1;
    int frame = 0;
    for (int i = max_i(digits - MAX_DIGITS, 0); i < digits; i++) frame = 10 * frame + (name[before + i] - '0');
    char *expected = sequence_name(sequence, frame);
    bool same = strcmp(path_base(expected), name) == 0;
    free(expected);
    return same ? frame : -1;
}

bool sequence_find(Sequence sequence, int *first, int *last) {
    char *folder = path_folder(sequence.pattern);
    DIR *listing = opendir(folder);
    if (!listing) fail("cannot read the folder %s: %s", folder, strerror(errno));
    *first = INT_MAX;
    *last = -1;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        int frame = number_in(sequence, entry->d_name);
        if (frame >= 0) *first = min_i(*first, frame);
        *last = max_i(*last, frame);
    }
    closedir(listing);
    free(folder);
    return *last >= 0;
}
