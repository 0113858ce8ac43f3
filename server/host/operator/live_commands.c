#include "server/host/operator/live_commands.h"

#include "common/base/cli.h"
#include "common/base/clock.h"
#include "protocol/codec/room_codec.h"
#include "server/host/core/clients.h"
#include "server/host/core/login.h"
#include "server/host/core/rooms.h"
#include "server/host/operator/operands.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <math.h>

// ---- Looking

json_t *live_status(Server *server, char **operands G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
    json_t *matches = json_array();
    RunnerLoad load = server->past_load;
    uint64_t rooms = 0;
    for (guint i = 0; i < server->rooms->len; i++) {
        const HostedRoom *hosted = server->rooms->pdata[i];
        const RoomState *state = &hosted->room.state;
        const int64_t earlier_late_ticks = load.late_ticks;
        if (hosted->runner)
            runner_add_load(hosted->runner, &load);
        const json_int_t late = load.late_ticks - earlier_late_ticks;
        rooms += !hosted->closed;
        if (hosted->runner && !hosted->closed)
            json_array_append_new(matches, json_pack("{sI ss sI sI sb}", "id", (json_int_t)state->id, "room",
                                                     state->name, "tick", (json_int_t)runner_tick(hosted->runner),
                                                     "late_ticks", late, "paused", state->paused));
    }
    g_autofree char *invite = invite_format(&server->invite);
    const EndpointCounters counters = endpoint_counters(server->endpoint);
    const struct {
        const char *name;
        uint64_t value;
    } figures[] = {
        {"uptime_s", (uint64_t)(g_get_monotonic_time() - server->started_us) / G_USEC_PER_SEC},
        {"peak_rss_mb", (uint64_t)clock_peak_rss_mb()},
        {"free_disk_mb", server->folder ? state_folder_free_bytes(server->folder) / MEBIBYTE : 0},
        {"players", clients_playing(server)},
        {"rooms", rooms},
        {"matches_played", server->matches_played},
        {"ticks", (uint64_t)load.ticks},
        {"tick_cpu_ms", (uint64_t)load.cpu_us / 1000},
        {"late_ticks", (uint64_t)load.late_ticks},
        {"refused_packets", counters.refused_packets},
        {"socket_errors", counters.socket_errors},
        {"failed_writes", server->scribe.failures},
    };
    json_t *status =
        json_pack("{ss ss ss sb sf}", "name", server->config.name, "version", MIRROR44_VERSION, "invite", invite,
                  "draining", server->draining, "cpu_seconds", round(clock_cpu_seconds() * 1000) / 1000);
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        json_object_set_new(status, figures[i].name, json_integer((json_int_t)figures[i].value));
    if (server->metrics)
        json_object_set_new(status, "metrics_port", json_integer(server->metrics_port));
    json_object_set_new(status, "matches", matches);
    return status;
}

json_t *live_players(Server *server, char **operands G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
    json_t *players = json_array();
    for (guint i = 0; i < server->clients->len; i++) {
        const Client *client = server->clients->pdata[i];
        if (client->kind != CLIENT_PLAYER)
            continue;
        json_t *room = client->room ? json_integer(client->room->room.state.id) : json_null();
        json_array_append_new(players,
                              json_pack("{sI ss so si ss ss}", "id", (json_int_t)client->player, "name", client->name,
                                        "room", room, "ping_ms", (int)link_round_trip_ms(client->link), "address",
                                        client->address, "fingerprint", client->key.text));
    }
    return json_pack("{so}", "players", players);
}

static json_t *describe_sector(const RoomState *room) {
    return room_hides_sector(room) ? json_string("unknown") : json_sprintf("%" PRIu64, room->options.sector);
}

json_t *live_rooms(Server *server, char **operands G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
    static const char *const PHASES[ROOM_PHASE_COUNT] = {"open", "starting", "running"};
    json_t *rooms = json_array();
    for (guint i = 0; i < server->rooms->len; i++) {
        const HostedRoom *hosted = server->rooms->pdata[i];
        const RoomSummary room = room_summary(&hosted->room);
        if (!hosted->closed)
            json_array_append_new(rooms, json_pack("{sI ss ss ss so si si}", "id", (json_int_t)room.id, "name",
                                                   room.name, "host", room.host_name, "phase", PHASES[room.phase],
                                                   "sector", describe_sector(&hosted->room.state), "colonies",
                                                   (int)room.slot_count, "people", (int)room.people));
    }
    return json_pack("{so}", "rooms", rooms);
}

// ---- Acting

json_t *live_say(Server *server, char **operands, GError **error) {
    ChatLine line = {.kind = CHAT_OPERATOR};
    if (!operands_as_line(operands, line.text, error))
        return NULL;
    g_autoptr(GBytes) message = chat_line_encode(&line);
    for (guint i = 0; i < server->clients->len; i++) {
        Client *client = server->clients->pdata[i];
        if (client->kind == CLIENT_PLAYER)
            client_send(client, g_bytes_ref(message));
    }
    return json_pack("{sI}", "told", (json_int_t)clients_playing(server));
}

json_t *live_kick(Server *server, char **operands, GError **error) {
    uint64_t player = NO_PLAYER;
    char reason[CHAT_SIZE];
    if (!cli_number("PLAYER", operands[0], 1, INT64_MAX, &player, error) ||
        !operands_as_line(operands + 1, reason, error))
        return NULL;
    Client *client = client_of_player(server, player);
    if (!client) {
        error_set(error, "player %" PRIu64 " is not connected; 'players' lists those who are", player);
        return NULL;
    }
    rooms_leave(server, client);
    login_dismiss(server, client, N_("The server's operator has disconnected you."), reason);
    return json_pack("{ss}", "kicked", client->name);
}

static HostedRoom *named_room(const Server *server, char **operands, GError **error) {
    uint64_t id = 0;
    if (!cli_number("ROOM", operands[0], 1, UINT32_MAX, &id, error))
        return NULL;
    HostedRoom *hosted = rooms_find(server, (uint32_t)id);
    if (hosted && !hosted->closed)
        return hosted;
    error_set(error, "there is no room %" PRIu64 "; 'rooms' lists them", id);
    return NULL;
}

static json_t *hold(Server *server, char **operands, bool paused, GError **error) {
    HostedRoom *hosted = named_room(server, operands, error);
    if (!hosted || !room_hold(&hosted->room, paused, error))
        return NULL;
    rooms_changed(server, hosted);
    return json_pack("{sb}", "paused", paused);
}

json_t *live_pause(Server *server, char **operands, GError **error) {
    return hold(server, operands, true, error);
}

json_t *live_resume(Server *server, char **operands, GError **error) {
    return hold(server, operands, false, error);
}

json_t *live_close(Server *server, char **operands, GError **error) {
    HostedRoom *hosted = named_room(server, operands, error);
    if (!hosted)
        return NULL;
    json_t *answer = json_pack("{ss}", "closed", hosted->room.state.name);
    rooms_close(server, hosted, N_("The server's operator has closed the room."));
    return answer;
}

// ---- The server itself

json_t *live_reload(Server *server, char **operands G_GNUC_UNUSED, GError **error) {
    if (!host_config_load(&server->config, host_config_file(server->config_path, server->config_is_optional), error))
        return NULL;
    endpoint_limit_addresses(server->endpoint, host_config_links_per_address(&server->config));
    login_review(server);
    return json_pack("{sb}", "reloaded", true);
}

json_t *live_drain(Server *server, char **operands G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
    server->draining = true;
    return json_pack("{sb sI}", "draining", true, "matches_left", (json_int_t)rooms_in_matches(server));
}

json_t *live_shutdown(Server *server, char **operands G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
    server->stopping = true;
    return json_pack("{sb}", "stopping", true);
}
