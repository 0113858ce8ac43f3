#include "server/host/players/filler_requests.h"

#include "protocol/codec/filler_codec.h"
#include "server/host/core/rooms.h"

#include <glib/gi18n.h>
#include <sodium.h>

// The hard computer thinks on the thread that serves every client. A whole game fits in the burst.
static const Rate REQUEST_RATE = {10, 200};

static bool change_table(const Client *client, const M44__FillerRequest *request, GError **error) {
    FillerTable *table = &client->room->filler;
    const Room *room = &client->room->room;
    switch (request->kind) {
    case M44__FILLER_REQUEST__KIND__OPEN:
        return filler_table_open(table, room, client->player, MIN(request->choice, FILLER_OPPONENT_COUNT),
                                 randombytes_random(), error);
    case M44__FILLER_REQUEST__KIND__JOIN:
        return filler_table_join(table, client->player, randombytes_random(), error);
    case M44__FILLER_REQUEST__KIND__PICK:
        return filler_table_pick(table, client->player, request->picks, request->choice, error);
    case M44__FILLER_REQUEST__KIND__AGAIN:
        return filler_table_play_again(table, client->player, randombytes_random(), error);
    default:
        return filler_table_leave(table, room, client->player, error);
    }
}

bool filler_requests_handle(Client *client, const M44__FillerRequest *request, GError **error) {
    if (!rate_limit_take(&client->filler_requests, REQUEST_RATE, g_get_monotonic_time()))
        return error_set(error, "%s", N_("Wait a moment before the next move."));
    if (!change_table(client, request, error))
        return false;
    rooms_broadcast(client->room, NULL, filler_table_encode(&client->room->filler));
    return true;
}
