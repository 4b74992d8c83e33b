#include "scenes.h"

#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "lathe.h"
#include "player.h"

RenderDef def_of(Quality quality, int width, int height) {
    RenderDef def = render_defaults();
    def.quality = quality, def.width = width, def.height = height, def.threads = 2;
    def.samples = render_default_samples(quality);
    return def;
}

Rig rig_create(RenderDef def) {
    Rig rig = {def, arena_over(calloc(1, render_memory(&def)), render_memory(&def)), NULL};
    rig.renderer = render_create(&rig.arena, &def);
    assert_non_null(rig.renderer);
    return rig;
}

Shot rig_shoot(const Rig *rig, const Frame *frame) {
    size_t values = (size_t)4 * rig->def.width * rig->def.height;
    Shot shot = {rig->def.width, rig->def.height, malloc(values), malloc(values * sizeof(float))};
    render_frame(rig->renderer, frame, (Image){shot.rgba, shot.linear});
    return shot;
}

Shot shoot(const Frame *frame, RenderDef def) {
    Rig rig = rig_create(def);
    Shot shot = rig_shoot(&rig, frame);
    free(rig.arena.base);
    return shot;
}

void shot_free(Shot shot) {
    free(shot.rgba);
    free(shot.linear);
}

static Vec3 mean_about(Shot shot, int x, int y, int radius, bool levels) {
    Vec3 sum = vec3_all(0);
    for (int row = y - radius; row <= y + radius; row++) {
        for (int column = x - radius; column <= x + radius; column++) {
            size_t at = 4 * ((size_t)row * shot.width + column);
            const uint8_t *byte = shot.rgba + at;
            const float *light = shot.linear + at;
            sum = vec3_add(sum, levels ? vec3(byte[0], byte[1], byte[2]) : vec3(light[0], light[1], light[2]));
        }
    }
    return vec3_scale(sum, 1 / square_f(2 * (float)radius + 1));
}

Vec3 shot_light(Shot shot, int x, int y, int radius) { return mean_about(shot, x, y, radius, false); }
Vec3 shot_levels(Shot shot, int x, int y, int radius) { return mean_about(shot, x, y, radius, true); }

Vec3 mean_light(const Frame *frame, Quality quality, int samples) {
    enum { REACH = 4, SIDE = 2 * REACH + 1 };
    RenderDef def = def_of(quality, SIDE, SIDE);
    def.samples = samples;
    Shot shot = shoot(frame, def);
    Vec3 light = shot_light(shot, REACH, REACH, REACH);
    shot_free(shot);
    return light;
}

Tone tone_of(Vec3 levels) {
    Vec3 c = levels;
    float high = vec3_largest(c), range = high + vec3_largest(vec3_neg(c)) + 1e-6f;
    float sixths = high == c.x ? (c.y - c.z) / range : high == c.y ? 2 + (c.z - c.x) / range : 4 + (c.x - c.y) / range;
    return (Tone){60 * sixths, range / (high + 1e-6f), high / 255};
}

Frame *frame_in_even_light(float radiance) {
    static Frame frame;
    Vec3 even = vec3_all(radiance);
    frame.camera = (Camera){.target = {0, 1, 0}, .distance = 20, .spread = 0.05f, .focus = 20};
    frame.studio = (Studio){.backdrop = {even, even, even, {0, 0, 1}, 1, {0, 0, 1}, 1}, .reach = 2};
    frame.instance_count = 0;
    overlay_clear(&frame.overlay);
    frame.material_count = 2;
    frame.materials[0] = frame.materials[1] = (Material){MATERIAL_GLAZED, .ior = 1};
    return &frame;
}

const Model *cube_model(void) {
    static Vertex vertices[24];
    static Triangle triangles[12];
    static Mesh mesh = {vertices, triangles, .vertex_count = 24, .triangle_count = 12};
    static const Model model = {{&mesh, &mesh, &mesh}};
    const Vec3 normals[6] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    for (int side = 0, first = 0, triangle = 0; side < 6; side++, first += 4) {
        for (int k = 0; k < 4; k++) {
            Vec3 corner =
                mat3_apply(mat3_around(normals[side]), vec3(k & 1 ? 0.5f : -0.5f, k & 2 ? 0.5f : -0.5f, 0.5f));
            vertices[first + k] = (Vertex){.position = corner, .normal = normals[side], .rest = corner};
        }
        triangles[triangle++] = (Triangle){{first, first + 1, first + 3}};
        triangles[triangle++] = (Triangle){{first, first + 3, first + 2}};
    }
    mesh_seal(&mesh);
    return &model;
}

const Model *ball_model(void) {
    enum { RINGS = 25 };
    static unsigned char memory[1 << 17];
    static Prop ball;
    LathePoint outline[RINGS];
    for (int i = 0; i < RINGS; i++)
        outline[i] = (LathePoint){sin_f(PI * (float)i / (RINGS - 1)) / 2, cos_f(PI * (float)i / (RINGS - 1)) / 2};
    Arena arena = arena_over(memory, sizeof memory);
    lathe_turn(&ball, &arena, &(LatheDef){outline, RINGS, 0, 48});
    assert_false(arena.full);
    return &ball.model;
}

Material plain_candy(Vec3 absorption, float ior) {
    return (Material){MATERIAL_CANDY, .ior = ior, .candy = {.bands = {{1, absorption, {1, 1, 1}}}, .band_count = 1}};
}

Frame *demo_frame(double seconds, Orbit orbit, const char *const *settings) {
    return toy_frame("bear", seconds, orbit, settings);
}

static Take *empty_take(void) {
    static Action actions[TAKE_DEMO_ACTIONS + 16];
    static Take take;
    take = take_over(actions, TAKE_DEMO_ACTIONS + 16);
    return &take;
}

static Frame *frame_of(Take *take, double seconds, Orbit orbit) {
    static Frame frame;
    static Arena arena;
    free(arena.base);
    arena = arena_over(calloc(1, player_memory(take->toy)), player_memory(take->toy));
    Player *player = player_create(&arena, &(PlayerDef){.take = take, .isa = isa_best()});
    player_seek(player, seconds);
    player_frame(player, orbit, (FrameNeeds){.finest = DETAIL_FINE, .shutter = true}, &frame);
    return &frame;
}

Frame *toy_frame(const char *toy, double seconds, Orbit orbit, const char *const *settings) {
    Take *take = empty_take();
    TakeError error;
    take_demo(take, toy_find(toy));
    for (; settings && *settings; settings++) assert_true(take_override(take, *settings, &error));
    return frame_of(take, seconds, orbit);
}

Frame *take_frame(const char *text, double seconds, Orbit orbit) {
    Take *take = empty_take();
    TakeError error;
    assert_true(take_parse(take, text, strlen(text), &error));
    return frame_of(take, seconds, orbit);
}

float mean_difference(Shot a, Shot b) {
    enum { RADIUS = 2, STEP = 2 * RADIUS + 1 };
    float sum = 0, blocks = 0;
    for (int y = RADIUS; y + RADIUS < a.height; y += STEP)
        for (int x = RADIUS; x + RADIUS < a.width; x += STEP)
            sum += vec3_distance(shot_levels(a, x, y, RADIUS), shot_levels(b, x, y, RADIUS)), blocks++;
    return sum / blocks;
}

void forget_candy(Frame *frame) {
    for (int i = 0; i < frame->material_count; i++) frame->materials[i].candy.sweet = SWEET_OTHER;
}

Frame *close_to(Frame *frame, Vec3 point, float width) {
    Camera *camera = &frame->camera;
    camera->target = mat3_apply(mat3_yaw(frame->studio.turn), point);
    camera->spread = width / (2 * camera->distance), camera->lens_radius = 0;
    return frame;
}
