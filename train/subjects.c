#include "subjects.h"

#include <string.h>

#include "fail.h"
#include "studies.h"

/* Draft's errors are broad, and so can bear more blur; the noise of haze and of crowds needs more. Crowds come out too
 * bright with any gain. */
static const Denoising SLIGHT = {1, 1.013f}, BROAD = {2, 1.013f}, OF_CROWDS = {2, 1}, OF_SETS = {1.5f, 1};

static const float HALF_TOGETHER = 0.5f; /* for mixers that have too few studies each */

Subject subject_named(const char *name) {
    const Quality fast = QUALITY_DRAFT, fine = QUALITY_STANDARD;
    const Course draft = {fast, HUNCH_SHAPE, 0, BEAR_HUNCH_MIXERS, .grids = 1, .denoising = BROAD, .steps = 160000};
    const Course standard = {fine, MIXER_SHAPE, 0, BEAR_MIXERS, RUN_ENDS, SLIGHT, 120000, .together = HALF_TOGETHER};
    const Course crowd = {fine, CROWD_SHAPE, MIXER_CROWD, 1, .denoising = OF_CROWDS, .steps = 10000};
    const Course sumo_draft = {fast, HUNCH_SHAPE, BEAR_HUNCH_MIXERS, 1, .denoising = BROAD, .steps = 60000};
    const Course sumo = {fine, MIXER_SHAPE, MIXER_WRESTLER, 1, .denoising = BROAD, .steps = 50000};
    const Course set = {fine, SET_SHAPE, 0, FIXTURE_COUNT - 1, .denoising = OF_SETS, .steps = 40000, .of_set = true};
    const Numbers set_held_out = {FIRST_SET_STUDY, .end = FIRST_SET_STUDY + 100},
                  sets = {set_held_out.end, .end = STUDIES};
    const Numbers held_out = {.end = 120}, bears = {held_out.end, .end = FIRST_CROWDED_STUDY};
    const Numbers bags = {held_out.end, FIRST_SUMO_STUDY, .bag_alone = true};
    const Numbers sumo_held_out = {FIRST_SUMO_STUDY, .end = FIRST_SUMO_STUDY + 40};
    const Numbers wrestlers = {sumo_held_out.end, .end = FIRST_SET_STUDY};
    const Subject subjects[] = {
        {"draft", draft, held_out, bears, "shading.h", "DRAFT_"},
        {"standard", standard, held_out, bears, "ray/mixer.h", ""},
        {"crowd", crowd, held_out, bags, "ray/mixer.h", "CROWD_"},
        {"set", set, set_held_out, sets, "paint/set_mixer.h", "SET_"},
        {"sumo-draft", sumo_draft, sumo_held_out, wrestlers, "shading.h", "SUMO_DRAFT_"},
        {"sumo", sumo, sumo_held_out, wrestlers, "ray/mixer.h", "SUMO_"},
    };
    for (size_t i = 0; i < sizeof subjects / sizeof *subjects; i++)
        if (strcmp(name, subjects[i].name) == 0) return subjects[i];
    fail("there are no mixers for '%s': choose standard, crowd, set, draft, sumo or sumo-draft", name);
}
