#include "overlay.h"

#include <stddef.h>

#include "hash.h"

void overlay_clear(Overlay *overlay) {
    overlay->bloom = overlay->grain = 0;
    overlay->grain_pattern = overlay->sprite_count = overlay->mark_count = overlay->smear_count = 0;
}

void overlay_add_sprite(Overlay *overlay, Sprite sprite) {
    bool shows = max_f(sprite.opacity, sprite.end_opacity) > 0 && max_f(sprite.radius, sprite.end_radius) > 0;
    if (shows && overlay->sprite_count < MAX_SPRITES) overlay->sprites[overlay->sprite_count++] = sprite;
}

void overlay_add_mark(Overlay *overlay, Mark mark) {
    bool shows = mark.opacity > 0 && mark.width > 0 && mark.height > 0 && mark.hidden < 1;
    if (shows && overlay->mark_count < MAX_MARKS) overlay->marks[overlay->mark_count++] = mark;
}

void overlay_add_smear(Overlay *overlay, Smear smear) {
    if (smear.radius > 0 && overlay->smear_count < MAX_SMEARS) overlay->smears[overlay->smear_count++] = smear;
}

uint64_t overlay_hash(uint64_t hash, const Overlay *overlay) {
    hash = hash_bytes(hash, overlay, offsetof(Overlay, smears) + sizeof(Smear) * (size_t)overlay->smear_count);
    hash = hash_bytes(hash, overlay->sprites, sizeof(Sprite) * (size_t)overlay->sprite_count);
    return hash_bytes(hash, overlay->marks, sizeof(Mark) * (size_t)overlay->mark_count);
}

Sprite sprite_line(Vec3 from, Vec3 to, float radius, Vec3 light) {
    return (Sprite){.from = from,
                    .to = to,
                    .radius = radius,
                    .end_radius = radius,
                    .opacity = 1,
                    .end_opacity = 1,
                    .light = light,
                    .cover = 1};
}

Sprite sprite_glow(Vec3 centre, float radius, Vec3 light) {
    Sprite glow = sprite_line(centre, centre, radius, light);
    glow.cover = 0;
    glow.soft = 1;
    return glow;
}

Mark mark_box(float x, float y, float width, float height, Vec3 colour) {
    return (Mark){.x = x,
                  .y = y,
                  .align = 0.5f,
                  .width = width,
                  .height = height,
                  .colour = colour,
                  .lower_colour = colour,
                  .opacity = 1};
}

Mark mark_text(Face face, const char *text, float height, float spacing, Vec3 colour) {
    Mark mark = mark_box(0.5f, 0.5f, 0, height, colour);
    mark.face = face;
    mark.spacing = spacing;
    for (int i = 0; i < MARK_LETTERS - 1 && text[i]; i++) mark.text[i] = text[i];
    mark.width = height * font_width(face, mark.text, spacing);
    return mark;
}
