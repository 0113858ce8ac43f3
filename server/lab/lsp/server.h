// The language server's loop.
#pragma once

#include "common/colony/stock.h"

// Until the editor says "exit", or goes. It fails unless it was asked to shut down first, as the protocol has it.
bool lsp_serve(Stock *stock, GError **error);
