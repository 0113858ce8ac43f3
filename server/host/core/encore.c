#include "server/host/core/encore.h"

#include "protocol/codec/envelope.h"
#include "protocol/codec/room_codec.h"
#include "server/host/core/clients.h"
#include "server/host/core/rooms.h"

void encore_begin(Server *server, HostedRoom *hosted, M44__MatchResult *result) {
    Encore *encore = g_new(Encore, 1);
    *encore = (Encore){.runner = g_steal_pointer(&hosted->runner),
                       .recording = hosted->recording,
                       .result = SERVER_MESSAGE(RESULT, .result = result)};
    g_ptr_array_add(server->encores, encore);
    // A resignation can end a match in a pause, which must not hold up the picture.
    RoomState state = hosted->room.state;
    state.paused = false;
    for (guint i = 0; i < hosted->members->len; i++) {
        Client *member = hosted->members->pdata[i];
        if (member->encore || room_slot_of(&state, member->player))
            continue;
        member->encore = encore;
        client_send(member, room_state_encode(&state));
    }
}

void encore_note_recorded(const Server *server, int64_t recording, int64_t match) {
    for (guint i = 0; i < server->encores->len; i++) {
        Encore *encore = server->encores->pdata[i];
        if (encore->recording == recording)
            encore->recorded_match = match;
    }
}

static void release(Server *server, Client *spectator) {
    const Encore *encore = g_steal_pointer(&spectator->encore);
    spectator->epoch = 0;
    client_send(spectator, SERVER_MESSAGE(RECORDED, .recorded = (uint64_t)encore->recorded_match));
    client_send(spectator, g_bytes_ref(encore->result));
    client_send(spectator, room_state_encode(&spectator->room->room.state));
    rooms_attach_view(server, spectator);
}

void encore_end(Server *server, const Runner *runner) {
    guint index = 0;
    while (((const Encore *)server->encores->pdata[index])->runner != runner)
        index++;
    g_autofree Encore *encore = g_ptr_array_steal_index(server->encores, index);
    for (guint i = 0; i < server->clients->len; i++) {
        Client *client = server->clients->pdata[i];
        if (client->encore == encore)
            release(server, client);
    }
    runner_free(encore->runner);
    g_bytes_unref(encore->result);
}
