/* A file that appears whole or not at all: it is written under a temporary name beside its place, then renamed.
 * Any trouble fails the program with the file's name. Different threads may write different files. */
#pragma once

#include <stdio.h>

typedef struct Output {
    FILE *file;
    char *name;      /* as the user gave it */
    char *target;    /* the same, with a symbolic link followed */
    char *temporary; /* where `file` is until the commit */
    struct Output *next;
} Output;

Output *output_open(const char *name);
void output_write(Output *output, const void *bytes, size_t size);
_Noreturn void output_fail(const Output *output, const char *cause);
void output_commit(Output *output); /* also frees it */

/* Fails now if `name` could not be written later. */
void output_check(const char *name);

/* Makes a folder unless it exists. Its parent must. */
void output_make_folder(const char *name);
/* Makes each missing folder between `root`, which exists, and the file `root/relative`. */
void output_make_folders_for(const char *root, const char *relative);

/* Removes every temporary file, and blocks for ever any thread that goes on to open, commit or abandon one. */
void output_abandon_all(void);
