/* The numbers of the tone map: AgX (Sobotka; the polynomial is Wrensch's fit), graded for candy. They are macros so
 * that lanes, scalars and GLSL share them: render/shade/tone.h applies the map, and colour.c undoes it. */
#pragma once

#define TONE_INSET_R(c) (0.84248f * (c).x + 0.07843f * (c).y + 0.07922f * (c).z)
#define TONE_INSET_G(c) (0.04233f * (c).x + 0.87847f * (c).y + 0.07917f * (c).z)
#define TONE_INSET_B(c) (0.04238f * (c).x + 0.07843f * (c).y + 0.87914f * (c).z)
#define TONE_OUTSET_R(c) (1.19688f * (c).x - 0.09802f * (c).y - 0.09903f * (c).z)
#define TONE_OUTSET_G(c) (1.15190f * (c).y - 0.05290f * (c).x - 0.09896f * (c).z)
#define TONE_OUTSET_B(c) (1.15107f * (c).z - 0.05297f * (c).x - 0.09804f * (c).y)
#define TONE_LUMA(c) (0.2126f * (c).x + 0.7152f * (c).y + 0.0722f * (c).z)

/* The curve's input runs from 0 to 1 over these stops of light. */
#define TONE_LOWEST_STOP (-12.47393f)
#define TONE_STOPS 16.5f
#define TONE_CURVE(x)                                                                                                  \
    ((((((15.5f * (x)-40.14f) * (x) + 31.96f) * (x)-6.868f) * (x) + 0.4298f) * (x) + 0.1191f) * (x)-0.00232f)

#define TONE_GAIN 1.15f
#define TONE_POWER 1.55f
#define TONE_SATURATION 1.25f
