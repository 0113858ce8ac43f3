#pragma once

#include "common/colony/stock.h"

// The stock with a mission's rules.ini and stock/ laid over it; the same one, if the mission has neither.
Stock *amended_stock(Stock *stock, const Bundle *mission_files, GError **error);
