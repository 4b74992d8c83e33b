/* Capsules against capsules and rays. Their forces are explicit, so two figures can each be stepped alone. */
#include "physics/figure.h"

/* Draws the nearest points of parallel segments to the first one's middle, where any pair would do. */
static const float PARALLEL = 1e-7f;

static Vec3 nearest_on(Vec3 from, Vec3 to, Vec3 point) {
    Vec3 run = vec3_sub(to, from);
    return vec3_mad(from, run, saturate_f(vec3_dot(vec3_sub(point, from), run) / vec3_dot(run, run)));
}

static void nearest_pair(const Link *a, const Link *b, Vec3 *on_a, Vec3 *on_b) {
    Vec3 u = vec3_sub(a->ends[1], a->ends[0]), v = vec3_sub(b->ends[1], b->ends[0]);
    Vec3 apart = vec3_sub(a->centre, b->centre);
    float uv = vec3_dot(u, v), vv = vec3_dot(v, v);
    float along = (uv * vec3_dot(v, apart) - vv * vec3_dot(u, apart)) / (vec3_dot(u, u) * vv - uv * uv + PARALLEL);
    *on_b = nearest_on(b->ends[0], b->ends[1], vec3_mad(a->centre, u, clamp_f(along, -0.5f, 0.5f)));
    *on_a = nearest_on(a->ends[0], a->ends[1], *on_b);
}

/* Fills in the touch's approach and force, and returns the force on `link` with its friction. */
static Vec3 touch_force(FigureTouch *touch, const Figure *figure, const Link *other) {
    const Surface *a = &figure->defs[touch->link].on_figure, *b = &figure->defs[touch->other].on_figure;
    float damping = min_f(a->damping, b->damping);
    Vec3 velocity = link_velocity_at(&figure->links[touch->link], touch->point);
    velocity = vec3_sub(velocity, link_velocity_at(other, touch->point));
    touch->approach = -vec3_dot(velocity, touch->normal);
    touch->force = max_f(min_f(a->stiffness, b->stiffness) * touch->depth + damping * touch->approach, 0);
    Vec3 drag = vec3_scale(vec3_mad(velocity, touch->normal, touch->approach), -damping);
    return vec3_mad(vec3_within(drag, min_f(a->friction, b->friction) * touch->force), touch->normal, touch->force);
}

/* Of two balls; false when they are apart. */
static bool balls_touch(FigureTouch *touch, Vec3 a, float radius_a, Vec3 b, float radius_b) {
    Vec3 apart = vec3_sub(a, b);
    float reach = radius_a + radius_b;
    if (vec3_dot(apart, apart) >= reach * reach) return false;
    touch->normal = vec3_unit(apart);
    touch->depth = reach - vec3_length(apart);
    touch->point = vec3_mad(a, touch->normal, touch->depth / 2 - radius_a);
    return true;
}

int figure_collide(Figure *figure, const Link *others, FigureTouch *touches, int room) {
    int count = 0;
    for (int i = 0; i < figure->count; i++)
        for (int j = 0; j < figure->count; j++) {
            Vec3 apart = vec3_sub(figure->links[i].centre, others[j].centre), on_own, on_other;
            if (vec3_dot(apart, apart) > square_f(figure->bounds[i] + figure->bounds[j])) continue;
            nearest_pair(&figure->links[i], &others[j], &on_own, &on_other);
            FigureTouch touch = {.link = i, .other = j};
            if (!balls_touch(&touch, on_own, figure->defs[i].radius, on_other, figure->defs[j].radius)) continue;
            figure_push(figure, i, touch.point, touch_force(&touch, figure, &others[j]));
            if (count < room) touches[count++] = touch;
        }
    return count;
}

void figure_fend(Figure *figure, int link, int end, int other, float allowed) {
    const Link *obstacle = &figure->links[other];
    Vec3 ball = figure->links[link].ends[end], nearest = nearest_on(obstacle->ends[0], obstacle->ends[1], ball);
    FigureTouch touch = {.link = link, .other = other};
    if (!balls_touch(&touch, ball, figure->defs[link].radius, nearest, figure->defs[other].radius - allowed)) return;
    Vec3 force = touch_force(&touch, figure, obstacle);
    figure_push(figure, link, touch.point, force);
    figure_push(figure, other, touch.point, vec3_neg(force));
}

/* Sphere tracing. The distance along a line to a convex shape has one minimum, so once it grows the ray has missed. */
float capsule_hit(Vec3 from, Vec3 to, float radius, Vec3 origin, Vec3 direction, Vec3 *normal) {
    enum { MOST_STRIDES = 64 };
    float along = 0;
    for (int stride = 0; stride < MOST_STRIDES; stride++) {
        Vec3 point = vec3_mad(origin, direction, along), out = vec3_sub(point, nearest_on(from, to, point));
        float gap = vec3_length(out) - radius;
        *normal = vec3_unit(out);
        if (gap < radius / 100) return along;
        if (vec3_dot(out, direction) >= 0) break;
        along += gap;
    }
    return -1;
}
