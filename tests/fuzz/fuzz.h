/* What the libFuzzer targets share. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define require(condition) ((condition) ? (void)0 : abort())

/* Calls `parse` with a copy of the input, which ends with a NUL. Where the program would print a refusal and exit, this
 * frees what the parser held, and returns. */
void fuzz_survive_refusal(void (*parse)(char *text, size_t size), const uint8_t *data, size_t size);
