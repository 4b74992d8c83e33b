/* One bear toy that the tests of a program share, since making one takes longer than most of them. */
#pragma once

#include "player.h"

enum { SHOW_ACTIONS = 2048 };

typedef struct {
    Take take;
    Player *player;
    Frame frame;
    Cue cues[4096]; /* since the show began, without the hits and the pours */
    int cue_count, cue_totals[CUE_KIND_COUNT];
} Show;

/* At time 0 of a take with these lines after its `toy bear`, or of the demo for NULL. */
Show *show_begin(const char *lines);
/* The same with a toy made anew, on this instruction set. */
Show *show_begin_on(Isa isa, const char *lines);
int show_end(void **state); /* a group's teardown */

/* Each seeks first. The frame has coarse meshes. */
double show_read(Show *show, double time, const char *name);
uint64_t show_hash(Show *show, double time);
const Frame *show_frame(Show *show, double time);

int show_toasts(const Show *show, const char *text);
/* Gives a live input, written as printf would. */
void show_input(Show *show, const char *format, ...) __attribute__((format(printf, 2, 3)));

int frame_count(const Frame *frame, const char *name);
const Instance *frame_find(const Frame *frame, const char *name, int nth);
bool instance_is(const Instance *instance, const char *name);
Box instance_bounds(const Instance *instance);
