/* Reading and writing the words and numbers of a take, with the same result in every locale and on every target. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Numbers keep this many decimals. */
enum { TEXT_DECIMALS = 6 };

/* A stretch of someone else's bytes. */
typedef struct {
    const char *at, *end;
} Span;

/* A buffer that is filled as snprintf fills one: `length` counts what did not fit, too. */
typedef struct {
    char *bytes;
    size_t size, length;
} Text;

Span span_of(const char *string);
static inline bool span_is_empty(Span span) { return span.at == span.end; }
bool span_has(Span span, char c);
bool span_is(Span span, const char *lower_case_word);

/* Each cuts its result off the front of `rest`. */
Span span_cut_line(Span *rest);          /* ended by LF, CRLF or CR */
Span span_cut_word(Span *rest);          /* empty when only blanks are left */
Span span_cut_at(Span *rest, char mark); /* trimmed; the mark goes too */

Span span_trim(Span span);

/* A decimal such as -1.5 or 2e-3. One too large for any use comes out as about 1e30. */
bool span_number(Span span, double *number);
bool span_colour(Span span, uint32_t *colour); /* #rrggbb */

/* How many letters must be added, dropped, changed or swapped to turn `span` into the word. */
int span_distance(Span span, const char *lower_case_word);

double round_to_decimals(double number, int decimals);

Text text_over(char *bytes, size_t size);

/* In `format`, $s stands for a string, $n for a double, $c for a colour and $q for a Span, which is quoted, shortened
 * and made printable. */
void text_add(Text *text, const char *format, ...);
void text_add_list(Text *text, const char *format, va_list arguments);
