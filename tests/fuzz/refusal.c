#include <sanitizer/allocator_interface.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "fail.h"
#include "fuzz.h"

enum { MAX_HELD = 1 << 14 };

static jmp_buf refused;
static _Thread_local bool parsing; /* libFuzzer has threads of its own */
static const volatile void *held[MAX_HELD];
static int held_count;

static void note_taken(const volatile void *block, size_t size) {
    (void)size;
    if (parsing && held_count < MAX_HELD) held[held_count++] = block;
}

static void note_freed(const volatile void *block) {
    for (int i = held_count - 1; parsing && i >= 0; i--)
        if (held[i] == block) held[i] = held[--held_count];
}

/* The linker sends the parsers' calls of `fail` here, by this name. The message is made, since that can go wrong too.
 */
_Noreturn void refuse(const char *format, ...) __asm__("__wrap_fail");
void refuse(const char *format, ...) {
    char message[BUFSIZ];
    va_list arguments;
    va_start(arguments, format);
    require(vsnprintf(message, sizeof message, format, arguments) > 0);
    va_end(arguments);
    longjmp(refused, 1);
}

void fuzz_survive_refusal(void (*parse)(char *text, size_t size), const uint8_t *data, size_t size) {
    static bool hooked;
    if (!hooked) hooked = __sanitizer_install_malloc_and_free_hooks(note_taken, note_freed);
    char *text = NEW(char, size + 1);
    memcpy(text, data, size);
    held_count = 0;
    parsing = true;
    if (setjmp(refused) == 0) {
        parse(text, size);
        held_count = 0; /* what an accepted input leaves is a leak, and is reported */
    }
    parsing = false;
    while (held_count > 0) free((void *)held[--held_count]);
    fail_blame(NULL, 0);
    free(text);
}
