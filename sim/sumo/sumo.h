/* Sumo Showdown: two jelly wrestlers, a fair fight, and a show round it. */
#pragma once

#include "toy.h"

extern const Toy SUMO_TOY;
