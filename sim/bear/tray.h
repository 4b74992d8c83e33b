/* The tray as candy meets it. It follows the one that is drawn. */
#pragma once

#include "physics/dish.h"

extern const Dish TRAY_DISH;
