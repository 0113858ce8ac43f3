// A mission: the ground, rules, colonies and referee of one match, from a folder of plain files. It never changes, so
// matches on several threads can share one. docs/missions.md describes the files.
//
//     mission.ini       the ground, who may enter, the mission's own parties, and everyone's starting units
//     *.mir, *.design   the mission's own colony: the Scenario that referees, and what its parties run
//     *.map             hand-made ground
//     rules.ini         the figures that differ from the stock's
//     stock/            designs and modules that every colony of the match gains
//     colonies/NAME/    a colony for one of its parties
//     starter/          the files that the player is given to work on
//     solution/         a colony that wins it in the player's place
//     text/LANGUAGE.md  title, briefing, objectives and hints
//
// The entrants, who are the people and computers of the room, have the match's first slots; the parties follow.
#pragma once

#include "common/base/limits.h"
#include "common/colony/colony.h"
#include "maps/terrain.h"
#include "missions/files.h"
#include "missions/texts.h"

typedef struct {
    const char *design;
    Point position;
    int32_t count;
    int line; // in the manifest
} MissionUnits;

// How one colony begins.
typedef struct {
    char *name;     // "player" for the entrants
    Colony *colony; // NULL for entrants who bring their own
    int32_t team;   // from 0; -1 leaves it to the room
    int32_t start;  // from 0; further entrants have the next ones
    int32_t difficulty;
    bool has_base;
    bool starts_main;
    int64_t metal_g; // -1 for the rules' figure
    char **builds;   // the stock designs that it can build; NULL for all
    GArray *units;   // of MissionUnits; among the entrants, they are the first's
} MissionParty;

typedef struct {
    Bundle *files;
    Stock *stock; // with the mission's changes and additions
    Colony *own;
    const ScriptClass *referee; // in own's program; it has the algorithm Main
    GArray *phrases;            // of Phrase
    GPtrArray *warnings;        // texts, on what its manifest says but seldom means

    const BundleFile *map; // or NULL for a generated sector
    bool has_sector;       // otherwise the room's number applies. On a map, it only seeds chance
    uint64_t sector;
    int32_t width_m, height_m; // 0 for the room's
    int32_t start_count;
    int32_t unit_limit;    // for each colony
    uint32_t time_limit_s; // 0 for none; at the limit, nobody has won
    bool renewable_ore;
    bool supply_lines;

    uint32_t least_entrants, most_entrants; // with a most of 0 it is only watched
    bool hands_off;                         // the entrants' armies play by themselves, and orders are refused
    bool drives;                            // they steer with sticks, whose signals are all that they may send
    MissionParty entrants;
    MissionParty parties[MAX_COLONIES];
    size_t party_count;
} Mission;

// The files of a mission's folder, or of a stock mission, which is named by its path in data/missions: "range".
Bundle *mission_read(const char *name_or_folder, GError **error);
bool mission_is_named_by(const char *name_or_folder);
// What packing_write_zip made of those.
Bundle *mission_read_zip(const char *origin, GBytes *zip, GError **error);

// Gives the referee a value to read as `parameter(name)`. Call it once for a name, before the files are compiled or
// sent. Whole files can be added too, with bundle_add.
bool mission_set_parameter(Bundle *files, const char *name, const char *value, GError **error);
// "" if it has none.
const char *mission_parameter(const Mission *mission, const char *name);

// Checks everything that can be checked without playing. Takes a reference to the files.
Mission *mission_compile(Stock *stock, Bundle *files, GError **error);
// The same for a save's, whose stock has the mission's changes already.
Mission *mission_restore(Stock *stock, Bundle *files, GError **error);
// mission_read, then mission_compile.
Mission *mission_load(Stock *stock, const char *name_or_folder, GError **error);

// With nothing read from the files yet.
Mission *mission_new(Stock *stock, Bundle *files);
Mission *mission_ref(Mission *mission);
void mission_unref(Mission *mission);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mission, mission_unref)

// Its ground, given the room's choice for whatever the mission leaves open.
Terrain *mission_terrain(const Mission *mission, SectorSpec room, GError **error);

// Of the `[party NAME]`; or -1.
int32_t mission_find_party(const Mission *mission, const char *name);
const char *mission_title(const Mission *mission, const char *language);
