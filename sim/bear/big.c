/* The big bear's step. */
#include <string.h>

#include "bear/big_inner.h"

/* Lamé's constants over the density, in square units per square second, at no firmness and at full. */
static const float SOFT_SHEAR = 36, FIRM_SHEAR = 190, SOFT_BULK = 900, FIRM_BULK = 2000;
/* The tether keeps it upright. In radians a second, when it is left alone, and when a hand pulls at it. */
static const float SOFT_TETHER = 8, FIRM_TETHER = 10, BRACED_TETHER = 12;
/* Decay of the sway's velocity, per second, at no wobble and at full. */
static const float DULL_DAMPING = 3.8f, LIVELY_DAMPING = 1.85f;
/* Times that. Faster motions need more, to die in as many wobbles. */
static const float BOB_DAMPING = 1.15f, FLEX_DAMPING = 1.2f;
/* Gummy has some dry friction inside, so its last tremors die faster: by this rate at full wobble, below about this
 * speed. */
static const float SETTLE_DAMPING = 10, SETTLE_SPEED = 0.025f;
static const float CALM_DAMPING = 20; /* added at full calm */
/* Of a piece that lies on something; and what its tack adds below about a speed, or it would rock for ever. */
static const float PIECE_DAMPING = 5, TACK_DAMPING = 90, TACK_SPEED = 0.04f;
static const float FENCE_STIFFNESS = 40, FENCE_DAMPING = 250; /* for each unit past PIECE_REACH */

static const float SLEEP_SPEED = 0.012f; /* units a second */
enum { SLEEP_STEPS = 30, FROZEN_STEPS = SLEEP_STEPS + JELLY_HISTORY };

/* The scale closes this share of its gap each second, between two speeds. */
static const float GROWTH_RATE = 7, SLOWEST_GROWTH = 0.02f, FASTEST_GROWTH = 0.8f;

static void forget_poses(BigBear *big) {
    for (int detail = 0; detail < DETAIL_COUNT; detail++) big->posed_asleep[detail] = false, big->posed_at[detail] = -1;
}

BigBear *big_create(Arena *arena, Isa isa) {
    BigBear *big = ARENA_NEW(arena, BigBear, 1);
    if (!big) return NULL;
    big->isa = isa;
    big->firmness = BIG_DEFAULT_FIRMNESS;
    big->wobble = BIG_DEFAULT_WOBBLE;
    lumps_reserve(big, arena);
    if (arena->full) return NULL;
    bubbles_scatter(big);
    big_reset(big);
    return big;
}

void big_reset(BigBear *big) {
    bool whole = big->lumps[0].exists && big->play.bites == 0;
    big->play = (BigPlay){.tray = affine_identity(),
                          .tray_before = affine_identity(),
                          .goal_scale = 1,
                          .standing = true,
                          .still_steps = FROZEN_STEPS};
    play_let_go(big);
    if (!whole) lumps_make_whole(big);
    jelly_rest(big_jelly(big));
    hull_follow(&big->lumps[0].hull, &big->skinner);
    stance_find_soles(big);
    forget_poses(big);
}

void big_wake(BigBear *big) {
    big->play.still_steps = 0;
    forget_poses(big);
}

static bool was_pushed(const BigBear *big) {
    bool pushed = false;
    for (const Lump *lump = big->lumps; lump < big->lumps + BIG_LUMPS; lump++)
        pushed |= lump->exists && lump->jelly->pushed;
    return pushed;
}

bool big_asleep(const BigBear *big) { return big->play.still_steps >= SLEEP_STEPS && !was_pushed(big); }
bool big_frozen(const BigBear *big) { return big->play.still_steps >= FROZEN_STEPS; }

void big_set_firmness(BigBear *big, float firmness) {
    if (saturate_f(firmness) != big->firmness) big_wake(big);
    big->firmness = saturate_f(firmness);
}

void big_set_wobble(BigBear *big, float wobble) { big->wobble = saturate_f(wobble); }

void big_set_calm(BigBear *big, float calm) {
    if (saturate_f(calm) != big->play.calm && calm > 0) big_wake(big);
    big->play.calm = saturate_f(calm);
}

/* Equal steps of a slider multiply by equal factors. */
static float between_ends(float low, float high, float slider) { return low * pow_f(high / low, slider); }

float big_shear(const BigBear *big) { return between_ends(SOFT_SHEAR, FIRM_SHEAR, big->firmness); }

Affine big_home(const BigBear *big, Affine tray) {
    float scale = big_jelly(big)->scale;
    return affine_mul(tray, (Affine){mat3_scaling(scale), {0, -big->soles.height * scale, 0}});
}

/* 1 at rest, a half at this root mean square speed, and 0 far above it. */
static float slowness(const Jelly *jelly, float speed) {
    return 1 / (1 + jelly->mean_square_speed / square_f(speed * jelly->scale));
}

static JellyForces material_forces(const BigBear *big, const Jelly *jelly) {
    float settling = SETTLE_DAMPING * square_f(big->wobble) * slowness(jelly, SETTLE_SPEED);
    float damping = between_ends(DULL_DAMPING, LIVELY_DAMPING, big->wobble) + settling + CALM_DAMPING * big->play.calm;
    return (JellyForces){
        .shear = big_shear(big),
        .bulk = between_ends(SOFT_BULK, FIRM_BULK, big->firmness),
        .flex_damping = FLEX_DAMPING * damping,
        .sway_damping = damping,
        .bob_damping = BOB_DAMPING * damping,
        .ground_velocity = vec3_scale(vec3_sub(big->play.tray.origin, big->play.tray_before.origin), STEPS_PER_SECOND),
        .gravity = {0, -GRAVITY, 0}};
}

/* The mould's shape is that of a bear of middling firmness that already bears its own weight. So while it stands, only
 * a softer one sags, and only a tilt makes it lean. */
static JellyForces bear_forces(const BigBear *big, bool supported) {
    const Jelly *jelly = big_jelly(big);
    JellyForces forces = material_forces(big, jelly);
    forces.home = big_home(big, big->play.tray);
    forces.tether = big->hand.jelly == jelly ? BRACED_TETHER : lerp_f(SOFT_TETHER, FIRM_TETHER, big->firmness);
    forces.tether /= sqrtf(jelly->scale);
    if (big->play.standing) {
        float borne = max_f(min_f(big->firmness / BIG_DEFAULT_FIRMNESS, 1), big->play.calm);
        forces.gravity = vec3_mad(forces.gravity, big->play.tray.linear.y, borne * GRAVITY);
        return forces;
    }
    /* Off the tray, its home goes up and down with it, so that it falls freely. */
    RigidMotion motion = jelly_rigid_motion(jelly);
    forces.home.origin.y += motion.centre.y + motion.velocity.y * (STEP_SECONDS - SUBSTEP_SECONDS) / 2 -
                            affine_apply(forces.home, jelly->rest_centre).y;
    if (!supported) forces.bob_damping = 0;
    return forces;
}

static JellyForces piece_forces(const BigBear *big, const Lump *lump, bool supported) {
    JellyForces forces = material_forces(big, lump->jelly);
    float tack = TACK_DAMPING * square_f(slowness(lump->jelly, TACK_SPEED));
    forces.sway_damping = forces.bob_damping = supported ? PIECE_DAMPING + tack : 0;
    if (supported) forces.flex_damping += tack;
    /* One that is thrown is caught short of the table's end. */
    Vec3 centre = box_centre(lump->hull.bounds), out = {centre.x, 0, centre.z};
    Vec3 beyond = vec3_sub(out, vec3_within(out, PIECE_REACH * big_jelly(big)->scale));
    forces.gravity = vec3_mad(forces.gravity, beyond, -FENCE_STIFFNESS);
    forces.sway_damping += FENCE_DAMPING * vec3_length(beyond);
    return forces;
}

static void grow(BigBear *big) {
    Jelly *jelly = big_jelly(big);
    float gap = big->play.goal_scale - jelly->scale;
    float most = clamp_f(fabsf(gap) * GROWTH_RATE, SLOWEST_GROWTH, FASTEST_GROWTH) * STEP_SECONDS;
    jelly->scale = fabsf(gap) <= most ? big->play.goal_scale : jelly->scale + copysignf(most, gap);
}

static void begin_moving(BigBear *big) {
    if (big->play.still_steps >= SLEEP_STEPS) big_wake(big);
    grow(big);
    play_begin_step(big);

    JellyGround ground = stance_ground(big);
    bool supported[BIG_LUMPS] = {0};
    big->contacts.count = 0;
    for (int i = 0; i < BIG_LUMPS; i++) {
        if (!big->lumps[i].exists) continue;
        supported[i] = jelly_meet_ground(&big->contacts, &big->lumps[i].hull, &ground);
        for (int j = 0; j < i; j++)
            if (big->lumps[j].exists && jelly_meet_jelly(&big->contacts, &big->lumps[i].hull, &big->lumps[j].hull))
                supported[i] = supported[j] = true;
    }
    for (int i = 0; i < BIG_LUMPS; i++) {
        if (!big->lumps[i].exists) continue;
        Jelly *jelly = big->lumps[i].jelly;
        JellyForces forces = i ? piece_forces(big, &big->lumps[i], supported[i]) : bear_forces(big, supported[i]);
        jelly_begin_step(jelly, &forces);
    }
    big->begun = true;
}

void big_begin_step(BigBear *big, Affine tray) {
    big->play.tray_before = big->play.tray;
    big->play.tray = tray;
    big->play.landing = 0;
    big->substeps = 0;
    if (!big_frozen(big)) forget_poses(big);
    if (memcmp(&tray, &big->play.tray_before, sizeof tray) != 0 || play_busy(big)) big_wake(big);
}

/* A push can wake it in any substep, so the step's work begins with the first that finds it awake. */
void big_substep(BigBear *big) {
    big->substeps++;
    if (!big->begun && big_asleep(big)) return;
    if (!big->begun) begin_moving(big);
    grip_pull(&big->hand);
    grip_pull(&big->finger);
    grip_pull(&big->lift);
    for (Lump *lump = big->lumps; lump < big->lumps + BIG_LUMPS; lump++)
        if (lump->exists) jelly_substep(lump->jelly);
    stance_hold(big, (float)big->substeps / SUBSTEPS);
    jelly_solve_contacts(&big->contacts);
}

static void sleep_on(BigBear *big) {
    if (big_frozen(big) || was_pushed(big)) return;
    for (Lump *lump = big->lumps; lump < big->lumps + BIG_LUMPS; lump++)
        if (lump->exists) jelly_sleep_step(lump->jelly);
    big->play.still_steps++;
}

void big_end_step(BigBear *big) {
    if (!big->begun) {
        sleep_on(big);
        return;
    }
    big->begun = false;
    /* The eighth power leaves the first half of a calming to the damping. */
    if (big->play.calm > 0 && big->play.standing)
        jelly_draw_towards(big_jelly(big), big_home(big, big->play.tray), square_f(square_f(square_f(big->play.calm))));
    bool still = true;
    for (Lump *lump = big->lumps; lump < big->lumps + BIG_LUMPS; lump++) {
        if (!lump->exists) continue;
        jelly_end_step(lump->jelly);
        hull_follow(&lump->hull, &big->skinner);
        /* A piece that only creeps is held by its tack. */
        float speed = lump == big->lumps ? lump->jelly->top_speed : sqrtf(lump->jelly->mean_square_speed);
        still &= speed < SLEEP_SPEED * lump->jelly->scale;
        lump->jelly->pushed = false;
    }
    big->play.still_steps = still ? big->play.still_steps + 1 : 0;
}
