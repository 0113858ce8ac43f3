// A command's figures, as a table or as JSON.
#pragma once

#include "common/base/cli.h"

// Prints a flat object of numbers and texts, and releases it.
void report_print(json_t *figures, bool as_json);
