#include "physics/figure.h"

#include <string.h>

#include "physics/figure_solve.h"
#include "physics/world.h"

/* Hangs each link on its parent by their turns, about link 0's pivot, then moves the whole to its centre of mass. */
static void assemble(Figure *figure) {
    Mat3 turns[MAX_LINKS];
    Vec3 moment = {0};
    for (int i = 0; i < figure->count; i++) {
        const LinkDef *def = &figure->defs[i];
        Link *link = &figure->links[i];
        turns[i] = quat_matrix(link->turn);
        link->pivot = vec3_all(0);
        if (def->parent >= 0) {
            Vec3 arm = vec3_sub(def->pivot, figure->defs[def->parent].pivot);
            link->pivot = vec3_add(figure->links[def->parent].pivot, mat3_apply(turns[def->parent], arm));
        }
        for (int end = 0; end < LINK_ENDS; end++)
            link->ends[end] = vec3_add(link->pivot, mat3_apply(turns[i], vec3_sub(def->ends[end], def->pivot)));
        link->centre = vec3_lerp(link->ends[0], link->ends[1], 0.5f);
        moment = vec3_mad(moment, link->centre, def->mass);
    }
    Vec3 shift = vec3_mad(figure->centre, moment, -1 / figure->mass);
    for (int i = 0; i < figure->count; i++) {
        Link *link = &figure->links[i];
        link->pivot = vec3_add(link->pivot, shift);
        link->centre = vec3_add(link->centre, shift);
        for (int end = 0; end < LINK_ENDS; end++) link->ends[end] = vec3_add(link->ends[end], shift);
    }
}

void figure_build(Figure *figure, const LinkDef *defs, int count) {
    *figure = (Figure){.count = count, .traction = 1};
    for (int i = 0; i < count; i++) {
        figure->defs[i] = defs[i];
        figure->limits[i] = vec3(sin_f(defs[i].low / 2), sin_f(defs[i].high / 2), sin_f(defs[i].play / 2));
        figure->bounds[i] = defs[i].radius + vec3_distance(defs[i].ends[0], defs[i].ends[1]) / 2;
        figure->motors[i].target = quat_identity();
        figure->mass += defs[i].mass;
    }
    figure_place(figure, defs[0].pivot);
}

void figure_place(Figure *figure, Vec3 where) {
    for (int i = 0; i < figure->count; i++) {
        int parent = figure->defs[i].parent;
        Quat target = figure->motors[i].target;
        figure->links[i] = (Link){.turn = parent < 0 ? target : quat_mul(figure->links[parent].turn, target)};
    }
    figure->centre = figure->velocity = vec3_all(0);
    assemble(figure);
    figure->centre = vec3_sub(where, figure->links[0].pivot);
    assemble(figure);
    memset(figure->footings, 0, sizeof figure->footings);
    figure->touch_count = 0;
}

void figure_push(Figure *figure, int link, Vec3 point, Vec3 force) {
    figure->forces[link] = vec3_add(figure->forces[link], force);
    Vec3 torque = vec3_cross(vec3_sub(point, figure->links[link].centre), force);
    figure->torques[link] = vec3_add(figure->torques[link], torque);
}

void figure_launch(Figure *figure, Vec3 velocity) {
    for (int i = 0; i < figure->count; i++) figure->links[i].velocity = vec3_add(figure->links[i].velocity, velocity);
    figure->velocity = vec3_add(figure->velocity, velocity);
}

void figure_step(Figure *figure, const Mound *ground) {
    figure_solve(figure, ground);
    Vec3 momentum = {0};
    for (int i = 0; i < figure->count; i++) {
        Link *link = &figure->links[i];
        link->turn = quat_unit(quat_mul((Quat){vec3_scale(link->spin, STEP_SECONDS / 2), 1}, link->turn));
        momentum = vec3_mad(momentum, link->velocity, figure->defs[i].mass);
        figure->forces[i] = figure->torques[i] = vec3_all(0);
    }
    figure->velocity = vec3_scale(momentum, 1 / figure->mass);
    figure->centre = vec3_mad(figure->centre, figure->velocity, STEP_SECONDS);
    assemble(figure);
}

float figure_kinetic_energy(const Figure *figure) {
    float twice = 0;
    for (int i = 0; i < figure->count; i++) {
        const Link *link = &figure->links[i];
        twice += figure->defs[i].mass * vec3_dot(link->velocity, link->velocity);
        twice += figure->defs[i].inertia * vec3_dot(link->spin, link->spin);
    }
    return twice / 2;
}
