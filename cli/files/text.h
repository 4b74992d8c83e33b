/* Users' text on its way into JSON, XML and HTML. A file name is any bytes, so what is not UTF-8 becomes U+FFFD. */
#pragma once

#include <jansson.h>
#include <stdio.h>

json_t *text_json(const char *text);

/* Safe between tags and inside a quoted attribute. */
void text_write_markup(FILE *file, const char *text);

/* Prints `value` on one line, with reals to `digits` significant digits, and releases it. */
void text_print_json(FILE *file, json_t *value, int digits);
