// Random Mirror programs that are well typed by construction, and use most of the language and of the game's API.
#pragma once

#include <stdint.h>

// Each part of the program, such as one function, grows from a seed of its own; the first seed chooses its types.
enum { PROGRAM_SEEDS = 32 };

// It has the army Boss, the formation Squad, and the unit modules Worker and Veteran, which drive the stock designs.
char *program_generate(const uint32_t seeds[PROGRAM_SEEDS]);
