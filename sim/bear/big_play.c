/* What is done to the big bear, and what it does. Lengths are at its first size. */
#include "bear/big_inner.h"

/* A grip's limit is its strength times the shear modulus, so it can cause the same strain at any firmness. */
static const float HAND_RADIUS = 0.15f, HAND_FREQUENCY = 160, HAND_STRENGTH = 56, HAND_STEADIED = 0.4f;
static const float HAND_LIMIT = 5000; /* but a firm bear stretches less */
static const float HAND_REACH = 0.5f; /* from the point's home */
static const float HAND_SPEED = 7;    /* units a second */

static const float FINGER_RADIUS = 0.105f, FINGER_FREQUENCY = 1000, FINGER_STRENGTH = 165, FINGER_STEADIED = 0.78f;
static const float POKE_DEPTH = 0.165f; /* that the finger aims for; the jelly holds it short */
enum { POKE_STEPS = 17, POKE_HOLD_STEPS = 6 };

/* It is lifted by the back of its shoulders, a little to one side, so that it dangles and lands with a nod. */
static const Vec3 SCRUFF = {0.06f, 0.60f, -0.07f};
static const GripDef LIFT_GRIP = {.radius = 0.25f, .frequency = 70, .limit = 600};
/* The tacky soles hold on until the lift has stretched it by this much. */
static const float PEEL_STRETCH = 0.035f;

static const float SHIMMY_SECONDS = 0.9f, SHIMMY_HERTZ = 5;
static const float SHIMMY_ACCELERATION = 62, SHIMMY_TWIST = 2.5f /* radians for a unit of sway */;
static const float SWELL_KICK = 90, MAX_SWELL_KICK = 3; /* the belly's strain rate for a unit of growth; its limit */

static int steps_of(float seconds) { return max_i((int)(seconds * STEPS_PER_SECOND + 0.5f), 1); }

void big_poke(BigBear *big, const BigHit *hit) {
    Jelly *jelly = hit->anchor.jelly;
    GripDef def = {FINGER_RADIUS, FINGER_FREQUENCY, FINGER_STRENGTH * big_shear(big), FINGER_STEADIED};
    grip_take(&big->finger, jelly, jelly_rest_at(&hit->anchor), def);
    big->play.poke_from = big->finger.target;
    big->play.poke_by = vec3_scale(vec3_unit(vec3_mad(hit->direction, hit->normal, -2)), POKE_DEPTH * jelly->scale);
    big->play.poke_steps = POKE_STEPS;
    big_wake(big);
}

static void step_poke(BigBear *big) {
    BigPlay *play = &big->play;
    if (play->poke_steps == 0) {
        big->finger.jelly = NULL;
        return;
    }
    play->poke_steps--;
    big->finger.target =
        vec3_mad(play->poke_from, play->poke_by, smoothstep_f(POKE_STEPS, POKE_HOLD_STEPS, (float)play->poke_steps));
}

void big_grab(BigBear *big, const BigHit *hit) {
    GripDef def = {HAND_RADIUS, HAND_FREQUENCY, min_f(HAND_STRENGTH * big_shear(big), HAND_LIMIT),
                   big_owns(big, &hit->anchor) ? HAND_STEADIED : 0};
    grip_take(&big->hand, hit->anchor.jelly, jelly_rest_at(&hit->anchor), def);
    big->play.hand_offset = vec3_sub(big->hand.target, hit->point);
    big->play.hand_target = big->hand.target;
    big_wake(big);
}

void big_move(BigBear *big, Vec3 target) { big->play.hand_target = vec3_add(target, big->play.hand_offset); }
void big_release(BigBear *big) { big->hand.jelly = NULL; }

/* Follows the hand exactly at first, and ever less as the stretch nears the reach. */
static Vec3 reachable(const BigBear *big, Vec3 wanted) {
    const Grip *hand = &big->hand;
    float scale = hand->jelly->scale, reach = HAND_REACH * scale;
    if (hand->jelly != big_jelly(big)) {
        wanted = vec3_within(wanted, PIECE_REACH * big_jelly(big)->scale);
    } else {
        Vec3 home = affine_apply(big_home(big, big->play.tray), hand->rest), stretch = vec3_sub(wanted, home);
        float excess = square_f(vec3_dot(stretch, stretch) / (reach * reach));
        wanted = vec3_mad(home, stretch, 1 / sqrtf(sqrtf(1 + excess)));
    }
    wanted.y = max_f(wanted.y, big->play.tray.origin.y + HAND_RADIUS / 4 * scale);
    return wanted;
}

static void step_hand(BigBear *big) {
    if (!big->hand.jelly) return;
    Vec3 to_go = vec3_sub(reachable(big, big->play.hand_target), big->hand.target);
    big->hand.target =
        vec3_add(big->hand.target, vec3_within(to_go, HAND_SPEED * big->hand.jelly->scale * STEP_SECONDS));
}

void big_drop(BigBear *big, float height, float seconds) {
    Jelly *jelly = big_jelly(big);
    Vec3 scruff = lattice_locate(jelly->lattice, SCRUFF);
    bool bitten_off =
        !jelly->has_cell[lattice_node(jelly->lattice, (Site){(int)scruff.x, (int)scruff.y, (int)scruff.z})];
    grip_take(&big->lift, jelly, bitten_off ? jelly->rest_centre : SCRUFF, LIFT_GRIP);
    big->play.lift_from = big->lift.target;
    big->play.lift_to =
        vec3_mad(affine_apply(big_home(big, big->play.tray), big->lift.rest), vec3(0, height, 0), jelly->scale);
    big->play.lift_steps = big->play.lift_length = steps_of(seconds);
    big_wake(big);
}

static void step_lift(BigBear *big) {
    BigPlay *play = &big->play;
    if (play->lift_steps == 0) big->lift.jelly = NULL;
    if (!big->lift.jelly) return;
    play->lift_steps--;
    big->lift.target =
        vec3_lerp(play->lift_from, play->lift_to, smoothstep_f((float)play->lift_length, 0, (float)play->lift_steps));
    if (grip_position(&big->lift).y - play->lift_from.y > PEEL_STRETCH * big_jelly(big)->scale) play->standing = false;
}

/* Head and hips swing and twist one way, and the shoulders the other. */
static Vec3 shimmy_field(Vec3 rest) {
    float wave = 1 - 2 * smoothstep_f(0.35f, 0, fabsf(rest.y - 0.5f)), up = smoothstep_f(0.05f, 0.3f, rest.y);
    return vec3_scale(vec3(1 + SHIMMY_TWIST * rest.z, 0, -SHIMMY_TWIST * rest.x), wave * up);
}

void big_shimmy(BigBear *big) {
    big->play.shimmy_steps = steps_of(SHIMMY_SECONDS);
    big_wake(big);
}

static void step_shimmy(BigBear *big) {
    if (big->play.shimmy_steps == 0) return;
    float left = (float)--big->play.shimmy_steps * STEP_SECONDS, edge = min_f(left, SHIMMY_SECONDS - left);
    float drive = sin_f(2 * PI * SHIMMY_HERTZ * left) * smoothstep_f(0, 1 / SHIMMY_HERTZ, edge);
    jelly_flex(big_jelly(big), shimmy_field, drive * SHIMMY_ACCELERATION * STEP_SECONDS);
}

/* The belly bulges and draws the head down, which keeps the volume. */
static Vec3 swell_field(Vec3 rest) {
    float bulge = smoothstep_f(0.4f, 0, fabsf(rest.y - 0.35f));
    return vec3(rest.x * bulge, -0.8f * smoothstep_f(0.05f, 0.65f, rest.y), rest.z * bulge);
}

void big_grow(BigBear *big, float scale) {
    scale = clamp_f(scale, 1, BIG_MAX_SCALE);
    Jelly *jelly = big_jelly(big);
    /* Mouthfuls in quick succession do not add up: it is wobbling already. */
    float kick =
        min_f(SWELL_KICK * fabsf(scale - big->play.goal_scale), MAX_SWELL_KICK) * saturate_f(1 - 2 * big_motion(big));
    big->play.goal_scale = scale;
    jelly_flex(jelly, swell_field, kick);
    big_wake(big);
}

void play_begin_step(BigBear *big) {
    step_poke(big);
    step_hand(big);
    step_lift(big);
    step_shimmy(big);
}

bool play_busy(const BigBear *big) {
    return big->hand.jelly || big->finger.jelly || big->lift.jelly || big->play.shimmy_steps ||
           big_jelly(big)->scale != big->play.goal_scale;
}

void play_let_go(BigBear *big) { big->hand.jelly = big->finger.jelly = big->lift.jelly = NULL; }
