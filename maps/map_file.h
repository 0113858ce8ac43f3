// Hand-made maps, as text. Two forms are read, told apart by their first line.
//
// Ours is a grid with one character for each cell, and may begin with the line `mirror44 map 2`:
//     .  plain     :  sand      ,  swamp     ~  shallow water     W  deep water
//     #  rock      B  brick     S  steel     $  plain, with 100 t of ore; touching cells form one deposit
//     1 to 9, then a to g: plain, with that colony's start
// A `;` begins a comment. The line `scale N`, before the grid, makes each character a square of N cells a side.
//
// A Moving AI map begins `type octile`.
#pragma once

#include "maps/terrain.h"

enum { MAX_MAP_FILE_SIDE = 4096 };

// `name` stands for the file in errors. The text need not be terminated if its length is given; otherwise pass -1.
Terrain *map_file_parse(const char *name, const char *text, gssize length, GError **error);
Terrain *map_file_load(const char *path, GError **error);
