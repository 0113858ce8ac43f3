// Most of a source is the bodies of functions, and a question concerns one at most.
#pragma once

#include <stddef.h>

// Turns into spaces the bodies that indentation plainly marks off, but for one that holds the offset `kept`. Every
// other byte keeps its place.
void blank_bodies(char *text, size_t kept);
