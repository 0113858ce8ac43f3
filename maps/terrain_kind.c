#include "maps/terrain_kind.h"

const char *terrain_kind_name(TerrainKind kind) {
    static const char *const NAMES[TERRAIN_KIND_COUNT] = {
        "plain", "sand", "swamp", "shallow water", "deep water", "rock", "brick", "steel",
    };
    return NAMES[kind];
}
