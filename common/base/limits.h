// The limits that users meet. Each is in docs/limits.md, and is refused by name.
#pragma once

enum {
    MAX_COLONIES = 16,
    DEFAULT_COLONY_UNITS = 2000,
    MAX_MATCH_UNITS = 50000,
    MAX_FIGHT_TEAM = 5,
    FIGHT_TIME_LIMIT_S = 120, // unless another is chosen
    MAX_FIGHT_MACHINES = 10,

    MIN_SECTOR_SIDE_M = 64,
    DEFAULT_SECTOR_SIDE_M = 512,
    MAX_SECTOR_SIDE_M = 65535,
    MAX_WRAPPING_WIDTH_M = 16384, // routes are planned on three copies of such a sector, side by side
    MAX_MAP_SCALE = 16,           // metres for each symbol of a map file
    MAX_REFEREE_RECTANGLE_M = 64,

    MAX_COLONY_FILES = 1000,
    MAX_COLONY_BYTES = 8 << 20,
    MAX_PACK_BYTES = 64 << 20, // of its missions, with the common files counted in each
    MAX_SOURCE_BYTES = 1 << 20,
    MAX_NESTING = 200,
    MAX_INI_LINE_BYTES = 1000,
    MAX_EDITOR_MESSAGE_BYTES = 64 << 20,
    MAX_SAVE_BYTES = 1 << 30,
    MAX_PHRASES = 2000,
    MAX_PHRASE_BYTES = 8000,

    MAX_BREAKPOINTS = 100,
    MAX_OPEN_VARIABLES = 500,
    MAX_DRAWN_MARKS = 2000,
    MAX_TIMELINE_BYTES = 128 << 20, // of the saves by which the debugger goes back

    MAX_NAME_CHARACTERS = 32,
    MAX_CHAT_CHARACTERS = 500,
    MAX_COMMANDS_PER_SECOND = 200,
    MAX_TREATY_PRICE_T = 10000,
};

// Room for a name in UTF-8, with its terminator.
enum { NAME_SIZE = MAX_NAME_CHARACTERS * 4 + 1 };
