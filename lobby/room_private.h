// What the files of a Room share.
#pragma once

#include "lobby/room.h"

#include <glib/gi18n.h>

static inline bool refuse(GError **error, const char *sentence) {
    return error_set(error, "%s", sentence);
}

static inline bool check_host(const Room *room, PlayerId actor, GError **error) {
    return actor == room->state.host || refuse(error, N_("Only the room's host can do that."));
}

// The person in this slot, if they are here or could return.
static inline PlayerId holder_of(const Room *room, uint32_t index) {
    return room->resigned[index] ? NO_PLAYER : room->state.slots[index].player;
}
