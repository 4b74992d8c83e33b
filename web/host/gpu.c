/* The GL renderer, on a WebGL2 context that the shell has made. */
#include <emscripten/html5_webgl.h>

#include "gl/gl.h"
#include "heap.h"
#include "session.h"

static GlRenderer *renderer;

/* Call it for a new or a restored context of the page's canvas. Returns NULL, or the cause of a failure. */
ENTRY const char *gpu_attach(void) {
    if (!renderer) {
        Arena arena = heap_take(GL_RENDERER_MEMORY);
        renderer = gl_create(&arena);
    }
    if (!renderer) return "the GL renderer does not fit the page's memory";

    /* The canvas hands back the context that it already has. A new handle drops what Emscripten knew of the old one. */
    EmscriptenWebGLContextAttributes attributes = {.majorVersion = 2};
    emscripten_webgl_make_context_current(emscripten_webgl_create_context("canvas", &attributes));
    return gl_attach(renderer);
}

ENTRY void gpu_draw(int width, int height, bool lazy_shadows, bool post) {
    FrameNeeds needs = session_live_needs(needs_for_picture(GL_FRAME_NEEDS, width, height));
    gl_draw(renderer, session_frame(ORBIT_NONE, needs), &(GlPicture){width, height, lazy_shadows, post, NULL});
}
