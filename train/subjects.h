/* The tables of mixers that can be taught, and the studies that each learns from. */
#pragma once

#include "pupil.h"

/* A run of studies. */
typedef struct {
    int first, end;
    bool bag_alone; /* leaves out the other toy's */
} Numbers;

typedef struct {
    const char *name;
    Course course;
    Numbers held_out; /* these show whether what was learnt carries over */
    Numbers taught;
    const char *header, *prefix; /* as for table_print */
} Subject;

/* Fails for a name that none has. */
Subject subject_named(const char *name);
