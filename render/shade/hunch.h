/* What one of draft's mixers is told of a pixel of candy, and what it may make the pixel's light from. It is the
 * smaller sibling of ray/mixer.h. Any change here needs scripts/train-mixer. */
#pragma once

#include "shade/clues.h"
#include "shade/guess.h"

#define HUNCH_FOUND 5 /* of the terms, the first this many were found, and the rest are guesses */
#define FRONT_LAMPS 2 /* the first two are not behind the bear, so its runs do not head for them */
#define DEEPEST_CLUE 1.5f

struct Hunch {
    Vf clues[HUNCH_CLUES];
    V3 terms[HUNCH_TERMS];
};

/* How far outside the body a ray from this point of the field is, in the body's radii, once it has gone one of them. */
SHADE Vf clearance(FieldRef field, Chart chart, V3 from, V3 direction) {
    return sample_distance(field, v3_mad(from, charted(chart, direction), chart.radius)) * (chart.scale / chart.radius);
}

/* Candy far deeper than any in the studies would make the gains run wild. */
SHADE Vf depth_clue(Vf absorption, Vf escape) { return vf_min(absorption_clue(absorption, escape), vf(DEEPEST_CLUE)); }

/* `skin` is what lies over the view through, which starts in this `column`. `behind` and `crowd` are the BodyMedium's.
 * The scales and offsets only bring each clue to about 0, give or take 1, where it is learnt fastest. */
SHADE Hunch hunch_of(ShadingRef s, FinishRef f, FieldRef field, Chart chart, Medium medium, Spot spot, Vf column,
                     Layer skin, Glimpse seen, V3 behind, V3 crowd) {
    Crossing run = seen.run;
    V3 end = v3_mad(chart.here, charted(chart, run.direction), run.span);
    V3 heading = heading_clues(s, run.direction), wall = heading_clues(s, run.normal);
    V3 way_out = heading_clues(s, seen.way.direction);
    Hunch hunch;
    int n = 0;
    hunch.clues[n++] = heading.x, hunch.clues[n++] = heading.y, hunch.clues[n++] = heading.z;
    hunch.clues[n++] = wall.x, hunch.clues[n++] = wall.y, hunch.clues[n++] = wall.z;
    hunch.clues[n++] = way_out.x, hunch.clues[n++] = way_out.y, hunch.clues[n++] = way_out.z;
    for (int i = FRONT_LAMPS; i < LAMP_COUNT; i++) hunch.clues[n++] = lamp_clue(s, run.direction, i);
    hunch.clues[n++] = 4.0f * v3_dot(run.direction, run.normal) - 3.0f;
    hunch.clues[n++] = 4.0f * spot.direction.y + 1.5f;
    hunch.clues[n++] = 2.0f * seen.way.share - 1.0f;
    hunch.clues[n++] = stops_over(run.span / medium.escape, 0.3f) - 1.0f;
    hunch.clues[n++] = run.column * (4.0f / BAND_LAST) - 2.0f;
    hunch.clues[n++] = depth_clue(v3_dot(seen.absorption, v3(vf(0.3f), vf(0.6f), vf(0.1f))), medium.escape);
    hunch.clues[n++] = depth_clue(seen.absorption.x, medium.escape);
    hunch.clues[n++] = depth_clue(seen.absorption.z, medium.escape);
    hunch.clues[n++] = behind.x + behind.y + behind.z - 2.0f;
    hunch.clues[n++] = brightness_clue(skin.light);
    hunch.clues[n++] = brightness_clue(seen.scattered);
    hunch.clues[n++] = brightness_clue(seen.beyond);
    hunch.clues[n++] = 3.0f * clearance(field, chart, end, seen.way.direction);
    /* For the big bear, hints take the place of the clues that tell least of it. */
    if (FINISH(f).glow.w > 0.0f) {
        Vf hints[HINTS_A_NODE];
        sample_hints(s, spot.rest, hints);
        for (int i = 0; i < HINTS_A_NODE; i++) hunch.clues[n++] = hints[i];
    } else {
        for (int i = 0; i < FRONT_LAMPS; i++) hunch.clues[n++] = lamp_clue(s, run.direction, i);
        hunch.clues[n++] = 6.0f * v3_dot(crowd, run.direction);
        hunch.clues[n++] = stops_over(spot.position.y, 0.1f) + 1.0f;
        hunch.clues[n++] = 6.0f * v3_dot(crowd, seen.way.direction);
        hunch.clues[n++] = 4.0f * medium.lamplight - 3.0f;
        hunch.clues[n++] = brightness_clue(seen.later);
        hunch.clues[n] = 3.0f * clearance(field, chart, end, seen.way.inner_direction);
    }

    /* The guesses are the mean light through several lengths and bands of the candy, and white for what the gloss gets
     * wrong. */
    V3 mean = v3_scale(v3_add(lamps_mean(s, medium), medium.room), vf(GUESS_SHARE)), guess = v3_mul(mean, skin.pass);
    V3 thin = left_after(seen.absorption, 0.75f * medium.escape), middling = twice_as_far(thin);
    V3 beyond = v3_mul(skin.pass, seen.beyond);
    hunch.terms[0] = skin.light;
    hunch.terms[1] = v3_mul(skin.pass, seen.scattered);
    hunch.terms[2] = v3_mul(beyond, behind);
    hunch.terms[3] = v3_mul(skin.pass, seen.later);
    hunch.terms[4] = v3_mul(skin.pass, seen.trapped);
    hunch.terms[5] = v3_mul(guess, thin);
    hunch.terms[6] = v3_mul(hunch.terms[5], left_in_band(s, medium, column + NEXT_BAND));
    hunch.terms[7] = v3_mul(hunch.terms[5], left_in_band(s, medium, column - NEXT_BAND));
    hunch.terms[8] = v3_mul(guess, middling);
    hunch.terms[9] = v3_mul(hunch.terms[8], middling);
    hunch.terms[10] = v3_mul(hunch.terms[9], twice_as_far(middling));
    hunch.terms[11] = v3_mul(guess, left_after(seen.strayed, 2.0f * medium.escape));
    hunch.terms[12] = v3_mul(v3_mul(v3_scale(medium.room, vf(GUESS_SHARE)), skin.pass), middling);
    hunch.terms[13] = v3_scale(beyond, vf(GUESS_SHARE));
    hunch.terms[14] = v3_mul(hunch.terms[13], twice_as_far(behind));
    hunch.terms[15] = v3_scale(mean, vf(WHITE_SHARE));
    return hunch;
}

SHADE V3 hunch_light(FinishRef f, MixerRef mixer, HunchRef hunch) {
    V3 found = HUNCH(hunch).terms[0];
    for (int i = 1; i < HUNCH_FOUND; i++) found = v3_add(found, HUNCH(hunch).terms[i]);
    return v3_lerp(found, mixed_terms(mixer, HUNCH(hunch).clues, HUNCH(hunch).terms), vf(FINISH(f).outside.w));
}
