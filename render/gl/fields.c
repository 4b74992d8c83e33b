#include "gl/fields.h"

void fields_attach(FieldTextures *textures, const Programs *programs) {
    *textures = (FieldTextures){.place = glGetUniformLocation(programs->names[PROGRAM_CANDY], "field_place")};
}

static void upload(FieldSlot *slot, const Field *field) {
    const int side = field->side;
    if (slot->side != side) {
        glDeleteTextures(1, &slot->texture);
        slot->texture = texture_bind_new(UNIT_FIELD, GL_TEXTURE_3D, GL_LINEAR);
        glTexStorage3D(GL_TEXTURE_3D, 1, GL_RGBA16F, side, side, side);
    }
    glBindTexture(GL_TEXTURE_3D, slot->texture);
    glTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, 0, side, side, side, GL_RGBA, GL_FLOAT, field->voxels);
    *slot = (FieldSlot){slot->texture, side, field->key, {field->low, field->scale, field->rise}};
}

void fields_upload(FieldTextures *textures, const Fields *fields) {
    glActiveTexture(GL_TEXTURE0 + UNIT_FIELD);
    for (int i = 0; i < MAX_MODELS; i++)
        if (fields->of_form[i].side && fields->of_form[i].key != textures->slots[i].key)
            upload(&textures->slots[i], &fields->of_form[i]);
}

void fields_choose(const FieldTextures *textures, int form) {
    glActiveTexture(GL_TEXTURE0 + UNIT_FIELD);
    glBindTexture(GL_TEXTURE_3D, textures->slots[form].texture);
    glUniform3fv(textures->place, 3, (const float *)textures->slots[form].place);
}
