/* What the sum of the voices passes through: a gain, a small room, then a limiter. None delays the direct sound. */
#pragma once

enum { ROOM_LINES = 4, ROOM_LINE_LENGTH = 2048 };

/* All zeros is silence. */
typedef struct {
    float lines[ROOM_LINES][ROOM_LINE_LENGTH];
    float dulled[ROOM_LINES];
    int head;
    float peak; /* the limiter's memory of the loudest recent sample */
} Master;

/* Takes the next left and right, and replaces them. The results are within SOUND_CEILING. */
void master_next(Master *master, float sample[2]);
