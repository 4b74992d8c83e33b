/* A take is refused in plain ASCII, or else it is in order and is written as text that reads back the same. */
#include <string.h>

#include "fail.h"
#include "fuzz.h"
#include "take.h"

/* The take as written again, or NULL if it is refused. */
static char *rewritten(const char *text, size_t size) {
    int capacity = take_capacity(text, size);
    Take take = take_over(NEW(Action, capacity), capacity);
    TakeError error;
    char *written = NULL;
    if (take_parse(&take, text, size, &error)) {
        for (int i = 1; i < take.action_count; i++) require(take.actions[i - 1].time <= take.actions[i].time);
        require(take.duration > 0 && take.duration <= TAKE_MAX_SECONDS);
        size_t length = take_write(&take, NULL, 0);
        written = NEW(char, length + 1);
        take_write(&take, written, length + 1);
    } else {
        require(error.line >= 1 && error.cause[0]);
        for (const char *at = error.cause; *at; at++) require(*at >= ' ' && *at <= '~');
    }
    free(take.actions);
    return written;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *once = rewritten((const char *)data, size);
    if (!once) return 0;
    char *twice = rewritten(once, strlen(once));
    require(twice && strcmp(once, twice) == 0);
    free(once);
    free(twice);
    return 0;
}
