/* The view through candy for draft and GL, with no tree: a run or two through the body's field of distances. */
#pragma once

#include "shade/inside.h"

#define MARCH_STEPS 5
#define LATER_STEPS 3 /* for a reflection, whose cone is wider */
#define GUESS_RUNS 2
#define FIELD_RADII 2.0f /* a field is always wider than this many of its candy's radii */

/* Fitted to the path tracer. Lengths are in radii of the candy. */
#define MARCH_START 0.788f    /* the first step */
#define MARCH_HASTE 1.87f     /* each later one is this many times the distance to the nearest wall */
#define GUESS_SPREAD 0.00898f /* added to the cone, which no softening follows */
#define GUESS_TRAPPED 0.836f  /* against standard's, the light of a reflection that is not followed */
#define GUESS_FAINT 0.0606f   /* with no mixer, one lighter than this is not; at twice as much it wholly is */

/* From the world to a body's field. */
struct Chart {
    V3 x, y, z; /* the columns of its matrix */
    V3 here;    /* the spot that is being shaded */
    V3 rise;    /* the gradient of the rest height, in the field */
    Vf scale;   /* world units for each of the field's */
    Vf radius;  /* of the candy */
};

/* A straight run inside. */
struct Crossing {
    V3 direction;
    V3 normal; /* of the wall at its end... */
    Vf column; /* ...and that wall's place in the band table */
    Vf span;
};

/* The light that comes through, by its source, and the runs on its way. */
struct Glimpse {
    V3 scattered, beyond; /* into the first, and outside the wall that ends it */
    V3 later, trapped;    /* by the run that follows, and by those that are not followed */
    V3 later_beyond;      /* the part of `later` that is not scattered into its run */
    Crossing run, later_run;
    Exit way, later_way;
    V3 absorption, strayed;
    V3 leaving; /* the share of the light from outside the first run's end that gets to the skin */
};

SHADE V3 charted(Chart chart, V3 direction) {
    return v3_mad(v3_mad(v3_scale(chart.x, direction.x), chart.y, direction.y), chart.z, direction.z);
}

/* How far outside the body a point of its field is, in the world. The samples end at the field's border, so the way
 * from there is added. */
SHADE Vf clearance(FieldRef field, Chart chart, V3 point) {
    V3 from_middle = v3_sub(point, v3_all(vf(0.5f)));
    Vf past = vf_max(v3_largest(v3_max(from_middle, v3_neg(from_middle))) - 0.5f, vf(0.0f));
    return chart.scale * sample_distance(field, point) + FIELD_RADII * chart.radius * past;
}

/* A fixed number of steps, which may go back, so that neighbouring pixels never end far apart. */
SHADE Crossing guess_run(FinishRef f, FieldRef field, Chart chart, Vf column, V3 direction, int steps) {
    V3 along = charted(chart, direction);
    Crossing run;
    run.span = MARCH_START * chart.radius;
    for (int i = 0; i < steps; i++) {
        Vf outside = chart.scale * sample_distance(field, v3_mad(chart.here, along, run.span));
        run.span = vf_max(run.span - MARCH_HASTE * outside, vf(0.0f));
    }
    V4 wall = sample_field(field, v3_mad(chart.here, along, run.span));
    run.normal = v3_unit(v3(v3_dot(chart.x, v3_of(wall)), v3_dot(chart.y, v3_of(wall)), v3_dot(chart.z, v3_of(wall))));
    run.span = vf_max(run.span - chart.scale * wall.w, vf(0.0f));
    run.column = column + run.span * v3_dot(along, chart.rise) * FINISH(f).bands.y;
    run.direction = direction;
    return run;
}

/* By way of at most `runs` runs, which is 1 or 2. The first, and its absorption, are given. */
SHADE Glimpse guess_view(ShadingRef s, FinishRef f, FieldRef field, Chart chart, Medium medium, Spot spot, Skin skin,
                         Crossing run, V3 absorption, int runs) {
    V3 weight = v3_all(vf(1.0f)), position = spot.position;
    Vf spread = entry_spread(skin.alpha, spot.bend, medium.ior) + GUESS_SPREAD;
    bool mixed = FINISH(f).outside.w > 0.0f;
    Glimpse seen;
    seen.later = seen.later_beyond = seen.trapped = v3_all(vf(0.0f));
    seen.run = run, seen.absorption = absorption;
    for (int i = 1;; i++) {
        V3 strayed = wander_absorption(s, medium, skin.column, run.column);
        Layer passage = candy_passage(s, medium, absorption, strayed, run.direction, run.normal, run.span, spread);
        Exit way = candy_exit(medium, run.direction, run.normal, spread);
        position = v3_mad(position, run.direction, run.span);
        V3 beyond = v3_scale(v3_mul(passage.pass, world_radiance(s, position, way.direction, way.spread)), way.share);
        if (i == 1) {
            seen.scattered = passage.light, seen.beyond = beyond, seen.strayed = strayed, seen.way = way;
            seen.leaving = v3_scale(passage.pass, way.share);
        } else {
            seen.later = v3_mul(weight, v3_add(passage.light, beyond)), seen.later_beyond = v3_mul(weight, beyond);
        }
        seen.later_run = run, seen.later_way = way;
        weight = v3_scale(v3_mul(weight, passage.pass), 1.0f - way.share);

        Vf followed = vf(0.0f);
        if (i < runs) followed = mixed ? vf(1.0f) : vf_smoothstep(GUESS_FAINT, 2.0f * GUESS_FAINT, v3_largest(weight));
        V3 trapped = trapped_radiance(s, medium, strayed);
        seen.trapped = v3_mad(seen.trapped, v3_mul(weight, trapped), GUESS_TRAPPED * (1.0f - followed));
        if (!mask_any(followed > 0.0f)) break;

        weight = v3_scale(weight, followed);
        chart.here = v3_mad(chart.here, charted(chart, run.direction), run.span);
        Crossing next = guess_run(f, field, chart, run.column, way.inner_direction, LATER_STEPS);
        absorption = mean_absorption(s, medium, skin.column, run.column, next.column);
        run = next, spread = way.inner_spread;
    }
    return seen;
}

/* A pixel's light, where no mixer weighs it. */
SHADE V3 glimpse_under(Layer skin, Glimpse seen) {
    V3 through = v3_add(v3_add(seen.scattered, seen.beyond), v3_add(seen.later, seen.trapped));
    return v3_add(skin.light, v3_mul(skin.pass, through));
}
