#include "session.h"

#include <stdio.h>
#include <string.h>

#include "cues.h"
#include "hash.h"
#include "heap.h"

enum {
    MAX_ACTIONS = 1 << 18, /* an hour of a pointer that moves in every frame at 60 Hz, and some more */
    TEXT_BYTES = 21 << 20,
};

_Static_assert((MAX_ACTIONS + 2 * MAX_SETTINGS) * TAKE_LINE_BYTES <= TEXT_BYTES, "a full take must fit as text");

/* A text is parsed into the array that is not playing, so that a bad one loses nothing. */
static Action actions[2][MAX_ACTIONS];
static char text[TEXT_BYTES];
static Take take;
static TakeError error;
static Player *player;
static Frame posed;
static float covered, spared;
static bool stirred = true; /* since the look was last hashed */

Player *session_player(void) { return player; }
const Take *session_playing(void) { return &take; }

/* The player, for a call that may change what it shows. */
static Player *stir(void) {
    stirred = true;
    return player;
}

ENTRY void session_cover(float share) { stirred |= share != covered, covered = share; }
ENTRY void session_spare(float share) { stirred |= share != spared, spared = share; }

FrameNeeds session_live_needs(FrameNeeds needs) {
    needs.covered = covered;
    needs.spared = spared;
    return needs;
}

const Frame *session_frame(Orbit extra, FrameNeeds needs) {
    player_frame(player, extra, needs, &posed);
    return &posed;
}

const Frame *session_last_frame(void) { return &posed; }

static uint64_t hash_look(const Frame *frame) {
    uint64_t key = hash_bytes(HASH_START, frame, offsetof(Frame, instances));
    key = hash_bytes(key, frame->instances, sizeof(Instance) * (size_t)frame->instance_count);
    key = hash_bytes(key, frame->blobs, sizeof(Blob) * (size_t)frame->blob_count);
    for (int i = 0; i < frame->instance_count; i++) {
        const Mesh *mesh = frame->instances[i].model->level[DETAIL_COARSE];
        if (mesh->deforms) key = hash_bytes(key, mesh->vertices, sizeof(Vertex) * (size_t)mesh->vertex_count);
    }
    return overlay_hash(key, &frame->overlay);
}

/* Whether a picture would differ from one made at the last call. The hash sees padding too, so it can say so wrongly; a
 * paused page does not ask it. */
ENTRY bool session_look_has_changed(void) {
    static uint64_t last;
    if (!stirred) return false;
    stirred = false;
    uint64_t key =
        hash_look(session_frame(ORBIT_NONE, session_live_needs((FrameNeeds){.finest = DETAIL_COARSE, .sketch = true})));
    bool changed = key != last;
    last = key;
    return changed;
}

static void sign_take(void) { strcpy(take.release, GUMMY_VERSION); }

/* Entry points that can fail return NULL, or the cause. */

ENTRY const char *session_start(const char *toy_name) {
    take = take_over(actions[0], MAX_ACTIONS);
    take.toy = toy_find(toy_name);
    if (!take.toy) return "there is no such toy";
    sign_take();
    Arena arena = heap_take(player_memory(take.toy));
    player = player_create(&arena, &(PlayerDef){.take = &take, .isa = isa_best(), .on_cue = cues_hear});
    if (!player) return "the toy does not fit the page's memory";
    player_start_over(stir());
    return NULL;
}

ENTRY void session_play_demo(void) {
    take_demo(&take, take.toy);
    player_rewind(stir());
}

ENTRY char *session_text(void) { return text; }
ENTRY int session_text_capacity(void) { return TEXT_BYTES; }

/* Plays the take that the shell has put in session_text. A failure is what follows `FILE:` in the message. */
ENTRY const char *session_open(int size) {
    Take opened = take_over(actions[take.actions == actions[0]], MAX_ACTIONS);
    if (!take_parse(&opened, text, (size_t)size, &error)) {
        if (error.line) snprintf(text, sizeof text, "%d: %s", error.line, error.cause);
        if (!error.line) snprintf(text, sizeof text, " %s", error.cause);
        return text;
    }
    if (opened.toy != take.toy) {
        snprintf(text, sizeof text, " this is a take of `%s`; open it in %s.html", opened.toy->name, opened.toy->name);
        return text;
    }
    take = opened;
    player_rewind(stir());
    return NULL;
}

ENTRY const char *session_other_release(void) { return strcmp(take.release, GUMMY_VERSION) ? take.release : NULL; }

ENTRY const char *session_override(const char *assignment) {
    if (!take_override(&take, assignment, &error)) return error.cause;
    player_rewind(stir());
    return NULL;
}

ENTRY void session_reseed(uint32_t seed) {
    take.seed = seed;
    player_rewind(stir());
}

ENTRY void session_seek(double seconds) { player_seek(stir(), seconds); }
ENTRY void session_advance(double seconds) { player_advance(stir(), seconds); }
ENTRY bool session_touches(float x, float y) { return player_touches(player, x, y); }
ENTRY void session_start_over(void) { player_start_over(stir()); }
ENTRY const char *session_input(const char *line) { return player_input(stir(), line, &error) ? NULL : error.cause; }

/* Whichever release began the take, the motion that the page has shown is this one's. */
ENTRY const char *session_take(void) {
    sign_take();
    take_write(&take, text, sizeof text);
    return text;
}
