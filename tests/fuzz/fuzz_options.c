/* A command line with spaces between its words: sizes, sheets, cameras, colours and numbered names. */
#include <string.h>

#include "files/sequence.h"
#include "film/shoot.h"
#include "fuzz.h"

enum { MAX_WORDS = 100 };

static void parse(char *text, size_t size) {
    (void)size;
    char *words[MAX_WORDS + 1] = {"gummy"};
    int count = 1;
    while (text && count < MAX_WORDS) words[count++] = strsep(&text, " \n");
    Args args = args_parse(count, words);
    if (args_has(&args, OPTION_OUTPUT)) free(sequence_name(sequence_of(args.value[OPTION_OUTPUT]), count));
    args.value[OPTION_TAKE] = NULL; /* no file is opened */
    Shoot shoot = shoot_from(&args);
    require(shoot.def.width >= 1 && shoot.def.width <= RENDER_MAX_SIDE);
    require(shoot.def.height >= 1 && shoot.def.height <= RENDER_MAX_SIDE);
    require(shoot.sheet.width * shoot.def.width <= PICTURE_MAX_SIDE && shoot.timeline.count >= 1);
    shoot_free(&shoot);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_survive_refusal(parse, data, size);
    return 0;
}
