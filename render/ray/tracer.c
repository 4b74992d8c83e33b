#include "ray/tracer.h"

void tracer_reserve(Tracer *tracer, Arena *arena, Detail rigid, Detail deforming, int triangles) {
    tracer->rigid = rigid, tracer->deforming = deforming;
    tracer->capacity = triangles;
    tracer->top.nodes = ARENA_NEW(arena, BvhNode, bvh_node_limit(MAX_INSTANCES));
    int leaves = bvh_leaf_count(triangles) + MAX_MODELS;
    tracer->pool.nodes = ARENA_NEW(arena, BvhNode, bvh_node_limit(leaves) + MAX_MODELS * bvh_node_limit(0));
    tracer->pool.leaves = ARENA_NEW(arena, BvhLeaf, leaves);
    tracer->scratch = ARENA_NEW(arena, BvhItem, max_i(triangles, MAX_INSTANCES));
}

/* The pool is dealt out in order, so a tree is kept only while all those before it are. */
typedef struct {
    Bvh free;
    int trees, triangles;
} Deal;

static const Bvh *next_tree(Tracer *tracer, Deal *deal, const Mesh *mesh) {
    if (deal->triangles + mesh->triangle_count > tracer->capacity) return NULL;
    int index = deal->trees++, leaves = bvh_leaf_count(mesh->triangle_count);
    Bvh *tree = &tracer->trees[index];
    if (index >= tracer->tree_count || tracer->keys[index] != mesh->key) {
        *tree = deal->free;
        bvh_build(tree, mesh, tracer->scratch);
        tracer->keys[index] = mesh->key;
        tracer->tree_count = index + 1;
    } else if (mesh->deforms) {
        bvh_refit(tree, mesh);
    }
    deal->triangles += mesh->triangle_count;
    deal->free.nodes += bvh_node_limit(leaves);
    deal->free.leaves += leaves;
    return tree;
}

void tracer_update(Tracer *tracer, const Scene *scene, const bool *wanted, const bool *entered) {
    Deal deal = {.free = tracer->pool};
    const Bvh *of_form[MAX_MODELS] = {0};
    tracer->scene = scene;
    for (int i = 0; i < scene->body_count; i++) {
        const Body *body = &scene->bodies[i];
        const Bvh **tree = &of_form[body->form - scene->forms];
        tracer->mesh_of[i] = &body->form->level[body_deforms(body) ? tracer->deforming : tracer->rigid];
        if (wanted[i] && !*tree) *tree = next_tree(tracer, &deal, tracer->mesh_of[i]);
        tracer->tree_of[i] = wanted[i] ? *tree : NULL;
        tracer->middles[i] = vec4_of(box_centre(body->bounds), body->radius);
        const Vec3 columns[4] = {body->inverse.linear.x, body->inverse.linear.y, body->inverse.linear.z,
                                 body->inverse.origin};
        for (int k = 0; k < 4; k++) tracer->to_body[i][k] = vec4_of(columns[k], 0);
    }
    int count = 0;
    for (int i = 0; i < scene->body_count; i++)
        if (entered[i] && tracer->tree_of[i]) tracer->scratch[count++] = (BvhItem){scene->bodies[i].bounds, i};
    bvh_build_boxes(&tracer->top, tracer->scratch, count);
}
