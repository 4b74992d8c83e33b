/* Pieces of an option's value. Each skips spaces, and on success moves `at` past what it read. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

bool scan_integer(const char **at, int64_t *value); /* digits only; too many give INT64_MAX */
bool scan_number(const char **at, double *value);   /* decimal and finite */
bool scan_mark(const char **at, char mark);         /* in either letter case */
bool scan_end(const char **at);
