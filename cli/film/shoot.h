/* Renders a performance at the instants of a timeline, simulating it once. */
#pragma once

#include "film/easel.h"
#include "film/performance.h"
#include "film/progress.h"
#include "film/timeline.h"

typedef struct {
    Performance performance;
    Timeline timeline;
    RenderDef def;
    Size sheet; /* columns and rows of shoot_picture: 1 by 1 without --sheet */
} Shoot;

/* Where the pictures go. */
typedef struct {
    void *context;
    bool linear;                                            /* it wants Image.linear, not Image.rgba */
    void *(*pack)(void *context, int item, Image image);    /* for several items at once, in any order */
    void (*deliver)(void *context, int item, void *packed); /* in order; may be NULL */
} Sink;

/* Checks every option that decides the pictures, and does no work yet. */
Shoot shoot_from(const Args *args);
void shoot_free(Shoot *shoot);

static inline Size shoot_size(const Shoot *shoot) { return (Size){shoot->def.width, shoot->def.height}; }

/* Equal for two shoots whose pictures are the same at the same time. */
uint64_t shoot_key(const Shoot *shoot);

/* `progress` may be NULL in both. */
void shoot_run(Shoot *shoot, Sink sink, Progress *progress);
/* The still or the contact sheet, as RGBA for the caller to free. */
uint8_t *shoot_picture(Shoot *shoot, Progress *progress, Size *size);
