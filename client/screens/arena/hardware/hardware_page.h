// The hardware screen: a machine's sockets, the parts that fit the chosen one, and the picture and figures that follow.
#pragma once

#include "client/screens/arena/model/refit.h"
#include "client/screens/arena/portrait.h"

typedef struct {
    Wardrobe *wardrobe;
    const Parts *parts;
    Socket socket;
} HardwarePage;

// Fills a row.
void hardware_page_build(HardwarePage *page, Ui *ui, Machine *machine);
