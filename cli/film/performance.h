/* The take that the options describe, and its player. */
#pragma once

#include <jansson.h>

#include "film/soundtrack.h"
#include "usage/args.h"

/* It must stay where it is once it has been played. */
typedef struct {
    Take take;
    Orbit orbit; /* on top of the take's camera */
    Isa isa;
    double (*clock)(void);  /* may be set before the first seek, to time the stages */
    Soundtrack *soundtrack; /* likewise, to be heard; the performance then owns it */
    Player *player;         /* made by the first seek, so that bad usage is refused without the wait */
    void *memory;
} Performance;

/* From the toy's name, which may be NULL, and --take, --seed, --set, --duration, --camera and --isa. */
Performance performance_from(const Args *args, const char *toy);
/* `name` is for messages. */
Performance performance_of_text(const char *text, size_t size, const char *name);
void performance_free(Performance *performance);

void performance_seek(Performance *performance, double seconds);
json_t *performance_state(const Performance *performance);

/* Equal for two performances that show the same at every time, however their takes were typed. */
uint64_t performance_key(const Performance *performance);
