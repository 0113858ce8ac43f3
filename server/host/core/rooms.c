#include "server/host/core/rooms.h"

#include "protocol/codec/envelope.h"
#include "protocol/codec/filler_codec.h"
#include "protocol/codec/room_codec.h"
#include "server/host/core/chat.h"
#include "server/host/core/clients.h"

#include <glib/gi18n.h>

enum { ROOM_LIST_INTERVAL_US = G_USEC_PER_SEC / 2, ABANDONED_AFTER_US = 10 * 60 * G_USEC_PER_SEC };

HostedRoom *rooms_find(const Server *server, uint32_t id) {
    for (guint i = 0; i < server->rooms->len; i++) {
        HostedRoom *hosted = server->rooms->pdata[i];
        if (hosted->room.state.id == id)
            return hosted;
    }
    return NULL;
}

HostedRoom *rooms_awaiting(const Server *server, PlayerId player) {
    for (guint i = 0; i < server->rooms->len; i++) {
        HostedRoom *hosted = server->rooms->pdata[i];
        if (!hosted->closed && room_awaits(&hosted->room, player))
            return hosted;
    }
    return NULL;
}

RoomLimits rooms_limits(const Server *server) {
    return (RoomLimits){(uint32_t)server->config.match_units,
                        server->is_private ? MAX_SPEED_PERCENT : NORMAL_SPEED_PERCENT};
}

size_t rooms_in_matches(const Server *server) {
    size_t count = 0;
    for (guint i = 0; i < server->rooms->len; i++)
        count += ((const HostedRoom *)server->rooms->pdata[i])->room.state.phase != ROOM_OPEN;
    return count;
}

HostedRoom *rooms_adopt(Server *server, const Room *room) {
    HostedRoom *hosted = g_new(HostedRoom, 1);
    *hosted = (HostedRoom){.room = *room,
                           .members = g_ptr_array_new(),
                           .empty_since_us = g_get_monotonic_time(),
                           .colonies = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)colony_unref)};
    if (room->state.id == 0 || rooms_find(server, room->state.id))
        hosted->room.state.id = ++server->last_room_id;
    g_ptr_array_add(server->rooms, hosted);
    return hosted;
}

// Keys cost nothing, and a match outlasts its player's link: so one address could otherwise take every room.
static bool check_room_for_room(const Server *server, const char *address, GError **error) {
    int64_t made_there = 0;
    for (guint i = 0; i < server->rooms->len; i++)
        made_there += g_str_equal(((const HostedRoom *)server->rooms->pdata[i])->maker_address, address);
    if (!server_allows_address(server, address, made_there))
        return error_set(error, "%s", N_("As many rooms have been made from your address as this server allows."));
    return server->rooms->len < server->config.rooms ||
           error_set(error, "%s", N_("This server has as many rooms as it allows."));
}

HostedRoom *rooms_add(Server *server, const Client *maker, const char *name, const RoomOptions *options,
                      GError **error) {
    Room room;
    if (!check_room_for_room(server, maker->address, error) ||
        !room_open(&room, 0, name, options, rooms_limits(server), error))
        return NULL;
    HostedRoom *hosted = rooms_adopt(server, &room);
    g_strlcpy(hosted->maker_address, maker->address, sizeof hosted->maker_address);
    return hosted;
}

RoomMission rooms_summarise_mission(const Mission *mission) {
    if (!mission)
        return (RoomMission){0};
    RoomMission summary = {.least_slots = mission->least_entrants,
                           .most_slots = mission->most_entrants,
                           .party_count = (uint32_t)mission->party_count,
                           .unit_limit = (uint32_t)mission->unit_limit,
                           .width_m = (uint32_t)mission->width_m,
                           .height_m = (uint32_t)mission->height_m};
    g_strlcpy(summary.title, mission_title(mission, "en"), sizeof summary.title);
    return summary;
}

void rooms_hold_mission(HostedRoom *hosted, Mission *mission) {
    g_autoptr(Mission) earlier G_GNUC_UNUSED = hosted->mission;
    hosted->mission = mission ? mission_ref(mission) : NULL;
}

void rooms_free_room(HostedRoom *hosted) {
    g_assert(!hosted->runner);
    g_ptr_array_unref(hosted->members);
    g_hash_table_unref(hosted->colonies);
    rooms_hold_mission(hosted, NULL);
    g_free(hosted);
}

// ---- Telling

void rooms_broadcast(const HostedRoom *hosted, const Client *team_of, GBytes *message) {
    for (guint i = 0; i < hosted->members->len; i++) {
        Client *member = hosted->members->pdata[i];
        if (!team_of || room_same_team(&hosted->room, member->player, team_of->player))
            client_send(member, g_bytes_ref(message));
    }
    g_bytes_unref(message);
}

void rooms_update(const HostedRoom *hosted, GBytes *message) {
    for (guint i = 0; i < hosted->members->len; i++) {
        Client *member = hosted->members->pdata[i];
        if (!member->encore)
            client_send(member, g_bytes_ref(message));
    }
    g_bytes_unref(message);
}

static void announce(const HostedRoom *hosted, const Client *client, ChatKind kind) {
    ChatLine line = {.kind = kind, .player = client->player};
    g_strlcpy(line.name, client->name, sizeof line.name);
    rooms_broadcast(hosted, NULL, chat_line_encode(&line));
}

static GBytes *encode_list(const Server *server) {
    g_autofree RoomSummary *summaries = g_new(RoomSummary, server->rooms->len);
    size_t count = 0;
    for (guint i = 0; i < server->rooms->len; i++) {
        const HostedRoom *hosted = server->rooms->pdata[i];
        if (!hosted->closed)
            summaries[count++] = room_summary(&hosted->room);
    }
    return room_list_encode(summaries, count);
}

void rooms_send_list(const Server *server, Client *client) {
    client_send(client, encode_list(server));
}

static gboolean slot_is_gone(void *slot_id, void *colony G_GNUC_UNUSED, void *room) {
    return !room_has_slot(room, GPOINTER_TO_UINT(slot_id));
}

void rooms_changed(Server *server, HostedRoom *hosted) {
    if (hosted->closed || room_is_deserted(&hosted->room)) {
        rooms_close(server, hosted, "");
        return;
    }
    server->room_list_changed = true;
    room_review_pause(&hosted->room, g_get_monotonic_time());
    const RoomState *state = &hosted->room.state;
    if (hosted->runner && state->phase == ROOM_RUNNING)
        runner_set_pace(hosted->runner, state->paused ? 0 : state->speed_percent);
    g_hash_table_foreach_remove(hosted->colonies, slot_is_gone, &hosted->room);
    if (filler_table_review(&hosted->filler, &hosted->room))
        rooms_broadcast(hosted, NULL, filler_table_encode(&hosted->filler));
    rooms_update(hosted, room_state_encode(state));
}

// ---- Coming and going

void rooms_attach_view(Server *server, Client *client) {
    const RoomState *state = &client->room->room.state;
    if (!client->room->runner || state->phase != ROOM_RUNNING || client->encore)
        return;
    const Slot *slot = room_slot_of(state, client->player);
    server->last_epoch = server->last_epoch % UINT32_MAX + 1;
    client->epoch = server->last_epoch;
    client->commands_received = 0;
    runner_attach(client->room->runner, client->epoch, slot ? (size_t)(slot - state->slots) : VIEWER_ALL_SEEING);
}

void rooms_admit(Server *server, HostedRoom *hosted, Client *client, ChatKind announcement) {
    client->room = hosted;
    g_ptr_array_add(hosted->members, client);
    rooms_changed(server, hosted);
    announce(hosted, client, announcement);
    if (hosted->filler.phase != FILLER_EMPTY)
        client_send(client, filler_table_encode(&hosted->filler));
    rooms_attach_view(server, client);
}

static void part(Client *client, ChatKind announcement) {
    if (client->epoch != 0 && client_runner(client))
        runner_detach(client_runner(client), client->epoch);
    client->epoch = 0;
    client->encore = NULL;
    chat_forget(client);
    HostedRoom *hosted = g_steal_pointer(&client->room);
    g_ptr_array_remove(hosted->members, client);
    hosted->empty_since_us = g_get_monotonic_time();
    announce(hosted, client, announcement);
}

void rooms_show_out(Server *server, Client *client) {
    part(client, CHAT_LEFT);
    client_send(client, SERVER_MESSAGE(LEFT_ROOM, .left_room = EMPTY_MESSAGE));
    rooms_send_list(server, client);
}

void rooms_leave(Server *server, Client *client) {
    HostedRoom *hosted = client->room;
    if (!hosted)
        return;
    const Slot *slot = room_slot_of(&hosted->room.state, client->player);
    if (slot && hosted->runner)
        runner_resign(hosted->runner, (size_t)(slot - hosted->room.state.slots));
    room_leave(&hosted->room, client->player);
    hosted->closed = room_is_deserted(&hosted->room); // so that the list does not show it
    rooms_show_out(server, client);
    rooms_changed(server, hosted);
}

void rooms_drop(Server *server, Client *client) {
    HostedRoom *hosted = client->room;
    if (!hosted)
        return;
    // Nobody else is waiting, and the link may have ended only because the machine slept.
    if (server->is_private)
        room_set_pace(&hosted->room, client->player, true, hosted->room.state.speed_percent, 0, NULL);
    room_drop(&hosted->room, client->player);
    part(client, room_awaits(&hosted->room, client->player) ? CHAT_DROPPED : CHAT_LEFT);
    rooms_changed(server, hosted);
}

void rooms_close(Server *server, HostedRoom *hosted, const char *reason) {
    hosted->closed = true;
    server->room_list_changed = true;
    while (hosted->members->len > 0) {
        Client *member = hosted->members->pdata[0];
        rooms_show_out(server, member);
        client_refuse(member, reason, "");
    }
    if (hosted->runner)
        runner_stop(hosted->runner);
    else if (hosted->room.state.phase == ROOM_OPEN)
        g_ptr_array_remove(server->rooms, hosted);
}

void rooms_maintain(Server *server, int64_t now_us) {
    if (now_us < server->room_list_due_us)
        return;
    for (guint i = server->rooms->len; i-- > 0;) {
        HostedRoom *hosted = server->rooms->pdata[i];
        for (guint j = 0; j < hosted->members->len; j++)
            chat_catch_up(hosted->members->pdata[j], now_us);
        if (!hosted->closed && hosted->members->len == 0 && now_us - hosted->empty_since_us > ABANDONED_AFTER_US) {
            server_log(server, "room %u: nobody came back", hosted->room.state.id);
            rooms_close(server, hosted, "");
        } else if (room_review_pause(&hosted->room, now_us)) {
            rooms_changed(server, hosted);
        }
    }
    server->room_list_due_us = now_us + ROOM_LIST_INTERVAL_US;
    if (!server->room_list_changed)
        return;
    server->room_list_changed = false;
    g_autoptr(GBytes) list = encode_list(server);
    for (guint i = 0; i < server->clients->len; i++) {
        Client *client = server->clients->pdata[i];
        if (client->kind == CLIENT_PLAYER && !client->room)
            link_send(client->link, list);
    }
}
