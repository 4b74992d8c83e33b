/* Times the GL renderer's passes on this machine's GPU, through EGL with no window: gl_passes WIDTH HEIGHT [OUT.ppm] */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "gl/gl.h"
#include "player.h"

enum { WARM_FRAMES = 10, TIMED_FRAMES = 120, FPS = 60, ACTIONS = 8 };

static const char FULL_TRAY[] = "gummy-take 1\ntoy bear\n0 stream on\n5.2 stream off\n6 shake\n7 shake\n";
static const double FULL_AT = 6; /* seconds */

static void require(bool holds, const char *problem) {
    if (holds) return;
    fprintf(stderr, "gl_passes: %s\n", problem);
    exit(2);
}

static double seconds_now(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void open_context(int width, int height) {
    PFNEGLQUERYDEVICESEXTPROC query_devices = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT device = NULL;
    EGLConfig config = NULL;
    EGLint count = 0;
    require(query_devices && query_devices(1, &device, &count) && count, "EGL finds no device");
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    const EGLint wanted[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_RED_SIZE, 8, EGL_NONE};
    require(eglInitialize(display, NULL, NULL) && eglChooseConfig(display, wanted, &config, 1, &count) && count,
            "no OpenGL ES 3");
    EGLSurface surface =
        eglCreatePbufferSurface(display, config, (const EGLint[]){EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE});
    EGLContext context =
        eglCreateContext(display, config, EGL_NO_CONTEXT, (const EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
    require(eglMakeCurrent(display, surface, surface, context), "no context of this size");
}

static Arena new_arena(size_t size) { return arena_over(calloc(1, size), size); }

static void save_picture(const char *path, int width, int height) {
    static unsigned char row[RENDER_MAX_SIDE][4];
    FILE *file = fopen(path, "wb");
    require(file, "the picture cannot be written");
    fprintf(file, "P6 %d %d 255\n", width, height);
    for (int y = height - 1; y >= 0; y--) {
        glReadPixels(0, y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
        for (int x = 0; x < width; x++) fwrite(row[x], 1, 3, file);
    }
    require(fclose(file) == 0, "the picture cannot be written");
}

int main(int argc, char **argv) {
    require(argc == 3 || argc == 4, "expected WIDTH HEIGHT [OUT.ppm]");
    GlPicture picture = {
        .width = (int)strtol(argv[1], NULL, 10), .height = (int)strtol(argv[2], NULL, 10), .post = true};
    require(min_i(picture.width, picture.height) > 0 && max_i(picture.width, picture.height) <= RENDER_MAX_SIDE,
            "a side must be from 1 to 8192");
    open_context(picture.width, picture.height);

    static Frame frame;
    Action actions[ACTIONS];
    Take take = take_over(actions, ACTIONS);
    TakeError error;
    require(take_parse(&take, FULL_TRAY, sizeof FULL_TRAY - 1, &error), error.cause);
    Arena arena = new_arena(player_memory(take.toy) + GL_RENDERER_MEMORY);
    Player *player = player_create(&arena, &(PlayerDef){.take = &take, .isa = isa_best()});
    GlRenderer *renderer = gl_create(&arena);
    require(player && renderer, "out of memory");
    const char *complaint = gl_attach(renderer);
    require(!complaint, complaint);

    for (int i = 0; i < WARM_FRAMES + TIMED_FRAMES; i++) {
        player_seek(player, FULL_AT + (double)i / FPS);
        player_frame(player, ORBIT_NONE, GL_FRAME_NEEDS, &frame);
        gl_draw(renderer, &frame, &picture);
        glFinish();
        if (i + 1 == WARM_FRAMES) picture.clock = seconds_now;
    }
    require(glGetError() == GL_NO_ERROR, "GL reported an error");

    int count = 0;
    const RenderStage *stages = gl_stages(renderer, &count);
    printf("%s, %d x %d, ms a frame:", (const char *)glGetString(GL_RENDERER), picture.width, picture.height);
    for (int i = 0; i < count; i++) printf(" %s %.2f", stages[i].name, 1000 * stages[i].seconds / TIMED_FRAMES);
    putchar('\n');
    if (argc == 4) save_picture(argv[3], picture.width, picture.height);
    free(arena.base);
    return 0;
}
