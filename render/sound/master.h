/* What all sound passes through: a gain, a small room, a hall, then a limiter. None delays the direct sound. */
#pragma once

enum { ECHO_LINES = 8, ECHO_LINE_LENGTH = 4096 };

typedef struct {
    float lines[ECHO_LINES][ECHO_LINE_LENGTH];
    float dulled[ECHO_LINES];
    int head;
} Echoes;

/* All zeros is silence. */
typedef struct {
    Echoes room, hall;
    float peak; /* the limiter's memory of the loudest recent sample */
} Master;

/* Takes the next left and right, and replaces them. `hall` is the share that reaches the hall. The results are within
 * SOUND_CEILING. */
void master_next(Master *master, float hall, float sample[2]);
