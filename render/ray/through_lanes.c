#include "ray/through.h"

#include "ray/hit.h"
#include "ray/media_gather.h"

static const float OUTLINE_SOFTNESS = 1.6f,
                   SOFTEST_OUTLINE = 0.6f; /* of candy that a cone grazes, as squared cosines */

static const float FAINT_GAIN =
    0.58f; /* a way out that is too faint to trace is mostly a grazing one, and finds less */
static const float WIDEST_SPREAD = 0.9f; /* radians */

/* One ray says little of a cone wider than this. It is not traced. */
static const float BLIND_SPREAD = 0.35f;

/* Candy that only tints a cone is a ball with this chord, in radii, that partly shows what is behind it. */
static const float SKIMMED_CHORD = 2.46f, SKIMMED_CLARITY = 0.333f;

LANES_INLINE Vf blindness(Vf spread) { return vf_smoothstep(BLIND_SPREAD / 2, BLIND_SPREAD, spread); }

typedef struct {
    V3 origin, direction, weight;
    Vf spread, entry, column, slot, body, blind;
    Mask live;
} Cones;

LANES_INLINE Vi lanes_of(int first, int count) { return vi_min(vi_iota() + first, vi(count - 1)); }

LANES_INLINE Cones load_cones(const ConeQueue *queue, int first) {
    int32_t at[LANES];
    vi_store(at, lanes_of(first, queue->count));
    const Cone *c = queue->cones;
    V4 origin = v4_gather(&c->origin, sizeof *c, at), direction = v4_gather(&c->direction, sizeof *c, at);
    V4 weight = v4_gather(&c->weight, sizeof *c, at), tag = v4_gather(&c->slot, sizeof *c, at);
    return (Cones){v3_of(origin), v3_of(direction),
                   v3_of(weight), origin.w,
                   direction.w,   weight.w,
                   tag.x,         tag.y,
                   tag.z,         vi_iota() + first < queue->count};
}

/* Appends the live lanes. Past the queue's end, which no real tile reaches, they are lost. */
LANES_INLINE void push_cones(ConeQueue *queue, const Cones *cones) {
    int32_t at[LANES];
    unsigned live = mask_bits(cones->live);
    if (!live) return;
    queue->count = lanes_append(live, queue->count, MAX_CONES, at);
    Cone *c = queue->cones;
    v4_scatter(&c->origin, sizeof *c, at, v4_of(cones->origin, vf_min(cones->spread, vf(WIDEST_SPREAD))));
    v4_scatter(&c->direction, sizeof *c, at, v4_of(cones->direction, cones->entry));
    v4_scatter(&c->weight, sizeof *c, at, v4_of(cones->weight, cones->column));
    v4_scatter(&c->slot, sizeof *c, at, (V4){cones->slot, cones->body, cones->blind, vf(0)});
}

/* What a cone finds once it has gone on into other candy counts as `abroad`. */
LANES_INLINE void deposit(ThroughWork *work, const ConeQueue *queue, int first, Found source, Found abroad, V3 light) {
    Row rows[LANES];
    v4_store_rows(rows, v4_of(light, vf(0)));
    for (int lane = 0; lane < min_i(LANES, queue->count - first); lane++) {
        const Cone *cone = &queue->cones[first + lane];
        Trail *trail = &work->trails[(int)cone->slot];
        *(Row *)&trail->found[cone->body == trail->body ? source : abroad] += rows[lane];
    }
}

/* Scales a cone's weight down to the share that is worth tracing, and returns the rest. A hard limit would draw its
 * own outline on the candy. */
LANES_INLINE V3 thin_out(Cones *cones, Vf worth, float faint, bool last_round) {
    Vf share = last_round ? vf(0) : vf_smoothstep(faint, 2 * faint, worth * v3_largest(cones->weight));
    V3 rest = v3_scale(cones->weight, 1.0f - share);
    cones->weight = v3_scale(cones->weight, share);
    cones->live &= share > 0.0f;
    return rest;
}

/* A miss gets a wall that faces the cone. The drawn surface is finer than the traced one, so a cone can start outside
 * its candy; it then leaves where it is. */
static void describe_hits(const Tracer *tracer, const Sweep *sweep, int count, float side, ConeHit *hits) {
    const Vertex *corners[SWEEP_RAYS][3];
    find_corners(tracer, sweep->hits, count, corners);
    for (int i = 0; i < count; i++) {
        Hit hit = sweep->hits[i];
        if (hit.body < 0) {
            hits[i] = (ConeHit){.normal = vec3_scale(sweep->rays[i].direction, side), .body = -1};
            continue;
        }
        const Body *body = &tracer->scene->bodies[hit.body];
        const Vertex *a = corners[i][0], *b = corners[i][1], *c = corners[i][2];
        float u = hit.at.u, v = hit.at.v, w = 1 - u - v;
        Row normal = *(const Row *)&a->normal * w + *(const Row *)&b->normal * u + *(const Row *)&c->normal * v;
        Row rest = *(const Row *)&a->rest * w + *(const Row *)&b->rest * u + *(const Row *)&c->rest * v;
        hits[i] = (ConeHit){mat3_apply(body->normals, vec3(normal[0], normal[1], normal[2])), hit.at.distance,
                            vec3(rest[0], rest[1], rest[2]), (float)hit.body};
    }
}

static void find_hits(const Through *through, ThroughWork *work, const ConeQueue *queue, Faces faces) {
    Sweep *sweep = &work->sweep;
    for (int first = 0; first < queue->count; first += SWEEP_RAYS) {
        int count = min_i(SWEEP_RAYS, queue->count - first);
        for (int i = 0; i < count; i++) {
            const Cone *cone = &queue->cones[first + i];
            StreamRay ray = {cone->origin, FAR_AWAY, cone->direction, cone->body};
            if (faces == FACES_FRONT) {
                ray.reach = cone->blind < 1 ? ray_reach(vf(ray.origin.y), vf(ray.direction.y))[0] : -1;
                sweep->spreads[i] = cone->spread;
            }
            sweep->rays[i] = ray;
        }
        (faces == FACES_BACK ? LANES_NAME(sweep_exits) : LANES_NAME(sweep_entries))(through->tracer, sweep, count);
        describe_hits(through->tracer, sweep, count, (float)faces, work->hits + first);
    }
}

/* Fills a row of as many trails as there are lanes. In the first round a cone's slot is its place in the queue. */
LANES_INLINE void put_row(void *row, V3 vector, Vf number) {
    v4_scatter(row, sizeof(Trail), LANES_IN_ORDER, v4_of(vector, number));
}

static void cross_candy(const Through *through, ThroughWork *work, const ConeQueue *queue, ConeQueue *next, int round) {
    const Shading *s = through->shading;
    bool last_round = round == through->effort.rounds - 1;
    for (int first = 0; first < queue->count; first += LANES) {
        Cones in = load_cones(queue, first);
        Vi at = lanes_of(first, queue->count), body = vi_from(in.body);
        V4 wall = v4_gather_at(&work->hits->normal, sizeof(ConeHit), at),
           tag = v4_gather_at(&work->hits->rest, sizeof(ConeHit), at);
        Medium medium = medium_gather(through->media, body);
        Vf columns = v4_gather_at(&through->media->escape, sizeof(BodyMedium), body).z;
        Vf column = vf_select(tag.w < 0.0f, in.column, tag.y * columns);
        V3 absorption = mean_absorption(s, medium, in.entry, in.column, column), normal = v3_unit(v3_of(wall));
        absorption = with_blobs(through->tracer->scene, absorption, in.body, in.origin, in.direction, wall.w);
        V3 strayed = wander_absorption(s, medium, in.entry, column);
        Layer passage = candy_passage(s, medium, absorption, strayed, in.direction, normal, wall.w, in.spread);
        normal = v3_unit(v3_mad(normal, v3_splat(through->tilts[round]), medium.alpha));
        medium.alpha *= through->cone_share;
        Exit way = candy_exit(medium, in.direction, normal, in.spread);
        V3 arriving = v3_mul(in.weight, passage.pass);
        const Vf rigid = v4_gather_at(&through->media->rigid, sizeof(BodyMedium), body).x;
        if (round == 0) {
            Trail *trails = work->trails + first;
            put_row(&trails->origin, in.origin, in.entry), put_row(&trails->direction, in.direction, wall.w);
            put_row(&trails->wall, normal, way.share), put_row(&trails->way_out, way.direction, way.spread);
            put_row(&trails->absorption, absorption, in.spread), put_row(&trails->strayed, strayed, column);
            V3 start = v3_of(v4_gather(&trails->rest_origin, sizeof *trails, LANES_IN_ORDER));
            put_row(&trails->rest_end, v3_select(tag.w < 0.0f, start, v3_of(tag)), in.body);
        }
        deposit(work, queue, first, round ? FOUND_LATER_SCATTERED : FOUND_SCATTERED, FOUND_WITHIN,
                v3_mul(in.weight, passage.light));

        Cones out = in, back = in;
        out.origin = back.origin = v3_mad(in.origin, in.direction, wall.w);
        out.direction = way.direction, out.spread = way.spread, out.weight = v3_scale(arriving, way.share);
        out.blind = blindness(out.spread);
        Vf worth = vf_lerp(vf(1), vf(through->effort.rigid_worth), rigid);
        if (round >= through->effort.rigid_exits) out.blind = vf_max(out.blind, rigid);
        back.direction = way.inner_direction, back.spread = way.inner_spread, back.column = column;
        back.weight = v3_sub(arriving, out.weight);
        V3 trapped =
            v3_mul(thin_out(&back, worth, through->effort.faint, last_round), trapped_radiance(s, medium, strayed));
        V3 untraced = v3_mul(thin_out(&out, worth, through->effort.faint, false), untraced_radiance(s, medium));
        deposit(work, queue, first, FOUND_TRAPPED, FOUND_TRAPPED, trapped);
        deposit(work, queue, first, FOUND_UNTRACED, FOUND_UNTRACED, v3_scale(untraced, vf(FAINT_GAIN)));
        push_cones(&work->outside, &out);
        push_cones(next, &back);
    }
}

typedef struct {
    Vf caught; /* the share of the cone that does not go by */
    V3 light;  /* which that share finds without tracing further */
} Meeting;

/* Turns the live cones into the candy that they hit. `beyond` is the radiance that they would have found without it. */
static Meeting enter_candy(const Through *through, Cones *cones, V4 wall, V4 tag, V3 beyond, int round) {
    const Shading *s = through->shading;
    bool last_round = round == through->effort.rounds - 1;
    Vi body = vi_from(vf_max(tag.w, vf(0)));
    Medium medium = medium_gather(through->media, body);
    V4 size = v4_gather_at(&through->media->escape, sizeof(BodyMedium), body);
    V3 normal = v3_unit(v3_of(wall)), mean = v3_add(lamps_mean(s, medium), medium.room);
    Vf cosine = facing_cosine(cones->direction, normal), column = tag.y * size.z;
    Vf reflectance = rough_fresnel(cosine, medium.ior, hypot2(size.w, cones->spread));
    V3 absorption = v3_mul(band_lookup(s, medium.row + BAND_ABSORPTION, column), medium.flavour);
    V3 tint = v3_mul(band_lookup(s, medium.row + BAND_TINT, column), v3_exp(v3_scale(absorption, -size.y)));
    /* The cone has grown on its way here, and meets that much more of the curved wall. Near the outline a part of it
     * goes by, which keeps the outline soft. */
    Vf bend = cones->spread * wall.w * ESCAPE_RADII / medium.escape;
    Vf caught = vf_ease(cosine * cosine / vf_min(OUTLINE_SOFTNESS * bend + 0.02f, vf(SOFTEST_OUTLINE)));
    caught *= (1.0f - vf_smoothstep(SWEEP_WIDEST / 2, SWEEP_WIDEST, bend)) * (1.0f - cones->blind);
    cones->weight = v3_scale(cones->weight, caught);
    V3 untraced = v3_scale(cones->weight, reflectance);

    cones->weight = v3_mul(v3_sub(cones->weight, untraced), tint);
    cones->origin = v3_mad(cones->origin, cones->direction, wall.w);
    cones->direction = v3_unit(refracted(cones->direction, normal, medium.ior));
    cones->spread = hypot2(cones->spread / medium.ior, entry_spread(size.w, bend, medium.ior));
    cones->entry = cones->column = column, cones->body = tag.w;
    Vf skim = round >= through->effort.rigid_entries ? v4_gather_at(&through->media->rigid, sizeof(BodyMedium), body).x
                                                     : vf(0);
    Vf chord = medium.escape * (-SKIMMED_CHORD / ESCAPE_RADII) * v3_dot(cones->direction, normal);
    V3 tinted = v3_scale(v3_mul(cones->weight, v3_exp(v3_scale(absorption, -chord))), skim);
    V3 skimmed = v3_mul(tinted, v3_lerp(mean, v3_min(beyond, mean), vf(SKIMMED_CLARITY)));
    cones->weight = v3_scale(cones->weight, 1.0f - skim);
    untraced = v3_add(untraced, v3_mul(thin_out(cones, vf(1), through->effort.faint, last_round),
                                       escape_transmittance(medium, absorption)));
    return (Meeting){caught, v3_add(skimmed, v3_mul(untraced, mean))};
}

static void cross_air(const Through *through, ThroughWork *work, ConeQueue *next, int round) {
    const ConeQueue *queue = &work->outside;
    for (int first = 0; first < queue->count; first += LANES) {
        Cones cones = load_cones(queue, first);
        Vi at = lanes_of(first, queue->count);
        V4 tag = v4_gather_at(&work->hits->rest, sizeof(ConeHit), at);
        const Outlook seen = world_outlook(through->shading, cones.origin, cones.direction, cones.spread);
        V3 open = cones.weight;
        Mask hit = tag.w >= 0.0f;
        if (mask_any(hit)) {
            cones.live &= hit;
            V4 wall = v4_gather_at(&work->hits->normal, sizeof(ConeHit), at);
            Meeting meeting = enter_candy(through, &cones, wall, tag, v3_add(seen.room, seen.lamps), round);
            deposit(work, queue, first, FOUND_NEIGHBOUR, FOUND_NEIGHBOUR, v3_select(hit, meeting.light, v3_all(vf(0))));
            Vf caught = vf_select(hit, meeting.caught, vf(0));
            deposit(work, queue, first, FOUND_CAUGHT, FOUND_CAUGHT, v3_scale(open, caught));
            open = v3_scale(open, 1.0f - caught);
            push_cones(next, &cones);
        }
        deposit(work, queue, first, round ? FOUND_LATER_ROOM : FOUND_ROOM, FOUND_WITHIN, v3_mul(open, seen.room));
        deposit(work, queue, first, round ? FOUND_LATER_LAMPS : FOUND_LAMPS, FOUND_WITHIN, v3_mul(open, seen.lamps));
        deposit(work, queue, first, round ? FOUND_LATER_OPEN : FOUND_OPEN, FOUND_LATER_OPEN, open);
    }
}

void LANES_NAME(through_follow)(const Through *through, ThroughWork *work) {
    work->count = work->inside[0].count;
    for (int i = 0; i < work->count; i++) {
        work->inside[0].cones[i].slot = (float)i;
        memset(work->trails[i].found, 0, sizeof work->trails[i].found);
    }
    for (int round = 0; round < through->effort.rounds; round++) {
        ConeQueue *queue = &work->inside[round & 1], *next = &work->inside[~round & 1];
        next->count = work->outside.count = 0;
        find_hits(through, work, queue, FACES_BACK);
        cross_candy(through, work, queue, next, round);
        find_hits(through, work, &work->outside, FACES_FRONT);
        cross_air(through, work, next, round);
    }
}
