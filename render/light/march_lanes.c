/* Photons where there is no tree: each steps through a body's field, as far as the nearest wall allows. */
#include "light/photon.h"

#include "shade/prelude.h"

enum { MOST_STEPS = 48 };

static const float HASTE = 1.6f;       /* a step, against the distance to the nearest wall */
static const float LEAST_STEP = 0.22f; /* in the candy's radii */
static const float CLEAR = 0.02f;      /* how far from a wall, in radii, a photon counts as being once it has crossed */

/* A photon's turn is greatest at the outline, and the shadow would shimmer as photons came and went there. So the turn
 * fades out below this cosine. */
static const float GRAZING = 0.2f;

/* A body, as photons meet it. */
typedef struct {
    const Field *field;
    Affine chart;
    float scale, radius;
    float index, excess; /* of its squared index of refraction over 1 */
    float entry_say;     /* in the band, against the exit's */
} Obstacle;

/* Photons in one body's field. */
typedef struct {
    V4 place, way; /* the first two rows of Photon */
    Vf cosine;
    V3 entry; /* the last, in the world */
    Vf side;  /* 1 outside the candy, and -1 within */
} March;

/* The distances between which each ray is in the field and above the floor. */
LANES_INLINE void clip_to_field(const Obstacle *body, V3 origin, V3 direction, Vf *from, Vf *to) {
    const V3 start = v3_transform(&body->chart, origin), along = v3_rotate(&body->chart.linear, direction);
    const Vf starts[] = {start.x, start.y, start.z}, rates[] = {along.x, along.y, along.z};
    *from = vf(0), *to = origin.y / vf_max(-direction.y, vf(1e-3f));
    for (int axis = 0; axis < 3; axis++) {
        Vf width = 1.0f / vf_select(vf_abs(rates[axis]) < 1e-6f, vf(1e-6f), rates[axis]), low = -starts[axis] * width;
        *from = vf_max(*from, vf_min(low, low + width)), *to = vf_min(*to, vf_max(low, low + width));
    }
}

LANES_INLINE Vf distance_at(const Obstacle *body, V3 point) {
    return body->scale * sample_distance(body->field, v3_transform(&body->chart, point));
}

LANES_INLINE Vf height_at(const Obstacle *body, V3 point) {
    const Field *field = body->field;
    int32_t at[LANES];
    const V3 past = field_cell(field, v3_transform(&body->chart, point), at);
    Vf edges[4];
    for (int k = 0; k < 4; k++) {
        V4 row = v4_gather(field->heights + (ptrdiff_t)(k / 2 * field->side + k % 2) * field->side, sizeof(float), at);
        edges[k] = vf_lerp(row.x, row.y, past.x);
    }
    return vf_lerp(vf_lerp(edges[0], edges[1], past.y), vf_lerp(edges[2], edges[3], past.y), past.z);
}

/* Locked candy hardly turns a ray, so the turn on the way out is taken to be as on the way in. */
LANES_INLINE void cross_wall(const Obstacle *body, March *m, V3 here, Mask crossed) {
    const Mat3 to_world = mat3_transpose(body->chart.linear);
    const V3 outwards =
        v3_unit(v3_rotate(&to_world, v3_of(sample_field(body->field, v3_transform(&body->chart, here)))));
    const V3 direction = v3_of(m->way);
    const Vf cosine = vf_max(-m->side * v3_dot(direction, outwards), vf(0));
    const Vf turn =
        body->excess * vf_smoothstep(0, GRAZING, cosine) / (cosine + vf_sqrt(cosine * cosine + body->excess) + 1e-6f);
    const Mask entered = crossed & (m->side > 0.0f);
    m->place =
        v4_of(v3_select(crossed, here, v3_of(m->place)), vf_select(entered & (m->way.w < 0.0f), here.y, m->place.w));
    m->way = v4_of(v3_select(crossed, v3_unit(v3_mad(direction, outwards, -turn)), direction),
                   vf_select(entered, vf(body->index), m->way.w));
    m->cosine = vf_select(entered, cosine, m->cosine), m->entry = v3_select(entered, here, m->entry);
    m->side = vf_select(crossed, -m->side, m->side);
}

LANES_INLINE void march(const Obstacle *body, March *m) {
    Vf from, left;
    clip_to_field(body, v3_of(m->place), v3_of(m->way), &from, &left);
    Mask live = from < left;
    if (!mask_any(live)) return;
    V3 here = v3_mad(v3_of(m->place), v3_of(m->way), vf_min(from, left));
    Vf room = vf_max(distance_at(body, here), vf(CLEAR * body->radius));
    left -= from;
    for (int i = 0; i < MOST_STEPS && mask_any(live); i++) {
        Vf step = vf_select(live, vf_min(vf_max(HASTE * room, vf(LEAST_STEP * body->radius)), left), vf(0));
        const Vf next = m->side * distance_at(body, v3_mad(here, v3_of(m->way), step));
        const Mask crossed = live & (next < 0.0f);
        live &= (step < left) | crossed;
        step = vf_select(crossed, step * room / (room - next), step);
        here = v3_mad(here, v3_of(m->way), step), left -= step;
        room = vf_select(crossed, vf(CLEAR * body->radius), next);
        if (mask_any(crossed)) cross_wall(body, m, here, crossed);
    }
}

static void march_body(const Obstacle *body, Photon *all, int count) {
    for (int first = 0; first < count; first += LANES) {
        int32_t at[LANES];
        vi_store(at, vi_min(vi_iota() + first, vi(count - 1)));
        March m = {v4_gather(&all->origin, sizeof *all, at), v4_gather(&all->direction, sizeof *all, at),
                   .side = vf(1)};
        march(body, &m);
        const Mask met = m.way.w == body->index;
        if (!mask_any(met)) continue;
        V4 past = v4_gather(&all->aim_x, sizeof *all, at);
        const Vf height = vf_lerp(height_at(body, v3_of(m.place)), height_at(body, m.entry), vf(body->entry_say));
        past.z = vf_select(met, m.cosine, past.z), past.w = vf_select(met, height, past.w);
        m.place.y = vf_max(m.place.y, vf(0));
        v4_scatter(&all->origin, sizeof *all, at, m.place), v4_scatter(&all->direction, sizeof *all, at, m.way);
        v4_scatter(&all->aim_x, sizeof *all, at, past);
    }
}

/* The large bodies, from the nearest to the lamp. Returns their number. */
static int list_in_order(const Floor *floor, Vec3 towards, int *order) {
    float nearness[MAX_INSTANCES];
    int count = 0;
    for (int i = 0; i < floor->scene->body_count; i++) {
        if (!floor->casts_large[i]) continue;
        nearness[i] = vec3_dot(box_centre(floor->scene->bodies[i].bounds), towards);
        int at = count++;
        for (; at > 0 && nearness[order[at - 1]] < nearness[i]; at--) order[at] = order[at - 1];
        order[at] = i;
    }
    return count;
}

void LANES_NAME(photons_march)(const Floor *floor, Vec3 towards_lamp, Photon *photons, int count) {
    int order[MAX_INSTANCES];
    const int bodies = list_in_order(floor, towards_lamp, order);
    for (int k = 0; k < bodies; k++) {
        const Body *body = &floor->scene->bodies[order[k]];
        const Field *field = &floor->shading->fields.of_form[body->form - floor->scene->forms];
        const Obstacle obstacle = {field,
                                   field_chart(field, body),
                                   body->scale,
                                   body->radius,
                                   (float)order[k],
                                   square_f(floor->locks[order[k]].y) - 1,
                                   floor->sizes[order[k]].z};
        march_body(&obstacle, photons, count);
    }
}
