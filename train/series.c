#include "series.h"

static const Series SERIES[] = {
    {0, TEACHES_BEARS, .jars = true},
    {1600, TEACHES_BEARS, .dressed = 1, .jars = true},
    {2200, TEACHES_BEARS, .steep = 1, .dressed = 3, .jars = true},
    {3200, TEACHES_BEARS, .steep = 2, .coloured = true},
    {3900, TEACHES_BEARS, .steep = 2, .dressed = 3, .close = true},
    {FIRST_CROWDED_STUDY, TEACHES_CROWD, .steep = 2, .dressed = 3, .crowded = 7, .close = true},
    {FIRST_SUMO_STUDY, TEACHES_SUMO, .steep = 5, .close = true},
    {FIRST_SET_STUDY, TEACHES_SET, .steep = 2, .dressed = 3, .crowded = 3},
    {8300, TEACHES_BEARS, .steep = 3, .dressed = 5, .played = true},
    {9300, TEACHES_SET, .steep = 3, .dressed = 5, .played = true},
    {FIRST_SUMO_SET_STUDY, TEACHES_SUMO_SET, .steep = 3},
};

const Series *series_of(int study) {
    const Series *series = SERIES + sizeof SERIES / sizeof *SERIES - 1;
    while (series->first > study) series--;
    return series;
}
