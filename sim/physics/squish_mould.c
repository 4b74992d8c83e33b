#include "physics/squish_mould.h"

/* As shares of the shape's longest side. */
static const float LARGEST_BALL = 0.085f, SMALLEST_BALL = 0.028f, SUPPORT = 0.29f;
/* A ball still fits when the shape's distance at its centre is this share of its radius. */
static const float SNUG = 0.93f;
/* Nothing reaches into a crease, so a gap between the balls and the surface counts for less there. */
static const float CREASE_WEIGHT = 0.25f;
enum { BALL_SIZES = 12, SEED_ROUNDS = 12 };

/* The ball that could touch the surface at one vertex. */
typedef struct {
    Vec3 centre;
    float radius, openness, gap;
} Candidate;

static Vec3 mirrored(Vec3 p) { return vec3(-p.x, p.y, p.z); }

static Candidate fit_ball(const Shape *shape, const Vertex *vertex, float size) {
    ShapeBatch batch = {0};
    float radii[BALL_SIZES];
    for (int i = 0; i < BALL_SIZES; i++) {
        radii[i] = size * lerp_f(SMALLEST_BALL, LARGEST_BALL, (float)i / (BALL_SIZES - 1));
        shape_batch_add(&batch, vec3_mad(vertex->rest, vertex->normal, -radii[i]));
    }
    shape_batch_add(&batch, vec3_mad(vertex->rest, vertex->normal, size * LARGEST_BALL));
    shape->sample(shape, &batch);
    int best = 0;
    while (best + 1 < BALL_SIZES && -batch.distance[best + 1] >= SNUG * radii[best + 1]) best++;
    float open = smoothstep_f(0.4f, 0.9f, batch.distance[BALL_SIZES] / (size * LARGEST_BALL));
    return (Candidate){shape_batch_point(&batch, best),
                       min_f(radii[best], max_f(-batch.distance[best], SNUG * radii[0])),
                       lerp_f(CREASE_WEIGHT, 1, open), size};
}

/* Each new pair of balls goes where the surface is farthest from all the others. */
static void place_particles(SquishMould *mould, const Shape *shape, const Mesh *surface, float size) {
    Candidate candidates[SQUISH_SURFACE_VERTICES];
    int count = min_i(surface->vertex_count, SQUISH_SURFACE_VERTICES), worst = 0;
    for (int i = 0; i < count; i++) candidates[i] = fit_ball(shape, &surface->vertices[i], size);
    for (int pair = 0; pair < SQUISH_PARTICLES && count; pair += 2) {
        Candidate ball = candidates[worst];
        mould->rest[pair] = ball.centre;
        mould->rest[pair + 1] = mirrored(ball.centre);
        mould->radius[pair] = mould->radius[pair + 1] = ball.radius;
        candidates[worst].gap = 0;
        for (int i = 0; i < count; i++) {
            Vec3 point = surface->vertices[i].rest;
            float distance = min_f(vec3_distance(point, ball.centre), vec3_distance(point, mirrored(ball.centre)));
            Candidate *each = &candidates[i];
            each->gap = min_f(each->gap, distance - ball.radius);
            if (i == 0 || each->gap * each->openness > candidates[worst].gap * candidates[worst].openness) worst = i;
        }
    }
    float gaps = 0, weight = 0;
    for (int i = 0; i < count; i++) {
        gaps += candidates[i].gap * candidates[i].openness;
        weight += candidates[i].openness;
    }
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

/* Farthest points first, and then Lloyd's relaxation. */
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
            Vec4 *sum = &sums[nearest_seed(mould, SQUISH_CLUSTERS, *p)];
            *sum = vec4_of(vec3_add(vec3_of(*sum), *p), sum->w + 1);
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
        spread = (Mat3){vec3_mad(spread.x, q, q.x * member->share), vec3_mad(spread.y, q, q.y * member->share),
                        vec3_mad(spread.z, q, q.z * member->share)};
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
