/* Rainbow Jelly Bear: one big bear, two hundred small ones. docs/bear.md gives its rules. */
#pragma once

#include "toy.h"

extern const Toy BEAR_TOY;
