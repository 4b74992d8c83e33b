/* The grids on the floor at which rays of a lamp's light are aimed. */
#pragma once

enum { MOST_PARTS = 4 };

/* A lamp is cut into parts, and the points of a grid take them in this order, so that neighbours differ most and the
 * blur hides them best. */
typedef struct {
    int side; /* parts across the lamp, and up it */
    int part_at[MOST_PARTS][MOST_PARTS];
} Weave;

typedef struct {
    int points; /* across the map; 0 for no grid */
    const Weave *weave;
    float least_blur; /* that hides the grid, in the distance between one part's points */
    float part_blur;  /* against the whole lamp's */
} Grid;

/* A shadow is sharp only close to its candy. So one grid serves the floor within a gap of that, and another the rest.
 */
typedef struct {
    Grid near;
    float gap;
    Grid far;
} Grids;

typedef enum {
    GRIDS_FIELDS, /* for rays that step through fields, which is slow */
    GRIDS_CROWD,  /* for trees that cover most of the floor */
    GRIDS_TREES,
    GRIDS_LAVISH,
    GRIDS_COUNT
} GridsKind;

/* For the main lamp, and for any other. */
extern const Grids MAIN_GRIDS[GRIDS_COUNT], OTHER_GRIDS[GRIDS_COUNT];
