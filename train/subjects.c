#include "subjects.h"

#include <string.h>

#include "fail.h"
#include "studies.h"

/* Draft's errors are broad, and so can bear more blur; the noise of haze and of crowds needs more. Crowds come out too
 * bright with any gain. */
static const Denoising SLIGHT = {1, 1.013f}, BROAD = {2, 1.013f}, OF_CROWDS = {2, 1}, OF_SETS = {1.5f, 1};

static const float HALF_TOGETHER = 0.5f; /* for mixers that have too few studies each */

/* A revision goes on from the weights that there are, and so changes a picture far less than a new training does. */
static const float REVISION_PACE = 0.35f;
enum { REVISION_SHORTER = 4 };

static Course set_course(Fixture first, int mixers) {
    return (Course){QUALITY_STANDARD,     SET_SHAPE,      (int)first,    mixers,
                    .denoising = OF_SETS, .steps = 40000, .of_set = true};
}

static Subject table_named(const char *name) {
    const Quality fast = QUALITY_DRAFT, fine = QUALITY_STANDARD;
    const Course draft = {fast, HUNCH_SHAPE, 0, BEAR_HUNCH_MIXERS, .grids = 1, .denoising = BROAD, .steps = 160000};
    const Course standard = {
        fine, MIXER_SHAPE, 0, BEAR_MIXERS, RUN_ENDS, SLIGHT, .steps = 120000, .together = HALF_TOGETHER};
    const Course crowd = {fine, CROWD_SHAPE, MIXER_CROWD, 1, .denoising = OF_CROWDS, .steps = 10000};
    const Course sumo_draft = {fast, HUNCH_SHAPE, BEAR_HUNCH_MIXERS, 1, .denoising = BROAD, .steps = 60000};
    const Course sumo = {fine, MIXER_SHAPE, MIXER_WRESTLER, 1, .denoising = BROAD, .steps = 50000};
    const Course set = set_course(FIXTURE_TRAY, GLOSSY_FIXTURES), sumo_set = set_course(FIXTURE_CLAY, MATTE_FIXTURES);
    const Numbers held_out = {0, 120}, set_held_out = {FIRST_SET_STUDY, FIRST_SET_STUDY + 100};
    const Numbers sumo_held_out = {FIRST_SUMO_STUDY, FIRST_SUMO_STUDY + 40};
    const Numbers sumo_set_held_out = {FIRST_SUMO_SET_STUDY, FIRST_SUMO_SET_STUDY + 60};
    const Subject subjects[] = {
        {"draft", draft, held_out, TEACHES_BEARS, "shading.h", "DRAFT_", .taught = {DRAFT_MIXERS, DRAFT_HINTS}},
        {"standard", standard, held_out, TEACHES_BEARS, "ray/mixer.h", "", .taught = {MIXERS, HINTS}},
        {"crowd", crowd, held_out, TEACHES_BEARS | TEACHES_CROWD, "ray/mixer.h", "CROWD_",
         .taught.mixers = CROWD_MIXERS, .bag_alone = true},
        {"set", set, set_held_out, TEACHES_SET, "paint/set_mixer.h", "SET_", .taught.mixers = SET_MIXERS},
        {"sumo-draft", sumo_draft, sumo_held_out, TEACHES_SUMO, "shading.h", "SUMO_DRAFT_",
         .taught.mixers = SUMO_DRAFT_MIXERS},
        {"sumo", sumo, sumo_held_out, TEACHES_SUMO, "ray/mixer.h", "SUMO_", .taught.mixers = SUMO_MIXERS},
        {"sumo-set", sumo_set, sumo_set_held_out, TEACHES_SUMO_SET, "paint/set_mixer.h", "SUMO_SET_",
         .taught.mixers = SUMO_SET_MIXERS},
    };
    for (size_t i = 0; i < sizeof subjects / sizeof *subjects; i++)
        if (strcmp(name, subjects[i].name) == 0) return subjects[i];
    fail("there are no mixers for '%s': choose standard, crowd, set, draft, sumo, sumo-set or sumo-draft", name);
}

Subject subject_named(const char *name, bool revised) {
    Subject subject = table_named(name);
    subject.course.pace = revised ? REVISION_PACE : 1;
    if (revised) subject.course.steps /= REVISION_SHORTER, subject.course.together = 0;
    return subject;
}
