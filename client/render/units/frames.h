// The running gear and hull of each kind of frame.
#pragma once

#include "client/render/units/brush.h"
#include "client/render/units/layout.h"

enum { GAITS = 6 };

// Whether its picture differs from one gait to the next.
bool frame_is_animated(int frame);
// `gait`, below GAITS, is how far through a stride or a turn of the rotors it is.
void frame_paint(const Brush *brush, int frame, int gait);
