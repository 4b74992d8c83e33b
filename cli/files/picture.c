#include "files/picture.h"

#include "fail.h"

bool picture_has_alpha(const Picture *picture) {
    for (size_t i = 0; i < size_area(picture->size); i++)
        if (picture->rgba[4 * i + 3] != PICTURE_WHITE) return true;
    return false;
}

uint8_t *picture_narrow(const Picture *picture) {
    size_t count = size_area(picture->size) * 4;
    uint8_t *rgba = NEW(uint8_t, count);
    for (size_t i = 0; i < count; i++) rgba[i] = (uint8_t)((picture->rgba[i] + PICTURE_LEVEL / 2) / PICTURE_LEVEL);
    return rgba;
}

Picture picture_widen(const uint8_t *rgba, Size size) {
    size_t count = size_area(size) * 4;
    Picture picture = {size, NEW(uint16_t, count)};
    for (size_t i = 0; i < count; i++) picture.rgba[i] = (uint16_t)(rgba[i] * PICTURE_LEVEL);
    return picture;
}
