/* A command line, split against the tables. Values stay text, owned by the caller, until a command asks for them. */
#pragma once

#include <stdint.h>

#include "files/picture.h"
#include "isa.h"
#include "usage/table.h"

enum { MAX_OPERANDS = 2, MAX_SETS = 64 };

typedef struct {
    Command command;
    const char *operands[MAX_OPERANDS]; /* NULL where not given */
    const char *value[OPTION_COUNT];    /* NULL where not given; empty for a switch */
    const char *sets[MAX_SETS];         /* every --set, by name */
    int set_count;
} Args;

/* words[0] is the program's name. All of these fail on bad usage, naming the option and what it wants. */
Args args_parse(int count, char **words);

static inline bool args_has(const Args *args, Option option) { return args->value[option]; }
_Noreturn void args_refuse(const Args *args, Option option, const char *reason);
void args_exclude(const Args *args, Option option, Option other);

int64_t args_integer(const Args *args, Option option, int64_t low, int64_t high, int64_t otherwise);
double args_number(const Args *args, Option option, double low, double high, double otherwise);
/* The place of the value among the table's alternatives. */
int args_choice(const Args *args, Option option, int otherwise);
/* `AxB`, or `A` for both, each from 1 to `limit` of `units`. */
Size args_size(const Args *args, Option option, int limit, const char *units, Size otherwise);
int args_threads(const Args *args);
Isa args_isa(const Args *args);
