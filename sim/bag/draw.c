/* From the toy's state to a Frame, and the camera that keeps the bears in it. */
#include "bag/rules.h"

static const float RECOLOUR_SECONDS = 0.4f, ARRIVAL_SECONDS = 0.12f;
static const float SMALLEST_DRAWN = 0.01f; /* of its full size: a pose is never singular */

/* Half widths. The camera backs away at this rate a second, and never comes in again, so it does not breathe. */
static const float CLOSEST = 0.74f, FARTHEST = 1.52f, MARGIN = 0.12f, BACKING_RATE = 4, ARRIVED = 0.002f;
static const float NEARNESS = 0.12f; /* how much wider a thing looks for each unit that it is nearer */

static Vec3 absorption_of(const BagColours *colours, int body) { return colours->absorption[body % colours->count]; }

void bag_recolour(Bag *bag, BagColours colours, double time) {
    bag->old_colours = time > 0 ? bag->look.colours : colours;
    bag->look.colours = colours;
    bag->recoloured_at = time;
}

float bag_framing(const Bag *bag) {
    float widest = CLOSEST;
    for (int body = 0; body < squish_count(bag->squish); body++) {
        Box box = squish_body(bag->squish, body)->bounds;
        float across = max_f(-box.low.x, box.high.x) * (1 + NEARNESS * max_f(box.high.z, 0));
        widest = max_f(widest, max_f(across, 0.8f * max_f(-box.low.z, box.high.z)) + MARGIN);
    }
    return min_f(widest, FARTHEST);
}

/* It holds still for the hand, whose points are places in the picture. */
void bag_framing_step(Bag *bag) {
    BagPlay *play = &bag->play;
    float way = bag_framing(bag) - play->framed;
    if (play->hand.body < 0 && way > ARRIVED) play->framed += way * BACKING_RATE * STEP_SECONDS;
}

Camera bag_draw_camera(const void *toy, float between) {
    const BagPlay *play = &((const Bag *)toy)->play;
    return bag_camera(lerp_f(play->framed_before, play->framed, between));
}

/* A poured bear swells from nothing, since a tall picture can see where it starts. */
static float presence(const Bag *bag, int body, float between) {
    const BagPlay *play = &bag->play;
    float age = ((float)squish_body(bag->squish, body)->age + between - 1) * STEP_SECONDS;
    float size = body < play->opening ? 1 : smoothstep_f(0, ARRIVAL_SECONDS, age);
    if (!play->fade.length) return size;
    float faded = fade_progress(play->fade, between);
    return size * (smoothstep_f(BAG_FADE_TURN, 0, faded) + smoothstep_f(BAG_FADE_TURN, 1, faded));
}

static Affine shrunk(const Bag *bag, int body, float between) {
    const SquishBody *state = squish_body(bag->squish, body);
    float size = max_f(presence(bag, body, between), SMALLEST_DRAWN);
    Vec3 foot = vec3(state->centre.x, state->bounds.low.y, state->centre.z);
    return (Affine){mat3_scaling(size), vec3_scale(foot, 1 - size)};
}

/* The coarse mesh has ragged ears, which show unless there is a crowd. */
enum { FEW_BEARS = 8 };

void bag_draw_frame(void *toy, Moment moment, FrameNeeds needs, Frame *frame) {
    Bag *bag = toy;
    float between = bag->rules.still ? 1 : moment.between;
    float opened = bag->rules.still ? 1 : max_f(between - moment.shutter, -1);
    float recoloured = smoothstep_f(0, RECOLOUR_SECONDS, (float)(moment.time - bag->recoloured_at));
    if (needs.sketch && squish_count(bag->squish) <= FEW_BEARS)
        needs.finest = (Detail)max_i((int)needs.finest, DETAIL_MEDIUM);
    stopwatch_start(bag->host);
    bag_look_write(&bag->look, frame);
    for (int body = 0; body < squish_count(bag->squish); body++) {
        const Model *model = bag_bears_pose(bag->bears, bag->squish, body, between, opened, needs);
        Instance *instance = frame_add(frame, "bear", model, BAG_MATERIAL_CANDY, shrunk(bag, body, between));
        instance->number = body;
        instance->absorption =
            vec3_lerp(absorption_of(&bag->look.colours, body), absorption_of(&bag->old_colours, body), 1 - recoloured);
    }
    bag_table_write(&bag->table, frame);
    stopwatch_lap(bag->host, BAG_STAGE_SKIN);
}
