/* The paper that falls on the winner screen: ribbons that twist, and scraps that flutter. Each comes round again when
 * it has fallen, so there are never more than these. */
#include "sumo/fight/ring.h"
#include "sumo/show/lettering.h"

enum { RIBBONS = 90, RIBBON_LINKS = 9, SCRAPS = 480, STREAMER_SEED = 23 };

static const Vec3 PURPLE = {0.42f, 0.07f, 0.95f}, FOIL = {1.5f, 0.95f, 0.22f};
static const float TOP = 2, DROP = TOP + RING_HEIGHT, SPREAD = 2.5f;
static const float CLEAR_AISLE = 0.75f; /* half width: nothing falls between the camera, at -z, and the faces */
static const float THROWN_AT = WINNER_CARD - 0.5f; /* seconds: the first come into view on the drum's last hit */
static const float LINK_LENGTH = 0.05f, RIBBON_WIDTH = 0.013f, CURL = 0.04f, SCRAP_SIZE = 0.016f;

typedef struct {
    Vec3 at, colour;
    float spin, size; /* radians; 0 until it is thrown */
} Paper;

static Paper paper(const Picture *picture, int index, float speed) {
    Random random = random_stream(STREAMER_SEED, (uint64_t)index);
    float azimuth = random_between(&random, 0, 2 * PI), out = SPREAD * sqrtf(random_unit(&random));
    float phase = random_between(&random, 0, 2 * PI), pace = random_between(&random, 0.7f, 1.3f);
    float seconds =
        picture->seconds - THROWN_AT - DROP / speed * (index % 3 ? random_unit(&random) : 0.1f * phase / PI);
    float falls = (speed * pace * seconds + 0.7f * pace * ease_out(0, 0.7f, seconds)) / DROP,
          fallen = falls - floorf(falls);
    Vec3 sway = vec3_heading(phase + 1.7f * pace * seconds, 0), home = vec3_scale(vec3_heading(azimuth, 0), out);
    if (home.z < 0 && fabsf(home.x) < CLEAR_AISLE) home.z = -home.z;
    return (Paper){vec3_mad(vec3(home.x, TOP - DROP * fallen, home.z), sway, 0.1f),
                   index % 5 == 0  ? FOIL
                   : index % 5 < 3 ? LIVERIES[picture->play->match.winner].radiance
                                   : PURPLE,
                   phase + 6 * pace * seconds, seconds > 0 ? smoothstep_f(0, 0.05f, fallen) : 0};
}

/* Paper is widest and brightest when it faces the lamps. */
static void draw_strip(const Picture *picture, Vec3 colour, Vec3 from, Vec3 to, float width, float twist,
                       float end_twist) {
    float facing = fabsf(cos_f((twist + end_twist) / 2));
    Sprite strip = sprite_line(from, to, width * (0.2f + 0.8f * fabsf(cos_f(twist))),
                               vec3_scale(colour, 0.2f + 0.8f * facing * facing));
    strip.end_radius = width * (0.2f + 0.8f * fabsf(cos_f(end_twist)));
    overlay_add_sprite(picture->overlay, strip);
}

static Vec3 ribbon_point(Paper ribbon, float link) {
    Vec3 curl = vec3_scale(vec3_heading(ribbon.spin - 0.75f * link, 0), CURL);
    return vec3_add(ribbon.at, vec3(curl.x + 0.012f * link * sin_f(0.3f * ribbon.spin), LINK_LENGTH * link, curl.z));
}

static void draw_ribbon(const Picture *picture, Paper ribbon) {
    for (int i = 0; i < RIBBON_LINKS; i++) {
        float link = (float)i, twist = ribbon.spin - 0.6f * link;
        draw_strip(picture, ribbon.colour, ribbon_point(ribbon, link), ribbon_point(ribbon, link + 1),
                   RIBBON_WIDTH * ribbon.size, twist, twist - 0.6f);
    }
}

void streamers_draw(const Picture *picture) {
    if (picture->play->beat != BEAT_WINNER) return;
    float share = lerp_f(0.25f, 1, picture->effects);
    for (int i = 0; i < (int)(RIBBONS * share); i++) draw_ribbon(picture, paper(picture, i, 0.62f));
    for (int i = 0; i < (int)(SCRAPS * share); i++) {
        Paper scrap = paper(picture, RIBBONS + i, 0.5f);
        Vec3 half = vec3_scale(vec3_heading(0.4f * scrap.spin, 0.7f * scrap.spin), SCRAP_SIZE);
        draw_strip(picture, scrap.colour, vec3_sub(scrap.at, half), vec3_add(scrap.at, half),
                   0.6f * SCRAP_SIZE * scrap.size, scrap.spin, scrap.spin);
    }
}
