/* Locked candy's shadow, by rays. Each is aimed from a part of the lamp at a point of a grid on the floor. If it meets
 * locked candy it takes its light away from that point, and gives it back in colour wherever it lands. */
#include "light/source.h"

#include "light/photon.h"
#include "ray/hit.h"
#include "shade/world.h"

enum { MOST_PARTS = 4, MOST_CROSSINGS = 3 };

typedef struct {
    int points, other_points; /* across the map, for the main lamp and for any other */
    /* A lamp is this many parts wide and high. The points of the grid take them in this order, so that neighbours
     * differ most and the blur hides them best. */
    int parts, part_at[MOST_PARTS][MOST_PARTS];
    float least_blur; /* that hides the grid, in the distance between one part's points */
    float part_blur;  /* against the whole lamp's */
} Grid;

static const Grid TREES_GRID = {384,  192, 4, {{0, 10, 2, 8}, {15, 5, 13, 7}, {3, 9, 1, 11}, {12, 6, 14, 4}},
                                0.5f, 0.4f};
static const Grid FIELDS_GRID = {192, 80, 2, {{0, 1}, {2, 3}}, 0.7f, 0.5f};

static const float HEADROOM = 0.001f; /* a ray that started on a flat top would miss it */

typedef struct {
    Floor *floor;
    const Source *source;
    const Grid *grid;
    float spacing; /* of its points */
    float rise;    /* the sine of the elevation of the lamp's part that they come from */
    Photon photons[FLOOR_BATCH];
    int32_t live[FLOOR_BATCH];
    int count;
} Flight;

static const Hit *trace_live(const Flight *flight, int count, Faces faces) {
    Sweep *sweep = flight->floor->sweep;
    for (int i = 0; i < count; i++) {
        const Photon *p = &flight->photons[flight->live[i]];
        float to_floor = p->origin.y / max_f(-p->direction.y, 1e-3f);
        sweep->rays[i] = faces == FACES_BACK ? (StreamRay){p->origin, FAR_AWAY, p->direction, p->body}
                                             : (StreamRay){p->origin, to_floor, p->direction, 0};
        sweep->spreads[i] = 0;
    }
    (faces == FACES_BACK ? LANES_NAME(sweep_exits) : LANES_NAME(sweep_entries))(flight->floor->tracer, sweep, count);
    return sweep->hits;
}

static void cross_wall(Photon *p, float distance, Vec3 normal, float ratio) {
    p->origin = vec3_mad(p->origin, p->direction, distance);
    p->origin.y = max_f(p->origin.y, 0);
    p->direction = refract_through(p->direction, normal, ratio);
}

/* Keeps the live photons that meet candy, and returns their number. */
static int go_in(Flight *flight, int count) {
    const Hit *hits = trace_live(flight, count, FACES_FRONT);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (hits[i].body < 0) continue;
        Photon *p = &flight->photons[flight->live[i]];
        flight->live[kept++] = flight->live[i];
        Vertex met = hit_vertex(flight->floor->tracer, hits[i]);
        Vec3 normal = vec3_unit(met.normal);
        p->cosine = -vec3_dot(p->direction, normal), p->height = met.rest.y;
        cross_wall(p, hits[i].at.distance, normal, flight->floor->locks[hits[i].body].y);
        if (p->body < 0) p->first = p->origin.y;
        p->body = (float)hits[i].body;
    }
    return kept;
}

static void come_out(Flight *flight, int count) {
    const Hit *hits = trace_live(flight, count, FACES_BACK);
    for (int i = 0; i < count; i++) {
        if (hits[i].body < 0) continue;
        Photon *p = &flight->photons[flight->live[i]];
        Vertex met = hit_vertex(flight->floor->tracer, hits[i]);
        p->height = lerp_f(met.rest.y, p->height, flight->floor->sizes[hits[i].body].z);
        cross_wall(p, hits[i].at.distance, vec3_neg(vec3_unit(met.normal)), 1 / flight->floor->locks[hits[i].body].y);
    }
}

static void land(const Flight *flight, Vi index, Splats *splats, int at) {
    const Floor *floor = flight->floor;
    const Source *source = flight->source;
    const Photon *all = flight->photons;
    V4 place = v4_gather_at(&all->origin, sizeof *all, index), way = v4_gather_at(&all->direction, sizeof *all, index);
    V4 past = v4_gather_at(&all->aim_x, sizeof *all, index);
    Vi body = vi_from(way.w);
    V4 lock = v4_gather_at(floor->locks, sizeof(Vec4), body);
    V3 colour = v3_scale(v3_exp(v3_scale(absorption_at(floor, body, past.w), -lock.z)),
                         lock.w * (1.0f - fresnel(vf_clamp(past.z, 0.02f, 1), lock.y)));

    const float scale = floor->shading->lighting.maps.x, area = square_f(flight->spacing * scale);
    Vf distance = (place.y + place.w) * (0.5f / source->direction.y);
    const Grid *grid = flight->grid;
    Vf blur = scale * hypot2(distance * (grid->part_blur * source->blur),
                             vf(grid->least_blur * (float)grid->parts * flight->spacing));
    V3 share = v3_splat(vec3_scale(source->share, area * flight->rise));
    V3 landing = v3_mad(v3_of(place), v3_of(way), place.y / vf_max(-way.y, vf(0.02f)));
    Vf u = 0.5f + past.x * scale, v = 0.5f + past.y * scale;
    Vf to_u = 0.5f + landing.x * scale, to_v = 0.5f + landing.z * scale;
    put_light(&splats[TAKEN], at, u, v, blur, v3_neg(share));
    put_light(&splats[FOCUSED], at, to_u, to_v, blur, v3_mul(share, colour));
    put_light(&splats[FILTER], at, u, v, blur, v3_all(vf(-area)));
    put_light(&splats[FILTER_FOCUSED], at, to_u, to_v, blur, v3_scale(colour, vf(area)));
}

static void trace_photons(Flight *flight) {
    int live = flight->count;
    for (int i = 0; i < live; i++) flight->live[i] = i;
    for (int crossing = 0; crossing < MOST_CROSSINGS && live; crossing++) {
        live = go_in(flight, live);
        come_out(flight, live);
    }
}

static void fly(Flight *flight) {
    if (flight->floor->tracer)
        trace_photons(flight);
    else
        LANES_NAME(photons_march)(flight->floor, flight->source->direction, flight->photons, flight->count);
    int met = 0;
    for (int i = 0; i < flight->count; i++)
        if (flight->photons[i].body >= 0) flight->photons[met++] = flight->photons[i];
    flight->count = 0;

    Splats splats[SPLAT_KINDS];
    for (int i = 0; i < met; i += LANES) land(flight, vi_min(vi_iota() + i, vi(met - 1)), splats, i);
    splat_kinds(flight->floor, flight->source, splats, FILTER_FOCUSED, FOCUSED, met);
}

/* The large bodies' box, as it lies on the floor in light from there. It keeps its top. */
static Box shadow_box(const Floor *floor, Vec3 towards) {
    Box shadow = box_empty();
    for (int i = 0; i < floor->scene->body_count; i++) {
        for (int k = 0; k < 8 && floor->casts_large[i]; k++) {
            Vec3 corner = box_corner(floor->scene->bodies[i].bounds, k);
            Vec3 fallen = vec3_mad(corner, towards, -corner.y / towards.y);
            shadow = box_with(shadow, vec3(fallen.x, corner.y + HEADROOM, fallen.z));
        }
    }
    return shadow;
}

static void cast_part(Flight *flight, int points, int left, int top) {
    const int parts = flight->grid->parts, part = flight->grid->part_at[top][left];
    const int across = part % parts, up = part / parts;
    const float edge = 1 - LAMP_FADE, middle = (float)(points - 1) / 2;
    Vec3 towards = lamp_direction(flight->source->lamp, edge * ((float)(2 * across + 1) / (float)parts - 1),
                                  edge * ((float)(2 * up + 1) / (float)parts - 1));
    if (towards.y < LOWEST_LAMP) return;
    flight->rise = towards.y;
    Box shadow = shadow_box(flight->floor, towards);
    for (int row = top; row < points; row += parts) {
        for (int column = left; column < points; column += parts) {
            Vec3 aim = {((float)column - middle) * flight->spacing, 0, ((float)row - middle) * flight->spacing};
            if (aim.x < shadow.low.x || aim.x > shadow.high.x || aim.z < shadow.low.z || aim.z > shadow.high.z)
                continue;
            flight->photons[flight->count++] = (Photon){.origin = vec3_mad(aim, towards, shadow.high.y / towards.y),
                                                        .direction = vec3_neg(towards),
                                                        .body = -1,
                                                        .aim_x = aim.x,
                                                        .aim_z = aim.z};
            if (flight->count == FLOOR_BATCH) fly(flight);
        }
    }
    fly(flight);
}

void LANES_NAME(floor_trace_locked)(Floor *floor, const Source *source) {
    const Grid *grid = floor->tracer ? &TREES_GRID : &FIELDS_GRID;
    const int points = (source->main ? grid->points : grid->other_points) * (floor->lavish ? 2 : 1);
    Flight flight = {floor, source, grid, .spacing = 1 / ((float)points * floor->shading->lighting.maps.x)};
    for (int part = 0; part < grid->parts * grid->parts; part++)
        cast_part(&flight, points, part % grid->parts, part / grid->parts);
}
