// A room as its members see it: plain values, which the lobby changes, the protocol carries and the client draws.
#pragma once

#include "common/base/error.h"
#include "common/base/limits.h"

#include <stdint.h>

enum {
    CHAT_SIZE = 4 * MAX_CHAT_CHARACTERS + 1, // bytes that hold any line in UTF-8
    MAX_SPECTATORS = 16,
    MAX_TIME_LIMIT_S = 24 * 60 * 60,
    DEFAULT_SPECTATOR_DELAY_S = 60,
    MAX_SPECTATOR_DELAY_S = 600,
    PAUSES_PER_PLAYER = 3, // in a match with other people
    LONGEST_PAUSE_S = 60,  // likewise
    NORMAL_SPEED_PERCENT = 100,
    MIN_SPEED_PERCENT = 25,
    MAX_SPEED_PERCENT = 1600,
    OWN_TEAM = MAX_COLONIES, // asks for a team that nobody else is in
};

// A server's number for one key. It lasts as long as the server's database.
typedef uint64_t PlayerId;
enum { NO_PLAYER = 0 };

// In an arena room, each slot's colony is one machine. Checkpoints hold these numbers.
typedef enum { ARENA_NONE, ARENA_FACING, ARENA_RANDOM, ARENA_START_COUNT } ArenaStart;

enum { ARENA_TEAMS = 2 };

typedef struct {
    uint64_t sector;
    bool unknown_sector; // the server draws the number, which stays out of the room's state until the match is over
    uint32_t width_m;
    uint32_t height_m;
    bool islands;
    bool wraps;
    uint32_t unit_limit;   // for each colony
    uint32_t time_limit_s; // 0 for none
    uint32_t slot_limit;   // 2 to MAX_COLONIES
    bool renewable_ore;
    bool supply_lines;
    bool allow_spectators;      // they see every side, so players must consent
    uint32_t spectator_delay_s; // how far behind they are, if a person plays; they see nothing until it has passed
    bool rated;                 // for two teams of people, and always in an unknown sector
    uint32_t arena;             // an ArenaStart
} RoomOptions;

typedef struct {
    uint32_t team;       // below MAX_COLONIES
    uint32_t colour;     // below MAX_COLONIES; no two slots share one
    uint32_t difficulty; // a RoomDifficulty; it matters to computers only
} SlotSettings;

typedef enum { ROOM_EASY, ROOM_NORMAL, ROOM_HARD, ROOM_DIFFICULTY_COUNT } RoomDifficulty;

// One colony of the match. Its index in the room is its index in the match, and picks its start position.
typedef struct {
    uint32_t id;            // keeps naming this slot when others come and go
    PlayerId player;        // NO_PLAYER for a computer
    char name[NAME_SIZE];   // the person's, or a computer's colony's
    char colony[NAME_SIZE]; // empty for a person who brings none
    SlotSettings settings;
    bool ready;      // always, for a computer; the host says so by starting
    bool connected;  // a person who drops out of a running match keeps the slot
    uint32_t rating; // a person's or a stored colony's; 0 for none
    uint32_t pauses_left;
} Slot;

typedef struct {
    PlayerId player;
    char name[NAME_SIZE];
} Spectator;

// The mission that a room plays in place of a plain match. Its ground and limits apply, and not the room's.
typedef struct {
    char title[NAME_SIZE]; // empty for none
    uint32_t least_slots, most_slots;
    uint32_t party_count; // its own colonies, which follow the room's slots in the match
    uint32_t unit_limit;
    uint32_t width_m, height_m; // 0 for the room's
} RoomMission;

// After a result the room is open again, with the same set-up.
typedef enum { ROOM_OPEN, ROOM_STARTING, ROOM_RUNNING, ROOM_PHASE_COUNT } RoomPhase;

typedef enum {
    PAUSE_BY_PLAYER,
    PAUSE_BY_OPERATOR,
    PAUSE_FOR_RETURN, // the server has restarted, and waits for the players who are not connected
    PAUSE_CAUSE_COUNT,
} PauseCause;

typedef struct {
    uint32_t id;
    char name[NAME_SIZE];
    RoomPhase phase;
    uint32_t revision; // grows with each change to the set-up
    PlayerId host;     // has a slot, or is a spectator
    RoomOptions options;
    RoomMission mission;
    Slot slots[MAX_COLONIES];
    uint32_t slot_count;
    Spectator spectators[MAX_SPECTATORS];
    uint32_t spectator_count;
    bool paused;
    PauseCause pause_cause; // while it is paused
    PlayerId paused_by;     // for PAUSE_BY_PLAYER
    uint32_t speed_percent;
    bool locked; // joining takes a password
} RoomState;

// A line of the room list.
typedef struct {
    uint32_t id;
    char name[NAME_SIZE];
    char host_name[NAME_SIZE];
    RoomPhase phase;
    RoomOptions options;
    uint32_t slot_count;
    uint32_t people; // players and spectators who are connected
    bool locked;
} RoomSummary;

typedef enum {
    CHAT_ALL,
    CHAT_TEAM,
    CHAT_OPERATOR, // has text but no name
    CHAT_JOINED,   // from here on, lines have a name but no text: the client words them
    CHAT_LEFT,
    CHAT_DROPPED,
    CHAT_RETURNED,
    CHAT_KIND_COUNT,
} ChatKind;

typedef struct {
    ChatKind kind;
    PlayerId player;
    char name[NAME_SIZE];
    char text[CHAT_SIZE];
} ChatLine;

// A server's database holds these numbers.
typedef enum { LADDER_PLAYERS, LADDER_COLONIES, LADDER_MACHINES, LADDER_COUNT } LadderKind;

enum { MAX_LADDER_RANKS = 200, MAX_LISTED_REPLAYS = 100 };

RoomOptions room_default_options(uint64_t sector);
RoomOptions room_arena_options(uint64_t field, ArenaStart start);
bool room_options_check(const RoomOptions *options, GError **error);
bool slot_settings_are_valid(const SlotSettings *settings);
bool speed_is_valid(uint32_t speed_percent);

uint32_t room_team_size(const RoomState *room, uint32_t team);

// The slot that `player` sits in, or NULL.
const Slot *room_slot_of(const RoomState *room, PlayerId player);

static inline bool room_has_mission(const RoomState *room) {
    return room->mission.title[0] != '\0';
}

// A mission or a fight has ground of its own.
static inline bool room_hides_sector(const RoomState *room) {
    return (room->options.unknown_sector || room->options.rated) && !room_has_mission(room) &&
           room->options.arena == ARENA_NONE;
}

// Of the room's match, a mission's parties included.
static inline uint32_t room_colony_count(const RoomState *room) {
    return room->slot_count + room->mission.party_count;
}

static inline uint32_t room_unit_limit(const RoomState *room) {
    return room_has_mission(room) ? room->mission.unit_limit : room->options.unit_limit;
}
