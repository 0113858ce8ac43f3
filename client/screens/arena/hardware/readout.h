// A machine's picture and figures.
#pragma once

#include "client/screens/arena/model/refit.h"
#include "client/screens/arena/portrait.h"

// Two panels, for a column. They show `offered`, and how it differs from the machine's hardware; `marked` stands out in
// the picture. The player may mend a fault of the machine here.
void readout_build(Ui *ui, Wardrobe *wardrobe, const Parts *parts, Machine *machine, const Hardware *offered,
                   Socket marked);
