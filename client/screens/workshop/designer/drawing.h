// The large picture of the design, with its parts named.
#pragma once

#include "client/screens/workshop/designer/panels.h"

// A box that takes all spare room.
void drawing_build(const Designer *designer);
