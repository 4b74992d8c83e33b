#include "files/ffmpeg.h"

#include <dlfcn.h>
#include <pthread.h>

#include "fail.h"

/* The release whose headers these are. It depends on its own libavcodec, where dlsym also looks. */
static const char LIBRARY[] = "libavformat.so." AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR);

static Ffmpeg functions;

static void *loaded(void *result) {
    if (!result) fail("films, sound and EXR files need FFmpeg's libraries: %s", dlerror());
    return result;
}

static void load(void) {
    void *library = loaded(dlopen(LIBRARY, RTLD_LAZY));
#define FFMPEG_FIND(name) functions.name = loaded(dlsym(library, #name));
    FFMPEG_FUNCTIONS(FFMPEG_FIND)
}

const Ffmpeg *ffmpeg(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return &functions;
}
