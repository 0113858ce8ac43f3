#pragma once

#include "common/colony/stock.h"

// The real rules and designs, with a library of one Move for units and one for formations: the real library would take
// most of each input's time to compile.
Stock *small_stock_new(void);
