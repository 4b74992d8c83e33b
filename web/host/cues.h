/* Sends the toy's cues on: to the synthesiser, or to the shell as toasts. */
#pragma once

#include "cue.h"

/* A player's on_cue. */
void cues_hear(void *context, const Cue *cue);
