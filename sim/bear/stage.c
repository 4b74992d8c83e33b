#include "bear/stage.h"

#include "bear/look.h"
#include "lathe.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))

/* The table's far edge is this far behind the bear, and square to the camera. */
static const float TABLE_DEPTH = 1.35f;

/* The set's light is worked out at vertices, so rings crowd where the rim's shadows fall. The table's first few show
 * only under a tray that is lifted. */
static const LathePoint TRAY_OUTLINE[] = {
    {0, 0},           {0.4f, 0},        {0.56f, 0},       {0.63f, 0},        {0.67f, 0},        {0.695f, 0},
    {0.717f, 0.002f}, {0.728f, 0.022f}, {0.750f, 0.058f}, {0.768f, 0.087f},  {0.781f, 0.0965f}, {0.798f, 0.0965f},
    {0.812f, 0.084f}, {0.809f, 0.064f}, {0.783f, 0.020f}, {0.760f, -0.018f}, {0.745f, -0.024f}, {0.7f, -0.024f},
    {0, -0.024f},
};
static const LathePoint TABLE_OUTLINE[] = {
    {0, 0},      {0.3f, 0},   {0.45f, 0},  {0.55f, 0},  {0.62f, 0},  {0.68f, 0},  {0.72f, 0},  {0.745f, 0}, {0.755f, 0},
    {0.765f, 0}, {0.777f, 0}, {0.79f, 0},  {0.803f, 0}, {0.816f, 0}, {0.829f, 0}, {0.842f, 0}, {0.855f, 0}, {0.867f, 0},
    {0.879f, 0}, {0.891f, 0}, {0.905f, 0}, {0.925f, 0}, {0.95f, 0},  {0.98f, 0},  {1.02f, 0},  {1.07f, 0},  {1.15f, 0},
    {1.35f, 0},  {1.91f, 0},  {3, 0},      {6, 0},      {15, 0},     {60, 0},
};
/* Heights above the lip. The collar grips the jar's neck. */
static const LathePoint SPOUT_OUTLINE[] = {
    {0, 0.285f},       {0.16f, 0.285f},  {0.172f, 0.283f}, {0.174f, 0.27f},  {0.168f, 0.262f},
    {0.168f, 0.215f},  {0.174f, 0.207f}, {0.172f, 0.194f}, {0.15f, 0.185f},  {0.10f, 0.145f},
    {0.089f, 0.10f},   {0.085f, 0.03f},  {0.085f, 0.022f}, {0.096f, 0.022f}, {0.098f, 0.004f},
    {0.086f, -0.003f}, {0.076f, 0.004f}, {0.078f, 0.03f},  {0.078f, 0.12f},  {0, 0.12f},
};
static const LathePoint JAR_OUTLINE[] = {
    {0, 1.12f},      {0.2f, 1.125f},  {0.3f, 1.135f},  {0.325f, 1.06f}, {0.325f, 0.95f}, {0.325f, 0.6f},
    {0.325f, 0.47f}, {0.29f, 0.385f}, {0.19f, 0.335f}, {0.158f, 0.31f}, {0.158f, 0.27f},
};

/* Where the jar's bears may lie: above its neck, inside its wall, and this far from each other. */
static const float JAR_FLOOR = 0.335f, JAR_SHOULDER = 0.15f, NECK_ROOM = 0.1f, JAR_ROOM = 0.27f, JAR_SPACING = 0.083f;
static const float JAR_BEAR_SIZE = 0.12f;

typedef struct {
    Affine pose;
    Flavour flavour;
} JarBear;

struct Stage {
    Prop tray, table, spout, jar;
    JarBear bears[JAR_BEARS]; /* from the bottom up */
};

static void turn(Prop *prop, Arena *arena, const LathePoint *outline, int count, int smoothings, int segments) {
    lathe_turn(prop, arena, &(LatheDef){outline, count, smoothings, segments});
}

/* Draws the disc's far side in to a straight edge. */
static void cut_table(Mesh *mesh) {
    for (Vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++) {
        if (v->position.z < -TABLE_DEPTH) v->position = vec3_scale(v->position, -TABLE_DEPTH / v->position.z);
        v->rest = v->position;
    }
    mesh_seal(mesh);
}

/* Rings of bears, layer on layer, each turned at random. */
static void fill_jar(JarBear *bears) {
    Random random = random_stream(1, 0);
    int count = 0;
    for (int layer = 0; count < JAR_BEARS; layer++) {
        float height = JAR_SPACING * 0.9f * (float)layer;
        float room = lerp_f(NECK_ROOM, JAR_ROOM, saturate_f(height / JAR_SHOULDER));
        for (int ring = (int)(room / JAR_SPACING); ring >= 0; ring--) {
            float radius = room - JAR_SPACING * 1.05f * (float)ring, phase = random_between(&random, 0, 2 * PI);
            int places = max_i((int)(2 * PI * radius / (JAR_SPACING * 1.2f)), 1);
            for (int i = 0; i < places && count < JAR_BEARS; i++) {
                Vec3 centre = vec3_scale(vec3_heading(phase + 2 * PI * (float)i / (float)places, 0), radius);
                centre.y = JAR_FLOOR + height + random_between(&random, -0.012f, 0.012f);
                Vec3 axis = random_direction(&random);
                Mat3 linear = mat3_scale(quat_matrix(quat_about(axis, random_between(&random, 1, PI))), JAR_BEAR_SIZE);
                bears[count].pose = (Affine){linear, vec3_mad(centre, linear.y, -0.5f)};
                bears[count++].flavour = bear_flavour_draw(&random);
            }
        }
    }
}

Stage *stage_create(Arena *arena) {
    Stage *stage = ARENA_NEW(arena, Stage, 1);
    if (!stage) return NULL;
    turn(&stage->tray, arena, TRAY_OUTLINE, COUNT(TRAY_OUTLINE), 1, 112);
    turn(&stage->table, arena, TABLE_OUTLINE, COUNT(TABLE_OUTLINE), 0, 96);
    turn(&stage->spout, arena, SPOUT_OUTLINE, COUNT(SPOUT_OUTLINE), 2, 48);
    turn(&stage->jar, arena, JAR_OUTLINE, COUNT(JAR_OUTLINE), 2, 64);
    if (arena->full) return NULL;
    cut_table(&stage->table.mesh);
    fill_jar(stage->bears);
    return stage;
}

/* The bears at the top shrink away as the level falls, so that none pops. */
static void write_jar_bears(const Stage *stage, const StagePose *pose, Affine jar, Frame *frame) {
    float level = saturate_f(pose->jar_level) * JAR_BEARS;
    for (int i = 0; (float)i + 0.05f < level; i++) {
        const JarBear *bear = &stage->bears[i];
        Affine placed = bear->pose;
        placed.linear = mat3_scale(placed.linear, min_f(level - (float)i, 1));
        Instance *instance = frame_add(frame, NULL, pose->small_bear, bear->flavour.material, affine_mul(jar, placed));
        instance->absorption = bear->flavour.absorption;
        instance->shadowless = true;
    }
}

void stage_write(const Stage *stage, const StagePose *pose, Frame *frame) {
    /* The tray and table turn with the studio, so the light that is worked out on them stays true. */
    Affine studio = {.linear = mat3_yaw(frame->studio.turn)}, facing = {.linear = mat3_yaw(bear_camera(1).azimuth)};
    Instance *tray = frame_add(frame, "tray", &stage->tray.model, BEAR_MATERIAL_TRAY, affine_mul(pose->tray, studio));
    tray->opened = affine_mul(pose->tray_opened, studio);
    tray->home = affine_identity(), tray->carries = true;
    facing.origin.y = TABLE_HEIGHT;
    frame_add(frame, "table", &stage->table.model, BEAR_MATERIAL_TABLE, affine_mul(studio, facing))->home = facing;

    /* Seen from high up the jar would hide the bear, so it rises out of the picture and past the camera. */
    float aside =
        square_f(smoothstep_f(radians(42), radians(66), frame->camera.elevation)) * 1.2f * frame->camera.distance;
    Affine jar = affine_translation(vec3(0, SPOUT_HEIGHT + pose->jar_lift + aside, 0));
    frame_add(frame, "spout", &stage->spout.model, BEAR_MATERIAL_BRASS, jar)->shadowless = true;
    frame_add(frame, "jar", &stage->jar.model, BEAR_MATERIAL_GLASS, jar)->shadowless = true;
    write_jar_bears(stage, pose, jar, frame);
}
