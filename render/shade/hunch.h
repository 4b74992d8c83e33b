/* What draft's mixer is told of a pixel of candy, and what it may make the pixel's light from. It is the smaller
 * sibling of ray/mixer.h. Any change here needs scripts/train-mixer. */
#pragma once

#include "shade/clues.h"
#include "shade/guess.h"

#define HUNCH_FOUND 5 /* of the terms, the first this many were found, and the rest are guesses */

struct Hunch {
    Vf clues[HUNCH_CLUES];
    V3 terms[HUNCH_TERMS];
};

/* How far outside the body a ray from this point of the field is, in the body's radii, once it has gone one of them. */
SHADE Vf clearance(FieldRef field, Chart chart, V3 from, V3 direction) {
    return sample_distance(field, v3_mad(from, charted(chart, direction), chart.radius)) * (chart.scale / chart.radius);
}

/* `skin` is what lies over the view through, and `behind` is the share of light that other bodies leave behind this
 * one. The scales and offsets only bring each clue to about 0, give or take 1, where it is learnt fastest. */
SHADE Hunch hunch_of(ShadingRef s, FieldRef field, Chart chart, Medium medium, Spot spot, Layer skin, Glimpse seen,
                     V3 behind) {
    Crossing run = seen.run;
    V3 end = v3_mad(chart.here, charted(chart, run.direction), run.span);
    V3 heading = heading_clues(s, run.direction), wall = heading_clues(s, run.normal);
    V3 way_out = heading_clues(s, seen.way.direction);
    Hunch hunch;
    int n = 0;
    hunch.clues[n++] = heading.x, hunch.clues[n++] = heading.y, hunch.clues[n++] = heading.z;
    hunch.clues[n++] = wall.x, hunch.clues[n++] = wall.y, hunch.clues[n++] = wall.z;
    hunch.clues[n++] = way_out.x, hunch.clues[n++] = way_out.y, hunch.clues[n++] = way_out.z;
    for (int i = 0; i < LAMP_COUNT; i++) hunch.clues[n++] = lamp_clue(s, run.direction, i);
    hunch.clues[n++] = 4.0f * v3_dot(run.direction, run.normal) - 3.0f;
    hunch.clues[n++] = 4.0f * spot.direction.y + 1.5f;
    hunch.clues[n++] = 2.0f * seen.way.share - 1.0f;
    hunch.clues[n++] = stops_over(run.span / medium.escape, 0.3f) - 1.0f;
    hunch.clues[n++] = 8.0f * medium.alpha - 1.0f;
    hunch.clues[n++] = run.column * (4.0f / BAND_LAST) - 2.0f;
    hunch.clues[n++] = stops_over(spot.position.y, 0.1f) + 1.0f;
    hunch.clues[n++] = 0.5f * stops_over(medium.escape, 0.0001f) + 1.5f;
    hunch.clues[n++] = absorption_clue(v3_dot(seen.absorption, v3(vf(0.3f), vf(0.6f), vf(0.1f))), medium.escape);
    hunch.clues[n++] = absorption_clue(seen.absorption.x, medium.escape);
    hunch.clues[n++] = absorption_clue(seen.absorption.z, medium.escape);
    hunch.clues[n++] = 4.0f * medium.lamplight - 3.0f;
    hunch.clues[n++] = behind.x + behind.y + behind.z - 2.0f;
    hunch.clues[n++] = brightness_clue(skin.light);
    hunch.clues[n++] = brightness_clue(seen.scattered);
    hunch.clues[n++] = brightness_clue(seen.beyond);
    hunch.clues[n++] = brightness_clue(seen.later);
    hunch.clues[n++] = 3.0f * clearance(field, chart, end, seen.way.direction);
    hunch.clues[n] = 3.0f * clearance(field, chart, end, seen.way.inner_direction);

    V3 guess = v3_mul(v3_scale(v3_add(lamps_mean(s, medium), medium.room), vf(GUESS_SHARE)), skin.pass);
    V3 middling = left_after(seen.absorption, 1.5f * medium.escape);
    hunch.terms[0] = skin.light;
    hunch.terms[1] = v3_mul(skin.pass, seen.scattered);
    hunch.terms[2] = v3_mul(skin.pass, v3_mul(seen.beyond, behind));
    hunch.terms[3] = v3_mul(skin.pass, seen.later);
    hunch.terms[4] = v3_mul(skin.pass, seen.trapped);
    hunch.terms[5] = v3_mul(guess, middling);
    hunch.terms[6] = v3_mul(guess, twice_as_far(twice_as_far(middling)));
    hunch.terms[7] = v3_mul(guess, left_after(seen.strayed, 2.0f * medium.escape));
    return hunch;
}

SHADE V3 hunch_light(Hunch hunch) {
    V3 found = hunch.terms[0];
    for (int i = 1; i < HUNCH_FOUND; i++) found = v3_add(found, hunch.terms[i]);
    return v3_lerp(found, mixed_terms(hunch.clues, hunch.terms), vf(HUNCH_TRUST));
}
