#include "sumo/look/wrestler.h"

#include "mesher.h"
#include "sumo/look/belt.h"
#include "sumo/look/palette.h"

static const float CELLS[DETAIL_COUNT] = {0.036f, 0.02f, 0.0125f};
static const float AREA_ROOM = 3.9f; /* vertices for each square of a cell, with some to spare */

static const Vec3 CORE = {0, 0.5f, 0};
static const float CORE_RADIUS = 0.17f, CORE_STRENGTH = 0.8f;
static const float SQUASH_BRIGHTENING = 2.2f, BRIGHTEST = 0.25f; /* share of the absorption lost a unit of squash */

/* A head turns this far towards a camera that is at its side, as an actor's does, so that a face shows in a clinch. */
static const float CHEAT = 0.75f;

static const float SMALLEST_BUBBLE = 0.005f, LARGEST_BUBBLE = 0.014f;
enum { BUBBLES = MAX_BUBBLES / WRESTLERS, BUBBLE_SEED = 3 };

static void mesh_shape(Mesh *mesh, Arena *arena, Mesher *mesher, const Sculpt *body, float cell) {
    int vertices = (int)(AREA_ROOM / (cell * cell));
    mesh->vertices = ARENA_NEW(arena, Vertex, vertices);
    mesh->triangles = ARENA_NEW(arena, Triangle, 2 * vertices);
    if (arena->full) return;
    arena->full = !mesher_run(mesher, &body->shape, cell, (MeshRoom){vertices, 2 * vertices}, 1, mesh);
    mesh_inflate(mesh);
}

static int nearest_vertex(const Mesh *mesh, Vec3 point) {
    int nearest = 0;
    for (int i = 1; i < mesh->vertex_count; i++)
        if (vec3_distance(mesh->vertices[i].position, point) < vec3_distance(mesh->vertices[nearest].position, point))
            nearest = i;
    return nearest;
}

void wrestlers_make(Wrestlers *w, Arena *arena, Isa isa) {
    Sculpt body = body_shape(isa);
    float finest = CELLS[DETAIL_FINE];
    Mesher *mesher = mesher_create(arena, box_size(body.shape.bounds), finest, (int)(AREA_ROOM / (finest * finest)));
    w->isa = isa;
    belt_make(&w->belt, arena, isa);
    tassel_make(&w->tassel, arena);
    rig_bind(&w->belt_rig, arena, &w->belt.mesh, isa);
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++) {
        mesh_shape(&w->shapes[detail], arena, mesher, &body, CELLS[detail]);
        rig_bind(&w->skin_rigs[detail], arena, &w->shapes[detail], isa);
    }
    for (Figure *figure = w->figures; figure < w->figures + WRESTLERS; figure++) {
        for (Detail detail = 0; detail < DETAIL_COUNT; detail++)
            rig_copy(&w->skin_rigs[detail], arena, &figure->skins[detail]);
        rig_copy(&w->belt_rig, arena, &figure->belt);
        figure->belt_model = (Model){{&figure->belt.mesh, &figure->belt.mesh, &figure->belt.mesh}};
    }
    for (int i = 0; i < BELT_TASSELS; i++) w->tassel_roots[i] = nearest_vertex(&w->belt.mesh, belt_tassel_root(i));
}

static void cheat_head(Warp *warp, Vec3 eye) {
    Affine *head = &warp->bones[BONE_HEAD];
    Vec3 centre = FLESH[FLESH_HEAD].centre,
         to_eye = vec3_unit(vec3_sub(affine_apply(affine_inverse(*head), eye), centre));
    Mat3 turn = mat3_yaw(CHEAT * to_eye.x * smoothstep_f(-1, -0.3f, to_eye.z));
    *head = affine_mul(*head, (Affine){turn, vec3_sub(centre, mat3_apply(turn, centre))});
}

static void pose_figure(const Wrestlers *w, Figure *figure, const Warp *warp, const Warp *opened, Detail finest) {
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++) {
        if (detail <= finest) LANES_PICK(w->isa, rig_pose)(&w->skin_rigs[detail], warp, opened, &figure->skins[detail]);
        figure->model.level[detail] = &figure->skins[detail <= finest ? detail : finest].mesh;
    }
    LANES_PICK(w->isa, rig_pose)(&w->belt_rig, warp, opened, &figure->belt);
}

static void write_bubbles(int wrestler, const Warp *warp, Frame *frame) {
    Random random = random_stream(BUBBLE_SEED, (uint64_t)wrestler);
    for (int i = 0; i < BUBBLES; i++) {
        const Flesh *flesh = &FLESH[i % 2 ? i / 2 % FLESH_COUNT : i % 6 ? FLESH_TRUNK : FLESH_HEAD];
        Vec3 direction = random_direction(&random);
        Vec3 rest = vec3_mad(flesh->centre, direction, flesh->radius - random_between(&random, 0.025f, 0.06f));
        float radius = lerp_f(SMALLEST_BUBBLE, LARGEST_BUBBLE, square_f(random_unit(&random)));
        frame->bubbles[frame->bubble_count++] =
            (Bubble){affine_apply(warp->bones[flesh->bone], rest), radius, frame->instance_count};
    }
}

static void write_jelly(const Figure *figure, int wrestler, const Warp *warp, Frame *frame) {
    frame->blobs[frame->blob_count++] = (Blob){affine_apply(warp->bones[BONE_TORSO], CORE), CORE_RADIUS,
                                               JELLY_CORES[wrestler], CORE_STRENGTH, frame->instance_count};
    write_bubbles(wrestler, warp, frame);
    Instance *jelly = frame_add(frame, "wrestler", &figure->model, SUMO_JELLY + wrestler, affine_identity());
    jelly->number = wrestler;
    jelly->absorption = vec3_all(1 - min_f(SQUASH_BRIGHTENING * warp_squash(warp), BRIGHTEST));
    StandIn *stand_in = &frame->stand_ins[wrestler];
    *stand_in = (StandIn){.ball_count = FLESH_COUNT, .absorption = JELLY_SHADOWS[wrestler]};
    for (int i = 0; i < FLESH_COUNT; i++)
        stand_in->balls[i] = vec4_of(affine_apply(warp->bones[FLESH[i].bone], FLESH[i].centre), FLESH[i].radius);
}

/* The wobble has moved the root from where the pendulum had it, so the ground is minded again. */
static Affine belt_tassel_pose(const LookState *state, int wrestler, int tassel, Vec3 root) {
    const WrestlerLook *look = &state->wrestlers[wrestler];
    Vec3 hang =
        belt_tassel_grounded(look->tassels[tassel].offset, root, look->bones[BONE_PELVIS].position, state->ring_radius);
    return tassel_pose(root, hang, quat_apply(look->bones[BONE_TORSO].turn, vec3(1, 0, 0)));
}

static void write_belt(const Wrestlers *w, int wrestler, const LookState *state, const LookState *opened,
                       Frame *frame) {
    const Figure *figure = &w->figures[wrestler];
    Instance *belt = frame_add(frame, "belt", &figure->belt_model, SUMO_BELT + wrestler, affine_identity());
    belt->number = wrestler, belt->worn = true;
    for (int i = 0; i < BELT_TASSELS; i++) {
        int root = w->tassel_roots[i];
        Affine pose = belt_tassel_pose(state, wrestler, i, figure->belt.mesh.vertices[root].position);
        Instance *tassel = add_scenery(frame, "tassel", wrestler * BELT_TASSELS + i, &w->tassel.model, SUMO_CORD, pose);
        tassel->worn = true;
        if (opened) tassel->opened = belt_tassel_pose(opened, wrestler, i, figure->belt.opened[root]);
    }
}

void wrestlers_write(Wrestlers *w, const LookState *state, const LookState *opened, Detail finest, Frame *frame) {
    Vec3 eye = camera_pose(&frame->camera).origin;
    frame->stand_in_count = WRESTLERS;
    for (int i = 0; i < WRESTLERS; i++) {
        Warp warp, opened_warp;
        warp_of(state, i, &warp);
        cheat_head(&warp, eye);
        if (opened) warp_of(opened, i, &opened_warp), cheat_head(&opened_warp, eye);
        pose_figure(w, &w->figures[i], &warp, opened ? &opened_warp : NULL, finest);
        write_jelly(&w->figures[i], i, &warp, frame);
    }
    for (int i = 0; i < WRESTLERS; i++) write_belt(w, i, state, opened, frame);
}
