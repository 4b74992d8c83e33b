#include "heap.h"

#include <stdint.h>
#include <string.h>
#include <unistd.h>

enum { PAGE = 4096 };

Arena heap_take(size_t size) {
    size += -size % PAGE;
    void *block = sbrk((intptr_t)size);
    return arena_over(block == (void *)-1 ? NULL : block, size);
}

static void wipe_written_pages(const Arena *arena) {
    static const unsigned char ZEROS[PAGE];
    for (size_t at = 0; at < arena->used; at += PAGE)
        if (memcmp(arena->base + at, ZEROS, PAGE) != 0) memset(arena->base + at, 0, PAGE);
}

/* Memory cannot be given back, so an arena that is no longer on top and has to grow is left behind. */
void heap_renew(Arena *arena, size_t size) {
    wipe_written_pages(arena);
    *arena = arena_over(arena->base, arena->size);
    if (size <= arena->size) return;
    if (arena->base && arena->base + arena->size == sbrk(0))
        arena->size += heap_take(size - arena->size).size;
    else
        *arena = heap_take(size);
}
