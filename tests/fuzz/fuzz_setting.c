/* NAME=VALUE, for every toy: what is accepted is within the setting's range. */
#include "fuzz.h"
#include "take.h"

static void check_range(const Action *action, const Parameter *parameter) {
    if (action->has_colours) {
        require(action->count >= parameter->low && action->count <= parameter->high);
    } else if (parameter->words) {
        for (int i = 0; i <= (int)action->values[0]; i++) require(parameter->words[i]);
    } else {
        require(action->values[0] >= parameter->low && action->values[0] <= parameter->high);
    }
}

static void parse(char *text, size_t size) {
    (void)size;
    for (const Toy *const *toy = TOYS; *toy; toy++) {
        Take take = {.toy = *toy};
        TakeError error;
        if (take_override(&take, text, &error))
            check_range(&take.overrides[0], (*toy)->settings[take.overrides[0].setting].parameter);
        else
            require(error.cause[0] && take.override_count == 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_survive_refusal(parse, data, size);
    return 0;
}
