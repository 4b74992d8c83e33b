/* The candy that a cone meets in the open air, for draft and GL: other bodies as lumps, and its own by its field. */
#pragma once

#include "shade/guess.h"
#include "shade/lumps.h"

#define OWN_STEPS 4

/* Fitted to the path tracer. For other bodies: */
#define LUMP_BLUR 0.2f   /* radians that are added to a cone, as a lump is only roughly its candy's shape... */
#define LUMP_SPREAD 1.7f /* ...and for each of the cone's own */

/* For the cone's own body. Lengths are in radii of the candy. */
#define OWN_START 0.3f   /* it is looked for this far away... */
#define OWN_GROWTH 1.75f /* ...and then this many times as far */
#define OWN_SOFT 0.45f   /* the width of its outline, in radians */
#define OWN_BIAS 0.11f   /* added to the field's distances, so that the wall which the cone leaves does not count */
#define OWN_DEPTH 3.0f   /* the candy that light from there has crossed */

/* What a pixel knows of the bodies round its own. */
struct Company {
    float body;      /* its number */
    int first_clump; /* these two as in its BodyMedium */
    V3 crowd;
};

/* Of all the bodies but this one. */
SHADE Screen others_along(ShadingRef s, Company company, V3 origin, Exit way) {
    return lumps_along(s, company.first_clump, company.body, origin, way.direction,
                       LUMP_BLUR + LUMP_SPREAD * way.spread);
}

/* Of its own body, which it leaves at the end of this run. */
SHADE Screen own_along(ShadingRef s, FinishRef f, FieldRef field, Chart chart, Medium medium, Crossing run, Exit way) {
    V3 from = v3_mad(chart.here, charted(chart, run.direction), run.span), along = charted(chart, way.direction);
    Vf reach = OWN_START * chart.radius, met = vf(0.0f);
    Screen screen;
    screen.open = vf(1.0f);
    for (int i = 0; i < OWN_STEPS; i++) {
        Vf outside = clearance(field, chart, v3_mad(from, along, reach)) + OWN_BIAS * chart.radius;
        Vf open = vf_min(screen.open, vf_ease(0.5f + outside / (OWN_SOFT * reach)));
        met += (screen.open - open) * reach;
        screen.open = open, reach *= OWN_GROWTH;
    }
    Vf column = run.column + met / (1.001f - screen.open) * v3_dot(along, chart.rise) * FINISH(f).bands.y;
    V3 absorption = v3_mul(band_lookup(s, medium.row + BAND_ABSORPTION, column), medium.flavour);
    screen.colour = v3_scale(v3_exp(v3_scale(absorption, -OWN_DEPTH * chart.radius)), 1.0f - screen.open);
    return screen;
}
