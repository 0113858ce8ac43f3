// A folder as one input: a line "==> PATH" begins each file. Mutations then reach names and texts alike, past a zip's
// checksums.
#pragma once

#include "common/colony/stock.h"

// Seeds those of the files whose paths begin with one of the prefixes, which end with NULL, after the byte `choice`.
void file_set_seed(uint8_t choice, const Bundle *files, const char *const *prefixes);

// NULL if it holds no file.
GBytes *file_set_zip(const uint8_t *bytes, size_t size);

// The stock with one design and the least of its library, which compiles many times as fast.
Stock *file_set_lean_stock(void);
