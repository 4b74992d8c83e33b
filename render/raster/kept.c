#include "raster/kept.h"

#include <string.h>

Kept kept_reserve(Arena *arena, int tiles) {
    KeptTile *heads = ARENA_NEW(arena, KeptTile, tiles);
    return (Kept){heads, (Fragment(*)[KEPT_FRAGMENTS])ARENA_NEW(arena, Fragment, tiles * KEPT_FRAGMENTS)};
}

bool kept_recall(const Kept *kept, int tile, uint64_t key, Coverage *coverage) {
    const KeptTile *head = &kept->tiles[tile];
    if (!head->count || head->key != key) return false;
    coverage->fragment_count = head->count;
    memcpy(coverage->fragments, kept->fragments[tile], sizeof(Fragment) * (size_t)head->count);
    return true;
}

void kept_offer(const Kept *kept, int tile, uint64_t key, const Coverage *coverage) {
    KeptTile *head = &kept->tiles[tile];
    const bool worth_it = head->key == key && coverage->fragment_count <= KEPT_FRAGMENTS;
    *head = (KeptTile){key, worth_it ? coverage->fragment_count : 0};
    memcpy(kept->fragments[tile], coverage->fragments, sizeof(Fragment) * (size_t)head->count);
}
