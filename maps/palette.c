#include "maps/palette.h"

uint32_t terrain_kind_rgb(TerrainKind kind) {
    static const uint32_t COLOURS[TERRAIN_KIND_COUNT] = {
        [TERRAIN_PLAIN] = 0x6E5B51,         [TERRAIN_SAND] = 0xA38863,       [TERRAIN_SWAMP] = 0x48543C,
        [TERRAIN_SHALLOW_WATER] = 0x478C8C, [TERRAIN_DEEP_WATER] = 0x1D4A63, [TERRAIN_ROCK] = 0x544E64,
        [TERRAIN_BRICK] = 0x9A5540,         [TERRAIN_STEEL] = 0x8C97A8,
    };
    return COLOURS[kind];
}
