/* One action to and from its words. Every reader returns false after writing the cause to `why`. */
#pragma once

#include "text.h"
#include "toy.h"

/* Adds to `why`, as text_add does, and returns false. */
bool text_refuse(Text *why, const char *format, ...);

/* A NUMBER or COUNT from `low` to `high`, for messages called `name`. */
bool read_number(Span word, const char *name, ParameterKind kind, double low, double high, double *number, Text *why);

/* The place of `word` among `names`, which end with NULL. `what` is what they are the names of. */
bool read_name(Span word, const char *what, const char *const *names, int *place, Text *why);

/* `words` is a line after its time, without any comment. These two leave the action's time and line at 0. */
bool action_read(const Toy *toy, Span words, Action *action, Text *why);
bool action_read_setting(const Toy *toy, Span name, Span value, Action *action, Text *why);

/* Writes the whole line. */
void action_write(const Toy *toy, const Action *action, Text *text);
