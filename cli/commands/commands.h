/* A function a command. Each returns the exit status. */
#pragma once

#include "usage/args.h"

int command_render(const Args *args);
int command_state(const Args *args);
int command_export(const Args *args);
int command_encode(const Args *args);
int command_diff(const Args *args);
int command_golden(const Args *args);
int command_tally(const Args *args);
int command_bench(const Args *args);
