#include "server/host/players/saves.h"

#include "protocol/codec/envelope.h"
#include "protocol/replay/replay_file.h"
#include "server/host/core/clients.h"
#include "server/host/core/play.h"
#include "server/host/core/rooms.h"

#include <glib/gi18n.h>

#define PRIVATE_ONLY N_("Matches can be saved and loaded in single player only.")
#define NO_MATCH N_("No match is running.")

// Every request is answered with `saved`, by which the client pairs saves with their paths.
static void refuse_save(Client *client, const char *reason) {
    client_refuse(client, reason, "");
    client_send(client, SERVER_MESSAGE(SAVED, .saved = field_of_text("")));
}

static void finish_saving(Job *job, Server *server G_GNUC_UNUSED, Client *client) {
    g_autofree SaveJob *saving = (SaveJob *)job;
    g_autoptr(GBytes) save = saving->save;
    keepsake_clear(&saving->game);
    if (!client)
        return;
    if (!save)
        refuse_save(client, NO_MATCH);
    else if (g_bytes_get_size(save) > MAX_TRANSFER_BYTES)
        refuse_save(client, N_("This match is too large to save."));
    else
        client_send(client, SERVER_MESSAGE(SAVED, .saved = field_of_bytes(save)));
}

static void pack(Job *job) {
    SaveJob *saving = (SaveJob *)job;
    saving->save = saving->game.snapshot ? keepsake_pack_game(&saving->game) : NULL;
}

// The match has waited only for its snapshot.
static void begin_packing(Job *job, Server *server, Client *client) {
    job->work = pack;
    job->finish = finish_saving;
    if (client && !server->stopping) {
        client_await(client, server->compiler, job);
        return;
    }
    pack(job);
    finish_saving(job, server, client);
}

void saves_save(Server *server, Client *client) {
    if (!server->is_private || !client->room || !client->room->runner) {
        refuse_save(client, server->is_private ? NO_MATCH : PRIVATE_ONLY);
        return;
    }
    SaveJob *saving = g_new(SaveJob, 1);
    *saving = (SaveJob){.job.finish = begin_packing};
    client_await(client, NULL, &saving->job);
    runner_save(client->room->runner, saving);
}

typedef struct {
    Job job;
    GBytes *save;
    Match *match;
    GError *error;
} LoadJob;

static void load(Job *job) {
    LoadJob *loading = (LoadJob *)job;
    loading->match = match_load(loading->save, &loading->error);
}

static RoomOptions options_of_setup(const MatchSetup *setup) {
    return (RoomOptions){
        .sector = setup->unknown_sector ? 0 : setup->sector,
        .unknown_sector = setup->unknown_sector,
        .width_m = (uint32_t)setup->width_m,
        .height_m = (uint32_t)setup->height_m,
        .islands = setup->islands,
        .wraps = setup->wraps,
        .unit_limit = (uint32_t)setup->unit_limit,
        .time_limit_s = setup->time_limit_s,
        .slot_limit = MAX_COLONIES,
        .renewable_ore = setup->renewable_ore,
        .supply_lines = setup->supply_lines,
    };
}

// The client takes the first person's slot. A match of computers is watched.
static void seat(HostedRoom *hosted, const Client *client, const MatchSetup *setup) {
    Slot slots[MAX_COLONIES];
    PlayerId unseated = client->player;
    for (size_t i = 0; i < match_setup_entrant_count(setup); i++) {
        const MatchSlot *saved = &setup->slots[i];
        slots[i] = (Slot){.player = saved->is_person ? unseated : NO_PLAYER,
                          .settings = {saved->team, saved->colour, saved->difficulty}};
        g_strlcpy(slots[i].name, saved->name, NAME_SIZE);
        g_strlcpy(slots[i].colony, saved->colony->name, NAME_SIZE);
        unseated = saved->is_person ? NO_PLAYER : unseated;
    }
    room_seat_saved(&hosted->room, (Person){client->player, client->name, 0}, slots,
                    (uint32_t)match_setup_entrant_count(setup));
}

static void finish_loading(Job *job, Server *server, Client *client) {
    g_autofree LoadJob *loading = (LoadJob *)job;
    g_autoptr(Match) match = loading->match;
    g_autoptr(GError) error = loading->error;
    g_autoptr(GBytes) save = loading->save;
    if (!client)
        return;
    HostedRoom *hosted = NULL;
    if (match) {
        const RoomOptions options = options_of_setup(match_setup(match));
        hosted = rooms_add(server, client, client->name, &options, &error);
    }
    if (!hosted) {
        client_refuse(client, N_("The saved match cannot be loaded."), error->message);
        return;
    }
    seat(hosted, client, match_setup(match));
    rooms_leave(server, client);
    rooms_admit(server, hosted, client, CHAT_JOINED);
    play_resume(server, hosted, g_steal_pointer(&match),
                (KeeperConfig){.earlier_replay = replay_file_of_saved_game(save)});
}

bool saves_load(Server *server, Client *client, ProtobufCBinaryData save, GError **error) {
    if (!server->is_private)
        return error_set(error, "%s", PRIVATE_ONLY);
    const LoadJob loading = {.job = {load, finish_loading, 0}, .save = g_bytes_new(save.data, save.len)};
    client_await(client, server->compiler, JOB_COPY(loading));
    return true;
}
