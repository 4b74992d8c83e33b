/* OpenEXR files of 32-bit RGBA. A stamp follows the last scan line, where no reader looks and a cut file loses it. */
#pragma once

#include "files/picture.h"

void exr_file_write(const char *path, const float *rgba, Size size, const char *stamp);
bool exr_file_has_stamp(const char *path, const char *stamp);
