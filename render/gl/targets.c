#include "gl/targets.h"

enum { MOST_SAMPLES = 4 };

static void attach_renderbuffer(const Targets *targets, GLuint name, GLenum attachment, GLenum format, int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, targets->width, targets->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
}

static GLuint bind_new_framebuffer(void) {
    GLuint name = 0;
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    return name;
}

/* Some devices cannot multisample floats at all. */
static int float_samples(void) {
    GLint most = 0;
    glGetInternalformativ(GL_RENDERBUFFER, GL_RGBA16F, GL_SAMPLES, 1, &most);
    return min_i(most, MOST_SAMPLES);
}

void targets_fit(Targets *targets, int width, int height, bool multisampled) {
    if (targets->width == width && targets->height == height && targets->multisampled == multisampled) return;
    glDeleteFramebuffers(2, (const GLuint[]){targets->scene, targets->resolved});
    glDeleteTextures(1, &targets->texture);
    glDeleteRenderbuffers(2, targets->renderbuffers);
    *targets = (Targets){.width = width, .height = height, .multisampled = multisampled};
    glGenRenderbuffers(2, targets->renderbuffers);

    int samples = multisampled ? float_samples() : 0;
    if (samples) targets->resolved = bind_new_framebuffer();
    if (!samples) targets->scene = bind_new_framebuffer();
    targets->texture = texture_create(UNIT_LIGHT, GL_RGBA16F, width, height, GL_LINEAR);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, targets->texture, 0);
    if (samples) {
        targets->scene = bind_new_framebuffer();
        attach_renderbuffer(targets, targets->renderbuffers[0], GL_COLOR_ATTACHMENT0, GL_RGBA16F, samples);
    }
    attach_renderbuffer(targets, targets->renderbuffers[1], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
}

void targets_resolve(const Targets *targets) {
    int width = targets->width, height = targets->height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, targets->scene);
    if (targets->resolved) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, targets->resolved);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    /* A phone's GPU then need not write them out of its tiles. */
    const GLenum spent[] = {GL_DEPTH_ATTACHMENT, GL_COLOR_ATTACHMENT0};
    glInvalidateFramebuffer(GL_READ_FRAMEBUFFER, targets->resolved ? 2 : 1, spent);
}
