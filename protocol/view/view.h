// A client's picture of a match: what its side knows, kept up to date by the server's news and state packets.
//
// Pointers to records last until the next packet; designs, modules and names last as long as the view. A record may
// arrive a moment before the design or name that it refers to. All text is valid UTF-8, safe to show.
#pragma once

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/room/bulletin.h"
#include "common/rules/design.h"
#include "protocol/schema/match.pb-c.h"
#include "protocol/view/records.h"

typedef struct View View;

// ---- Feeding it

// From the news that holds the match's start.
View *view_new(const M44__MatchNews *first, GError **error);
void view_free(View *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_free)

// Fails if the server's message makes no sense.
bool view_apply_news(View *view, const M44__MatchNews *news, GError **error);
// False for a packet that is stale or malformed.
bool view_apply_packet(View *view, const uint8_t *bytes, size_t size);
// What has arrived, and the focus. Send it unreliably, some 10 to 20 times a second. Returns its size.
size_t view_write_acknowledgement(const View *view, uint8_t bytes[MAX_ACKNOWLEDGEMENT_BYTES]);

// For playing a recording. The first makes ready for a new key frame; the second ends a seek, by drawing things where
// they now are, and dropping the spectacles passed on the way.
void view_forget_records(View *view);
void view_skip_to_newest(View *view);

// Until this is called, the whole sector counts as on screen.
void view_set_focus(View *view, const Focus *focus);

// Call once a frame. It runs the view's clock, moves each drawn pose, and renews the spectacles, notices and changed
// tiles. `ticks_per_second` is the match's present speed, and 0 while it is paused.
void view_advance(View *view, double elapsed_s, double ticks_per_second);

// ---- The match

typedef struct {
    const char *name;
    uint32_t team;
    uint32_t colour; // below MAX_COLONIES
    bool is_person;
} ViewParticipant;

typedef struct {
    uint64_t sector;
    bool
        unknown_sector; // `sector` is then 0 and the map an outline, and even a spectator has only what sides have seen
    int32_t width_m;
    int32_t height_m;
    bool wraps; // the east edge joins the west
    Rules rules;
    ViewParticipant participants[MAX_COLONIES]; // by colony; a record's colony is always below participant_count
    int32_t participant_count;
    int32_t own_colony; // -1 for a spectator, who sees everything
    uint32_t time_limit_s;
    const char *mission; // NULL outside a mission; otherwise its parameter "id", which may be empty
    bool hands_off;      // the server refuses the player's orders
    bool drives;         // the players steer with sticks, in four directions
    bool supply_lines;
    bool is_fight; // the participants are machines
} ViewMatch;

const ViewMatch *view_match(const View *view);
// The packed terrain, or NULL while a large one is still arriving. It is empty in a replay of version 1, whose terrain
// follows from the sector's number, its size and participant_count.
GBytes *view_map(const View *view);
// In an unknown sector: the cells of the deposits found so far, each packed. The list only grows.
GBytes *const *view_packed_deposits(const View *view, size_t *count);
// Whether the colony is the player's own or an ally. To a spectator, all are.
bool view_is_friendly(const View *view, int32_t colony);
// Has a spectator look through the eyes of one colony's team, or with -1 through everyone's. Only that team is then
// friendly, and view_advance flags what it does not see as OBJECT_HIDDEN.
void view_set_eyes(View *view, int32_t colony);
// The colony whose team's sight applies: the player's own, or a spectator's choice; -1 when there is no fog.
int32_t view_eyes(const View *view);
// The newest tick that the server has told of, and the smooth one that is being drawn.
int32_t view_tick(const View *view);
double view_drawn_tick(const View *view);
// How long the view has advanced with no packet. A server sends several a second, even in a pause.
double view_silence_s(const View *view);

// What a mission's referee has put on the screen. Empty in any other match.
const Bulletin *view_bulletin(const View *view);
// One of the mission's phrases, in that language if it has it; or else the key itself.
const char *view_phrase(const View *view, const char *language, const char *key);
// For playing a recording, whose news is all taken in at the start.
void view_show_bulletin(View *view, const M44__BulletinNews *news);

// ---- Records

// Where to draw something now: in metres and radians, with corrections smoothed away.
typedef struct {
    float x, y;
    float heading, aim;
} Pose;

typedef struct {
    ObjectRecord record;
    Pose pose;
    float drift_x, drift_y; // what is left of the last correction
    float course_heading;   // of its last motion
} ViewObject;

// In no particular order.
const ViewObject *view_objects(const View *view, size_t *count);
const ViewObject *view_object(const View *view, uint32_t id); // or NULL
const RocketRecord *view_rockets(const View *view, size_t *count);
Pose view_rocket_pose(const View *view, const RocketRecord *rocket);
const MachineRecord *view_machine(const View *view, uint32_t id); // NULL for an object that is not one
const OrdnanceRecord *view_ordnance(const View *view, size_t *count);
Pose view_ordnance_pose(const View *view, const OrdnanceRecord *ordnance);
const TileRecord *view_tiles(const View *view, size_t *count);
const TileRecord *view_tile(const View *view, int32_t tile_x, int32_t tile_y); // or NULL

// By rising id, which is oldest first.
const FormationRecord *view_formations(const View *view, size_t *count);
const FormationRecord *view_formation(const View *view, uint32_t id); // or NULL
const ProductionRecord *view_production(const View *view, size_t *count);
const ResearchRecord *view_research(const View *view, size_t *count);
const WaypointRecord *view_waypoints(const View *view, size_t *count);
const DepositRecord *view_deposits(const View *view, size_t *count);
// NULL until it has arrived, and for another player's.
const ColonyRecord *view_colony(const View *view, int32_t colony);

// With supply lines; in no particular order.
const StationRecord *view_stations(const View *view, size_t *count);
const StationRecord *view_station(const View *view, uint32_t id); // or NULL
const RareDepositRecord *view_rare_deposits(const View *view, size_t *count);
const TreatyRecord *view_treaties(const View *view, size_t *count);

// ---- What arrived before the last view_advance, and after the one before it

typedef struct {
    NoticeKind kind;
    int32_t tick;
    uint32_t object; // or 0
    bool has_point;
    Point point;
    char *text; // may be empty
} ViewNotice;

const ViewNotice *view_notices(const View *view, size_t *count);
const Spectacle *view_spectacles(const View *view, size_t *count);
// Tile ids; one may be listed twice. Whoever first draws tiles should begin from view_tiles.
const uint32_t *view_changed_tiles(const View *view, size_t *count);

// ---- The catalogue, numbered from 1. A spectator's designs have gaps among their numbers.

typedef struct {
    Design *design;
    int32_t colony;
    bool buildable; // it is in the player's production menu, whose order these keep
} ViewDesign;

size_t view_design_count(const View *view);
const ViewDesign *view_design(const View *view, int32_t number); // or NULL
const char *view_name(const View *view, int32_t number);         // or ""

typedef struct {
    const char *name;
    ViewParameterType type;
    const char *type_name;
    const char **cases; // for ASK_CASE
    size_t case_count;
} ViewParameter;

typedef struct {
    const char *name;
    const char *description; // its comment, or ""
    ViewParameter *parameters;
    size_t parameter_count;
} ViewAlgorithm;

typedef struct ViewModule {
    const char *name;
    const char *description;
    ViewLevel level;
    const struct ViewModule *parent;
    GPtrArray *algorithms; // of ViewAlgorithm: those that it declares itself
} ViewModule;

// The player's own modules and the stock ones.
size_t view_module_count(const View *view);
const ViewModule *view_module(const View *view, int32_t number);
const ViewModule *view_find_module(const View *view, const char *name); // or NULL
// A module's palette, of ViewAlgorithm: its own algorithms, then those inherited and not hidden. The caller frees it.
GPtrArray *view_module_palette(const ViewModule *module);
