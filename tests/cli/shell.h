/* Runs command lines as a user types them, with the gummy under test on the PATH, in a folder made for the test. */
#pragma once

#include <jansson.h>
#include <sys/types.h>

#include "fail.h" /* before cmocka, which has a macro named fail */

#include "check.h"

enum { SHELL_TEXT_SIZE = 1 << 18 };

/* Valid until the next command ends. */
typedef struct {
    int status; /* 128 + N after signal N */
    char out[SHELL_TEXT_SIZE], err[SHELL_TEXT_SIZE];
} Outcome;

int shell_enter(void **state);
int shell_leave(void **state);
#define SHELL_TEST(name) cmocka_unit_test_setup_teardown(name, shell_enter, shell_leave)

pid_t shell_start(const char *line);
const Outcome *shell_finish(pid_t pid);

/* The test fails unless the line ends with this status. */
const Outcome *expect(int status, const char *format, ...) PRINTF_LIKE(2);
#define run(...) expect(0, __VA_ARGS__)

/* Exit 2, one line on stderr with `words` in it, and no file made or removed. */
void expect_refusal(const char *line, const char *words);

void assert_contains(const char *text, const char *words);

/* A field of the JSON object that `text` starts with. True is 1, and null is NaN. */
double json_field(const char *text, const char *name);

void write_text(const char *path, const char *text);
const char *read_text(const char *path); /* valid until the next call */
