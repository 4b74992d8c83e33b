/* The big bear in a Frame. */
#include "bear/big_inner.h"
#include "bear/look.h"
#include "bear/shape.h"
#include "random.h"

static const float SMALLEST_BUBBLE = 0.003f, LARGEST_BUBBLE = 0.009f;
static const float SHALLOWEST_BUBBLE = 0.02f, DEEPEST_BUBBLE = 0.11f, REARMOST_BUBBLE = -0.05f;
static const float BUBBLE_COVER = 0.004f; /* a bubble that a bite leaves with less candy over it has burst */
static const Box FACE = {{-0.15f, 0.63f, -1}, {0.15f, 0.86f, 1}}; /* bubbles would read as marks here */
enum { BUBBLE_SEED = 7 };

static bool suits_a_bubble(Vec3 point, float depth) {
    bool behind_face = vec3_largest(vec3_max(vec3_sub(FACE.low, point), vec3_sub(point, FACE.high))) < 0;
    return depth > SHALLOWEST_BUBBLE && depth < DEEPEST_BUBBLE && point.z > REARMOST_BUBBLE && !behind_face;
}

void bubbles_scatter(BigBear *big) {
    Sculpt mould = bear_shape(big->isa, DETAIL_COARSE);
    Random random = random_stream(BUBBLE_SEED, 0);
    ShapeBatch batch = {0};
    for (int count = 0; count < BIG_BUBBLES;) {
        for (batch.count = 0; batch.count < SHAPE_BATCH;) {
            float x = random_unit(&random);
            float y = random_unit(&random);
            Vec3 share = {x, y, random_unit(&random)};
            shape_batch_add(&batch, vec3_add(mould.shape.bounds.low, vec3_mul(box_size(mould.shape.bounds), share)));
        }
        mould.shape.sample(&mould.shape, &batch);
        for (int i = 0; i < batch.count && count < BIG_BUBBLES; i++) {
            if (!suits_a_bubble(shape_batch_point(&batch, i), -batch.distance[i])) continue;
            float size = random_unit(&random);
            big->bubbles[count].rest = shape_batch_point(&batch, i);
            big->bubbles[count++].radius = lerp_f(SMALLEST_BUBBLE, LARGEST_BUBBLE, size * size * size);
        }
    }
}

void bubbles_anchor(BigBear *big) {
    ShapeBatch batch = {0};
    for (int i = 0; i < BIG_BUBBLES; i++) {
        shape_batch_add(&batch, big->bubbles[i].rest);
        big->bubbles[i].anchor.jelly = NULL;
    }
    for (int lump = 0; lump < BIG_LUMPS; lump++) {
        if (!big->lumps[lump].exists) continue;
        LumpShape shape = lump_shape(big, lump, DETAIL_COARSE);
        shape.shape.sample(&shape.shape, &batch);
        for (int i = 0; i < BIG_BUBBLES; i++)
            if (-batch.distance[i] > big->bubbles[i].radius + BUBBLE_COVER)
                big->bubbles[i].anchor = jelly_anchor(big->lumps[lump].jelly, big->bubbles[i].rest);
    }
}

static void write_bubbles(const BigBear *big, const Jelly *jelly, float between, Frame *frame) {
    for (const BigBubble *bubble = big->bubbles; bubble < big->bubbles + BIG_BUBBLES; bubble++)
        if (bubble->anchor.jelly == jelly && frame->bubble_count < MAX_BUBBLES)
            frame->bubbles[frame->bubble_count++] = (Bubble){jelly_position_then(&bubble->anchor, between),
                                                             bubble->radius * jelly->scale, frame->instance_count - 1};
}

static void pose_level(BigBear *big, Detail detail, float between, const float *opened) {
    bool posed = big->posed_asleep[detail] || big->posed_at[detail] == between;
    for (Lump *lump = big->lumps; lump < big->lumps + BIG_LUMPS; lump++) {
        if (!lump->exists) continue;
        Skin *skin = &lump->skins[detail];
        if (!posed) skin_pose(&big->skinner, skin, lump->jelly, between);
        if (opened) skin_pose_opened(&big->skinner, skin, lump->jelly, *opened);
        skin->mesh.opened = opened ? skin->opened : NULL;
    }
    big->posed_asleep[detail] = big_frozen(big);
    big->posed_at[detail] = between;
}

/* A level that is not wanted, or found no room, is the one below it. */
static const Model *lump_model(Lump *lump, Detail finest) {
    for (Detail detail = DETAIL_COARSE; detail < DETAIL_COUNT; detail++) {
        bool usable = detail == DETAIL_COARSE || (detail <= finest && lump->skins[detail].mesh.triangle_count > 0);
        lump->model.level[detail] = usable ? &lump->skins[detail].mesh : lump->model.level[detail - 1];
    }
    return &lump->model;
}

void big_write(BigBear *big, float between, float opened, FrameNeeds needs, Frame *frame) {
    opened = clamp_f(opened, -1, 1);
    for (Detail detail = DETAIL_COARSE; detail <= needs.finest; detail++) {
        lumps_mesh(big, detail, needs.threads);
        pose_level(big, detail, between, needs.shutter ? &opened : NULL);
    }
    int pieces = 0;
    for (Lump *lump = big->lumps; lump < big->lumps + BIG_LUMPS; lump++) {
        if (!lump->exists) continue;
        bool is_piece = lump != big->lumps;
        Instance *instance = frame_add(frame, is_piece ? "piece" : "big", lump_model(lump, needs.finest),
                                       BEAR_MATERIAL_BIG, affine_identity());
        if (is_piece) instance->number = pieces++;
        write_bubbles(big, lump->jelly, between, frame);
    }
}
