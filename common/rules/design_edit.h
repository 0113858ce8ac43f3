// Changes to a design in memory, for the designer.
#pragma once

#include "common/rules/design.h"

// A block as the designer first fits it: with its defaults, and the least mass that it may have.
void design_add_block(Design *design, const Rules *rules, BlockKind kind);
void design_remove_block(Design *design, size_t index);

// Makes the one change that ends a fault, which design_faults has found in the design as it stands.
void design_mend(Design *design, const Rules *rules, const DesignFault *fault);
