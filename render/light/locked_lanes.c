/* Locked candy's shadow, by rays. Each is aimed from a part of the lamp at a point of a grid on the floor. If it meets
 * locked candy it takes its light away from that point, and gives it back in colour wherever it lands. */
#include "light/photon.h"

#include "shade/world.h"

enum { MOST_PARTS = 4 };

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
    int count;
} Flight;

static void land(const Flight *flight, Vi index, Splats *splats, int at) {
    const Floor *floor = flight->floor;
    const Source *source = flight->source;
    const Photon *all = flight->photons;
    const Landing landing = photons_land(floor, all, index);
    const V4 aim = v4_gather_at(&all->aim_x, sizeof *all, index);
    const float scale = floor->shading->lighting.maps.x, area = square_f(flight->spacing * scale);
    Vf distance = landing.height / source->direction.y;
    const Grid *grid = flight->grid;
    Vf blur = scale * hypot2(distance * (grid->part_blur * source->blur),
                             vf(grid->least_blur * (float)grid->parts * flight->spacing));
    V3 share = v3_splat(vec3_scale(source->share, area * flight->rise));
    Vf u = 0.5f + aim.x * scale, v = 0.5f + aim.y * scale;
    put_light(&splats[TAKEN], at, u, v, blur, v3_neg(share));
    put_light(&splats[FOCUSED], at, landing.u, landing.v, blur, v3_mul(share, landing.colour));
    put_light(&splats[FILTER], at, u, v, blur, v3_all(vf(-area)));
    put_light(&splats[FILTER_FOCUSED], at, landing.u, landing.v, blur, v3_scale(landing.colour, vf(area)));
}

static void fly(Flight *flight) {
    photons_fly(flight->floor, flight->source->direction, flight->photons, flight->count);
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
