/* What one of draft's mixers is told of a pixel of candy, and what it may make the pixel's light from. It is the
 * smaller sibling of ray/mixer.h. Any change here needs scripts/train-mixer. */
#pragma once

#include "shade/clues.h"
#include "shade/own_shade.h"
#include "shade/screen.h"

#define HUNCH_FOUND 7 /* of the terms, the first this many were found, and the rest are guesses */
#define FRONT_LAMPS 2 /* the first two are not behind the bear, so its runs do not head for them */
#define DEEPEST_CLUE 1.5f
#define SCREEN_GLOW 0.5f /* candy in the way shows this much of the mean light, through its colour */

/* As GROWN_LAMPS in ray/mixer_clues.h, for the light that is scattered into the first run. */
#define GROWN_SCATTER 0.33f

struct Hunch {
    Vf clues[HUNCH_CLUES];
    V3 terms[HUNCH_TERMS];
};

/* Candy far deeper than any in the studies would make the gains run wild. */
SHADE Vf depth_clue(Vf absorption, Vf escape) { return vf_min(absorption_clue(absorption, escape), vf(DEEPEST_CLUE)); }

SHADE Vf span_clue(Medium medium, Crossing run) { return stops_over(run.span / medium.escape, 0.3f) - 1.0f; }

/* `layer` is what lies over the view through, which starts in this `column`. The scales and offsets only bring each
 * clue to about 0, give or take 1, where it is learnt fastest. */
SHADE Hunch hunch_of(ShadingRef s, FinishRef f, FieldRef field, Chart chart, Medium medium, Spot spot, Vf column,
                     Layer layer, Glimpse seen, Company company) {
    Crossing run = seen.run;
    Screen own = own_along(s, f, field, chart, medium, run, seen.way);
    Screen others = others_along(s, company, v3_mad(spot.position, run.direction, run.span), seen.way);
    V3 heading = heading_clues(s, run.direction), wall = heading_clues(s, run.normal);
    V3 way_out = heading_clues(s, seen.way.direction), later_way = heading_clues(s, seen.later_way.direction);
    Hunch hunch;
    int n = 0;
    hunch.clues[n++] = heading.x, hunch.clues[n++] = heading.y, hunch.clues[n++] = heading.z;
    hunch.clues[n++] = wall.x, hunch.clues[n++] = wall.y, hunch.clues[n++] = wall.z;
    hunch.clues[n++] = way_out.x, hunch.clues[n++] = way_out.y, hunch.clues[n++] = way_out.z;
    hunch.clues[n++] = later_way.y, hunch.clues[n++] = later_way.z;
    for (int i = FRONT_LAMPS; i < LAMP_COUNT; i++) hunch.clues[n++] = lamp_clue(s, run.direction, i);
    hunch.clues[n++] = -4.0f * v3_dot(spot.direction, spot.normal) - 2.5f;
    hunch.clues[n++] = 4.0f * v3_dot(run.direction, run.normal) - 3.0f;
    hunch.clues[n++] = 4.0f * spot.direction.y + 1.5f;
    hunch.clues[n++] = 2.0f * seen.way.share - 1.0f, hunch.clues[n++] = 2.0f * seen.later_way.share - 1.0f;
    hunch.clues[n++] = span_clue(medium, run), hunch.clues[n++] = span_clue(medium, seen.later_run);
    hunch.clues[n++] = run.column * (4.0f / BAND_LAST) - 2.0f;
    hunch.clues[n++] = depth_clue(v3_dot(seen.absorption, v3(vf(0.3f), vf(0.6f), vf(0.1f))), medium.escape);
    hunch.clues[n++] = depth_clue(seen.absorption.x, medium.escape);
    hunch.clues[n++] = depth_clue(seen.absorption.z, medium.escape);
    hunch.clues[n++] = 3.0f * own.open - 2.0f, hunch.clues[n++] = 3.0f * others.open - 2.0f;
    hunch.clues[n++] = 4.0f * medium.lamplight - 3.0f;
    hunch.clues[n++] = stops_over(v3_largest(layer.pass), 0.05f);
    hunch.clues[n++] = brightness_clue(layer.light), hunch.clues[n++] = brightness_clue(seen.scattered);
    hunch.clues[n++] = brightness_clue(seen.beyond), hunch.clues[n++] = brightness_clue(seen.later_beyond);
    /* For the big bear, hints take the place of the clues that tell least of it. */
    if (FINISH(f).glow.w > 0.0f) {
        Vf hints[HINTS_A_NODE];
        sample_hints(s, spot.rest, hints);
        for (int i = 0; i < HINTS_A_NODE; i++) hunch.clues[n++] = hints[i];
    } else {
        V3 normal = heading_clues(s, spot.normal);
        hunch.clues[n++] = normal.y, hunch.clues[n++] = normal.z;
        hunch.clues[n++] = lamp_clue(s, run.direction, 0);
        hunch.clues[n++] = 6.0f * v3_dot(company.crowd, run.direction);
        hunch.clues[n++] = 6.0f * v3_dot(company.crowd, seen.way.direction);
        hunch.clues[n++] = stops_over(spot.position.y, 0.1f) + 1.0f;
        hunch.clues[n++] = stops_over(seen.way.spread, 0.02f) + 3.0f;
        hunch.clues[n] = (run.column - column) * (6.0f / BAND_LAST);
    }

    V3 mean = v3_add(lamps_mean(s, medium), medium.room), beyond = v3_mul(layer.pass, seen.beyond);
    V3 in_the_way = v3_mad(own.colour, others.colour, own.open), usual = v3_mul(v3_mul(layer.pass, seen.leaving), mean);
    hunch.terms[0] = layer.light;
    hunch.terms[1] = v3_scale(v3_mul(layer.pass, seen.scattered), vf(1.0f + GROWN_SCATTER * FINISH(f).growth.y));
    hunch.terms[2] = v3_scale(beyond, own.open * others.open);
    hunch.terms[3] = v3_scale(v3_mul(usual, in_the_way), vf(SCREEN_GLOW));
    hunch.terms[4] = v3_mul(layer.pass, v3_sub(seen.later, seen.later_beyond));
    hunch.terms[5] = v3_mul(layer.pass, seen.later_beyond);
    hunch.terms[6] = v3_mul(layer.pass, seen.trapped);

    /* Most guesses are the mean light through several lengths and bands of the candy. The last is white, for what a
     * gloss gets wrong; on sugar it would fill the body's own shade. */
    V3 dim = v3_scale(mean, vf(GUESS_SHARE)), guess = v3_mul(dim, layer.pass);
    V3 thin = left_after(seen.absorption, 0.75f * medium.escape), middling = twice_as_far(thin);
    V3 pale = v3_mul(guess, thin), tinted = v3_mul(guess, middling);
    hunch.terms[7] = pale, hunch.terms[8] = v3_neg(pale);
    hunch.terms[9] = v3_mul(pale, left_in_band(s, medium, column + NEXT_BAND));
    hunch.terms[10] = v3_mul(pale, left_in_band(s, medium, column - NEXT_BAND));
    hunch.terms[11] = v3_mul(pale, left_in_band(s, medium, run.column));
    hunch.terms[12] = v3_mul(pale, left_in_band(s, medium, seen.later_run.column));
    hunch.terms[13] = tinted;
    hunch.terms[14] = v3(tinted.x, vf(0.0f), vf(0.0f));
    hunch.terms[15] = v3(vf(0.0f), tinted.y, vf(0.0f));
    hunch.terms[16] = v3(vf(0.0f), vf(0.0f), tinted.z);
    hunch.terms[17] = v3_mul(tinted, middling);
    hunch.terms[18] = v3_mul(hunch.terms[17], twice_as_far(middling));
    hunch.terms[19] = v3_mul(guess, left_after(seen.strayed, 2.0f * medium.escape));
    hunch.terms[20] = v3_mul(v3_mul(v3_scale(medium.room, vf(GUESS_SHARE)), layer.pass), middling);
    hunch.terms[21] = v3_mul(hunch.terms[1], middling);
    hunch.terms[22] = v3_scale(v3_mul(v3_min(beyond, usual), in_the_way), vf(SCREEN_GLOW));
    hunch.terms[23] = v3_scale(dim, WHITE_SHARE * (1.0f - frost_share(f)));
    return hunch;
}

SHADE V3 hunch_light(FinishRef f, MixerRef mixer, HunchRef hunch) {
    V3 found = HUNCH(hunch).terms[0];
    for (int i = 1; i < HUNCH_FOUND; i++) found = v3_add(found, HUNCH(hunch).terms[i]);
    return v3_lerp(found, mixed_terms(mixer, HUNCH(hunch).clues, HUNCH(hunch).terms), vf(FINISH(f).outside.w));
}
