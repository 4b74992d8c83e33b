/* Tries mixers on a lesson, and finds how each of their weights and hints moves the error. */
#pragma once

#include "critic.h"
#include "pupil.h"

/* One thread's scratch, for the instruction set that made it. The caller frees it. */
typedef struct Desk Desk;
LANES_DECLARE(Desk *, tutor_desk, (void));

/* Returns the error summed over the lesson's candy. Without mixers it is that of the unmixed picture. */
LANES_DECLARE(float, tutor_mark,
              (Desk * desk, const Critic *critic, const Lesson *lesson, const Panel *mixers, Slopes *slopes));
