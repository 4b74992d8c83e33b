/* The tables of mixers that can be taught, and the studies that each learns from. */
#pragma once

#include "table.h"

/* A run of studies. */
typedef struct {
    int first, end;
} Numbers;

typedef struct {
    const char *name;
    Course course;
    Numbers held_out;            /* these show whether what was learnt carries over */
    unsigned series;             /* the rest of those that teach any of these are taught */
    const char *header, *prefix; /* as for table_print */
    Taught taught;               /* the table that this program was built with */
    bool bag_alone;              /* leaves out the other toy's studies */
} Subject;

/* Fails for a name that none has. */
Subject subject_named(const char *name, bool revised);
