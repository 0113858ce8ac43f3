// What one chip does, with controls for its options and its exits.
#pragma once

#include "client/screens/arena/logic/fan_picture.h"
#include "common/colony/machines/machine.h"

typedef struct {
    Wardrobe *wardrobe;
    const Parts *parts;
    FanPicture fan;
} Inspector;

// Fills a column. The cell holds a chip.
void inspector_build(Inspector *inspector, Ui *ui, Machine *machine, int32_t cell);
