#include "sumo/look/state.h"

#include "physics/world.h"
#include "sumo/look/belt.h"
#include "sumo/look/warp.h"

/* From the firmest wobble to the softest. */
static const float FIRM_PITCH = 1.45f, SOFT_PITCH = 0.65f, FIRM_DAMPING = 0.24f, SOFT_DAMPING = 0.05f;
static const float FIRM_DRIVE = 0.25f, SOFT_DRIVE = 1.25f; /* share of a jolt that the jelly lags behind */
static const float HARDEST_JOLT = 2.5f;                    /* units a second, in one step */
static const float STILL = 1e-6f;                          /* a smaller motion is snapped to rest */

static const float TASSEL_DRAG = 7; /* per second */

static const float POKE_DEPTH = 0.075f, POKE_KICK = 0.7f;     /* the kick is in units a second */
static const float SLAP_DEPTH = 0.022f, DEEPEST_SLAP = 0.06f; /* the first for each unit of speed */
static const float DENT_SECONDS = 2;

static const float FACE_RATE = 22, GAZE_RATE = 9; /* per second */
static const float DAZED_SECONDS = 2.6f, DAZING_SPEED = 0.6f, STARTLED_SECONDS = 0.35f;
static const float SHAKY_BALANCE = 0.25f, HARD_EFFORT = 0.3f;

/* The change in the velocity of the spring's point over this step. */
static Vec3 jolt(Spring *spring, const BonePose *before, const BonePose *now, Bone bone, Vec3 rest) {
    Vec3 velocity = vec3_scale(vec3_sub(carried(now, bone, rest), carried(before, bone, rest)), STEPS_PER_SECOND);
    Vec3 change = vec3_within(vec3_sub(velocity, spring->carried), HARDEST_JOLT);
    spring->carried = velocity;
    return change;
}

static void step_jiggle(Spring *spring, Vec3 change, float hertz, float wobble) {
    float pitch = 2 * PI * hertz * lerp_f(FIRM_PITCH, SOFT_PITCH, wobble);
    Vec3 velocity = vec3_mad(spring->velocity, change, -lerp_f(FIRM_DRIVE, SOFT_DRIVE, wobble));
    velocity = vec3_mad(velocity, spring->offset, -pitch * pitch * STEP_SECONDS);
    spring->velocity =
        vec3_scale(velocity, 1 / (1 + 2 * lerp_f(FIRM_DAMPING, SOFT_DAMPING, wobble) * pitch * STEP_SECONDS));
    spring->offset = vec3_mad(spring->offset, spring->velocity, STEP_SECONDS);
    if (vec3_length(spring->offset) + vec3_length(spring->velocity) < STILL)
        spring->offset = spring->velocity = vec3_all(0);
}

static Vec3 outside_body(const BonePose *bones, Vec3 tip) {
    for (const Flesh *flesh = FLESH; flesh < FLESH + FLESH_COUNT; flesh++) {
        Vec3 from = vec3_sub(tip, carried(bones, flesh->bone, flesh->centre));
        tip = vec3_mad(tip, vec3_unit(from), max_f(flesh->radius + TASSEL_CLEARANCE - vec3_length(from), 0));
    }
    return tip;
}

/* A stiff cord: a pendulum that the body and the ground push aside. */
static void step_tassel(Spring *spring, Vec3 change, const BonePose *bones, Vec3 root, float ring_radius) {
    Vec3 velocity = vec3_sub(spring->velocity, vec3_add(change, vec3(0, GRAVITY * STEP_SECONDS, 0)));
    Vec3 tip = vec3_add(root, vec3_mad(spring->offset, velocity, STEP_SECONDS * (1 - TASSEL_DRAG * STEP_SECONDS)));
    Vec3 hang = vec3_scale(vec3_unit(vec3_sub(outside_body(bones, tip), root)), BELT_TASSEL_LENGTH);
    hang = belt_tassel_grounded(hang, root, bones[BONE_PELVIS].position, ring_radius);
    spring->velocity = vec3_within(vec3_scale(vec3_sub(hang, spring->offset), STEPS_PER_SECOND), HARDEST_JOLT);
    spring->offset = hang;
}

static Expression expression_of(const WrestlerLook *look, const FightView *view, int wrestler) {
    const WrestlerView *body = &view->wrestlers[wrestler];
    if (look->dazed > 0 || body->doing == DOING_CLAP) return EXPRESSION_DIZZY;
    if (body->doing == DOING_FALL || body->doing == DOING_REEL || look->startled > 0) return EXPRESSION_SURPRISED;
    if (body->doing == DOING_CHEER) return EXPRESSION_GRINNING;
    if (view->phase == FIGHT_DECIDED && view->result.winner == wrestler) return EXPRESSION_GRINNING;
    if (view->phase == FIGHT_BOUT && body->balance < SHAKY_BALANCE) return EXPRESSION_SURPRISED;
    bool pushing = body->doing == DOING_SHOVE || body->doing == DOING_GRIP || body->doing == DOING_THROW;
    if (pushing || (body->doing != DOING_CHARGE && body->effort > HARD_EFFORT)) return EXPRESSION_STRAINED;
    if (view->phase == FIGHT_BOUT || body->doing == DOING_CROUCH || body->doing == DOING_STOMP)
        return EXPRESSION_DETERMINED;
    return EXPRESSION_CALM;
}

/* `rate` is the share of the way that the face goes. */
static void pull_face(WrestlerLook *look, const FightView *view, int wrestler, float rate, float gaze_rate) {
    Expression wanted = expression_of(look, view, wrestler);
    for (Expression i = 0; i < EXPRESSION_COUNT; i++) {
        float share = lerp_f(look->expressions[i], i == wanted, rate);
        look->expressions[i] = share < STILL ? 0 : share;
    }
    Vec3 to_other = vec3_sub(view->wrestlers[1 - wrestler].bones[BONE_HEAD].position, look->bones[BONE_HEAD].position);
    Vec3 gaze = mat3_apply(mat3_transpose(quat_matrix(look->bones[BONE_HEAD].turn)), vec3_unit(to_other));
    look->gaze = vec3_lerp(look->gaze, vec3_scale(gaze, smoothstep_f(-0.3f, 0.4f, gaze.z)), gaze_rate);
    if (vec3_length(look->gaze) < STILL) look->gaze = vec3_all(0);
}

static void take_bones(WrestlerLook *look, const WrestlerView *body) {
    for (int bone = 0; bone < BONE_COUNT; bone++) look->bones[bone] = body->bones[bone];
}

static void step_body(WrestlerLook *look, const BonePose *now, float ring_radius, float wobble) {
    for (int i = 0; i < JIGGLE_COUNT; i++) {
        Vec3 change = jolt(&look->jiggles[i], look->bones, now, JIGGLES[i].bone, JIGGLES[i].centre);
        step_jiggle(&look->jiggles[i], change, JIGGLES[i].hertz, wobble);
    }
    for (int i = 0; i < BELT_TASSELS; i++) {
        Vec3 root = belt_tassel_root(i), change = jolt(&look->tassels[i], look->bones, now, BONE_TORSO, root);
        step_tassel(&look->tassels[i], change, now, carried(now, BONE_TORSO, root), ring_radius);
    }
    for (int i = 0; i < MAX_DENTS; i++) look->dents[i].age = min_f(look->dents[i].age + STEP_SECONDS, DENT_SECONDS);
    look->dazed = max_f(look->dazed - STEP_SECONDS, 0);
    look->startled = max_f(look->startled - STEP_SECONDS, 0);
}

/* It takes the place of the oldest. */
static void dent(WrestlerLook *look, Bone bone, Vec3 point, Vec3 push) {
    Dent *oldest = look->dents;
    for (int i = 1; i < MAX_DENTS; i++)
        if (look->dents[i].age > oldest->age) oldest = &look->dents[i];
    Affine to_rest = affine_inverse(bone_transform(look->bones[bone], bone));
    *oldest = (Dent){affine_apply(to_rest, point), mat3_apply(to_rest.linear, push), 0, bone};
}

static void feel(WrestlerLook *look, const WrestlerView *body, const FightEvent *event) {
    if (event->kind == EVENT_LANDING && body->doing == DOING_FALL && event->speed > DAZING_SPEED)
        look->dazed = DAZED_SECONDS;
    if (event->kind != EVENT_SLAP) return;
    Affine head = bone_transform(look->bones[BONE_HEAD], BONE_HEAD);
    bool on_head = affine_apply(affine_inverse(head), event->point).y > SKELETON[BONE_HEAD].pivot.y;
    dent(look, on_head ? BONE_HEAD : BONE_TORSO, event->point,
         vec3_scale(event->direction, min_f(SLAP_DEPTH * event->speed, DEEPEST_SLAP)));
}

void look_cut(LookState *state, const FightView *view) {
    state->ring_radius = view->ring_radius;
    for (int i = 0; i < WRESTLERS; i++) {
        WrestlerLook *look = &state->wrestlers[i];
        *look = (WrestlerLook){0};
        take_bones(look, &view->wrestlers[i]);
        for (int k = 0; k < BELT_TASSELS; k++) look->tassels[k].offset = vec3(0, -BELT_TASSEL_LENGTH, 0);
        pull_face(look, view, i, 1, 1);
    }
}

void look_step(LookState *state, const FightView *view, const FightEvent *events, int event_count, float wobble) {
    state->ring_radius = view->ring_radius;
    state->seconds += STEP_SECONDS;
    for (int i = 0; i < WRESTLERS; i++) {
        WrestlerLook *look = &state->wrestlers[i];
        step_body(look, view->wrestlers[i].bones, view->ring_radius, saturate_f(wobble));
        take_bones(look, &view->wrestlers[i]);
        for (const FightEvent *event = events; event < events + event_count; event++)
            if (event->wrestler == i) feel(look, &view->wrestlers[i], event);
        pull_face(look, view, i, FACE_RATE * STEP_SECONDS, GAZE_RATE * STEP_SECONDS);
    }
}

void look_poke(LookState *state, const FightPick *pick, Vec3 direction) {
    if (pick->wrestler == NOBODY) return;
    WrestlerLook *look = &state->wrestlers[pick->wrestler];
    Vec3 inwards = vec3_unit(vec3_sub(direction, pick->normal));
    dent(look, pick->bone, pick->point, vec3_scale(inwards, min_f(POKE_DEPTH, SKELETON[pick->bone].radius / 2)));
    for (int i = 0; i < JIGGLE_COUNT; i++) {
        float distance = vec3_distance(pick->point, carried(look->bones, JIGGLES[i].bone, JIGGLES[i].centre));
        look->jiggles[i].velocity = vec3_mad(look->jiggles[i].velocity, inwards, POKE_KICK * saturate_f(1 - distance));
    }
    look->startled = STARTLED_SECONDS;
}
