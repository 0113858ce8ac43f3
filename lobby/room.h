// The rules of a room: who may enter, change the set-up and start. No I/O, clock or threads.
//
//   open --start--> starting --run--> running
//     ^----------------+-----finish------'
//
// A call that fails changes nothing, and its error is a sentence for the player. Any change to the set-up raises the
// revision and clears every ready mark. While a match is on, slots keep their indexes, whoever leaves.
#pragma once

#include "common/room/room_state.h"

typedef struct {
    PlayerId id;
    const char *name;
    uint32_t rating;
} Person;

// A password's digest, which is all that a room knows of it. Empty for none.
typedef struct {
    char digest[NAME_SIZE];
} Password;

enum { MAX_BARRED = 32 };

// What the server allows its rooms.
typedef struct {
    uint32_t match_unit_cap;
    uint32_t max_speed_percent;
} RoomLimits;

typedef struct {
    RoomState state;
    RoomLimits limits;
    uint32_t last_slot_id;
    bool resigned[MAX_COLONIES]; // by slot index: its person has left the present match for good
    Password password;
    PlayerId barred[MAX_BARRED]; // a ring of the latest to be kicked
    uint32_t barred_count;
    int64_t pause_ends_us; // 0 unless the pause ends by itself
} Room;

// The room is empty; the first to join is its host.
bool room_open(Room *room, uint32_t id, const char *name, const RoomOptions *options, RoomLimits limits,
               GError **error);

// ---- Coming and going

bool room_join(Room *room, Person person, bool spectate, const Password *password, GError **error);
void room_leave(Room *room, PlayerId player);

// A lost link: the same as leaving, except that a player keeps their slot in a match, and may return to it.
void room_drop(Room *room, PlayerId player);
bool room_awaits(const Room *room, PlayerId player);
void room_return(Room *room, PlayerId player);

bool room_set_password(Room *room, PlayerId actor, const Password *password, GError **error);
// They cannot come back. During a match, only a spectator can be kicked.
bool room_kick(Room *room, PlayerId actor, PlayerId player, GError **error);
bool room_hand_over(Room *room, PlayerId actor, PlayerId player, GError **error);

uint32_t room_people_present(const Room *room);
// Nobody is here, and nobody could return.
bool room_is_deserted(const Room *room);

// ---- The set-up

// Disallowing spectators puts out those who are watching, but for the host.
bool room_set_options(Room *room, PlayerId actor, const RoomOptions *options, GError **error);

// A mission with an empty title is none. Refused while more slots are taken than it has.
bool room_may_set_mission(const Room *room, PlayerId actor, GError **error);
bool room_set_mission(Room *room, PlayerId actor, const RoomMission *mission, GError **error);

// `colony` has no id. Sets `*slot_id` to the new slot's. `team` may be OWN_TEAM.
bool room_may_add_computer(const Room *room, PlayerId actor, GError **error);
bool room_add_computer(Room *room, PlayerId actor, Person colony, uint32_t team, uint32_t difficulty, uint32_t *slot_id,
                       GError **error);

// `colony` is its name, or empty for none.
bool room_may_choose_colony(const Room *room, PlayerId actor, GError **error);
bool room_choose_colony(Room *room, PlayerId actor, const char *colony, GError **error);

bool room_configure_slot(Room *room, PlayerId actor, uint32_t slot_id, const SlotSettings *settings, GError **error);

// A person who sat there is out of the room.
bool room_remove_slot(Room *room, PlayerId actor, uint32_t slot_id, GError **error);

// A ready mark for an older revision is ignored: it agreed to something else.
void room_set_ready(Room *room, PlayerId actor, uint32_t revision, bool ready);

// ---- The match

bool room_start(Room *room, PlayerId actor, GError **error);

// For a saved match, in an empty room: `host` has the one slot that bears their id, or else watches. The room is then
// starting. The slots' ids are not read.
void room_seat_saved(Room *room, Person host, const Slot *slots, uint32_t slot_count);

// For a match that was running when the server stopped. The room is starting, and paused until its players return.
Room room_recover(const RoomState *state, const bool resigned[MAX_COLONIES], const Password *password,
                  RoomLimits limits);

void room_run(Room *room);
bool room_set_pace(Room *room, PlayerId actor, bool paused, uint32_t speed_percent, int64_t now_us, GError **error);
// An operator's pause, which the host cannot lift.
bool room_hold(Room *room, bool paused, GError **error);

// Ends a pause whose time is up, or whose players have all returned. True if it did.
bool room_review_pause(Room *room, int64_t now_us);

// After a result or a failed start. Those who left or dropped out lose their slots.
void room_finish(Room *room);

// ---- Reading

bool room_has_member(const Room *room, PlayerId player);
bool room_has_slot(const Room *room, uint32_t slot_id);
// Spectators are a team of their own.
bool room_same_team(const Room *room, PlayerId one, PlayerId other);
RoomSummary room_summary(const Room *room);
