#include "gl/programs.h"

#include <stddef.h>

#include "glsl.h" /* made by embed.cmake from glsl/ */

static const struct {
    const char *vertex, *fragment;
} SOURCES[PROGRAM_COUNT] = {
    [PROGRAM_CANDY] = {BODY_VERT, CANDY_FRAG},
    [PROGRAM_GLAZED] = {BODY_VERT, GLAZED_FRAG},
    [PROGRAM_METAL] = {BODY_VERT, METAL_FRAG},
    [PROGRAM_GLASS] = {BODY_VERT, GLASS_FRAG},
    [PROGRAM_MATTE] = {BODY_VERT, MATTE_FRAG},
    [PROGRAM_BACKDROP] = {SCREEN_VERT, BACKDROP_FRAG},
    [PROGRAM_DEVELOP] = {SCREEN_VERT, DEVELOP_FRAG},
    [PROGRAM_BLOT] = {PATCH_VERT, BLOT_FRAG},
    [PROGRAM_BLOOM_GATHER] = {SCREEN_VERT, BLOOM_GATHER_FRAG},
    [PROGRAM_BLOOM_SPREAD] = {SCREEN_VERT, BLOOM_SPREAD_FRAG},
    [PROGRAM_OVERLAID] = {SCREEN_VERT, OVERLAID_FRAG},
    [PROGRAM_PRINT] = {PATCH_VERT, PRINT_FRAG},
};

static const char *const BLOCK_NAMES[BLOCK_COUNT] = {"LensBlock", "LightingBlock", "InclusionsBlock", "MixerBlock",
                                                     "FinishBlock"};
static const char *const UNIT_NAMES[UNIT_COUNT] = {
    "shadow_map", "others_map", "mirror_map",  "ground_map", "imprint_map", "band_table", "lump_table",
    "field_map",  "hint_map",   "light_image", "blot_image", "bloom_image", "atlas"};

static void add_shader(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *const[]){"#version 300 es\n", source}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void explain(Programs *programs, GLuint program) {
    GLuint shaders[2];
    GLsizei count = 0, length = 0;
    glGetAttachedShaders(program, 2, &count, shaders);
    for (int i = 0; i < count && length == 0; i++)
        glGetShaderInfoLog(shaders[i], sizeof programs->complaint, &length, programs->complaint);
    if (length == 0) glGetProgramInfoLog(program, sizeof programs->complaint, NULL, programs->complaint);
}

static void bind_inputs(GLuint program) {
    glUseProgram(program);
    for (GLuint block = 0; block < BLOCK_COUNT; block++) {
        GLuint index = glGetUniformBlockIndex(program, BLOCK_NAMES[block]);
        if (index != GL_INVALID_INDEX) glUniformBlockBinding(program, index, block);
    }
    for (int unit = 0; unit < UNIT_COUNT; unit++) glUniform1i(glGetUniformLocation(program, UNIT_NAMES[unit]), unit);
}

bool programs_build(Programs *programs) {
    /* Ask for no result until all have been started: a driver may build them side by side. */
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        programs->names[i] = glCreateProgram();
        add_shader(programs->names[i], GL_VERTEX_SHADER, SOURCES[i].vertex);
        add_shader(programs->names[i], GL_FRAGMENT_SHADER, SOURCES[i].fragment);
        glLinkProgram(programs->names[i]);
    }
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        GLint linked = 0;
        glGetProgramiv(programs->names[i], GL_LINK_STATUS, &linked);
        if (!linked) {
            explain(programs, programs->names[i]);
            return false;
        }
        bind_inputs(programs->names[i]);
    }
    programs->tinting = glGetUniformLocation(programs->names[PROGRAM_GLASS], "tinting");
    programs->thorough = glGetUniformLocation(programs->names[PROGRAM_CANDY], "thorough");
    return true;
}

GLuint texture_bind_new(Unit unit, GLenum target, GLint filter) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
    return texture;
}

GLuint texture_create(Unit unit, GLenum format, int width, int height, GLint filter) {
    GLuint texture = texture_bind_new(unit, GL_TEXTURE_2D, filter);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    return texture;
}
