/* A golden folder's cases.txt: on each line a name, then the options of `render`. */
#pragma once

#include "usage/args.h"

/* A failed case leaves NAME.png and NAME.heat.png. */
#define CASE_HEAT_ENDING ".heat"

typedef struct {
    const char *name;
    int line;
    Args args;  /* of one still or one contact sheet */
    char *take; /* the path in `args`, which the line gave from the folder */
} Case;

typedef struct {
    char *path, *text; /* the cases' strings lie in `text` */
    Case *items;
    int count; /* at least one */
} Cases;

/* Fails as `FILE:LINE: cause`. */
Cases cases_read(const char *folder);
/* The same, of text that has been read. It ends with a NUL, and the cases take it over. */
Cases cases_parse(const char *folder, char *text, size_t size);
void cases_free(Cases *cases);
