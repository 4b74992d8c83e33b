/* The big bear's material: the whole that it starts as, and the lumps that bites leave. */
#include "bear/big_inner.h"
#include "bear/shape.h"

/* One plane of nodes is on the soles and one on the mirror. */
static const Lattice LATTICE = {.origin = {-0.325f, 0, -0.25f}, .cell = 0.065f, .cells = {10, 16, 8}};

static const float MESH_CELL[DETAIL_COUNT] = {0.024f, 0.011f, 0.005f};
/* Half as much again as the whole bear's, for the bites' faces. */
static const int MESH_VERTICES[DETAIL_COUNT] = {HULL_VERTICES, 32000, 150000};

/* A slab across a limb where the jelly is softer. Mirrored in x. */
typedef struct {
    Vec3 centre, along; /* `along` is the limb's unit axis */
    float radius, half_width;
    float stiffness;
} Joint;

static const Joint JOINTS[] = {
    /* neck, ear root, wrist */
    {{0, 0.59f, 0}, {0, 1, 0}, 0.4f, 0.095f, 0.2f},
    {{0.135f, 0.885f, 0}, {0.66f, 0.75f, 0}, 0.17f, 0.085f, 0.03f},
    {{0.2f, 0.483f, 0.11f}, {0.44f, 0, 0.9f}, 0.13f, 0.085f, 0.1f},
};

static const Vec3 LIMBS_MEET = {0, 0.48f, -0.05f};
static const float BITE_SINK = 0.03f; /* of a bite's centre, under the surface */
/* The part that has the soles stays the bear, unless another is this many times its size. */
static const float SOLES_ADVANTAGE = 3;
static const float BITE_TUG = 0.9f; /* units a second, at the edge of the bite */
static const float TUG_RADIUS = 0.3f;
static const float PIECE_HOP = 0.7f; /* units a second, away from the bear and up */

static float stiffness_at(Vec3 rest) {
    float stiffness = 1;
    rest.x = fabsf(rest.x);
    for (const Joint *joint = JOINTS; joint < JOINTS + sizeof JOINTS / sizeof *JOINTS; joint++) {
        Vec3 offset = vec3_sub(rest, joint->centre);
        float inside = smoothstep_f(joint->half_width, joint->half_width / 2, fabsf(vec3_dot(offset, joint->along))) *
                       smoothstep_f(joint->radius, joint->radius * 0.7f, vec3_length(offset));
        stiffness = min_f(stiffness, lerp_f(1, joint->stiffness, inside));
    }
    return stiffness;
}

static void sample_lump(const Shape *shape, ShapeBatch *batch) {
    const LumpShape *lump = (const LumpShape *)shape;
    const BigBear *big = lump->big;
    lump->mould.shape.sample(&lump->mould.shape, batch);
    for (int i = 0; i < BIG_MAX_BITES; i++)
        if (lump->bites >> i & 1) LANES_PICK(big->isa, bite_carve)(&big->bites[i], batch);
    voxels_confine(big->voxels, lump->lump, batch);
}

LumpShape lump_shape(const BigBear *big, int lump, Detail detail) {
    const Lump *of = &big->lumps[lump];
    return (LumpShape){{sample_lump, of->rest_bounds}, bear_shape(big->isa, detail), big, of->bites, lump};
}

void lumps_reserve(BigBear *big, Arena *arena) {
    big->voxels = voxels_create(arena, &LATTICE);
    big->skinner = skinner_reserve(arena, &LATTICE, MESH_CELL[DETAIL_FINE], MESH_VERTICES[DETAIL_FINE]);
    big->hull_pool = skin_pool_reserve(arena, &LATTICE, HULL_VERTICES);
    for (int detail = 0; detail < DETAIL_COUNT; detail++)
        big->pools[detail] = skin_pool_reserve(arena, &LATTICE, MESH_VERTICES[detail]);
    for (Lump *lump = big->lumps; lump < big->lumps + BIG_LUMPS; lump++) {
        lump->jelly = jelly_create(arena, &LATTICE, big->isa);
        lump->hull = hull_reserve(arena, lump->jelly, HULL_VERTICES);
    }
}

static Skin make_skin(BigBear *big, SkinPool *pool, int lump, Detail detail, int threads) {
    LumpShape shape = lump_shape(big, lump, detail);
    return skin_make(&big->skinner, pool, big->lumps[lump].jelly, &shape.shape, MESH_CELL[detail], threads);
}

void lumps_mesh(BigBear *big, Detail detail, int threads) {
    if (big->meshed[detail]) return;
    skin_pool_clear(&big->pools[detail]);
    for (int i = 0; i < BIG_LUMPS; i++)
        if (big->lumps[i].exists) big->lumps[i].skins[detail] = make_skin(big, &big->pools[detail], i, detail, threads);
    big->meshed[detail] = true;
}

/* A piece too thin for a hull is a crumb, and goes. */
static void remake_surfaces(BigBear *big) {
    skin_pool_clear(&big->hull_pool);
    for (int i = 0; i < BIG_LUMPS; i++) {
        Lump *lump = &big->lumps[i];
        if (!lump->exists) continue;
        hull_adopt(&lump->hull, make_skin(big, &big->hull_pool, i, DETAIL_COARSE, 1), MESH_CELL[DETAIL_COARSE]);
        hull_follow(&lump->hull, &big->skinner);
        lump->exists = i == 0 || lump->hull.skin.mesh.triangle_count > 0;
    }
    for (int detail = 0; detail < DETAIL_COUNT; detail++) big->meshed[detail] = false;
    bubbles_anchor(big);
}

void lumps_make_whole(BigBear *big) {
    for (int i = 0; i < BIG_LUMPS; i++) big->lumps[i].exists = i == 0;
    big->lumps[0].bites = 0;
    big->lumps[0].rest_bounds = bear_shape(big->isa, DETAIL_COARSE).shape.bounds;
    voxels_reset(big->voxels);
    LumpShape shape = lump_shape(big, 0, DETAIL_COARSE);
    VoxelPart parts[MAX_PARTS];
    voxels_find_parts(big->voxels, &shape.shape, 0, parts);
    jelly_build(big_jelly(big), &(JellyDef){big->voxels, .stiffness = stiffness_at});
    jelly_rest(big_jelly(big));
    remake_surfaces(big);
}

/* It goes in halfway between the line of sight and the normal. The jaws close along the limb, so as to cut it off. */
static Bite aim_bite(const BigHit *hit) {
    Vec3 point = jelly_rest_at(&hit->anchor), limb = vec3_sub(point, LIMBS_MEET);
    Vec3 inwards = vec3_unit(jelly_rest_direction(&hit->anchor, vec3_sub(hit->direction, hit->normal)));
    Vec3 across = vec3_unit(vec3_cross(limb, inwards));
    Mat3 axes =
        vec3_length(across) > 0.5f ? (Mat3){across, vec3_cross(inwards, across), inwards} : mat3_around(inwards);
    return (Bite){vec3_mad(point, inwards, BITE_SINK), axes};
}

/* The part that goes on as the bitten lump. */
static int main_part(const BigBear *big, int lump, const VoxelPart *parts, int count) {
    int best = 0;
    float best_claim = 0;
    for (int i = 0; i < count; i++) {
        bool has_soles = lump == 0 && parts[i].bounds.low.y < big->soles.height;
        float claim = parts[i].volume * (has_soles ? SOLES_ADVANTAGE : 1);
        if (claim <= best_claim) continue;
        best = i;
        best_claim = claim;
    }
    return best;
}

static int free_lump(const BigBear *big) {
    for (int i = 1; i < BIG_LUMPS; i++)
        if (!big->lumps[i].exists) return i;
    return NOBODY;
}

static void build_lump(BigBear *big, int heir, const Lump *parent, const VoxelPart *parts, int part) {
    Lump *lump = &big->lumps[heir];
    lump->exists = true;
    lump->bites = parent->bites;
    lump->rest_bounds = parts[part].bounds;
    jelly_build(lump->jelly, &(JellyDef){big->voxels, part, parent->jelly, stiffness_at});
}

/* A piece hops clear, or a head would stay balanced on its stump. */
static void hop_off(Jelly *piece, Vec3 parent_centre, Vec3 bitten_along) {
    Vec3 away = vec3_mad(vec3_sub(jelly_rigid_motion(piece).centre, parent_centre), bitten_along, -0.1f);
    away = vec3_unit(vec3(away.x, 0, away.z));
    jelly_kick(piece, vec3_scale(vec3(away.x, 1, away.z), PIECE_HOP * sqrtf(piece->scale)), piece->rest_centre, 1e3f);
}

static void share_out(BigBear *big, int bitten, const VoxelPart *parts, int count, Vec3 direction) {
    Lump *parent = &big->lumps[bitten];
    Vec3 centre = jelly_rigid_motion(parent->jelly).centre;
    int heirs[MAX_PARTS], kept = main_part(big, bitten, parts, count);
    for (int i = 0; i < count; i++) {
        heirs[i] = i == kept ? bitten : free_lump(big);
        if (i == kept || heirs[i] == NOBODY) continue;
        build_lump(big, heirs[i], parent, parts, i);
        hop_off(big->lumps[heirs[i]].jelly, centre, direction);
    }
    parent->exists = count > 0;
    if (parent->exists) build_lump(big, bitten, parent, parts, kept);
    voxels_bequeath(big->voxels, heirs);
}

bool big_bite(BigBear *big, const BigHit *hit) {
    if (big->play.bites == BIG_MAX_BITES) return false;
    int bitten = 0;
    while (big->lumps[bitten].jelly != hit->anchor.jelly) bitten++;
    Bite bite = big->bites[big->play.bites] = aim_bite(hit);
    LumpShape shape = lump_shape(big, bitten, DETAIL_COARSE);
    shape.bites |= 1U << big->play.bites;
    VoxelPart parts[MAX_PARTS];
    int count = voxels_find_parts(big->voxels, &shape.shape, bitten, parts);
    if (count == 0 && bitten == 0) return false;

    big->play.bites++;
    big->lumps[bitten].bites = shape.bites;
    play_let_go(big);
    jelly_kick(hit->anchor.jelly, vec3_scale(hit->direction, -BITE_TUG), bite.centre, TUG_RADIUS);
    share_out(big, bitten, parts, count, hit->direction);
    remake_surfaces(big);
    stance_find_soles(big);
    big_clear_loads(big);
    big_wake(big);
    return true;
}
