#include "sumo/look/look.h"

#include "sumo/look/dohyo.h"
#include "sumo/look/hall.h"
#include "sumo/look/wrestler.h"

struct Look {
    Wrestlers wrestlers;
    Dohyo dohyo;
    Crowd crowd;
    Canopy canopy;
};

Look *look_create(Arena *arena, Isa isa) {
    Look *look = ARENA_NEW(arena, Look, 1);
    if (!look) return NULL;
    wrestlers_make(&look->wrestlers, arena, isa);
    dohyo_make(&look->dohyo, arena);
    crowd_make(&look->crowd, arena);
    canopy_make(&look->canopy, arena);
    return arena->full ? NULL : look;
}

void look_write(Look *look, const LookState *state, const LookState *opened, const Clay *clay, const Staging *staging,
                FrameNeeds needs, Frame *frame) {
    palette_write(state, staging, frame);
    clay_write(clay, state, &frame->imprint);
    wrestlers_write(&look->wrestlers, state, needs.shutter ? opened : NULL, needs.finest, frame);
    dohyo_write(&look->dohyo, state->ring_radius, frame);
    canopy_write(&look->canopy, &look->wrestlers.tassel.model, staging, frame);
    crowd_write(&look->crowd, staging, frame);
}

Vec3 look_crown(const LookState *state, int wrestler) {
    const float above_head = 0.38f; /* from its middle, straight up however it is turned */
    Affine head = bone_transform(state->wrestlers[wrestler].bones[BONE_HEAD], BONE_HEAD);
    return vec3_add(affine_apply(head, FLESH[FLESH_HEAD].centre), vec3(0, above_head, 0));
}
