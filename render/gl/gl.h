/* The draft rung on a GPU, through OpenGL ES 3.0 or WebGL2, from the same render/shade/ source. The light on the set
 * and the floor's maps come from the CPU, as for every rung. Unlike theirs, its bits depend on the device.
 *
 * The host makes a context current, which must be able to render to RGBA16F (EXT_color_buffer_float). */
#pragma once

#include "render.h"

enum { GL_RENDERER_MEMORY = 32 << 20 }; /* bytes of arena */

#define GL_FRAME_NEEDS ((FrameNeeds){.finest = DETAIL_MEDIUM})

typedef struct {
    int width, height;
    bool lazy_shadows;     /* the floor's maps are rougher, and drawn only for every other frame */
    bool post;             /* multisampling, lens and motion blur, bloom, full-size sprites, thorough candy */
    double (*clock)(void); /* in seconds, to time the stages, which then waits for the GPU after each; or NULL */
} GlPicture;

typedef struct GlRenderer GlRenderer;

GlRenderer *gl_create(Arena *arena); /* NULL when the arena is full */

/* Makes all that it needs in the current context. Call it first, and again for a context that was lost and restored.
 * Returns NULL, or the driver's complaint. */
const char *gl_attach(GlRenderer *renderer);

/* Into the default framebuffer. */
void gl_draw(GlRenderer *renderer, const Frame *frame, const GlPicture *picture);

/* The stages in order, and their number in `count`. */
const RenderStage *gl_stages(const GlRenderer *renderer, int *count);
