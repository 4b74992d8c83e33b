/* The results of comparing pairs of images, and every way of telling them. */
#pragma once

#include <stdio.h>

#include "compare/compare.h"
#include "usage/args.h"

/* From the best to the worst. */
typedef enum {
    VERDICT_EQUAL,
    VERDICT_UPDATED, /* a golden was rewritten */
    VERDICT_DIFFERENT,
    VERDICT_ONLY_A,
    VERDICT_ONLY_B,
    VERDICT_UNREADABLE,
} Verdict;

/* It owns its strings. */
typedef struct {
    char *name;
    char *path_a, *path_b; /* NULL where there is no such file */
    Verdict verdict;
    Difference difference; /* all zero unless both were read */
    char *problem;         /* for VERDICT_UNREADABLE */
} Finding;

typedef struct {
    const char *suite;             /* the command */
    const char *label_a, *label_b; /* what the two sides are called */
    Tolerance tolerance;
    bool single; /* two files, not two sets */
    Finding *items;
    int count;
} Findings;

/* Reads the finding's files and fills in the rest of it. `heat` may be NULL, and gets no pixels unless both are read.
 */
void finding_measure(Finding *finding, const Tolerance *tolerance, HeatMap *heat);

static inline bool finding_passed(const Finding *finding) { return finding->verdict <= VERDICT_UPDATED; }
/* One line without the name, for the caller to free. */
char *finding_describe(const Findings *findings, const Finding *finding);
int findings_count_from(const Findings *findings, Verdict least);

/* Fails now if a report that `args` asks for could not be written. */
void findings_check_reports(const Args *args);
/* Sorts them worst first, writes the reports, prints the result, frees them and returns the exit status. */
int findings_finish(Findings *findings, const Args *args);

void findings_write_junit(const Findings *findings, FILE *file);
void findings_write_page(const Findings *findings, FILE *file);
