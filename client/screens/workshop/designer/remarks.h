// What is wrong with a design, or odd in it, shown where it arises, with a button that mends it.
#pragma once

#include "client/screens/blueprint.h"
#include "client/screens/workshop/designer/panels.h"

bool part_has_fault(const Designer *designer, int part);
// Those of one part. Returns the one whose button was clicked, or NULL.
const DesignFault *part_faults_build(const Designer *designer, int part);

// Of what is legal but seldom meant. It mends the design itself.
void oversight_build(Designer *designer);
