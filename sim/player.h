/* Plays a take: maps film time to the toy's fixed steps, moves the camera, and records live input. What it gives for a
 * time depends on the take alone, never on the way there. */
#pragma once

#include "take.h"

typedef struct {
    Take *take; /* the host's; it outlives the player, and only live input changes it */
    Isa isa;
    double (*clock)(void); /* in seconds, to time the stages; may be NULL */
    /* Hears each cue as play passes it, in order of time; may be NULL. Once a seek returns, every cue up to its time
     * has come, and perhaps some of the next 1/120 s. A seek that starts again repeats them. */
    void (*on_cue)(void *context, const Cue *cue);
    void *cue_context;
} PlayerDef;

typedef struct {
    double t; /* seconds of film; printed to six decimals or more, it reads back as the same instant */
    uint64_t hash;
    Reading readings[MAX_READINGS];
    int reading_count;
} PlayerState;

typedef struct Player Player;

/* The size of arena that player_create needs. */
size_t player_memory(const Toy *toy);
Player *player_create(Arena *arena, const PlayerDef *def); /* at time 0; NULL when the arena is full */

/* Goes back to time 0. Call it after replacing the take's content with another for the same toy. */
void player_rewind(Player *player);

/* Going forwards takes only the steps between; going back, or round a demo's loop, starts again from 0. */
void player_seek(Player *player, double seconds);

/* Plays an open-ended take to its end, and returns the seconds that it lasted, rounded up to a tenth. */
double player_measure(Player *player);

/* The present instant, seen from `extra` on top of the take's own camera. It never changes the simulation. */
void player_frame(Player *player, Orbit extra, FrameNeeds needs, Frame *frame);

PlayerState player_state(const Player *player);

/* Whether a `press` at this point would take hold of something. */
bool player_touches(const Player *player, float x, float y);

/* What is in force now: the take's own camera, its speed, and the action that last set a row of the toy's settings. */
Orbit player_orbit(const Player *player);
float player_speed(const Player *player);
const Action *player_setting(const Player *player, int row);

/* The toy's stages in order, and their number in `count`; and how many steps they cover. */
const ToyStage *player_stages(const Player *player, int *count);
int64_t player_steps(const Player *player);

/* Live play: `seconds` more of film. The state stays on whole ticks, so that input applies at once, while frames move
 * smoothly between them. To pause or to drop time, pass less. */
void player_advance(Player *player, double seconds);

/* Applies a take's line without its time, such as `press 0.42 0.2`, with its numbers rounded to four decimals, and
 * appends it to the take. Whatever the take still had to play is dropped. */
bool player_input(Player *player, const char *line, TakeError *error);

/* False once live input has outrun the take's capacity or its hour. Play goes on, and the take keeps what it has.
 * While this is true, the take's duration keeps up with live play, and replaying it reaches the same hash. */
bool player_is_recording(const Player *player);

/* Empties the take and starts it afresh at time 0, keeping the settings, the speed and the camera as its opening. */
void player_start_over(Player *player);
