#include "physics/squish_mould.h"

/* As shares of the shape's longest side. A ball may stand out of the surface by the slack. */
static const float LARGEST_BALL = 0.085f, SMALLEST_BALL = 0.025f, BALL_SLACK = 0.0005f, SUPPORT = 0.33f;
/* Nothing reaches into a crease, so a gap between the balls and the surface counts for less there. */
static const float CREASE_WEIGHT = 0.2f;
enum { SEED_ROUNDS = 12 };

static Vec3 mirrored(Vec3 p) { return vec3(-p.x, p.y, p.z); }

/* Of the largest ball that touches the surface from inside at this vertex. */
static float ball_radius(const Mesh *surface, const Vertex *at, float size) {
    float radius = size * LARGEST_BALL;
    for (const Vertex *other = surface->vertices; other < surface->vertices + surface->vertex_count; other++) {
        Vec3 chord = vec3_sub(at->rest, other->rest);
        float depth = vec3_dot(chord, at->normal) - size * BALL_SLACK;
        if (depth > 0) radius = min_f(radius, vec3_dot(chord, chord) / (2 * depth));
    }
    return max_f(radius, size * SMALLEST_BALL);
}

/* 1 where a ball could touch a vertex from outside. */
static void measure_openness(const Shape *shape, const Mesh *surface, float ball, float *openness) {
    for (int first = 0; first < surface->vertex_count; first += SHAPE_BATCH) {
        ShapeBatch batch = {0};
        for (int i = first; i < min_i(first + SHAPE_BATCH, surface->vertex_count); i++)
            shape_batch_add(&batch, vec3_mad(surface->vertices[i].rest, surface->vertices[i].normal, ball));
        shape->sample(shape, &batch);
        for (int i = 0; i < batch.count; i++)
            openness[first + i] = lerp_f(CREASE_WEIGHT, 1, smoothstep_f(0.4f, 0.9f, batch.distance[i] / ball));
    }
}

/* Each new pair of balls goes where the surface is farthest from all the others. */
static void place_particles(SquishMould *mould, const Shape *shape, const Mesh *surface, float size) {
    float openness[SQUISH_SURFACE_VERTICES] = {0}, gap[SQUISH_SURFACE_VERTICES] = {0}, gaps = 0, weight = 0;
    measure_openness(shape, surface, size * LARGEST_BALL, openness);
    for (int pair = 0, worst = 0; pair < SQUISH_PARTICLES; pair += 2) {
        const Vertex *at = &surface->vertices[worst];
        float radius = mould->radius[pair] = mould->radius[pair + 1] = ball_radius(surface, at, size);
        mould->rest[pair] = vec3_mad(at->rest, at->normal, -radius);
        mould->rest[pair + 1] = mirrored(mould->rest[pair]);
        for (int i = worst = 0; i < surface->vertex_count; i++) {
            Vec3 point = surface->vertices[i].rest;
            float distance =
                min_f(vec3_distance(point, mould->rest[pair]), vec3_distance(point, mould->rest[pair + 1]));
            gap[i] = min_f(pair ? gap[i] : size, distance - radius);
            if (gap[i] * openness[i] > gap[worst] * openness[worst]) worst = i;
        }
    }
    for (int i = 0; i < surface->vertex_count; i++) gaps += gap[i] * openness[i], weight += openness[i];
    mould->overhang = gaps / weight;
}

static int nearest_seed(const SquishMould *mould, int seeds, Vec3 point) {
    int best = 0;
    for (int c = 1; c < seeds; c++)
        if (vec3_distance(point, mould->clusters[c].seed) < vec3_distance(point, mould->clusters[best].seed)) best = c;
    return best;
}

static void seed_pair(SquishMould *mould, int first, Vec3 seed) {
    mould->clusters[first].seed = seed;
    mould->clusters[first + 1].seed = mirrored(seed);
}

/* Farthest points first, and then Lloyd's relaxation on one half of the shape. */
static void place_seeds(SquishMould *mould) {
    for (int pair = 0; pair < SQUISH_CLUSTERS; pair += 2) {
        float farthest = -1;
        for (const Vec3 *p = mould->rest; p < mould->rest + SQUISH_PARTICLES; p++) {
            float distance =
                vec3_distance(*p, pair ? mould->clusters[nearest_seed(mould, pair, *p)].seed : mould->centre);
            if (distance > farthest) farthest = distance, seed_pair(mould, pair, *p);
        }
    }
    for (int round = 0; round < SEED_ROUNDS; round++) {
        Vec4 sums[SQUISH_CLUSTERS] = {0};
        for (const Vec3 *p = mould->rest; p < mould->rest + SQUISH_PARTICLES; p++) {
            Vec4 *sum = &sums[nearest_seed(mould, SQUISH_CLUSTERS, *p) & ~1];
            *sum = vec4_of(vec3_add(vec3_of(*sum), vec3(fabsf(p->x), p->y, p->z)), sum->w + 1);
        }
        for (int pair = 0; pair < SQUISH_CLUSTERS; pair += 2)
            if (sums[pair].w > 0) seed_pair(mould, pair, vec3_scale(vec3_of(sums[pair]), 1 / sums[pair].w));
    }
}

void squish_weights(const SquishMould *mould, Vec3 rest, float weights[SQUISH_CLUSTERS]) {
    float sum = 0;
    for (int c = 0; c < SQUISH_CLUSTERS; c++) {
        Vec3 away = vec3_sub(rest, mould->clusters[c].seed);
        float near = max_f(1 - vec3_dot(away, away) / square_f(mould->support), 0);
        weights[c] = near * near * near;
        sum += weights[c];
    }
    if (sum == 0) weights[nearest_seed(mould, SQUISH_CLUSTERS, rest)] = sum = 1;
    for (int c = 0; c < SQUISH_CLUSTERS; c++) weights[c] /= sum;
}

static void weigh_cluster(SquishMould *mould, SquishCluster *cluster) {
    SquishMember *first = mould->members + cluster->first, *end = first + cluster->count;
    float mass = 0;
    Mat3 spread = {0};
    for (const SquishMember *member = first; member < end; member++) mass += member->weight;
    for (SquishMember *member = first; member < end; member++) {
        member->share = member->weight / mass;
        cluster->centre = vec3_mad(cluster->centre, mould->rest[member->particle], member->share);
    }
    for (SquishMember *member = first; member < end; member++) {
        Vec3 q = member->offset = vec3_sub(mould->rest[member->particle], cluster->centre);
        spread = mat3_add_outer(spread, q, vec3_scale(q, member->share));
    }
    cluster->unspread = mat3_inverse(spread);
    cluster->mass = mass / SQUISH_PARTICLES;
}

static void gather_clusters(SquishMould *mould) {
    float weights[SQUISH_PARTICLES][SQUISH_CLUSTERS];
    for (int i = 0; i < SQUISH_PARTICLES; i++) squish_weights(mould, mould->rest[i], weights[i]);
    for (int c = 0, members = 0; c < SQUISH_CLUSTERS; c++) {
        SquishCluster *cluster = &mould->clusters[c];
        cluster->first = members;
        for (int i = 0; i < SQUISH_PARTICLES; i++)
            if (weights[i][c] > 0) mould->members[members++] = (SquishMember){.particle = i, .weight = weights[i][c]};
        cluster->count = members - cluster->first;
        weigh_cluster(mould, cluster);
    }
}

void squish_mould_make(SquishMould *mould, const Shape *shape, const Mesh *surface) {
    float size = vec3_largest(box_size(shape->bounds));
    *mould = (SquishMould){.volume = mesh_volume(surface), .support = size * SUPPORT};
    place_particles(mould, shape, surface, size);
    for (int i = 0; i < SQUISH_PARTICLES; i++)
        mould->centre = vec3_mad(mould->centre, mould->rest[i], 1.0f / SQUISH_PARTICLES);
    for (int i = 0; i < SQUISH_PARTICLES; i++)
        mould->reach = max_f(mould->reach, vec3_distance(mould->rest[i], mould->centre) + mould->radius[i]);
    place_seeds(mould);
    gather_clusters(mould);
}
