/* The gummy bear that every toy casts: one unit tall, facing +z, with its soles on y = 0. */
#pragma once

#include "frame.h"
#include "sculpt.h"

/* With as much relief as a big bear's mesh of that detail can hold. */
Sculpt bear_shape(Isa isa, Detail detail);

/* Gives a candy the face and the pads, for a bear whose rest shape is the mould scaled by `size`. */
void bear_mark_face(Candy *candy, Vec3 size);
