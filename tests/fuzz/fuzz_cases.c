/* A golden folder's cases.txt. No name that is accepted can lead out of the folder. */
#include <string.h>

#include "compare/cases.h"
#include "fail.h"
#include "fuzz.h"

static void parse(char *text, size_t size) {
    Cases cases = cases_parse("golden", memcpy(NEW(char, size + 1), text, size), size);
    require(cases.count > 0);
    for (const Case *item = cases.items; item < cases.items + cases.count; item++)
        require(item->name[0] && !strchr(item->name, '/') && !args_has(&item->args, OPTION_OUTPUT));
    cases_free(&cases);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_survive_refusal(parse, data, size);
    return 0;
}
