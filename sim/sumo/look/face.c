#include "sumo/look/face.h"

/* All numbers, so that one expression melts into the next. Lengths are in the rest shape, and angles in radians. */
typedef enum {
    EYE_WIDTH,
    EYE_HEIGHT,
    EYE_LID,   /* as a Mark's */
    EYE_SLANT, /* above 0 the lids slope down to the nose */
    EYE_OPEN,  /* at 0 it is only a line... */
    EYE_ARCH,  /* ...that is bent by this */
    PUPIL,     /* radius */
    SWIRL,     /* opacity */
    BROW_HEIGHT,
    BROW_SLANT,
    BROW_ARCH,
    MOUTH_HEIGHT,
    MOUTH_WIDTH,
    MOUTH_GAPE, /* half its height */
    MOUTH_LID,
    MOUTH_SMILE, /* its bend */
    MOUTH_TILT,
    TEETH,  /* share of the gape that they fill */
    TONGUE, /* opacity */
    BLUSH,  /* opacity */
    FEATURES,
} Feature;

/* clang-format off */
static const float EXPRESSIONS[EXPRESSION_COUNT][FEATURES] = {
    /*                          eye: width height lid slant open arch pupil swirl  brow: height slant arch
                                mouth: height width gape lid smile tilt  teeth tongue blush */
    [EXPRESSION_CALM] =       {0.043f, 0.050f, 0.00f, 0.00f, 1,   6, 0.034f, 0,    0.925f, -0.16f, -8,
                               0.762f, 0.036f, 0.0015f, 0,  11, 0,      0, 0, 0.50f},
    [EXPRESSION_DETERMINED] = {0.047f, 0.047f, 0.62f, 0.36f, 1,   0, 0.031f, 0,    0.882f,  0.42f,  2,
                               0.765f, 0.030f, 0.0020f, 0,  -7, 0,      0, 0, 0.35f},
    [EXPRESSION_STRAINED] =   {0.047f, 0.038f, 0.86f, 0.42f, 1,  -3, 0.024f, 0,    0.872f,  0.52f,  5,
                               0.764f, 0.060f, 0.0230f, 0,  -3, 0,      1, 0, 0.85f},
    [EXPRESSION_SURPRISED] =  {0.052f, 0.061f, 0.00f, 0.00f, 1,   0, 0.018f, 0,    0.944f, -0.30f, -12,
                               0.748f, 0.026f, 0.0330f, 0,   0, 0,      0, 1, 0.30f},
    [EXPRESSION_DIZZY] =      {0.050f, 0.052f, 0.00f, 0.00f, 1,   0, 0.000f, 1,    0.928f, -0.45f,  4,
                               0.752f, 0.040f, 0.0150f, 0,  -9, 0.22f,  0, 1, 0.40f},
    [EXPRESSION_GRINNING] =   {0.040f, 0.045f, 0.00f, 0.00f, 0, -17, 0.034f, 0,    0.922f, -0.20f, -10,
                               0.778f, 0.066f, 0.0520f, 0.96f, 2.6f, 0, 0.26f, 1, 0.80f},
};
/* clang-format on */

static const float EYE_X = 0.086f, EYE_Y = 0.845f, GLANCE = 0.016f;
static const float LINE = 0.0052f;                             /* half width */
static const float BLINK_PERIOD = 3.1f, BLINK_SECONDS = 0.16f; /* of a calm face; the second wrestler's are later */
static const float SWIRL_SPEED = 7;                            /* radians a second */

static const Vec3 WHITE = {0.92f, 0.9f, 0.86f}, INK = {0.012f, 0.006f, 0.005f};
static const Vec3 THROAT = {0.07f, 0.004f, 0.006f}, TONGUE_PINK = {0.8f, 0.13f, 0.13f};

/* Dark lines would be lost on the dark jelly. */
static const struct {
    Vec3 line, outline, iris, blush;
} COLOURS[WRESTLERS] = {
    [WRESTLER_TERRACOTTA] = {{0.035f, 0.007f, 0.003f},
                             {0.035f, 0.007f, 0.003f},
                             {0.2f, 0.05f, 0.01f},
                             {0.9f, 0.13f, 0.1f}},
    [WRESTLER_SMOKY] = {{0.8f, 0.84f, 0.84f}, {0.004f, 0.006f, 0.008f}, {0.01f, 0.22f, 0.19f}, {0.24f, 0.07f, 0.1f}},
};

static void add(Pigment *pigment, Mark mark) { pigment->marks[pigment->mark_count++] = mark; }

/* An oval at each eye's place. */
static Mark on_eyes(float x, float y, float radius, Vec3 colour, float opacity) {
    return (Mark){MARK_OVAL,          x,
                  EYE_Y + y,          .radius_x = radius,
                  .radius_y = radius, .apart = EYE_X,
                  .colour = colour,   .opacity = opacity,
                  .within = true};
}

static void paint_pupils(Pigment *pigment, const float *face, Vec3 gaze, Vec3 iris) {
    float x = GLANCE * gaze.x, y = GLANCE * gaze.y - 0.002f, radius = face[PUPIL];
    float opacity = face[EYE_OPEN] * (1 - face[SWIRL]);
    add(pigment, on_eyes(x, y, radius, INK, opacity));
    Mark glow = on_eyes(x, y - 0.52f * radius, 0.36f * radius, iris, opacity);
    glow.radius_x *= 1.7f, glow.soft = 0.25f * radius, glow.bend = 0.5f / max_f(radius, LINE);
    add(pigment, glow);
    add(pigment, on_eyes(x - 0.34f * radius, y + 0.36f * radius, 0.3f * radius, vec3_all(1), opacity));
    add(pigment, on_eyes(x + 0.42f * radius, y - 0.3f * radius, 0.13f * radius, vec3_all(1), opacity));
}

static void paint_eyes(Pigment *pigment, const float *face, const LookState *state, int wrestler) {
    float open = face[EYE_OPEN], shown = smoothstep_f(0.15f, 0.4f, open);
    Mark white = on_eyes(0, 0, face[EYE_WIDTH], WHITE, shown);
    white.radius_y = face[EYE_HEIGHT] * max_f(open, 0.1f), white.lid = face[EYE_LID], white.angle = face[EYE_SLANT];
    white.mirrored = true, white.within = false;
    Mark outline = white;
    outline.radius_x += 0.7f * LINE, outline.radius_y += 0.7f * LINE, outline.y += 0.3f * LINE;
    outline.colour = COLOURS[wrestler].outline, outline.lid *= 0.92f;
    add(pigment, outline);
    add(pigment, white);
    paint_pupils(pigment, face, state->wrestlers[wrestler].gaze, COLOURS[wrestler].iris);
    add(pigment,
        (Mark){MARK_SPIRAL, 0, EYE_Y, SWIRL_SPEED * state->seconds, 0.04f, 0.019f, 0.85f * LINE, .apart = EYE_X,
               .colour = INK, .opacity = face[SWIRL] * shown, .mirrored = true, .within = true});
    add(pigment, (Mark){MARK_LINE, 0, EYE_Y - 0.0006f * face[EYE_ARCH], 0, 0.034f, 0, 1.5f * LINE, face[EYE_ARCH],
                        .apart = EYE_X, .colour = COLOURS[wrestler].line, .opacity = 1 - shown, .mirrored = true});
    add(pigment,
        (Mark){MARK_LINE, 0.004f, face[BROW_HEIGHT], face[BROW_SLANT], 0.028f, 0, 1.55f * LINE, face[BROW_ARCH],
               .apart = EYE_X, .colour = COLOURS[wrestler].line, .opacity = 1, .mirrored = true});
}

static void paint_mouth(Pigment *pigment, const float *face, Vec3 line) {
    float gape = face[MOUTH_GAPE], open = smoothstep_f(0.003f, 0.008f, gape), top = gape * (1 - face[MOUTH_LID]);
    Mark hole = {MARK_OVAL,      0, face[MOUTH_HEIGHT], face[MOUTH_TILT], face[MOUTH_WIDTH],
                 gape,           0, face[MOUTH_SMILE],  face[MOUTH_LID],  .colour = THROAT,
                 .opacity = open};
    Mark lips = hole, shut = hole, teeth = hole;
    lips.radius_x += LINE, lips.radius_y += LINE, lips.colour = line;
    lips.lid = face[MOUTH_LID] > 0 ? 1 - (top + LINE) / lips.radius_y : 0;
    shut.kind = MARK_LINE, shut.stroke = 1.1f * LINE, shut.lid = 0, shut.colour = line, shut.opacity = 1 - open;
    teeth.kind = MARK_LINE, teeth.y += top, teeth.stroke = face[TEETH] * (gape + top), teeth.lid = 0;
    teeth.colour = WHITE, teeth.opacity = open * smoothstep_f(0, 0.1f, face[TEETH]), teeth.within = true;
    float gritted = open * smoothstep_f(0.6f, 1, face[TEETH]);
    add(pigment, shut);
    add(pigment, lips);
    add(pigment, hole);
    add(pigment, (Mark){MARK_OVAL, 0, hole.y - 0.95f * gape, 0, 0.7f * hole.radius_x, 0.55f * gape,
                        .colour = TONGUE_PINK, .opacity = open * face[TONGUE], .within = true});
    add(pigment, teeth);
    add(pigment, (Mark){MARK_LINE, 0, hole.y, 0, hole.radius_x, 0, 0.35f * LINE, hole.bend, .colour = THROAT,
                        .opacity = gritted, .within = true});
    add(pigment, (Mark){MARK_LINE, 0, hole.y, PI / 2, gape, 0, 0.3f * LINE, .apart = 0.018f, .colour = THROAT,
                        .opacity = gritted, .within = true});
}

static float blink(float seconds) {
    float phase = seconds / BLINK_PERIOD;
    return saturate_f(1.5f * (1 - fabsf(phase - floorf(phase) - 0.5f) * (2 * BLINK_PERIOD / BLINK_SECONDS)));
}

void face_paint(const LookState *state, int wrestler, Pigment *pigment) {
    const float *shares = state->wrestlers[wrestler].expressions;
    float face[FEATURES] = {0};
    for (int expression = 0; expression < EXPRESSION_COUNT; expression++)
        for (int i = 0; i < FEATURES; i++) face[i] += saturate_f(shares[expression]) * EXPRESSIONS[expression][i];
    face[EYE_OPEN] *= 1 - saturate_f(shares[EXPRESSION_CALM]) * blink(state->seconds - 0.9f * (float)wrestler);
    add(pigment, (Mark){MARK_OVAL, 0, 0.778f, 0, 0.034f, 0.022f, .soft = 0.016f, .apart = 0.148f,
                        .colour = COLOURS[wrestler].blush, .opacity = face[BLUSH]});
    paint_eyes(pigment, face, state, wrestler);
    paint_mouth(pigment, face, COLOURS[wrestler].line);
}
