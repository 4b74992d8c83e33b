/* Locked candy's shadow, by rays. Each is aimed from a part of the lamp at a point of a Grid on the floor. If it meets
 * locked candy it takes its light away from that point, and gives it back in colour wherever it lands. */
#include "light/photon.h"

#include "shade/world.h"

/* The grid is cast in narrow strips, so that a batch of rays meets few bodies. */
enum { STRIP = MAX_LANES };

static const float HEADROOM = 0.001f; /* a ray that started on a flat top would miss it */
static const float HANDOVER = 1.5f;   /* the far grid takes over from the near one within this factor of their gap */

typedef struct {
    Floor *floor;
    const Source *source;
    const Grids *grids;
    const Grid *grid; /* the one of those that is being cast */
    float spacing;    /* of its points */
    float rise;       /* the sine of the elevation of the lamp's part that they come from */
    Photon photons[FLOOR_BATCH];
    int count;
} Flight;

/* The share of the light at these points of the floor that is left to the flight's grid. */
LANES_INLINE Vf share_at(const Flight *flight, Vf x, Vf z) {
    const Grids *grids = flight->grids;
    if (!grids->near.points) return vf(1);
    const float scale = flight->floor->shading->lighting.maps.x;
    const Vf gap = map_sample(&flight->floor->gaps, 0.5f + x * scale, 0.5f + z * scale).x;
    const Vf far = vf_smoothstep(grids->gap / HANDOVER, grids->gap * HANDOVER, gap);
    return flight->grid == &grids->far ? far : 1.0f - far;
}

static void land(const Flight *flight, Vi index, Splats *splats, int at) {
    const Floor *floor = flight->floor;
    const Source *source = flight->source;
    const Photon *all = flight->photons;
    const Landing landing = photons_land(floor, all, index);
    const V4 aim = v4_gather_at(&all->aim_x, sizeof *all, index);
    const float scale = floor->shading->lighting.maps.x;
    const Vf area = square_f(flight->spacing * scale) * share_at(flight, aim.x, aim.y);
    Vf distance = landing.height / source->direction.y;
    const Grid *grid = flight->grid;
    Vf blur = scale * hypot2(distance * (grid->part_blur * source->blur),
                             vf(grid->least_blur * (float)grid->weave->side * flight->spacing));
    V3 share = v3_scale(v3_splat(source->share), area * flight->rise);
    Vf u = 0.5f + aim.x * scale, v = 0.5f + aim.y * scale;
    put_light(&splats[TAKEN], at, u, v, blur, v3_neg(share));
    put_light(&splats[FOCUSED], at, landing.u, landing.v, blur, v3_mul(share, landing.colour));
    put_light(&splats[FILTER], at, u, v, blur, v3_all(-area));
    put_light(&splats[FILTER_FOCUSED], at, landing.u, landing.v, blur, v3_scale(landing.colour, area));
}

static void fly(Flight *flight) {
    photons_fly(flight->floor, flight->source->direction, flight->photons, flight->count);
    int met = 0;
    for (int i = 0; i < flight->count; i++)
        if (flight->photons[i].body >= 0) flight->photons[met++] = flight->photons[i];
    flight->count = 0;

    Splats splats[SPLAT_KINDS];
    for (int i = 0; i < met; i += LANES) land(flight, vi_min(vi_iota() + i, vi(met - 1)), splats, i);
    splat_kinds(flight->floor, flight->source, splats, flight->floor->any_small ? FILTER_FOCUSED : TAKEN, FOCUSED, met);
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

/* From above the candy, at the points of one row that `aimed` has a bit for. */
static void launch(Flight *flight, Vec3 towards, float top, Vf x, float z, unsigned aimed) {
    for (; aimed; aimed &= aimed - 1) {
        const Vec3 aim = {x[__builtin_ctz(aimed)], 0, z};
        flight->photons[flight->count++] = (Photon){.origin = vec3_mad(aim, towards, top / towards.y),
                                                    .direction = vec3_neg(towards),
                                                    .body = -1,
                                                    .aim_x = aim.x,
                                                    .aim_z = aim.z};
        if (flight->count == FLOOR_BATCH) fly(flight);
    }
}

/* A part's points in STRIP of its columns. */
static void cast_strip(Flight *flight, Vec3 towards, Box shadow, int left, int top) {
    const int points = flight->grid->points, parts = flight->grid->weave->side;
    const float middle = (float)(points - 1) / 2;
    for (int row = top; row < points; row += parts) {
        const float z = ((float)row - middle) * flight->spacing;
        if (z < shadow.low.z || z > shadow.high.z) continue;
        for (int first = 0; first < STRIP; first += LANES) {
            const Vi column = (vi_iota() + first) * parts + left;
            const Vf x = (vf_from(column) - middle) * flight->spacing;
            const Mask in_box = (column < points) & (x >= shadow.low.x) & (x <= shadow.high.x);
            if (!mask_any(in_box)) continue;
            launch(flight, towards, shadow.high.y, x, z, mask_bits(in_box & (share_at(flight, x, vf(z)) > 0.0f)));
        }
    }
}

static void cast_part(Flight *flight, int left, int top) {
    const Weave *weave = flight->grid->weave;
    const int parts = weave->side, part = weave->part_at[top][left], across = part % parts, up = part / parts;
    const float edge = 1 - LAMP_FADE;
    Vec3 towards = lamp_direction(flight->source->lamp, edge * ((float)(2 * across + 1) / (float)parts - 1),
                                  edge * ((float)(2 * up + 1) / (float)parts - 1));
    if (towards.y < LOWEST_LAMP) return;
    flight->rise = towards.y;
    const Box shadow = shadow_box(flight->floor, towards);
    for (; left < flight->grid->points; left += STRIP * parts) cast_strip(flight, towards, shadow, left, top);
    fly(flight);
}

static void cast_grid(Flight *flight, const Grid *grid) {
    if (!grid->points) return;
    const int parts = grid->weave->side;
    flight->grid = grid, flight->spacing = 1 / ((float)grid->points * flight->floor->shading->lighting.maps.x);
    for (int part = 0; part < parts * parts; part++) cast_part(flight, part % parts, part / parts);
}

void LANES_NAME(floor_trace_locked)(Floor *floor, const Source *source, GridsKind kind) {
    Flight flight = {floor, source, .grids = (source->main ? MAIN_GRIDS : OTHER_GRIDS) + kind};
    cast_grid(&flight, &flight.grids->near), cast_grid(&flight, &flight.grids->far);
}
