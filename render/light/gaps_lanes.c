#include "light/gaps.h"

#include "lanes_maths.h"

/* One vertex in this many stands for a body. They are always the same ones, so the gaps change smoothly. */
enum { STRIDE = 7, BATCHES = GAP_SIZE / LANES };

static void approach(Vf squares[GAP_SIZE][BATCHES], float width, Vec3 point) {
    const float cell = width / GAP_SIZE, first = (cell - width) / 2;
    Vf across2[BATCHES];
    for (int i = 0; i < BATCHES; i++) across2[i] = vf_square(vf_from(vi_iota() + i * LANES) * cell + (first - point.x));
    for (int row = 0; row < GAP_SIZE; row++) {
        const float rest2 = square_f((float)row * cell + (first - point.z)) + square_f(point.y);
        if (rest2 >= square_f(WIDEST_GAP)) continue;
        for (int i = 0; i < BATCHES; i++) squares[row][i] = vf_min(squares[row][i], across2[i] + rest2);
    }
}

void LANES_NAME(gaps_measure)(const Map *gaps, float width, const Scene *scene, const bool *wanted) {
    Vf squares[GAP_SIZE][BATCHES];
    for (int row = 0; row < GAP_SIZE; row++)
        for (int i = 0; i < BATCHES; i++) squares[row][i] = vf(square_f(WIDEST_GAP));
    for (int i = 0; i < scene->body_count; i++) {
        const Body *body = &scene->bodies[i];
        const Mesh *mesh = &body->form->level[DETAIL_COARSE];
        for (int k = 0; wanted[i] && k < mesh->vertex_count; k += STRIDE)
            approach(squares, width, affine_apply(body->pose, mesh->vertices[k].position));
    }
    Vec4 *texels = gaps->texels;
    for (int row = 0; row < GAP_SIZE; row++)
        for (int i = 0; i < BATCHES; i++, texels += LANES)
            v4_store_rows(texels, (V4){vf_sqrt(squares[row][i]), vf(0), vf(0), vf(0)});
}
