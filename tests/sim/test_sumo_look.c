/* The wrestlers' jelly, belts and faces, and the hall, as they are written into a frame. */
#include <stdlib.h>
#include <string.h>

#include "ringside.h"
#include "sumo/look/belt.h"
#include "sumo/look/look.h"
#include "sumo/look/warp.h"

static Arena arena;
static Look *look;
static Fight *fight;
static FightView view;
static LookState now;
static Clay clay;
static Frame frame;

static int create(void **state __attribute__((unused))) {
    arena = arena_over(calloc(1, LOOK_MEMORY + FIGHT_MEMORY), LOOK_MEMORY + FIGHT_MEMORY);
    fight = fight_create(&arena);
    look = look_create(&arena, isa_best());
    return !look;
}

static int destroy(void **state __attribute__((unused))) {
    free(arena.base);
    return 0;
}

static void draw_from(Camera camera) {
    memset(&frame, 0, sizeof frame);
    frame.camera = camera;
    look_write(look, &now, NULL, &clay, &(Staging){0}, (FrameNeeds){.finest = DETAIL_COARSE}, &frame);
}

static void draw(void) { draw_from((Camera){.elevation = 0.3f, .distance = 5, .spread = 0.3f}); }

static const Instance *drawn(const char *name, int number) {
    for (const Instance *instance = frame.instances; instance < frame.instances + frame.instance_count; instance++)
        if (!strcmp(instance->name, name) && instance->number == number) return instance;
    fail();
    return NULL;
}

static const Mesh *skin(int wrestler) { return drawn("wrestler", wrestler)->model->level[DETAIL_COARSE]; }

static const Vertex *nearest_at_rest(const Mesh *mesh, Vec3 rest) {
    const Vertex *nearest = mesh->vertices;
    for (const Vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++)
        if (vec3_distance(v->rest, rest) < vec3_distance(nearest->rest, rest)) nearest = v;
    return nearest;
}

static void cut(void) {
    now = (LookState){0};
    memset(&clay, 0, sizeof clay);
    look_cut(&now, &view);
}

/* Both stand in the rest pose, facing each other along z. The first is at -z. */
static void stand(float apart) {
    view = (FightView){.ring_radius = RING_RADIUS};
    for (int i = 0; i < WRESTLERS; i++) {
        Quat turn = i ? (Quat){{0, 1, 0}, 0} : (Quat){{0, 0, 0}, 1};
        for (Bone bone = 0; bone < BONE_COUNT; bone++)
            view.wrestlers[i].bones[bone] =
                (BonePose){turn, quat_apply(turn, vec3_sub(SKELETON[bone].pivot, vec3(0, 0, apart / 2)))};
    }
    cut();
}

static void hold_still(int steps, float wobble) {
    for (int i = 0; i < steps; i++) look_step(&now, &view, NULL, 0, wobble);
}

/* Draws five instants a second of a round, from the drop until the loser has fallen. */
static void watch_round(uint32_t seed, void (*check)(int wrestler)) {
    RoundDef round = demo_round(seed);
    fight_begin(fight, &round);
    fight_view(fight, &view);
    cut();
    for (int step = 0, after = 0; after < 2 * STEPS_PER_SECOND; step++, after += view.phase == FIGHT_DECIDED) {
        FightEvent events[MAX_FIGHT_EVENTS];
        fight_step(fight);
        fight_view(fight, &view);
        look_step(&now, &view, events, fight_events(fight, events), 0.5f);
        clay_tread(&clay, &now, &view);
        if (step % (STEPS_PER_SECOND / 5) || !check) continue;
        draw();
        for (int i = 0; i < WRESTLERS; i++) check(i);
    }
}

static float standing_volume;

static void check_volume(int wrestler) { assert_near(mesh_volume(skin(wrestler)) / standing_volume, 0.97, 0.09); }

TEST(jelly_keeps_its_volume_through_a_round) {
    stand(2);
    draw();
    standing_volume = mesh_volume(skin(0));
    for (uint32_t seed = 1; seed <= 3; seed++) watch_round(seed, check_volume);
}

static void check_ground(int wrestler) {
    const Mesh *meshes[] = {skin(wrestler), drawn("belt", wrestler)->model->level[DETAIL_COARSE]};
    Vec3 up;
    for (int k = 0; k < 2; k++)
        for (const Vertex *v = meshes[k]->vertices; v < meshes[k]->vertices + meshes[k]->vertex_count; v++)
            assert_between(ground_clearance(v->position, now.ring_radius, &up), -0.01, INFINITY);
    for (int i = 0; i < BELT_TASSELS; i++) {
        Vec3 tip = affine_apply(drawn("tassel", wrestler * BELT_TASSELS + i)->pose, vec3(0, -1, 0));
        assert_between(ground_clearance(tip, now.ring_radius, &up), -0.01, INFINITY);
    }
}

TEST(nothing_sinks_into_the_ground) {
    for (uint32_t seed = 1; seed <= 3; seed++) watch_round(seed, check_ground);
}

TEST(pressed_bellies_meet_on_one_plane_and_bulge_and_brighten) {
    const Vec3 flank = {0.33f, 0.44f, 0.12f};
    stand(2);
    draw();
    float width = nearest_at_rest(skin(0), flank)->position.x, volume = mesh_volume(skin(0));
    assert_near(drawn("wrestler", 0)->absorption.y, 1, 0);
    stand(0.55f);
    draw();
    assert_near(mesh_bounds(skin(0)).high.z, 0, 0.006);
    assert_near(mesh_bounds(skin(1)).low.z, 0, 0.006);
    assert_between(mesh_bounds(drawn("belt", 0)->model->level[DETAIL_COARSE]).high.z, -0.01, 0.006);
    assert_between(nearest_at_rest(skin(0), flank)->position.x - width, 0.01, 0.08);
    assert_near(mesh_volume(skin(0)) / volume, 1, 0.05);
    assert_between(drawn("wrestler", 0)->absorption.y, 0.7, 0.9);
}

/* Shifts the first wrestler's bones forwards for a tenth of a second, and counts the belly's swings after that. */
static int swings_after_a_jolt(float wobble) {
    stand(2);
    for (int step = 0; step < STEPS_PER_SECOND / 10; step++) {
        for (Bone bone = 0; bone < BONE_COUNT; bone++) view.wrestlers[0].bones[bone].position.z += STEP_SECONDS;
        hold_still(1, wobble);
    }
    int swings = 0;
    float side = 1;
    for (int step = 0; step < 5 * STEPS_PER_SECOND; step++) {
        hold_still(1, wobble);
        if (side * now.wrestlers[0].jiggles[JIGGLE_BELLY].offset.z > 0.002f) swings++, side = -side;
    }
    return swings;
}

TEST(a_jolt_rings_longer_in_softer_jelly_and_then_dies) {
    assert_between(swings_after_a_jolt(0), 1, 2);
    assert_between(swings_after_a_jolt(1), 14, 26);
    assert_between(swings_after_a_jolt(0.5f), 4, 8);
    for (int i = 0; i < JIGGLE_COUNT; i++) assert_near(vec3_length(now.wrestlers[0].jiggles[i].offset), 0, 0);
    for (int i = 0; i < BELT_TASSELS; i++) assert_near(vec3_length(now.wrestlers[0].tassels[i].velocity), 0, 1e-3);
}

TEST(tassels_trail_behind_a_sudden_start) {
    stand(2);
    hold_still(STEPS_PER_SECOND, 0.5f);
    Vec3 hanging = now.wrestlers[0].tassels[0].offset;
    for (int step = 0; step < 8; step++) {
        for (Bone bone = 0; bone < BONE_COUNT; bone++) view.wrestlers[0].bones[bone].position.z -= STEP_SECONDS;
        hold_still(1, 0.5f);
    }
    assert_between(now.wrestlers[0].tassels[0].offset.z - hanging.z, 0.03, 0.07);
    assert_near(vec3_length(now.wrestlers[0].tassels[0].offset), BELT_TASSEL_LENGTH, 1e-5);
}

/* Paint is laid out by rest position, so the vertex that is followed here carries the chest mark. */
TEST(a_poke_dents_the_chest_mark_and_heals) {
    const Vec3 mark = {0, 0.52f, 0.36f}, finger = {0, 0, -1};
    stand(2);
    draw();
    Vertex before = *nearest_at_rest(skin(0), mark);
    FightPick pick = fight_pick(&view, vec3(0, mark.y, 0), finger);
    look_poke(&now, &pick, finger);
    hold_still(6, 0.5f);
    draw();
    assert_near(vec3_distance(nearest_at_rest(skin(0), mark)->rest, before.rest), 0, 0);
    assert_between(before.position.z - nearest_at_rest(skin(0), mark)->position.z, 0.04, 0.13);
    assert_between(now.wrestlers[0].expressions[EXPRESSION_SURPRISED], 0.5, 1);
    hold_still(4 * STEPS_PER_SECOND, 0.5f);
    draw();
    assert_near(vec3_distance(nearest_at_rest(skin(0), mark)->position, before.position), 0, 1e-5);
}

TEST(each_doing_has_its_face) {
    static const Doing DOINGS[EXPRESSION_COUNT] = {DOING_STAND, DOING_CROUCH, DOING_SHOVE,
                                                   DOING_FALL,  DOING_CLAP,   DOING_CHEER};
    static Pigment faces[EXPRESSION_COUNT];
    stand(2);
    for (Expression i = 0; i < EXPRESSION_COUNT; i++) {
        view.wrestlers[0].doing = DOINGS[i];
        hold_still(STEPS_PER_SECOND / 2, 0.5f);
        assert_near(now.wrestlers[0].expressions[i], 1, 0.001);
        draw();
        faces[i] = frame.materials[drawn("wrestler", 0)->material].pigment;
        assert_between(faces[i].mark_count, 1, MAX_MARKS);
        for (Expression other = 0; other < i; other++) {
            float change = 0;
            for (int k = 0; k < faces[i].mark_count; k++)
                change += fabsf(faces[i].marks[k].radius_y - faces[other].marks[k].radius_y);
            assert_between(change, 0.01, 1);
        }
    }
}

static int marked_texels(void) {
    int count = 0;
    draw();
    for (int z = 0; z < IMPRINT_SIZE; z++)
        for (int x = 0; x < IMPRINT_SIZE; x++) count += frame.imprint.texels[z][x] > 0;
    return count;
}

TEST(footprints_gather_and_a_replay_shows_only_the_earlier_ones) {
    watch_round(1, NULL);
    int all = marked_texels();
    now.seconds = 0.5f;
    int early = marked_texels();
    now.seconds = 0;
    assert_between(early, 400, all / 2.0);
    assert_int_equal(marked_texels(), 0);
}

TEST(every_view_and_ring_fits_in_a_frame) {
    stand(2);
    for (int i = 0; i < 24; i++) {
        now.ring_radius = i % 2 ? RING_LARGEST : RING_SMALLEST;
        draw_from((Camera){.azimuth = (float)i, .elevation = 0.06f * (float)i, .distance = (float)(2 + 7 * (i % 3))});
        assert_between(frame.instance_count, 60, MAX_INSTANCES / 2.0);
        assert_between(frame.material_count, 1, MAX_MATERIALS);
        assert_between(frame.bubble_count, 1, MAX_BUBBLES);
    }
}

TEST(too_little_memory_is_refused) {
    for (size_t size = 1 << 10; size < LOOK_MEMORY / 2; size *= 4) {
        Arena small = arena_over(calloc(1, size), size);
        assert_null(look_create(&small, isa_best()));
        free(small.base);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jelly_keeps_its_volume_through_a_round),
        cmocka_unit_test(nothing_sinks_into_the_ground),
        cmocka_unit_test(pressed_bellies_meet_on_one_plane_and_bulge_and_brighten),
        cmocka_unit_test(a_jolt_rings_longer_in_softer_jelly_and_then_dies),
        cmocka_unit_test(tassels_trail_behind_a_sudden_start),
        cmocka_unit_test(a_poke_dents_the_chest_mark_and_heals),
        cmocka_unit_test(each_doing_has_its_face),
        cmocka_unit_test(footprints_gather_and_a_replay_shows_only_the_earlier_ones),
        cmocka_unit_test(every_view_and_ring_fits_in_a_frame),
        cmocka_unit_test(too_little_memory_is_refused),
    };
    return cmocka_run_group_tests(tests, create, destroy);
}
