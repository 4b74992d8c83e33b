#include "json.h"

#include <stdarg.h>
#include <stdio.h>

#include "maths.h"

static char json[16 << 10];
static int length;

void json_begin(void) { length = 0; }

const char *json_add(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    length += vsnprintf(json + length, sizeof json - (size_t)length, format, arguments);
    length = min_i(length, sizeof json - 1);
    va_end(arguments);
    return json;
}
