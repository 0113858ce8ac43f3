#include "server/host/core/play.h"

#include "common/script/vm/heap.h"
#include "protocol/codec/envelope.h"
#include "server/host/core/clients.h"
#include "server/host/core/encore.h"
#include "server/host/core/rooms.h"
#include "server/host/core/scribe.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <sodium.h>

_Static_assert((int)ROOM_EASY == DIFFICULTY_EASY && (int)ROOM_NORMAL == DIFFICULTY_NORMAL &&
                   (int)ROOM_HARD == DIFFICULTY_HARD,
               "a room's difficulty is passed to its match as it is");

enum { KIBIBYTE = 1024 };

static const Rate COMMAND_RATE = {MAX_COMMANDS_PER_SECOND, MAX_COMMANDS_PER_SECOND};
// It bounds what a client can put in the journal, the replay and the delayed spectators' queue.
static const Rate COMMAND_KIBIBYTE_RATE = {256, 8 * 1024};

// ---- The end of a match

static void reopen(Server *server, HostedRoom *hosted) {
    for (guint i = 0; i < hosted->members->len; i++) {
        Client *member = hosted->members->pdata[i];
        member->epoch = member->encore ? member->epoch : 0;
    }
    hosted->recording = 0;
    room_finish(&hosted->room);
    rooms_changed(server, hosted);
}

// Players hear of a result only now, so that one which they have seen is on the disk, if the disk works.
static void announce_result(Server *server, const ScribeEntry *entry) {
    M44__MatchResult *result = entry->report->result;
    server_log(server, "room %u: the match ended at tick %u", entry->room.id, result->ticks);
    server->matches_played++;
    HostedRoom *hosted = rooms_find(server, entry->room.id);
    for (uint32_t i = 0; i < entry->room.slot_count && entry->recorded.ratings[i] != 0; i++) {
        Slot *slot = &hosted->room.state.slots[i];
        Client *client = client_of_player(server, slot->player);
        slot->rating = entry->recorded.ratings[i];
        if (client)
            client->rating = slot->rating;
    }
    if (result->has_sector)
        hosted->room.state.options.sector = result->sector;
    encore_note_recorded(server, entry->recording, entry->recorded.match);
    rooms_update(hosted, SERVER_MESSAGE(RECORDED, .recorded = (uint64_t)entry->recorded.match));
    rooms_update(hosted, SERVER_MESSAGE(RESULT, .result = result));
    reopen(server, hosted);
}

static void put_away(Server *server, const ScribeEntry *entry) {
    g_ptr_array_remove(server->rooms, rooms_find(server, entry->room.id));
}

// The lines after the first may quote a colony's source, which the others in the room must not see.
static void fail_to_start(Server *server, HostedRoom *hosted, const GError *error) {
    g_autofree char *cause = g_strndup(error->message, strcspn(error->message, server->is_private ? "" : "\n"));
    server_log(server, "room %u: the match could not start: %s", hosted->room.state.id, cause);
    rooms_broadcast(hosted, NULL, refusal_pack(N_("The match could not start."), cause));
    reopen(server, hosted);
}

// Takes the report.
static void end_match(Server *server, HostedRoom *hosted, Report *report) {
    runner_add_load(hosted->runner, &server->past_load);
    if (report->encore)
        encore_begin(server, hosted, report->result);
    g_clear_pointer(&hosted->runner, runner_free);
    if (report->error) {
        fail_to_start(server, hosted, report->error);
        report_free(report);
    } else {
        scribe_add(server, hosted, report, report->result ? announce_result : put_away);
    }
}

// ---- Reports

static void begin_match(Server *server, HostedRoom *hosted) {
    const RoomState *state = &hosted->room.state;
    if (room_hides_sector(state))
        server_log(server, "room %u: a match of %u began in an unknown sector", state->id, state->slot_count);
    else
        server_log(server, "room %u: a match of %u began in sector %" PRIu64, state->id, state->slot_count,
                   state->options.sector);
    room_run(&hosted->room);
    for (guint i = 0; i < hosted->members->len; i++)
        rooms_attach_view(server, hosted->members->pdata[i]);
    rooms_changed(server, hosted);
}

static void pass_on(const HostedRoom *hosted, const Delivery *delivery) {
    for (guint i = 0; i < hosted->members->len; i++) {
        const Client *member = hosted->members->pdata[i];
        if (member->epoch != delivery->epoch)
            continue;
        if (delivery->reliable)
            link_send(member->link, delivery->bytes);
        else
            link_send_datagram(member->link, g_bytes_get_data(delivery->bytes, NULL),
                               g_bytes_get_size(delivery->bytes));
    }
}

static void finish_report(Job *job, Server *server, Client *nobody G_GNUC_UNUSED) {
    Report *report = (Report *)job;
    HostedRoom *hosted = rooms_find(server, report->room_id);
    if (report->kind == REPORT_ENDED) {
        end_match(server, hosted, report);
        return;
    }
    if (report->kind == REPORT_STARTED)
        begin_match(server, hosted);
    if (report->kind == REPORT_PACE && !hosted->closed) {
        const RoomState *state = &hosted->room.state;
        room_set_pace(&hosted->room, state->host, report->paused, state->speed_percent, 0, NULL);
        rooms_changed(server, hosted);
    }
    if (report->kind == REPORT_ENCORE_ENDED)
        encore_end(server, report->runner);
    // An encore may outlast its room by a few frames.
    for (guint i = 0; hosted && report->deliveries && i < report->deliveries->len; i++)
        pass_on(hosted, &g_array_index(report->deliveries, Delivery, i));
    if (report->keepsake.sequence != 0)
        scribe_add(server, hosted, report, NULL);
    else
        report_free(report);
}

// ---- Debug mode

// Why it is not allowed, or NULL. A private server admits one key, so the answer there holds for the whole match.
static const char *debugging_refusal(const Server *server, const RoomState *state) {
    uint32_t people = state->spectator_count;
    for (uint32_t i = 0; i < state->slot_count; i++)
        people += state->slots[i].player != NO_PLAYER;
    if (state->options.rated)
        return N_("A rated match cannot be debugged.");
    if (people > 1)
        return N_("A match with another person in it cannot be debugged.");
    return server->is_private ? NULL : N_("Debug mode is for single player only.");
}

bool play_debug(const Server *server, const Client *client, const M44__DebugRequest *request, GError **error) {
    const char *refusal = debugging_refusal(server, &client->room->room.state);
    if (refusal)
        return error_set(error, "%s", refusal);
    if (client->epoch == 0 || !client->room->runner)
        return error_set(error, "%s", N_("No match is running."));
    runner_debug(client->room->runner, client->epoch, message_pack(&request->base));
    return true;
}

// ---- Starting

// With no person playing, there is nobody whom a spectator could tip off.
static uint32_t spectator_delay_s(const RoomState *state) {
    for (uint32_t i = 0; i < state->slot_count; i++)
        if (state->slots[i].player != NO_PLAYER)
            return state->options.spectator_delay_s;
    return 0;
}

static void launch(Server *server, HostedRoom *hosted, const MatchSetup *setup, Match *match, KeeperConfig keeping) {
    while (hosted->recording == 0)
        randombytes_buf(&hosted->recording, sizeof hosted->recording);
    const RoomState *state = &hosted->room.state;
    const RunnerConfig config = {.room_id = state->id,
                                 .setup = setup,
                                 .arena = (ArenaStart)state->options.arena,
                                 .match = match,
                                 .keeping = keeping,
                                 .spectator_delay_s = spectator_delay_s(state),
                                 .mailbox = server->mailbox,
                                 .finish_report = finish_report,
                                 .is_private = server->is_private,
                                 .allows_debugging = !debugging_refusal(server, state)};
    g_autoptr(GError) error = NULL;
    hosted->runner = runner_start(&config, &error);
    if (hosted->runner)
        rooms_changed(server, hosted);
    else
        fail_to_start(server, hosted, error);
}

void play_resume(Server *server, HostedRoom *hosted, Match *match, KeeperConfig keeping) {
    const MatchSetup *setup = match_setup(match);
    // A fight's mission is made for that fight alone, and is not the room's.
    rooms_hold_mission(hosted, hosted->room.state.options.arena == ARENA_NONE ? setup->mission : NULL);
    hosted->room.state.mission = rooms_summarise_mission(hosted->mission);
    for (size_t i = 0; i < hosted->room.state.slot_count; i++)
        g_hash_table_insert(hosted->colonies, GUINT_TO_POINTER(hosted->room.state.slots[i].id),
                            colony_ref(setup->slots[i].colony));
    launch(server, hosted, NULL, match, keeping);
}

static MatchSetup setup_of_room(const Server *server, const HostedRoom *hosted) {
    const RoomState *state = &hosted->room.state;
    MatchSetup setup = {
        .sector = state->options.sector,
        .width_m = (int32_t)state->options.width_m,
        .height_m = (int32_t)state->options.height_m,
        .islands = state->options.islands,
        .wraps = state->options.wraps,
        .unit_limit = (int32_t)state->options.unit_limit,
        .time_limit_s = state->options.time_limit_s,
        .renewable_ore = state->options.renewable_ore,
        .supply_lines = state->options.supply_lines,
        .slot_count = state->slot_count,
        .mission = hosted->mission,
        .stock = server->stock,
        .unknown_sector = room_hides_sector(state),
    };
    if (setup.unknown_sector)
        randombytes_buf(&setup.sector, sizeof setup.sector);
    for (uint32_t i = 0; i < state->slot_count; i++) {
        const Slot *slot = &state->slots[i];
        Colony *colony = g_hash_table_lookup(hosted->colonies, GUINT_TO_POINTER(slot->id));
        setup.slots[i] = (MatchSlot){
            .colony = colony ? colony : server->plain_colony,
            .team = slot->settings.team,
            .colour = slot->settings.colour,
            .is_person = slot->player != NO_PLAYER,
            .difficulty = (Difficulty)slot->settings.difficulty,
        };
        g_strlcpy(setup.slots[i].name, slot->name, NAME_SIZE);
    }
    return setup;
}

// Counts what the running matches, and this one, could grow to.
static bool check_capacity(const Server *server, const HostedRoom *starting, GError **error) {
    int64_t units = 0;
    int64_t heap_bytes = 0;
    for (guint i = 0; i < server->rooms->len; i++) {
        const HostedRoom *hosted = server->rooms->pdata[i];
        const RoomState *state = &hosted->room.state;
        if (hosted == starting || state->phase != ROOM_OPEN) {
            units += (int64_t)room_colony_count(state) * room_unit_limit(state);
            heap_bytes += (room_colony_count(state) + room_has_mission(state)) *
                          (BASE_HEAP_BYTES + (int64_t)room_unit_limit(state) * HEAP_BYTES_PER_UNIT);
        }
    }
    return (units <= server->config.server_units && heap_bytes <= server->config.script_memory_mb * MEBIBYTE) ||
           error_set(error, "%s", N_("The server has no capacity for this match now. Lower the unit limit, or wait."));
}

bool play_start(Server *server, Client *client, GError **error) {
    HostedRoom *hosted = client->room;
    if (server->draining)
        return error_set(error, "%s", N_("The server is about to stop, and starts no more matches."));
    hosted->room.limits = rooms_limits(server);
    if (!check_capacity(server, hosted, error) || !room_start(&hosted->room, client->player, error))
        return false;
    const MatchSetup setup = setup_of_room(server, hosted);
    launch(server, hosted, &setup, NULL, (KeeperConfig){.durable = !server->is_private});
    return true;
}

// ---- Commands

static Runner *runner_of_epoch(const Client *client, uint32_t epoch) {
    return epoch != 0 && epoch == client->epoch ? client_runner(client) : NULL;
}

// Each command may come twice, by either lane. Only the next in order counts.
static void take_command(Client *client, Runner *runner, uint32_t number, ProtobufCBinaryData command) {
    if (number != client->commands_received + 1)
        return;
    client->commands_received = number;
    const int64_t now_us = g_get_monotonic_time();
    const int64_t kibibytes = (int64_t)MIN(command.len, MAX_COMMAND_BYTES) / KIBIBYTE;
    const bool allowed = rate_limit_take(&client->commands, COMMAND_RATE, now_us) &&
                         rate_limit_take_many(&client->command_bytes, COMMAND_KIBIBYTE_RATE, kibibytes, now_us);
    if (allowed && command.len <= MAX_COMMAND_BYTES)
        runner_command(runner, client->epoch, number, command);
    else if (allowed)
        client_refuse(client, N_("The order was refused."), "it is longer than the limit of 512 KiB");
    else if (!client->commands_throttled)
        client_refuse(client, N_("Orders came faster than the server allows, and some were dropped."), "");
    client->commands_throttled = !allowed;
}

void play_command(Client *client, const M44__NumberedCommand *command) {
    Runner *runner = runner_of_epoch(client, command->epoch);
    if (runner)
        take_command(client, runner, command->number, command->command);
}

void play_input(Client *client, const M44__Input *input) {
    Runner *runner = runner_of_epoch(client, input->epoch);
    if (!runner)
        return;
    for (size_t i = 0; i < input->n_commands; i++)
        take_command(client, runner, input->first_number + (uint32_t)i, input->commands[i]);
    runner_acknowledge(runner, client->epoch, client->commands_received, input->view_acknowledgement);
    if (input->first_number <= client->commands_received)
        runner_confirm(runner, client->epoch);
}
