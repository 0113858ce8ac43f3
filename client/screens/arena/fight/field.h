// The field of a fight: where the camera looks, and the marks on the machines.
#pragma once

#include "client/screens/arena/fight/fight.h"

// Keeps the living machines, or the whole field, in the part of the window that no panel covers.
void field_frame(Fight *fight, float elapsed_s);

void field_draw(Fight *fight);

// The slot of the living machine at that pixel, or -1.
int32_t field_slot_at(const Fight *fight, Vec2 point);
