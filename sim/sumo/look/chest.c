#include "sumo/look/face.h"
#include "sumo/look/look.h"

static const Vec3 BELLIES[WRESTLERS] = {{0.92f, 0.74f, 0.5f}, {0.8f, 0.85f, 0.87f}};
static const Vec3 EMBLEMS[WRESTLERS] = {{0.62f, 0.11f, 0.025f}, {0.008f, 0.035f, 0.035f}};
static const float BELLY_OPACITY = 0.9f;
static const float EMBLEM_HEIGHT = 0.52f, EMBLEM_RADIUS = 0.078f;

/* Eight petals of light, long and short by turns, round a dot. */
static int sparkle(Mark *marks) {
    int count = 0;
    for (int i = 0; i <= 4; i++) {
        float angle = PI / 4 * (float)(i - 2), length = i % 2 ? 0.23f : 0.35f, middle = 0.3f + length;
        marks[count++] = (Mark){MARK_OVAL, middle * cos_f(angle),  middle * sin_f(angle), angle,
                                length,    i % 2 ? 0.095f : 0.13f, .mirrored = true};
    }
    marks[count++] = (Mark){MARK_OVAL, .radius_x = 0.18f, .radius_y = 0.18f};
    return count;
}

/* Five linked rings, as a flower. */
static int knot(Mark *marks) {
    const float middle = 0.52f, radius = 0.4f;
    for (int i = 0; i < 3; i++) {
        float angle = 2 * PI / 5 * (float)i;
        marks[i] = (Mark){MARK_RING, middle * sin_f(angle), middle * cos_f(angle), 0, radius, radius,
                          0.075f,    .mirrored = true};
    }
    marks[3] = marks[2]; /* the lowest two reach over the middle */
    marks[3].x = -marks[2].x;
    return 4;
}

int look_emblem(int wrestler, Mark marks[MAX_MARKS]) {
    int count = wrestler == WRESTLER_TERRACOTTA ? sparkle(marks) : knot(marks);
    for (int i = 0; i < count; i++) marks[i].colour = EMBLEMS[wrestler], marks[i].opacity = 1;
    return count;
}

void chest_paint(int wrestler, Pigment *pigment) {
    Mark emblem[MAX_MARKS], *marks = pigment->marks;
    marks[pigment->mark_count++] = (Mark){
        MARK_OVAL, 0, 0.43f, 0, 0.272f, 0.205f, .soft = 0.016f, .colour = BELLIES[wrestler], .opacity = BELLY_OPACITY};
    marks[pigment->mark_count++] = (Mark){MARK_LINE,      0,
                                          0.4f,           0,
                                          0.011f,         0,
                                          0.004f,         30,
                                          .soft = 0.003f, .colour = vec3_scale(BELLIES[wrestler], 0.3f),
                                          .opacity = 0.8f};
    for (int i = 0, count = look_emblem(wrestler, emblem); i < count; i++) {
        Mark mark = emblem[i];
        mark.x *= EMBLEM_RADIUS, mark.y = EMBLEM_HEIGHT + mark.y * EMBLEM_RADIUS;
        mark.radius_x *= EMBLEM_RADIUS, mark.radius_y *= EMBLEM_RADIUS, mark.stroke *= EMBLEM_RADIUS;
        marks[pigment->mark_count++] = mark;
    }
}
