// A number of a design, set by a slider or by typing.
#pragma once

#include "client/screens/workshop/designer/panels.h"

// Each builds a row, and notes any edit in the designer. A slider keeps to the rules; what is typed need not.
void mass_dial_build(Designer *designer, int part, int64_t *mass_g, int64_t least_g, bool is_at_fault);
void parameter_dial_build(Designer *designer, int part, BlockParameter parameter);
