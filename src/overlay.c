#include "overlay.h"

#include <stddef.h>

#include "hash.h"

void overlay_clear(Overlay *overlay) {
    overlay->bloom = overlay->grain = 0;
    overlay->grain_pattern = overlay->sprite_count = overlay->stamp_count = overlay->smear_count = 0;
}

void overlay_add_sprite(Overlay *overlay, Sprite sprite) {
    bool shows = max_f(sprite.opacity, sprite.end_opacity) > 0 && max_f(sprite.radius, sprite.end_radius) > 0;
    if (shows && overlay->sprite_count < MAX_SPRITES) overlay->sprites[overlay->sprite_count++] = sprite;
}

void overlay_add_stamp(Overlay *overlay, Stamp stamp) {
    bool shows = stamp.opacity > 0 && stamp.width > 0 && stamp.height > 0 && stamp.hidden < 1;
    if (shows && overlay->stamp_count < MAX_STAMPS) overlay->stamps[overlay->stamp_count++] = stamp;
}

void overlay_add_smear(Overlay *overlay, Smear smear) {
    if (smear.radius > 0 && overlay->smear_count < MAX_SMEARS) overlay->smears[overlay->smear_count++] = smear;
}

uint64_t overlay_hash(uint64_t hash, const Overlay *overlay) {
    hash = hash_bytes(hash, overlay, offsetof(Overlay, smears) + sizeof(Smear) * (size_t)overlay->smear_count);
    hash = hash_bytes(hash, overlay->sprites, sizeof(Sprite) * (size_t)overlay->sprite_count);
    return hash_bytes(hash, overlay->stamps, sizeof(Stamp) * (size_t)overlay->stamp_count);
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

Stamp stamp_box(float x, float y, float width, float height, Vec3 colour) {
    return (Stamp){.x = x,
                   .y = y,
                   .align = 0.5f,
                   .width = width,
                   .height = height,
                   .colour = colour,
                   .lower_colour = colour,
                   .opacity = 1};
}

Stamp stamp_text(Face face, const char *text, float height, float spacing, Vec3 colour) {
    Stamp stamp = stamp_box(0.5f, 0.5f, 0, height, colour);
    stamp.face = face;
    stamp.spacing = spacing;
    for (int i = 0; i < STAMP_LETTERS - 1 && text[i]; i++) stamp.text[i] = text[i];
    stamp.width = height * font_width(face, stamp.text, spacing);
    return stamp;
}
