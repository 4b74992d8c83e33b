/* What the physics sees: bones and joints, the centre of mass over the feet's support, and the contacts. */
#include "sumo/show/lettering.h"

static const Vec3 VEIL = {0.002f, 0.006f, 0.02f}, JOINT = {1.6f, 1.6f, 1.6f}, MASS = {2.2f, 1.5f, 0.05f};
static const Vec3 SUPPORT = {0.15f, 0.7f, 2.4f}, CONTACT = {2.4f, 0.05f, 0.25f};
static const float BONE_RADIUS = 0.009f, JOINT_RADIUS = 0.018f, MASS_RADIUS = 0.034f, FINE_LINE = 0.005f;
static const float NORMAL_LENGTH = 0.1f, SOLE_WIDTH = 0.07f, SOLE_LENGTH = 0.12f;

static void line(const Picture *picture, Vec3 from, Vec3 to, float radius, Vec3 light, float opacity) {
    Sprite sprite = sprite_line(from, to, radius, light);
    sprite.opacity = sprite.end_opacity = opacity;
    sprite.on_top = 1;
    overlay_add_sprite(picture->overlay, sprite);
}

static void draw_capsules(const Picture *picture, const BonePose *bones) {
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        const BoneShape *shape = &SKELETON[bone];
        Affine place = bone_transform(bones[bone], bone);
        line(picture, affine_apply(place, shape->from), affine_apply(place, shape->to), shape->radius, VEIL, 0.72f);
    }
}

static void draw_skeleton(const Picture *picture, const BonePose *bones, Vec3 light) {
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        const BoneShape *shape = &SKELETON[bone];
        bool tip = bone == BONE_COUNT - 1 || SKELETON[bone + 1].parent != (int)bone;
        if (shape->parent >= 0)
            line(picture, bones[shape->parent].position, bones[bone].position, BONE_RADIUS, light, 1);
        if (tip)
            line(picture, bones[bone].position, affine_apply(bone_transform(bones[bone], bone), shape->to), BONE_RADIUS,
                 light, 1);
    }
    for (Bone bone = 0; bone < BONE_COUNT; bone++)
        line(picture, bones[bone].position, bones[bone].position, JOINT_RADIUS, JOINT, 1);
}

/* The outline round the planted feet: the outer edge of each, or both edges of one. */
static void draw_support(const Picture *picture, const WrestlerView *body) {
    Vec3 corners[2 * SIDES];
    if (!body->planted[LEFT] && !body->planted[RIGHT]) return;
    for (int i = 0; i < 2 * SIDES; i++) {
        int edge = i / 2, foot = body->planted[edge] ? edge : 1 - edge;
        Vec3 corner = {side_sign(edge) * SOLE_WIDTH, 0, i == 0 || i == 3 ? SOLE_LENGTH : -SOLE_LENGTH};
        corners[i] = vec3_add(body->soles[foot], vec3_level(quat_apply(body->bones[foot_bone(foot)].turn, corner)));
    }
    for (int i = 0; i < 2 * SIDES; i++)
        line(picture, corners[i], corners[(i + 1) % (2 * SIDES)], FINE_LINE, SUPPORT, 1);
}

static void draw_forces(const Picture *picture, const WrestlerView *body) {
    Vec3 under = {body->centre.x, min_f(body->soles[LEFT].y, body->soles[RIGHT].y), body->centre.z};
    for (const Touch *touch = body->touches; touch < body->touches + body->touch_count; touch++) {
        line(picture, touch->point, vec3_mad(touch->point, touch->normal, NORMAL_LENGTH), FINE_LINE, CONTACT, 1);
        line(picture, touch->point, touch->point, JOINT_RADIUS, CONTACT, 1);
    }
    line(picture, body->centre, under, FINE_LINE, MASS, 1);
    line(picture, under, under, JOINT_RADIUS, MASS, 1);
    line(picture, body->centre, body->centre, MASS_RADIUS, MASS, 1);
}

void xray_draw(const Picture *picture) {
    for (int w = 0; w < WRESTLERS; w++) draw_capsules(picture, picture->look->wrestlers[w].bones);
    for (int w = 0; w < WRESTLERS; w++) {
        draw_support(picture, &picture->view->wrestlers[w]);
        draw_skeleton(picture, picture->look->wrestlers[w].bones, LIVERIES[w].radiance);
        draw_forces(picture, &picture->view->wrestlers[w]);
    }
}
