#include "server/host/players/requests.h"

#include "common/base/text.h"
#include "protocol/codec/envelope.h"
#include "protocol/codec/room_codec.h"
#include "server/host/core/chat.h"
#include "server/host/core/clients.h"
#include "server/host/core/play.h"
#include "server/host/core/rooms.h"
#include "server/host/players/filler_requests.h"
#include "server/host/players/library.h"
#include "server/host/players/mission_choice.h"
#include "server/host/players/saves.h"
#include "server/host/players/setup.h"

#include <glib/gi18n.h>

static const Rate REMARK_RATE = {1, 10}; // chat lines and beacons
static const Rate GUESS_RATE = {1, 5};   // at a room's password

// ---- Entering a room

// Keyed by the server, so that no table of digests made elsewhere helps with one in a checkpoint.
static Password digest_password(const Server *server, ProtobufCBinaryData text) {
    Password password = {0};
    if (text.len > 0) {
        g_autofree char *digest = g_compute_hmac_for_data(G_CHECKSUM_SHA256, server->identity.secret_key,
                                                          SECRET_KEY_BYTES, text.data, text.len);
        g_strlcpy(password.digest, digest, sizeof password.digest);
    }
    return password;
}

static bool check_in_no_room(const Client *client, GError **error) {
    return !client->room || error_set(error, "%s", N_("You are in a room already; leave it first."));
}

static bool enter(Server *server, HostedRoom *hosted, Client *client, bool spectate, Password password,
                  GError **error) {
    if (!room_join(&hosted->room, (Person){client->player, client->name, client->rating}, spectate, &password, error))
        return false;
    rooms_admit(server, hosted, client, CHAT_JOINED);
    return true;
}

static bool create_room(Server *server, Client *client, const M44__CreateRoom *request, GError **error) {
    char name[NAME_SIZE];
    if (!check_in_no_room(client, error) || !read_name("a room's name", request->name, name, error))
        return false;
    const RoomOptions options = room_options_decode(request->options);
    HostedRoom *hosted = rooms_add(server, client, name, &options, error);
    return hosted && enter(server, hosted, client, request->spectate, (Password){0}, error);
}

static bool join_room(Server *server, Client *client, const M44__JoinRoom *request, GError **error) {
    HostedRoom *hosted = rooms_find(server, request->room);
    if (!hosted || hosted->closed)
        return error_set(error, "%s", N_("That room has closed."));
    if (hosted->room.state.locked && !rate_limit_take(&client->guesses, GUESS_RATE, g_get_monotonic_time()))
        return error_set(error, "%s", N_("Wait a moment before trying another password."));
    return check_in_no_room(client, error) &&
           enter(server, hosted, client, request->spectate, digest_password(server, request->password), error);
}

// ---- Inside one

static bool check_may_remark(Client *client, GError **error) {
    if (client->muted_until > g_get_real_time() / G_USEC_PER_SEC)
        return error_set(error, "%s", N_("You have been muted on this server."));
    return rate_limit_take(&client->remarks, REMARK_RATE, g_get_monotonic_time()) ||
           error_set(error, "%s", N_("Wait a moment before saying more."));
}

static bool say(Client *client, const M44__Say *request, GError **error) {
    if (!check_may_remark(client, error) || !text_check_line("a chat line", (const char *)request->text.data,
                                                             request->text.len, MAX_CHAT_CHARACTERS, error))
        return false;
    char text[CHAT_SIZE];
    field_read_chat(request->text, text);
    chat_say(client, text, request->team_only);
    return true;
}

static bool set_beacon(Client *client, const M44__Beacon *request, GError **error) {
    const RoomState *state = &client->room->room.state;
    const Slot *slot = room_slot_of(state, client->player);
    if (!slot || client->epoch == 0)
        return error_set(error, "%s", N_("Only a player in a match can mark the map."));
    if (!check_may_remark(client, error))
        return false;
    M44__Beacon beacon = {MESSAGE_OF(beacon), .x_m = MIN(request->x_m, state->options.width_m),
                          .y_m = MIN(request->y_m, state->options.height_m), .has_slot_index = true,
                          .slot_index = (uint32_t)(slot - state->slots)};
    rooms_broadcast(client->room, client, SERVER_MESSAGE(BEACON, .beacon = &beacon));
    return true;
}

static void show_out_removed(Server *server, const HostedRoom *hosted) {
    for (guint i = hosted->members->len; i-- > 0;) {
        Client *member = hosted->members->pdata[i];
        if (!room_has_member(&hosted->room, member->player)) {
            rooms_show_out(server, member);
            client_refuse(member, N_("The host has removed you from the room."), "");
        }
    }
}

static bool change_room(const Server *server, const Client *client, const M44__ClientMessage *message, GError **error) {
    Room *room = &client->room->room;
    switch (message->body_case) {
    case M44__CLIENT_MESSAGE__BODY_SET_OPTIONS: {
        const RoomOptions options = room_options_decode(message->set_options);
        return room_set_options(room, client->player, &options, error);
    }
    case M44__CLIENT_MESSAGE__BODY_CONFIGURE_SLOT: {
        const SlotSettings settings = slot_settings_decode(message->configure_slot->settings);
        return room_configure_slot(room, client->player, message->configure_slot->slot, &settings, error);
    }
    case M44__CLIENT_MESSAGE__BODY_REMOVE_SLOT:
        return room_remove_slot(room, client->player, message->remove_slot, error);
    case M44__CLIENT_MESSAGE__BODY_SET_PASSWORD: {
        const Password password = digest_password(server, message->set_password);
        return room_set_password(room, client->player, &password, error);
    }
    case M44__CLIENT_MESSAGE__BODY_KICK:
        return room_kick(room, client->player, message->kick, error);
    case M44__CLIENT_MESSAGE__BODY_HAND_OVER:
        return room_hand_over(room, client->player, message->hand_over, error);
    case M44__CLIENT_MESSAGE__BODY_PACE:
        return room_set_pace(room, client->player, message->pace->paused, message->pace->speed_percent,
                             g_get_monotonic_time(), error);
    case M44__CLIENT_MESSAGE__BODY_READY:
        room_set_ready(room, client->player, message->ready->revision, message->ready->ready);
        return true;
    default:
        return error_set(error, "%s", N_("This server does not take that request."));
    }
}

static bool handle_in_room(Server *server, Client *client, const M44__ClientMessage *message, GError **error) {
    switch (message->body_case) {
    case M44__CLIENT_MESSAGE__BODY_ADD_COMPUTER:
        return setup_add_computer(server, client, message->add_computer, error);
    case M44__CLIENT_MESSAGE__BODY_CHOOSE_COLONY:
        return setup_choose_colony(server, client, message->choose_colony, error);
    case M44__CLIENT_MESSAGE__BODY_CHOOSE_MISSION:
        return mission_choice_make(server, client, message->choose_mission, error);
    case M44__CLIENT_MESSAGE__BODY_START:
        return play_start(server, client, error);
    case M44__CLIENT_MESSAGE__BODY_DEBUG:
        return play_debug(server, client, message->debug, error);
    case M44__CLIENT_MESSAGE__BODY_SAY:
        return say(client, message->say, error);
    case M44__CLIENT_MESSAGE__BODY_FILLER:
        return filler_requests_handle(client, message->filler, error);
    case M44__CLIENT_MESSAGE__BODY_BEACON:
        return set_beacon(client, message->beacon, error);
    default:
        if (!change_room(server, client, message, error))
            return false;
        show_out_removed(server, client->room);
        rooms_changed(server, client->room);
        return true;
    }
}

bool requests_handle(Server *server, Client *client, const M44__ClientMessage *message, GError **error) {
    switch (message->body_case) {
    case M44__CLIENT_MESSAGE__BODY_CREATE_ROOM:
        return create_room(server, client, message->create_room, error);
    case M44__CLIENT_MESSAGE__BODY_JOIN_ROOM:
        return join_room(server, client, message->join_room, error);
    case M44__CLIENT_MESSAGE__BODY_LEAVE_ROOM:
        rooms_leave(server, client);
        return true;
    case M44__CLIENT_MESSAGE__BODY_SAVE:
        saves_save(server, client);
        return true;
    case M44__CLIENT_MESSAGE__BODY_STORE_COLONY:
        return setup_store_colony(server, client, message->store_colony, error);
    case M44__CLIENT_MESSAGE__BODY_DELETE_COLONY:
        library_delete(server, client, message->delete_colony);
        return true;
    case M44__CLIENT_MESSAGE__BODY_LIST_LADDER:
        library_list_ladder(server, client, (LadderKind)MIN(message->list_ladder, LADDER_COUNT - 1));
        return true;
    case M44__CLIENT_MESSAGE__BODY_LIST_REPLAYS:
        library_list_replays(server, client, message->list_replays);
        return true;
    case M44__CLIENT_MESSAGE__BODY_FETCH_REPLAY:
        library_fetch_replay(server, client, message->fetch_replay);
        return true;
    case M44__CLIENT_MESSAGE__BODY_LOAD:
        return saves_load(server, client, message->load, error);
    default:
        return client->room ? handle_in_room(server, client, message, error)
                            : error_set(error, "%s", N_("You are not in a room."));
    }
}
