/* What the big bear stands on, and how its soles stick. */
#include "bear/big_inner.h"
#include "bear/stage.h"
#include "bear/tray.h"

static const float SOLE_DEPTH = 0.003f; /* points this near to the lowest are the soles */
/* A sole that lands off its place slides there, closing this share of the gap a second, up to a speed. */
static const float SLIDE_RATE = 50, SLIDE_SPEED = 1.2f;
static const float STICK_GAP = 0.001f;
/* A point this far under the tray's floor is beneath the tray, not in it. */
static const float FLOOR_DEPTH = 0.05f;

static Vec3 in_tray(Affine tray, Vec3 point) {
    return mat3_apply(mat3_transpose(tray.linear), vec3_sub(point, tray.origin));
}

static GroundSample sample_ground(const void *context, Vec3 point) {
    const BigPlay *play = &((const BigBear *)context)->play;
    Vec3 local = in_tray(play->tray_before, point);
    float radius = sqrtf(local.x * local.x + local.z * local.z);
    GroundSample tray = {local.y, .normal = {0, 1, 0}}, table = {point.y - TABLE_HEIGHT, .normal = {0, 1, 0}};
    if (radius > TRAY_FLAT_RADIUS) {
        Nearest wall = dish_wall(&TRAY_DISH, local, radius);
        if (radius > TRAY_DISH.foot_radius || wall.distance < tray.distance)
            tray = (GroundSample){wall.distance, .normal = wall.normal};
    }
    if (table.distance < tray.distance || tray.distance < -FLOOR_DEPTH) return table;
    tray.normal = mat3_apply(play->tray_before.linear, tray.normal);
    tray.velocity =
        vec3_scale(vec3_sub(affine_apply(play->tray, local), affine_apply(play->tray_before, local)), STEPS_PER_SECOND);
    return tray;
}

static float tray_top(Affine tray) {
    return tray.origin.y + TRAY_RIM_HEIGHT + TRAY_RADIUS * (fabsf(tray.linear.x.y) + fabsf(tray.linear.z.y));
}

JellyGround stance_ground(const BigBear *big) {
    return (JellyGround){sample_ground, big, max_f(tray_top(big->play.tray), tray_top(big->play.tray_before))};
}

static void stick(BigBear *big, Affine home) {
    for (SolePoint *sole = big->soles.points; sole < big->soles.points + big->soles.count; sole++)
        sole->slack = vec3_sub(jelly_position_at(&sole->anchor), affine_apply(home, sole->rest));
    big->play.standing = true;
}

void stance_find_soles(BigBear *big) {
    const Mesh *mesh = &big->lumps[0].hull.skin.mesh;
    Soles *soles = &big->soles;
    float lowest = 1;
    for (int i = 0; i < mesh->vertex_count; i++) lowest = min_f(lowest, mesh->vertices[i].rest.y);
    if (lowest < SOLE_DEPTH) lowest = 0;
    if (big->play.bites && lowest != soles->height) big->play.standing = false;
    soles->height = lowest;

    soles->count = 0;
    for (int i = 0; i < mesh->vertex_count && soles->count < MAX_SOLE_POINTS; i++) {
        Vec3 rest = mesh->vertices[i].rest;
        if (rest.y < lowest + SOLE_DEPTH)
            soles->points[soles->count++] = (SolePoint){jelly_anchor(big_jelly(big), rest), .rest = rest};
    }
    if (big->play.standing) stick(big, big_home(big, big->play.tray));
}

static bool soles_meet_tray(const BigBear *big, Affine tray) {
    for (const SolePoint *sole = big->soles.points; sole < big->soles.points + big->soles.count; sole++)
        if (in_tray(tray, jelly_position_at(&sole->anchor)).y < STICK_GAP) return true;
    return false;
}

void stance_hold(BigBear *big, float done) {
    Affine tray = affine_lerp(big->play.tray_before, big->play.tray, done), home = big_home(big, tray);
    if (!big->play.standing) {
        if (big->lift.jelly || !soles_meet_tray(big, tray)) return;
        big->play.landing = big_motion(big);
        stick(big, home);
    }
    for (SolePoint *sole = big->soles.points; sole < big->soles.points + big->soles.count; sole++) {
        float slack = vec3_length(sole->slack), slide = min_f(slack * SLIDE_RATE, SLIDE_SPEED) * SUBSTEP_SECONDS;
        sole->slack = slack < 1e-6f ? vec3_all(0) : vec3_scale(sole->slack, 1 - slide / slack);
        Vec3 gap = vec3_sub(vec3_add(affine_apply(home, sole->rest), sole->slack), jelly_position_at(&sole->anchor));
        jelly_correct(&sole->anchor, vec3_scale(gap, 1 / (SUBSTEP_SECONDS * jelly_inverse_mass_at(&sole->anchor))));
    }
}
