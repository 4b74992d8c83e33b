#pragma once

#include "usage/table.h"

/* Prints a command's help on stdout, or the program's for COMMAND_NONE. */
void help_print(Command command);
