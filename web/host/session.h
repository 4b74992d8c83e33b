/* The page's one player, and its take. web/shell/engine.ts calls the entry points of this folder. Strings that they
 * return last until the next call. */
#pragma once

#include <emscripten/emscripten.h>

#include "player.h"

/* Exported to the shell, which is its only caller. */
#define ENTRY EMSCRIPTEN_KEEPALIVE

Player *session_player(void);
const Take *session_playing(void);

/* The present instant. */
const Frame *session_frame(Orbit extra, FrameNeeds needs);
