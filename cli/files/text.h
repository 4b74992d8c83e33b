/* Users' text, from files and into JSON, XML and HTML. A file name is any bytes, so what is not UTF-8 becomes U+FFFD.
 */
#pragma once

#include <jansson.h>
#include <stdio.h>

/* The whole file and a NUL, for the caller to free. Fails if it is longer than `limit` bytes. It may be a pipe. */
char *text_read_file(const char *path, size_t limit, size_t *size);

json_t *text_json(const char *text);

/* Safe between tags and inside a quoted attribute. */
void text_write_markup(FILE *file, const char *text);

/* Prints `value` on one line and releases it. */
void text_print_json(FILE *file, json_t *value);
