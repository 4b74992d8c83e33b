/* How the program ends. Every way out but success removes the temporary files first. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { EXIT_DIFFERENT = 1, EXIT_TROUBLE = 2, EXIT_SIGNAL = 128 };

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Call once, before any other thread starts. From then on SIGINT, SIGTERM and SIGHUP end the program tidily. */
void fail_watch(void);
/* For main to return: the only way out that is not a failure. */
int finish_with(int status);

/* Prints one line on stderr and exits with EXIT_TROUBLE. If several threads fail, only the first is heard. */
_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1);
void note(const char *format, ...) PRINTF_LIKE(1);

/* Messages start with `FILE:LINE:` in place of the program's name, until `file` is NULL again. */
void fail_blame(const char *file, int line);

/* Whether the cursor stands after a progress bar, which the next message must wipe. */
void fail_set_line_open(bool open);

/* Fails if anything printed on stdout did not arrive. */
void flush_stdout(void);

/* These fail in place of returning NULL. The caller frees the result. */
void *must_have(void *memory) __attribute__((returns_nonnull));
void *allocate(size_t count, size_t item_size) __attribute__((returns_nonnull)); /* zeroed */
char *format_text(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));

#define NEW(Type, count) ((Type *)allocate((size_t)(count), sizeof(Type)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
