/* Bag of Bears: up to 48 gummy bears on a light table, every one fully soft. */
#pragma once

#include "toy.h"

extern const Toy BAG_TOY;
