#include "gl/gl.h"

#include "gl/bodies.h"
#include "gl/layers.h"
#include "gl/targets.h"

enum { STAGE_LIGHT, STAGE_UPLOAD, STAGE_CANDY, STAGE_SET, STAGE_GLASS, STAGE_DEVELOP, STAGE_COUNT };
static const char *const STAGE_NAMES[STAGE_COUNT] = {"light", "upload", "candy", "set", "glass", "develop"};

struct GlRenderer {
    Lights *lights;
    Programs programs;
    Inputs inputs;
    Bodies bodies;
    Targets targets;
    Layers layers;
    Layout *layout;
    Inclusions inclusions;
    bool fresh_maps; /* the floor's were drawn for this frame */
    RenderStage stages[STAGE_COUNT];
    double stage_start;
};

GlRenderer *gl_create(Arena *arena) {
    GlRenderer *r = ARENA_NEW(arena, GlRenderer, 1);
    Lights *lights = lights_create(arena, false, 0, isa_best(), 1);
    Layout *layout = layout_create(arena);
    if (arena->full) return NULL;
    r->lights = lights;
    r->layout = layout;
    for (int i = 0; i < STAGE_COUNT; i++) r->stages[i].name = STAGE_NAMES[i];
    return r;
}

const char *gl_attach(GlRenderer *r) {
    if (!programs_build(&r->programs)) return r->programs.complaint;
    inputs_attach(&r->inputs, &r->programs);
    bodies_attach(&r->bodies);
    layers_attach(&r->layers, &r->programs);
    r->targets = (Targets){0};
    r->fresh_maps = false;
    glEnable(GL_CULL_FACE);
    glDepthFunc(GL_LEQUAL);
    return NULL;
}

static void end_stage(GlRenderer *r, const GlPicture *picture, int stage) {
    if (!picture->clock) return;
    glFinish();
    double now = picture->clock();
    r->stages[stage].seconds += now - r->stage_start;
    r->stage_start = now;
}

static void light_scene(GlRenderer *r, const Frame *frame, const GlPicture *picture) {
    r->fresh_maps = !(picture->lazy_shadows && r->fresh_maps);
    r->lights->floor.surfels.sparse = picture->lazy_shadows;
    lights_pose(r->lights, frame, true);
    if (r->fresh_maps) lights_cast(r->lights, NULL);
    lights_surround(r->lights, picture->post);
}

static void upload_scene(GlRenderer *r, const GlPicture *picture) {
    View view = scene_view(&r->lights->scene, picture->width, picture->height, (Exposure){0});
    if (!picture->post) view.blur = 0;
    targets_fit(&r->targets, picture->width, picture->height, picture->post);
    bodies_upload(&r->bodies, r->lights, &view, &r->inclusions);
    inputs_upload(&r->inputs, r->lights, &view, &r->inclusions);
    if (r->fresh_maps) inputs_upload_maps(&r->inputs, &r->lights->shading);
    if (picture->post) inputs_upload_hints(&r->lights->shading);
    glViewport(0, 0, picture->width, picture->height);
}

static void draw_bodies(const GlRenderer *r, MaterialKind kind) {
    glUseProgram(r->programs.names[kind]);
    bodies_draw(&r->bodies, &r->inputs, kind);
}

static void draw_screen(const GlRenderer *r, Program program) {
    glUseProgram(r->programs.names[program]);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

/* Candy stands in front of the set, so going first spares the set's hidden pixels. */
static void draw_candy(const GlRenderer *r, bool thorough) {
    glBindFramebuffer(GL_FRAMEBUFFER, r->targets.scene);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(r->programs.names[PROGRAM_CANDY]);
    glUniform1i(r->programs.thorough, thorough);
    bodies_draw(&r->bodies, &r->inputs, MATERIAL_CANDY);
}

static void draw_set(const GlRenderer *r) {
    draw_bodies(r, MATERIAL_METAL);
    draw_bodies(r, MATERIAL_GLAZED);
    draw_bodies(r, MATERIAL_MATTE);
    draw_screen(r, PROGRAM_BACKDROP);
}

static void draw_glass_side(const GlRenderer *r, GLenum hidden_side) {
    glCullFace(hidden_side);
    for (int tinting = 1; tinting >= 0; tinting--) {
        glUniform1i(r->programs.tinting, tinting);
        glBlendFunc(tinting ? GL_ZERO : GL_ONE, tinting ? GL_SRC_COLOR : GL_ONE);
        bodies_draw(&r->bodies, &r->inputs, MATERIAL_GLASS);
    }
}

static void draw_glass(const GlRenderer *r) {
    glUseProgram(r->programs.names[PROGRAM_GLASS]);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    draw_glass_side(r, GL_FRONT);
    draw_glass_side(r, GL_BACK);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

static void develop(GlRenderer *r, const Frame *frame, const GlPicture *picture) {
    targets_resolve(&r->targets);
    glDisable(GL_DEPTH_TEST);
    if (overlay_shows(&frame->overlay)) {
        View view = view_of(&frame->camera, picture->width, picture->height, (Exposure){0});
        layers_develop(&r->layers, r->layout, &frame->overlay, &view, picture->post);
    } else {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        draw_screen(r, PROGRAM_DEVELOP);
    }
}

void gl_draw(GlRenderer *r, const Frame *frame, const GlPicture *picture) {
    if (picture->clock) r->stage_start = picture->clock();
    light_scene(r, frame, picture);
    end_stage(r, picture, STAGE_LIGHT);
    upload_scene(r, picture);
    end_stage(r, picture, STAGE_UPLOAD);
    draw_candy(r, picture->post);
    end_stage(r, picture, STAGE_CANDY);
    draw_set(r);
    end_stage(r, picture, STAGE_SET);
    draw_glass(r);
    end_stage(r, picture, STAGE_GLASS);
    develop(r, frame, picture);
    end_stage(r, picture, STAGE_DEVELOP);
}

const RenderStage *gl_stages(const GlRenderer *r, int *count) {
    *count = STAGE_COUNT;
    return r->stages;
}
