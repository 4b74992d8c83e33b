#include "arena.h"

#include <stdint.h>

enum { CACHE_LINE = 64 };

Arena arena_over(void *memory, size_t size) { return (Arena){.base = memory, .size = memory ? size : 0}; }

void *arena_take(Arena *arena, size_t count, size_t item_size) {
    size_t start = arena->used + (-((uintptr_t)arena->base + arena->used) & (CACHE_LINE - 1));
    if (start > arena->size || count > (arena->size - start) / item_size) {
        arena->full = true;
        return NULL;
    }
    arena->used = start + count * item_size;
    return arena->base + start;
}
