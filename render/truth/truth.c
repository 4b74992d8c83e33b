#include "truth/truth.h"

enum { TRUTH_TRIANGLES = 3 << 18 };

Truth *truth_create(Arena *arena) {
    Truth *truth = ARENA_NEW(arena, Truth, 1);
    if (truth) tracer_reserve(&truth->tracer, arena, DETAIL_FINE, TRUTH_TRIANGLES);
    return truth;
}
