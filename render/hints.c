#include "hints.h"

static const float HIGHEST_PAGE = 1.5f; /* radians */

HintBlend hints_blend(const Camera *camera) {
    const float turns = camera->azimuth / (2 * PI), round = (turns - floorf(turns)) * HINT_AZIMUTHS;
    const float up = saturate_f(camera->elevation / HIGHEST_PAGE) * (HINT_ELEVATIONS - 1);
    const int left = (int)round, below = min_i((int)up, HINT_ELEVATIONS - 2), lower = 1 + HINT_AZIMUTHS + below;
    const float right = round - (float)left, above = up - (float)below;
    return (HintBlend){{0, 1 + left % HINT_AZIMUTHS, 1 + (left + 1) % HINT_AZIMUTHS, lower, lower + 1},
                       {1, 1 - right, right, 1 - above, above}};
}

void hints_for_view(Hints *hints, const HintBook *book, const Camera *camera) {
    const HintBlend blend = hints_blend(camera);
    *hints = (Hints){0};
    for (int k = 0; k < BLENDED_PAGES; k++)
        for (int i = 0; i < HINT_VALUES; i++)
            hints->values[i] += (float)book->pages[blend.pages[k]][i] * (blend.shares[k] / HINT_STEPS);
}
