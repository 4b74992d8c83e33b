/* The numbers that make a wrestler, for showing. There is one set, and both wrestlers are built from it. */
#pragma once

typedef struct {
    const char *group, *name, *unit; /* "Body", "Foot friction", "" */
    float value;
} FightParameter;

/* Row `index`, in order of group; a NULL name past the last. */
FightParameter fight_parameter(int index);
