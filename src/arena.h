/* A block of memory handed out in order and given back all at once. The host owns the block. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    unsigned char *base;
    size_t size, used;
    bool full; /* a request was refused; a creator may make all its requests and then check this once */
} Arena;

/* `memory` must be zeroed, as calloc's is. The arena never touches it, so pages that go unused cost nothing. */
Arena arena_over(void *memory, size_t size);

/* Zeroed room for `count` items, aligned to a cache line; NULL when the arena is full. */
void *arena_take(Arena *arena, size_t count, size_t item_size);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_take(arena, (size_t)(count), sizeof(Type)))
