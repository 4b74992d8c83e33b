#include "gl/layers.h"

#include "post/bloom.h"

static Patches patches_create(GLuint vectors) {
    Patches patches;
    glGenBuffers(1, &patches.buffer);
    glGenVertexArrays(1, &patches.layout);
    glBindVertexArray(patches.layout);
    glBindBuffer(GL_ARRAY_BUFFER, patches.buffer);
    for (GLuint i = 0; i < vectors; i++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset into a buffer as a pointer */
        glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, (GLsizei)(vectors * sizeof(Vec4)),
                              (const void *)(i * sizeof(Vec4)));
        glVertexAttribDivisor(i, 1);
        glEnableVertexAttribArray(i);
    }
    glBindVertexArray(0);
    return patches;
}

void layers_attach(Layers *layers, const Programs *programs) {
    const GLuint *names = programs->names;
    *layers = (Layers){.programs = programs};
    layers->uniforms.cell = glGetUniformLocation(names[PROGRAM_BLOOM_GATHER], "cell");
    layers->uniforms.spread = glGetUniformLocation(names[PROGRAM_BLOOM_SPREAD], "spread");
    layers->uniforms.film = glGetUniformLocation(names[PROGRAM_OVERLAID], "film");
    layers->uniforms.drags = glGetUniformLocation(names[PROGRAM_OVERLAID], "drags");
    layers->uniforms.drag_count = glGetUniformLocation(names[PROGRAM_OVERLAID], "drag_count");
    layers->blots = patches_create(BLOT_VECTORS);
    layers->prints = patches_create(PRINT_VECTORS);
}

static void sheet_fit(Sheet *sheet, Unit unit, int width, int height) {
    if (sheet->width == width && sheet->height == height) return;
    glDeleteFramebuffers(1, &sheet->framebuffer);
    glDeleteTextures(1, &sheet->texture);
    *sheet = (Sheet){0, texture_create(unit, GL_RGBA16F, width, height, GL_LINEAR), width, height};
    glGenFramebuffers(1, &sheet->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, sheet->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, sheet->texture, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void draw_into(const Sheet *sheet) {
    glBindFramebuffer(GL_FRAMEBUFFER, sheet->framebuffer);
    glViewport(0, 0, sheet->width, sheet->height);
}

static void draw_patches(const Patches *patches, const void *items, size_t size, int count) {
    if (!count) return;
    glBindBuffer(GL_ARRAY_BUFFER, patches->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(size * (size_t)count), items, GL_STREAM_DRAW);
    glBindVertexArray(patches->layout);
    glEnable(GL_BLEND);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    glDisable(GL_BLEND);
    glBindVertexArray(0);
}

static void draw_sprites(Layers *layers, const Layout *layout, const View *view, int shrink) {
    sheet_fit(&layers->sprites, UNIT_BLOTS, max_i(view->width / shrink, 1), max_i(view->height / shrink, 1));
    draw_into(&layers->sprites);
    glClear(GL_COLOR_BUFFER_BIT);
    glUseProgram(layers->programs->names[PROGRAM_BLOT]);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    draw_patches(&layers->blots, layout->blots, sizeof(Blot), layout->blot_count);
}

/* The result is in the first sheet. */
static void draw_bloom(const Layers *layers, const View *view, int cell) {
    draw_into(&layers->bloom[0]);
    glUseProgram(layers->programs->names[PROGRAM_BLOOM_GATHER]);
    glUniform1i(layers->uniforms.cell, cell);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glUseProgram(layers->programs->names[PROGRAM_BLOOM_SPREAD]);
    glActiveTexture(GL_TEXTURE0 + UNIT_BLOOM);
    for (int pass = 0; pass < 2; pass++) {
        draw_into(&layers->bloom[1 - pass]);
        glBindTexture(GL_TEXTURE_2D, layers->bloom[pass].texture);
        glUniform3f(layers->uniforms.spread, (float)(1 - pass), (float)pass,
                    (float)min_i(view->width, view->height) / (float)cell);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glBindTexture(GL_TEXTURE_2D, layers->bloom[0].texture);
}

static void upload_atlas(Atlas *atlas) {
    for (int i = 0; i < FONT_GLYPH_COUNT; i++) atlas_cell(atlas, &FONT_GLYPHS[i]);
    texture_create(UNIT_ATLAS, GL_R16F, ATLAS_WIDTH, atlas->height, GL_LINEAR);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, ATLAS_WIDTH, atlas->height, GL_RED, GL_FLOAT, atlas->texels);
}

static void draw_stamps(Layers *layers, Layout *layout) {
    if (!layers->has_atlas) upload_atlas(&layout->atlas);
    layers->has_atlas = true;
    glUseProgram(layers->programs->names[PROGRAM_PRINT]);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_patches(&layers->prints, layout->prints, sizeof(Print), layout->print_count);
}

void layers_develop(Layers *layers, Layout *layout, const Overlay *overlay, const View *view, bool full) {
    BloomGrid grid = bloom_grid(view->width, view->height);
    float bloom = full ? overlay->bloom : 0;
    layout_sprites(layout, overlay, view);
    layout_smears(layout, overlay, view);
    layout_stamps(layout, overlay, view);
    draw_sprites(layers, layout, view, full ? 1 : 2);
    for (int i = 0; i < 2; i++) sheet_fit(&layers->bloom[i], UNIT_BLOOM, grid.columns, grid.rows);
    if (bloom > 0) draw_bloom(layers, view, grid.cell);

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, view->width, view->height);
    glUseProgram(layers->programs->names[PROGRAM_OVERLAID]);
    glUniform4f(layers->uniforms.film, bloom, (float)grid.cell, overlay->grain, (float)overlay->grain_pattern);
    glUniform4fv(layers->uniforms.drags, MAX_SMEARS * sizeof(Drag) / sizeof(Vec4), (const float *)layout->drags);
    glUniform1i(layers->uniforms.drag_count, full ? layout->drag_count : 0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    draw_stamps(layers, layout);
}
