#include "server/host/play.h"

#include "protocol/codec/envelope.h"
#include "server/host/clients.h"
#include "server/host/rooms.h"
#include "server/host/store/records.h"

#include <glib/gi18n.h>
#include <inttypes.h>

_Static_assert((int)ROOM_EASY == DIFFICULTY_EASY && (int)ROOM_NORMAL == DIFFICULTY_NORMAL &&
                   (int)ROOM_HARD == DIFFICULTY_HARD,
               "a room's difficulty is passed to its match as it is");

static const Rate COMMAND_RATE = {MAX_COMMANDS_PER_SECOND, MAX_COMMANDS_PER_SECOND};

// ---- The end of a match

typedef struct {
    Job job;
    Database *database;
    RoomState room;
    Report *report;
    GError *error;
} RecordJob;

static void reopen(Server *server, HostedRoom *hosted) {
    for (guint i = 0; i < hosted->members->len; i++)
        ((Client *)hosted->members->pdata[i])->epoch = 0;
    room_finish(&hosted->room);
    rooms_changed(server, hosted);
}

static void record_result(Job *job) {
    RecordJob *record = (RecordJob *)job;
    records_add_result(record->database, &record->room, record->report->result, &record->error);
}

// Players hear of a result only now, so that one which they have seen is on the disk.
static void finish_recording(Job *job, Server *server, Client *nobody G_GNUC_UNUSED) {
    g_autofree RecordJob *record = (RecordJob *)job;
    g_autoptr(GError) error = record->error;
    M44__MatchResult *result = record->report->result;
    server_log(server, "room %u: the match ended at tick %u%s%s", record->room.id, result->ticks,
               error ? ", and could not be recorded: " : "", error ? error->message : "");
    server->matches_played++;
    HostedRoom *hosted = rooms_find(server, record->room.id);
    g_autoptr(GBytes) message = SERVER_MESSAGE(RESULT, .result = result);
    for (guint i = 0; i < hosted->members->len; i++) {
        Client *member = hosted->members->pdata[i];
        if (member->epoch != 0)
            client_send(member, g_bytes_ref(message));
    }
    reopen(server, hosted);
    report_free(record->report);
}

static void fail_to_start(Server *server, HostedRoom *hosted, const GError *error) {
    server_log(server, "room %u: the match could not start: %s", hosted->room.state.id, error->message);
    rooms_broadcast(hosted, NULL, refusal_pack(N_("The match could not start."), error->message));
    reopen(server, hosted);
}

// Takes the report.
static void end_match(Server *server, HostedRoom *hosted, Report *report) {
    server->past_late_ticks += runner_late_ticks(hosted->runner);
    g_clear_pointer(&hosted->runner, runner_free);
    if (!report->result) {
        fail_to_start(server, hosted, report->error);
        report_free(report);
        return;
    }
    RecordJob *record = g_new(RecordJob, 1);
    *record = (RecordJob){{record_result, finish_recording, 0}, server->database, hosted->room.state, report, NULL};
    crew_add(server->librarian, &record->job);
}

// ---- Reports

void play_follow_pace(Server *server, HostedRoom *hosted) {
    const RoomState *state = &hosted->room.state;
    if (hosted->runner && state->phase == ROOM_RUNNING)
        runner_set_pace(hosted->runner, state->paused ? 0 : state->speed_percent);
    rooms_changed(server, hosted);
}

static void begin_match(Server *server, HostedRoom *hosted) {
    const RoomState *state = &hosted->room.state;
    server_log(server, "room %u: a match of %u began in sector %" PRIu64, state->id, state->slot_count,
               state->options.sector);
    room_run(&hosted->room);
    for (guint i = 0; i < hosted->members->len; i++)
        rooms_attach_view(server, hosted->members->pdata[i]);
    play_follow_pace(server, hosted);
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
    else
        for (guint i = 0; i < report->deliveries->len; i++)
            pass_on(hosted, &g_array_index(report->deliveries, Delivery, i));
    report_free(report);
}

// ---- Starting

void play_launch(Server *server, HostedRoom *hosted, const MatchSetup *setup, Match *match) {
    const RunnerConfig config = {hosted->room.state.id, setup, match, server->mailbox, finish_report};
    g_autoptr(GError) error = NULL;
    hosted->runner = runner_start(&config, &error);
    if (hosted->runner)
        rooms_changed(server, hosted);
    else
        fail_to_start(server, hosted, error);
}

static MatchSetup setup_of_room(const Server *server, const HostedRoom *hosted) {
    const RoomState *state = &hosted->room.state;
    MatchSetup setup = {
        .sector = state->options.sector,
        .width_m = (int32_t)state->options.width_m,
        .height_m = (int32_t)state->options.height_m,
        .unit_limit = (int32_t)state->options.unit_limit,
        .time_limit_s = state->options.time_limit_s,
        .renewable_ore = state->options.renewable_ore,
        .slot_count = state->slot_count,
    };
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

bool play_start(Server *server, Client *client, GError **error) {
    if (!room_start(&client->room->room, client->player, error))
        return false;
    const MatchSetup setup = setup_of_room(server, client->room);
    play_launch(server, client->room, &setup, NULL);
    return true;
}

bool play_set_pace(Server *server, Client *client, const M44__Pace *pace, GError **error) {
    if (!room_set_pace(&client->room->room, client->player, pace->paused, pace->speed_percent, error))
        return false;
    play_follow_pace(server, client->room);
    return true;
}

// ---- Commands

static Runner *runner_of_epoch(const Client *client, uint32_t epoch) {
    return epoch != 0 && epoch == client->epoch ? client->room->runner : NULL;
}

// Each command may come twice, by either lane. Only the next in order counts.
static void take_command(Client *client, Runner *runner, uint32_t number, ProtobufCBinaryData command) {
    if (number != client->commands_received + 1)
        return;
    client->commands_received = number;
    const bool allowed = rate_limit_take(&client->commands, COMMAND_RATE, g_get_monotonic_time());
    if (allowed && command.len <= MAX_COMMAND_BYTES)
        runner_command(runner, client->epoch, number, command);
    else if (allowed)
        client_refuse(client, N_("The order was refused."), "it is too long");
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
