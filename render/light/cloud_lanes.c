#include "light/cloud_read.h"

#include "shade/clues.h"

/* The mixer makes up for these, so they hardly matter. */
static const float SKIN_DEPTH = 0.45f; /* the optical depth of one sheet of skin, head on */
static const float TINT_RADII = 0.9f;  /* light that meets skin goes through this much of the body's candy... */
static const float ONWARD = 0.75f;     /* ...and this share of it then keeps its heading */
static const float SKY_RISE = 0.3f;    /* the slope at which the backdrop stands for an octant */

enum { OCTANTS = 8, NO_LAMP = -1 };

static Row row_of(Vec3 colour, float w) { return (Row){colour.x, colour.y, colour.z, w}; }

/* Each vertex adds its share of the skin to `pass`: the optical depth as w, and that times the candy's tint. */
static void add_skin(Cloud *cloud, const Shading *s, const Body *body, const BodyMedium *medium) {
    const Mesh *mesh = &body->form->level[DETAIL_COARSE];
    const Vf depth =
        vf(SKIN_DEPTH * body->form->area * square_f(body->scale / CLOUD_SPACING) / (float)mesh->vertex_count);
    for (int first = 0; first < mesh->vertex_count; first += LANES) {
        const Vi at = vi_min(vi_iota() + first, vi(mesh->vertex_count - 1));
        const V3 own = v3_of(v4_gather_at(&mesh->vertices->position, sizeof(Vertex), at));
        const Vf column = v4_gather_at(&mesh->vertices->rest, sizeof(Vertex), at).y * medium->columns;
        const V3 absorption =
            v3_mul(band_lookup(s, vf(medium->row + BAND_ABSORPTION), column), v3_splat(medium->flavour));
        const CloudCell cell = cloud_cell(v3_transform(&body->pose, own));
        Row skins[LANES];
        v4_store_rows(skins, v4_of(v3_scale(left_after(absorption, vf(TINT_RADII * body->radius)), depth), depth));
        for (int lane = 0; lane < min_i(LANES, mesh->vertex_count - first); lane++) {
            if (!cell.inside[lane]) continue;
#pragma GCC unroll 8
            for (int k = 0; k < CELL_CORNERS; k++)
                ((Row *)cloud->pass)[cell.lowest[lane] + cloud_corner(k)] += skins[lane] * cell.shares[k][lane];
        }
    }
}

/* Turns those sums into shares, and leaves in `glow` the share of each colour that is scattered. */
static void find_passes(Cloud *cloud) {
    Row *pass = (Row *)cloud->pass, *glow = (Row *)cloud->glow;
    for (int i = 0; i < CLOUD_NODES; i++) {
        const float depth = pass[i][3], rise = 1 + 0.5f * depth, clear = 1 / (1 + depth * rise);
        const Row met = pass[i] * (Row){1, 1, 1, 0} * (rise * clear);
        pass[i] = met * ONWARD + clear, glow[i] = met * (1 - ONWARD);
    }
}

/* Light that crosses the grid one way. */
typedef struct {
    Vec3 from;
    Row outside;            /* what comes in by the sides */
    Row layer[CLOUD_LAYER]; /* what comes in by the first layer, and then what leaves the last that was done */
} Front;

/* A node's light is a blend of what leaves its three neighbours upstream, so shadows soften with distance. For a lamp
 * it is a share of `strength`. */
LANES_INLINE void sweep(Cloud *cloud, Front *front, int lamp, Row strength) {
    const Vec3 from = front->from;
    const Vec3 blend = vec3_scale(vec3(fabsf(from.x), fabsf(from.y), fabsf(from.z)),
                                  1 / (fabsf(from.x) + fabsf(from.y) + fabsf(from.z)));
    const int first_x = from.x > 0 ? CLOUD_SIDE - 1 : 0, step_x = from.x > 0 ? -1 : 1;
    Row beside[CLOUD_SIDE];
    for (int line = 0; line < CLOUD_HEIGHT * CLOUD_SIDE; line++) {
        const int level = line / CLOUD_SIDE, along = line % CLOUD_SIDE;
        const int y = from.y > 0 ? CLOUD_HEIGHT - 1 - level : level, z = from.z > 0 ? CLOUD_SIDE - 1 - along : along;
        for (int x = 0; along == 0 && x < CLOUD_SIDE; x++) beside[x] = front->outside;
        Row last = front->outside, *above = front->layer + (ptrdiff_t)z * CLOUD_SIDE;
        for (int i = 0, x = first_x; i < CLOUD_SIDE; i++, x += step_x) {
            const int node = y * CLOUD_LAYER + z * CLOUD_SIDE + x;
            const Row arriving = above[x] * blend.y + beside[x] * blend.z + last * blend.x;
            CloudLight *light = &cloud->light[node];
            last = arriving * ((const Row *)cloud->pass)[node];
            if (lamp == NO_LAMP) {
                last += ((const Row *)cloud->glow)[node];
                *(Row *)&light->room += arriving * (1.0f / OCTANTS);
            } else {
                light->each_lamp[lamp] = arriving[3];
                *(Row *)&light->filtered += (arriving - arriving[3]) * strength;
            }
            above[x] = beside[x] = last;
        }
    }
}

static void open_front(Front *front, Vec3 from, Row outside) {
    front->from = from, front->outside = outside;
    for (int i = 0; i < CLOUD_LAYER; i++) front->layer[i] = outside;
}

static void sweep_lamps(Cloud *cloud, const Lighting *lighting) {
    Row strengths[LAMP_COUNT];
    for (int i = 0; i < LAMP_COUNT; i++) {
        Front front;
        strengths[i] = row_of(lamp_irradiance(&lighting->lamps[i]), 0) * (1 / (4 * PI));
        open_front(&front, vec3_of(lighting->lamps[i].direction), (Row){1, 1, 1, 1});
        sweep(cloud, &front, i, strengths[i]);
    }
    for (int node = 0; node < CLOUD_NODES; node++) {
        Row lit = *(const Row *)&cloud->light[node].filtered;
        for (int i = 0; i < LAMP_COUNT; i++) lit += strengths[i] * cloud->light[node].each_lamp[i];
        ((Row *)cloud->glow)[node] *= lit;
    }
}

/* Its radiance under each node, with the colours that are cast on it. */
static void read_floor(const Shading *s, Row floor[CLOUD_LAYER]) {
    const float middle = 0.5f * (CLOUD_SIDE - 1);
    for (int first = 0; first < CLOUD_LAYER; first += LANES) {
        const Vi node = vi_iota() + first;
        const V3 at = v3(vf_from(node % CLOUD_SIDE) - middle, vf(0), vf_from(node / CLOUD_SIDE) - middle);
        const V4 ground = ground_at(s, v3_scale(at, vf(CLOUD_SPACING)));
        const V3 radiance = v3_mad(v3_of(ground), v3_uniform(s->lighting.room), vf_saturate(1.0f - ground.w));
        v4_store_rows(floor + first, v4_of(radiance, vf(1)));
    }
}

static void sweep_room(Cloud *cloud, const Shading *s) {
    Row floor[CLOUD_LAYER];
    read_floor(s, floor);
    for (int octant = 0; octant < OCTANTS; octant++) {
        const bool rising = octant & 1;
        const Vec3 from = vec3(octant & 2 ? 1 : -1, rising ? -1 : 1, octant & 4 ? 1 : -1);
        const V3 sky = backdrop_radiance(s, v3_unit(v3_splat(vec3(from.x, SKY_RISE * sqrtf(2), from.z))));
        Front front;
        open_front(&front, from, row_of(rising ? vec3_of(s->lighting.room) : v3_lane(sky, 0), 1));
        if (rising) memcpy(front.layer, floor, sizeof floor);
        sweep(cloud, &front, NO_LAMP, (Row){0});
    }
}

void LANES_NAME(cloud_update)(Cloud *cloud, const Scene *scene, const Shading *shading, const BodyMedium *media) {
    memset(cloud->pass, 0, sizeof cloud->pass), memset(cloud->light, 0, sizeof cloud->light);
    for (int i = 0; i < scene->body_count; i++)
        if (body_is(&scene->bodies[i], MATERIAL_CANDY) && scene->bodies[i].radius > 0)
            add_skin(cloud, shading, &scene->bodies[i], &media[i]);
    find_passes(cloud);
    sweep_lamps(cloud, &shading->lighting);
    sweep_room(cloud, shading);
}
