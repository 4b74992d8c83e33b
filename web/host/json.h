/* The one JSON text that an entry point is writing. Its names and words come from the toys' own tables, and need no
 * escapes. */
#pragma once

void json_begin(void);
/* Returns the whole text so far. */
__attribute__((format(printf, 1, 2))) const char *json_add(const char *format, ...);
