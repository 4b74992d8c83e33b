/* The page's one player, and its take. web/shell/engine.ts calls the entry points of this folder. Strings that they
 * return last until the next call. */
#pragma once

#include <emscripten/emscripten.h>

#include "player.h"

/* Exported to the shell, which is its only caller. */
#define ENTRY EMSCRIPTEN_KEEPALIVE

Player *session_player(void);
const Take *session_playing(void);

/* These needs, for the page's own picture: its labels cover some of it, and the quality scaler may spare effects. */
FrameNeeds session_live_needs(FrameNeeds needs);

/* The present instant. */
const Frame *session_frame(Orbit extra, FrameNeeds needs);

/* What that last gave or, in a worker, what the last parcel brought. */
const Frame *session_last_frame(void);
