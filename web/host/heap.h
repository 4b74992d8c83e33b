/* Arenas from the top of WebAssembly's memory. That is still zero, so unlike calloc this touches no page, and a page
 * costs nothing until it is written. */
#pragma once

#include "arena.h"

/* It refuses every request if the memory cannot grow. */
Arena heap_take(size_t size);

/* Forgets all that the arena held, and leaves it at least this large. */
void heap_renew(Arena *arena, size_t size);
