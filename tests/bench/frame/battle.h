// A battle of stock units round a person's base, as a saved game.
#pragma once

#include <glib.h>

// The field is 16 by 9, centred on the base, and crowded enough to fit in a large window as sprites.
double battle_height_m(int units);

// The eastern fifth of the field is hostile.
GBytes *battle_save(int units, GError **error);
