#include "text.h"

#include <string.h>

#include "maths.h"

enum { LONGEST_QUOTE = 32, LONGEST_WORD = 24 };

static const double HUGE_NUMBER = 1e30;

static int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c; }
static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static size_t span_length(Span span) { return (size_t)(span.end - span.at); }

/* The length of the blank at the front: a space, a tab, or the no-break space that web pages and phones leave. */
static int blank_length(Span span) {
    if (*span.at == ' ' || *span.at == '\t') return 1;
    return span_length(span) >= 2 && memcmp(span.at, "\xc2\xa0", 2) == 0 ? 2 : 0;
}

Span span_of(const char *string) { return (Span){string, string + strlen(string)}; }

bool span_has(Span span, char c) {
    for (const char *at = span.at; at < span.end; at++)
        if (*at == c) return true;
    return false;
}

bool span_is(Span span, const char *lower_case_word) {
    if (span_length(span) != strlen(lower_case_word)) return false;
    for (size_t i = 0; lower_case_word[i]; i++)
        if (lower(span.at[i]) != lower_case_word[i]) return false;
    return true;
}

static bool skip(Span *span, char c) {
    bool found = span->at < span->end && lower(*span->at) == c;
    span->at += found;
    return found;
}

Span span_cut_line(Span *rest) {
    const char *start = rest->at;
    while (rest->at < rest->end && *rest->at != '\n' && *rest->at != '\r') rest->at++;
    Span line = {start, rest->at};
    skip(rest, '\r');
    skip(rest, '\n');
    return line;
}

Span span_cut_word(Span *rest) {
    while (rest->at < rest->end && blank_length(*rest)) rest->at += blank_length(*rest);
    const char *start = rest->at;
    while (rest->at < rest->end && !blank_length(*rest)) rest->at++;
    return (Span){start, rest->at};
}

Span span_trim(Span span) {
    Span trimmed = span_cut_word(&span);
    for (Span word = trimmed; !span_is_empty(word); word = span_cut_word(&span)) trimmed.end = word.end;
    return trimmed;
}

Span span_cut_at(Span *rest, char mark) {
    const char *start = rest->at;
    while (rest->at < rest->end && *rest->at != mark) rest->at++;
    Span part = {start, rest->at};
    skip(rest, mark);
    return span_trim(part);
}

static double cut_sign(Span *span) {
    if (skip(span, '-')) return -1;
    skip(span, '+');
    return 1;
}

/* Appends the digits at the front to `whole` until it is huge. Returns how many there were, and counts in `kept` those
 * that it used. */
static int cut_digits(Span *span, double *whole, int *kept) {
    int count = 0;
    for (; span->at < span->end && is_digit(*span->at); span->at++, count++) {
        if (*whole >= HUGE_NUMBER) continue;
        *whole = *whole * 10 + (*span->at - '0');
        ++*kept;
    }
    return count;
}

static double power_of_ten(int exponent) {
    double power = 1;
    for (int i = 0; i < exponent && power < HUGE_NUMBER * HUGE_NUMBER; i++) power *= 10;
    return power;
}

bool span_number(Span span, double *number) {
    double sign = cut_sign(&span), digits = 0, exponent = 0;
    int kept = 0, decimals = 0, count = cut_digits(&span, &digits, &kept), dropped = count - kept;
    if (skip(&span, '.')) count += cut_digits(&span, &digits, &decimals);
    if (skip(&span, 'e')) {
        double exponent_sign = cut_sign(&span);
        if (!cut_digits(&span, &exponent, &kept)) return false;
        exponent = exponent_sign * (exponent < 1e9 ? exponent : 1e9);
    }
    int shift = (int)exponent + dropped - decimals;
    double size = shift < 0 ? digits / power_of_ten(-shift) : digits * power_of_ten(shift);
    *number = sign * (size < HUGE_NUMBER ? size : HUGE_NUMBER);
    return count > 0 && span_is_empty(span);
}

bool span_colour(Span span, uint32_t *colour) {
    if (span_length(span) != 7 || !skip(&span, '#')) return false;
    *colour = 0;
    for (; span.at < span.end; span.at++) {
        int c = lower(*span.at);
        if (!is_digit(*span.at) && (c < 'a' || c > 'f')) return false;
        *colour = *colour << 4 | (uint32_t)(c <= '9' ? c - '0' : c - 'a' + 10);
    }
    return true;
}

/* The optimal string alignment distance, of the first letters only. */
int span_distance(Span span, const char *lower_case_word) {
    const char *word = lower_case_word;
    int rows = span_length(span) < LONGEST_WORD ? (int)span_length(span) : LONGEST_WORD;
    int columns = min_i((int)strlen(word), LONGEST_WORD), cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= rows; i++)
        for (int j = 0; j <= columns; j++) {
            cost[i][j] = i + j;
            if (i == 0 || j == 0) continue;
            int letter = lower(span.at[i - 1]), best = cost[i - 1][j - 1] + (letter != word[j - 1]);
            if (i > 1 && j > 1 && letter == word[j - 2] && lower(span.at[i - 2]) == word[j - 1])
                best = min_i(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = min_i(best, min_i(cost[i - 1][j], cost[i][j - 1]) + 1);
        }
    return cost[rows][columns];
}

double round_to_decimals(double number, int decimals) {
    double power = power_of_ten(decimals);
    return floor(number * power + 0.5) / power;
}

Text text_over(char *bytes, size_t size) {
    if (size) bytes[0] = '\0';
    return (Text){bytes, size, 0};
}

static void add_char(Text *text, int c) {
    if (text->length + 1 < text->size) {
        text->bytes[text->length] = (char)c;
        text->bytes[text->length + 1] = '\0';
    }
    text->length++;
}

static void add_string(Text *text, const char *string) {
    for (; *string; string++) add_char(text, *string);
}

static void add_number(Text *text, double number) {
    uint64_t unit = (uint64_t)power_of_ten(TEXT_DECIMALS), left = (uint64_t)(fabs(number) * (double)unit + 0.5);
    uint64_t place = unit;
    while (place <= left / 10) place *= 10;
    if (number < 0) add_char(text, '-');
    for (; place >= unit || (place && left); left %= place, place /= 10) {
        if (place == unit / 10) add_char(text, '.');
        add_char(text, '0' + (int)(left / place));
    }
}

static void add_colour(Text *text, uint32_t colour) {
    add_char(text, '#');
    for (int shift = 20; shift >= 0; shift -= 4) add_char(text, "0123456789abcdef"[colour >> shift & 15]);
}

static void add_quote(Text *text, Span span) {
    add_char(text, '\'');
    for (size_t i = 0; i < span_length(span) && i < LONGEST_QUOTE; i++)
        add_char(text, span.at[i] >= ' ' && span.at[i] <= '~' ? span.at[i] : '?');
    add_string(text, span_length(span) > LONGEST_QUOTE ? "...'" : "'");
}

void text_add_list(Text *text, const char *format, va_list arguments) {
    for (; *format; format++) {
        int kind = *format == '$' ? *++format : 0;
        if (kind == 0) add_char(text, *format);
        if (kind == 's') add_string(text, va_arg(arguments, const char *));
        if (kind == 'n') add_number(text, va_arg(arguments, double));
        if (kind == 'c') add_colour(text, va_arg(arguments, uint32_t));
        if (kind == 'q') add_quote(text, va_arg(arguments, Span));
    }
}

void text_add(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_add_list(text, format, arguments);
    va_end(arguments);
}
