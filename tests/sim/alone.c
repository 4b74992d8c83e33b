#include "alone.h"

#include <stdlib.h>

#include "check.h"

static Alone shared;
static void *memory;

int alone_end(void **state __attribute__((unused))) {
    free(memory);
    memory = NULL;
    return 0;
}

Alone *alone_begin_on(Isa isa) {
    alone_end(NULL);
    memory = calloc(1, BIG_MEMORY);
    Arena arena = arena_over(memory, BIG_MEMORY);
    shared.big = big_create(&arena, isa);
    assert_non_null(shared.big);
    shared.tray = affine_identity();
    return &shared;
}

Alone *alone_begin(float firmness, float wobble) {
    if (!memory) alone_begin_on(isa_best());
    shared.tray = affine_identity();
    big_set_firmness(shared.big, BIG_DEFAULT_FIRMNESS);
    big_reset(shared.big);
    big_set_firmness(shared.big, firmness);
    big_set_wobble(shared.big, wobble);
    alone_settle(&shared);
    shared.seen = (Extremes){.least_det = 1, .least_volume = 1, .most_volume = 1, .shortest = 9};
    return &shared;
}

void alone_run(Alone *alone, int steps) {
    for (int step = 0; step < steps; step++) {
        big_begin_step(alone->big, alone->tray);
        for (int i = 0; i < SUBSTEPS; i++) big_substep(alone->big);
        big_end_step(alone->big);

        BigState state = big_state(alone->big);
        Box bounds = big_bounds(alone->big);
        Extremes *seen = &alone->seen;
        assert_true(isfinite(state.kinetic_energy));
        seen->least_det = fminf(seen->least_det, state.min_det);
        seen->least_volume = fminf(seen->least_volume, state.volume_ratio);
        seen->most_volume = fmaxf(seen->most_volume, state.volume_ratio);
        seen->lowest = fminf(seen->lowest, bounds.low.y);
        seen->shortest = fminf(seen->shortest, box_size(bounds).y);
    }
}

float alone_settle(Alone *alone) {
    int steps = 0;
    for (; steps < 8 * STEPS_PER_SECOND && !big_asleep(alone->big); steps++) alone_run(alone, 1);
    return (float)steps * STEP_SECONDS;
}

const Frame *alone_frame(Alone *alone, Detail finest) {
    alone->frame.instance_count = alone->frame.bubble_count = 0;
    big_write(alone->big, 1, 1, (FrameNeeds){.finest = finest}, &alone->frame);
    return &alone->frame;
}

BigHit alone_pick(const Alone *alone, float x, float y) {
    BigHit hit = {0};
    assert_true(big_pick(alone->big, (Ray){{x, y, 3}, {0, 0, -1}}, &hit));
    return hit;
}

Vec3 alone_shift(const Alone *alone, Vec3 rest) { return vec3_sub(big_place(alone->big, rest, 1), rest); }
