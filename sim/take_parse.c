#include <string.h>

#include "action_text.h"
#include "take.h"

enum { MAX_TOYS = 32 };

static const double SHORTEST_TAKE = 0.001; /* seconds */

typedef enum { HEADER_FORMAT, HEADER_TOY, HEADER_SEED, HEADER_DURATION, HEADER_RELEASE, HEADER_COUNT } Header;

static const char *const HEADER_NAMES[] = {"gummy-take", "toy", "seed", "duration", "release", NULL};

typedef struct {
    Span rest;
    int number;
    Span first, words; /* the present line: its first word, and what follows up to any comment */
} Lines;

static bool starts_with(Span text, const char *prefix) {
    return (size_t)(text.end - text.at) >= strlen(prefix) && memcmp(text.at, prefix, strlen(prefix)) == 0;
}

static Lines lines_of(Span text) {
    const char *byte_order_mark = "\xef\xbb\xbf";
    if (starts_with(text, byte_order_mark)) text.at += strlen(byte_order_mark);
    return (Lines){.rest = text};
}

static Span without_comment(Span line) {
    line = span_trim(line);
    for (const char *at = line.at; at < line.end; at++)
        if (*at == '#' && (at == line.at || at + 1 == line.end || at[1] == ' ' || at[1] == '\t'))
            return (Span){line.at, at};
    return line;
}

/* Moves to the next line that says something. */
static bool next_line(Lines *lines) {
    while (!span_is_empty(lines->rest)) {
        lines->number++;
        lines->words = without_comment(span_cut_line(&lines->rest));
        lines->first = span_cut_word(&lines->words);
        if (!span_is_empty(lines->first)) return true;
    }
    return false;
}

/* An action's line starts with its time; so, for the sake of a better message, do these two. */
static bool is_header(Span first) {
    int letter = *first.at | 0x20;
    return letter >= 'a' && letter <= 'z' && !span_is(first, "nan") && !span_is(first, "inf");
}

static bool read_toy(Take *take, Span word, Text *why) {
    const char *names[MAX_TOYS + 1] = {NULL};
    for (int i = 0; i < MAX_TOYS && TOYS[i]; i++) names[i] = TOYS[i]->name;
    int place = 0;
    if (!read_name(word, "toy", names, &place, why)) return false;
    take->toy = TOYS[place];
    return true;
}

static bool read_release(Take *take, Span word, Text *why) {
    size_t length = (size_t)(word.end - word.at);
    bool fits = length < sizeof take->release;
    for (size_t i = 0; fits && i < length; i++) fits = word.at[i] > ' ' && word.at[i] <= '~';
    if (!fits) return text_refuse(why, "$q is not a release's version", word);
    memcpy(take->release, word.at, length);
    return true;
}

static bool read_header_value(Take *take, Header header, Span word, Text *why) {
    double number = 0;
    switch (header) {
    case HEADER_FORMAT:
        if (!read_number(word, "the format", PARAMETER_COUNT, 1, UINT32_MAX, &number, why)) return false;
        return number <= TAKE_FORMAT ||
               text_refuse(why, "this take has the newer format $n; this release reads format $n", number,
                           (double)TAKE_FORMAT);
    case HEADER_TOY:
        return read_toy(take, word, why);
    case HEADER_SEED:
        if (!read_number(word, "the seed", PARAMETER_COUNT, 0, UINT32_MAX, &number, why)) return false;
        take->seed = (uint32_t)number;
        return true;
    case HEADER_DURATION:
        return read_number(word, "the duration", PARAMETER_NUMBER, SHORTEST_TAKE, TAKE_MAX_SECONDS, &take->duration,
                           why);
    default:
        return read_release(take, word, why);
    }
}

/* `seen` holds the line of each header so far. */
static bool read_header(Take *take, Lines line, int *seen, Text *why) {
    int header = 0;
    if (!read_name(line.first, "header", HEADER_NAMES, &header, why))
        return text_refuse(why, " (an action's line starts with its time in seconds)");
    const char *name = HEADER_NAMES[header];
    if (seen[header]) return text_refuse(why, "'$s' was already given on line $n", name, (double)seen[header]);
    seen[header] = line.number;
    Span value = span_cut_word(&line.words), extra = span_cut_word(&line.words);
    if (span_is_empty(value)) return text_refuse(why, "missing the value after '$s'", name);
    if (!read_header_value(take, (Header)header, value, why)) return false;
    return span_is_empty(extra) || text_refuse(why, "unexpected $q after the $s", extra, name);
}

/* Headers may stand anywhere after the first, and the toy decides what the actions mean, so they are read first. */
static bool read_headers(Take *take, Lines lines, int *line, Text *why) {
    int seen[HEADER_COUNT] = {0};
    bool any = next_line(&lines);
    *line = any ? lines.number : 1;
    if (!any) return text_refuse(why, "the take is empty; it must start with 'gummy-take 1'");
    if (!span_is(lines.first, HEADER_NAMES[HEADER_FORMAT]))
        return text_refuse(why, "a take must start with 'gummy-take 1', not $q", lines.first);
    do {
        *line = lines.number;
        if (is_header(lines.first) && !read_header(take, lines, seen, why)) return false;
    } while (next_line(&lines));
    *line = seen[HEADER_FORMAT];
    return seen[HEADER_TOY] || text_refuse(why, "the take names no toy; add a line such as 'toy $s'", TOYS[0]->name);
}

static bool read_actions(Take *take, Lines lines, int *line, Text *why) {
    while (next_line(&lines)) {
        if (is_header(lines.first)) continue;
        *line = lines.number;
        if (take->action_count == take->capacity)
            return text_refuse(why, "there is room for only $n actions", (double)take->capacity);
        Action *action = &take->actions[take->action_count++];
        double time = 0;
        if (!read_number(lines.first, "the time", PARAMETER_NUMBER, 0, TAKE_MAX_SECONDS, &time, why)) return false;
        if (!action_read(take->toy, lines.words, action, why)) return false;
        action->time = time;
        action->line = lines.number;
    }
    return true;
}

static bool is_before(const Action *a, const Action *b) {
    return a->time < b->time || (a->time == b->time && a->line < b->line);
}

/* Puts `action` into a heap of `count`, at or below the hole. */
static void sift_down(Action *heap, int count, int hole, Action action) {
    for (int child = 2 * hole + 1; child < count; hole = child, child = 2 * hole + 1) {
        if (child + 1 < count && is_before(&heap[child], &heap[child + 1])) child++;
        if (!is_before(&action, &heap[child])) break;
        heap[hole] = heap[child];
    }
    heap[hole] = action;
}

/* A heapsort, since it needs no second array. */
static void sort_actions(Action *actions, int count) {
    int sorted = 1;
    while (sorted < count && is_before(&actions[sorted - 1], &actions[sorted])) sorted++;
    if (sorted >= count) return;
    for (int i = count / 2 - 1; i >= 0; i--) sift_down(actions, count, i, actions[i]);
    for (int last = count - 1; last > 0; last--) {
        Action displaced = actions[last];
        actions[last] = actions[0];
        sift_down(actions, last, 0, displaced);
    }
}

int take_capacity(const char *text, size_t size) {
    int count = 1;
    if (size == 0 || size > TAKE_MAX_BYTES) return count;
    /* A line too short to be an action is an error, which ends the reading. */
    for (Lines lines = lines_of((Span){text, text + size}); next_line(&lines);) count += !span_is_empty(lines.words);
    return count;
}

bool take_parse(Take *take, const char *text, size_t size, TakeError *error) {
    Text why = text_over(error->cause, sizeof error->cause);
    *take = take_over(take->actions, take->capacity);
    take->duration = 0;
    error->line = 1;
    if (size > TAKE_MAX_BYTES) return text_refuse(&why, "a take may be at most $n MiB", (double)(TAKE_MAX_BYTES >> 20));
    Span whole = size ? (Span){text, text + size} : span_of("");
    if (starts_with(whole, "\xff\xfe") || starts_with(whole, "\xfe\xff"))
        return text_refuse(&why, "the file is UTF-16; save it as UTF-8");
    if (!read_headers(take, lines_of(whole), &error->line, &why)) return false;
    if (!read_actions(take, lines_of(whole), &error->line, &why)) return false;
    sort_actions(take->actions, take->action_count);
    double end = TAKE_TAIL_SECONDS + (take->action_count ? take->actions[take->action_count - 1].time : 0);
    if (take->duration == 0)
        take->duration = end < TAKE_MAX_SECONDS ? round_to_decimals(end, TEXT_DECIMALS) : TAKE_MAX_SECONDS;
    return true;
}
