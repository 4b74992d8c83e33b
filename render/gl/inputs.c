#include "gl/inputs.h"

#include "hash.h"

static void upload_block(GLuint buffer, const void *block, size_t size) {
    glBindBuffer(GL_UNIFORM_BUFFER, buffer);
    glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)size, block, GL_STREAM_DRAW);
}

void inputs_attach(Inputs *inputs, const Programs *programs) {
    *inputs = (Inputs){0};
    fields_attach(&inputs->fields, programs);
    glGenBuffers(BLOCK_MIXER, inputs->buffers);
    glGenBuffers(HUNCH_MIXERS, inputs->mixers);
    glGenBuffers(MAX_MATERIALS, inputs->finishes);
    for (GLuint block = 0; block < BLOCK_MIXER; block++)
        glBindBufferBase(GL_UNIFORM_BUFFER, block, inputs->buffers[block]);
    for (int i = 0; i < HUNCH_MIXERS; i++) {
        float mixer[HUNCH_WEIGHTS];
        network_unpack(HUNCH_SHAPE, draft_mixer(i), mixer);
        upload_block(inputs->mixers[i], mixer, sizeof mixer);
    }
    inputs_choose_finish(inputs, 0);
    /* Differences of its integrals need all the bits of a float. */
    texture_create(UNIT_BANDS, GL_RGBA32F, BAND_COLUMNS, BAND_ROWS, GL_NEAREST);
    texture_create(UNIT_LUMPS, GL_RGBA32F, CLUMP_TEXELS, LUMP_ROWS, GL_NEAREST);
    texture_create(UNIT_IMPRINT, GL_RGBA16F, IMPRINT_SIZE, IMPRINT_SIZE, GL_LINEAR);
    texture_bind_new(UNIT_HINTS, GL_TEXTURE_3D, GL_LINEAR);
    glTexStorage3D(GL_TEXTURE_3D, 1, GL_RGBA16F, HINT_COLUMNS, HINT_ROWS, HINT_FOURS * HINT_LAYERS);
}

static void upload_texels(Unit unit, const Vec4 *texels, int width, int height) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_FLOAT, texels);
}

void inputs_upload_hints(const Shading *shading) {
    glActiveTexture(GL_TEXTURE0 + UNIT_HINTS);
    glTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, 0, HINT_COLUMNS, HINT_ROWS, HINT_FOURS * HINT_LAYERS, GL_RGBA, GL_FLOAT,
                    shading->hints.values);
}

/* A View counts rows from the top, and GL from the bottom. */
static Lens lens_of(const View *view) {
    float width = (float)view->width, height = (float)view->height;
    Affine to_clip =
        affine_mul((Affine){.linear = {{2 / width, 0, 0}, {0, -2 / height, 0}, {-1, 1, 1}}}, view->to_screen);
    Mat3 rows = mat3_transpose(to_clip.linear), rays = view->from_screen.linear;
    return (Lens){.to_x = vec4_of(rows.x, to_clip.origin.x),
                  .to_y = vec4_of(rows.y, to_clip.origin.y),
                  .to_depth = vec4_of(rows.z, to_clip.origin.z),
                  .ray_x = vec4_of(rays.x, 0),
                  .ray_y = vec4_of(vec3_neg(rays.y), 0),
                  .ray_corner = vec4_of(vec3_mad(rays.z, rays.y, height), 0),
                  .eye = vec4_of(view->from_screen.origin, view->pixel_angle),
                  .picture = {width, height, view->focus, view->blur}};
}

void inputs_upload(Inputs *inputs, const Lights *lights, const View *view, const Inclusions *inclusions) {
    const Shading *shading = &lights->shading;
    Lens lens = lens_of(view);
    upload_block(inputs->buffers[BLOCK_LENS], &lens, sizeof lens);
    upload_block(inputs->buffers[BLOCK_LIGHTING], &shading->lighting, sizeof(Lighting));
    upload_block(inputs->buffers[BLOCK_INCLUSIONS], inclusions, sizeof *inclusions);
    for (int i = 0; i < lights->scene.frame->material_count; i++) {
        upload_block(inputs->finishes[i], &shading->finishes[i], sizeof(Finish));
        inputs->mixer_of[i] = shading->mixers[i];
    }

    uint64_t bands_key = hash_bytes(HASH_START, shading->band_keys, sizeof shading->band_keys);
    if (bands_key != inputs->bands_key) upload_texels(UNIT_BANDS, shading->bands[0], BAND_COLUMNS, BAND_ROWS);
    inputs->bands_key = bands_key;
    if (shading->imprint_key != inputs->imprint_key)
        upload_texels(UNIT_IMPRINT, shading->imprint.texels, IMPRINT_SIZE, IMPRINT_SIZE);
    inputs->imprint_key = shading->imprint_key;
    upload_texels(UNIT_LUMPS, shading->lumps[0], CLUMP_TEXELS, shading->lump_rows);
    fields_upload(&inputs->fields, &shading->fields);
}

void inputs_upload_maps(Inputs *inputs, const Shading *shading) {
    const Map maps[] = {[UNIT_SHADOW] = shading->shadow,
                        [UNIT_OTHERS] = shading->others,
                        [UNIT_MIRROR] = shading->mirror,
                        [UNIT_GROUND] = shading->ground};
    for (Unit unit = UNIT_SHADOW; unit <= UNIT_GROUND; unit++) {
        if (inputs->map_sizes[unit] != maps[unit].size) {
            glDeleteTextures(1, &inputs->maps[unit]);
            inputs->maps[unit] = texture_create(unit, GL_RGBA16F, maps[unit].size, maps[unit].size, GL_LINEAR);
            inputs->map_sizes[unit] = maps[unit].size;
        }
        upload_texels(unit, maps[unit].texels, maps[unit].size, maps[unit].size);
    }
}

void inputs_choose_finish(const Inputs *inputs, int material) {
    glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_FINISH, inputs->finishes[material]);
    glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_MIXER, inputs->mixers[inputs->mixer_of[material]]);
}
