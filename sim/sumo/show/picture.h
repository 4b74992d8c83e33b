/* From the show to a Frame. */
#pragma once

#include "sumo/show/show.h"

void picture_write(Show *show, Moment moment, FrameNeeds needs, Frame *frame);
