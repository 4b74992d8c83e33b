#include "physics/pile_inner.h"

/* Room is always kept for these, so that no crush can push a body through the ground. */
enum { MAX_GROUND_CONTACTS = 2 * COMPOUND_SPHERES * PILE_BODIES };

/* A centre this far under the dish's floor is beneath the dish, not in it. */
static const float FLOOR_DEPTH = 0.04f;

static void add_contact(Pile *pile, int a, int b, int spheres, Vec3 normal, Vec3 point, float gap) {
    if (pile->contact_count >= (b < PILE_BODIES ? MAX_CONTACTS - MAX_GROUND_CONTACTS : MAX_CONTACTS)) return;
    pile->contacts[pile->contact_count++] = (Contact){.a = a,
                                                      .b = b,
                                                      .key = b * COMPOUND_SPHERES * COMPOUND_SPHERES + spheres,
                                                      .normal = normal,
                                                      .point = point,
                                                      .gap = gap};
}

static void collide_pair(Pile *pile, int a, int b) {
    const Body *first = &pile->bodies[a], *second = &pile->bodies[b];
    const Spheres *these = &pile->inner[a].spheres, *those = &pile->inner[b].spheres;
    float closing = vec3_distance(first->velocity, second->velocity) + vec3_length(first->spin) * body_reach(first) +
                    vec3_length(second->spin) * body_reach(second);
    uint64_t close =
        LANES_PICK(pile->def.isa, pile_close_spheres)(these, those, CONTACT_MARGIN + closing * STEP_SECONDS);
    for (; close; close &= close - 1) {
        int pair = __builtin_ctzll(close), i = pair / COMPOUND_SPHERES, j = pair % COMPOUND_SPHERES;
        Vec3 apart = vec3_sub(spheres_centre(those, j), spheres_centre(these, i));
        float distance = vec3_length(apart), gap = distance - these->radius[i] - those->radius[j];
        Vec3 normal = distance > 1e-6f ? vec3_scale(apart, 1 / distance) : vec3(0, 1, 0);
        add_contact(pile, a, b, pair, normal, vec3_mad(spheres_centre(these, i), normal, these->radius[i] + gap / 2),
                    gap);
    }
}

static void meet_ground(Pile *pile, int place, int sphere, int row, int part, Nearest nearest, float margin) {
    const Spheres *spheres = &pile->inner[place].spheres;
    float gap = nearest.distance - spheres->radius[sphere];
    if (gap >= margin) return;
    Vec3 point = vec3_mad(spheres_centre(spheres, sphere), nearest.normal, -spheres->radius[sphere]);
    add_contact(pile, place, row, sphere * COMPOUND_SPHERES + part, vec3_neg(nearest.normal), point, gap);
}

static void collide_ground(Pile *pile, int place) {
    const Body *body = &pile->bodies[place];
    const Spheres *spheres = &pile->inner[place].spheres;
    const Dish *dish = &pile->def.dish;
    Vec3 dish_velocity = motion_velocity_at(&pile->motions[DISH], vec3_sub(body->now.position, pile->dish.origin));
    float margin = CONTACT_MARGIN + body_travel(body) + vec3_length(dish_velocity) * STEP_SECONDS;
    Mat3 into_dish = mat3_transpose(pile->dish.linear);
    for (int i = 0; i < spheres->count; i++) {
        Vec3 centre = spheres_centre(spheres, i), local = mat3_apply(into_dish, vec3_sub(centre, pile->dish.origin));
        float radius = sqrtf(local.x * local.x + local.z * local.z);
        if (radius < dish->foot_radius && local.y > -FLOOR_DEPTH)
            meet_ground(pile, place, i, DISH, 0, (Nearest){pile->dish.linear.y, local.y}, margin);
        else
            meet_ground(pile, place, i, TABLE, 0, (Nearest){{0, 1, 0}, centre.y - pile->def.table_height}, margin);
        if (radius + spheres->radius[i] + margin < dish->foot_radius - dish->half_thickness) continue;
        Nearest wall = dish_wall(dish, local, radius);
        wall.normal = mat3_apply(pile->dish.linear, wall.normal);
        meet_ground(pile, place, i, DISH, 1, wall, margin);
    }
}

static void place_body(Pile *pile, int place) {
    const Body *body = &pile->bodies[place];
    pile->bounds.radius[place] = -1;
    if (!body->shape) return;
    pile->bounds.x[place] = body->now.position.x;
    pile->bounds.y[place] = body->now.position.y;
    pile->bounds.z[place] = body->now.position.z;
    pile->bounds.radius[place] = body_reach(body) + body_travel(body) + CONTACT_MARGIN / 2;
    if (!body->asleep) pile_place_spheres(pile, place);
}

void pile_place_spheres(Pile *pile, int place) {
    const Body *body = &pile->bodies[place];
    const Spheres *rest = &body->shape->spheres;
    Spheres *spheres = &pile->inner[place].spheres;
    Affine pose = {mat3_scale(quat_matrix(body->now.rotation), body->scale), body->now.position};
    spheres->count = 0;
    for (int i = 0; i < rest->count; i++)
        spheres_add(spheres, affine_apply(pose, spheres_centre(rest, i)), rest->radius[i] * body->scale);
}

static void list_the_awake(Pile *pile, bool *listed) {
    for (int i = 0; i < PILE_BODIES; i++) {
        if (listed[i] || !pile->bodies[i].shape || pile->bodies[i].asleep) continue;
        listed[i] = true;
        pile->awake[pile->awake_count++] = i;
    }
}

void pile_collide(Pile *pile) {
    bool listed[PILE_BODIES] = {0}, done[PILE_BODIES] = {0};
    pile->awake_count = pile->contact_count = 0;
    list_the_awake(pile, listed);
    for (int i = 0; pile->awake_count && i < PILE_BODIES; i++) place_body(pile, i);
    for (int turn = 0; turn < pile->awake_count; turn++) {
        int place = pile->awake[turn], neighbours[PILE_BODIES];
        int count = LANES_PICK(pile->def.isa, pile_neighbours)(&pile->bounds, place, neighbours);
        done[place] = true;
        collide_ground(pile, place);
        for (int k = 0; k < count; k++) {
            int other = neighbours[k], before = pile->contact_count;
            if (done[other]) continue;
            collide_pair(pile, min_i(place, other), max_i(place, other));
            if (pile->contact_count == before || !pile->bodies[other].asleep) continue;
            pile_wake(pile, other);
            list_the_awake(pile, listed);
        }
    }
}
