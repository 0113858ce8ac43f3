#include "server/host/players/mission_choice.h"

#include "server/host/core/clients.h"
#include "server/host/core/rooms.h"
#include "server/host/players/setup.h"

#include <glib/gi18n.h>

typedef struct {
    Job job;
    Stock *stock;
    GBytes *archive;
    Mission *mission;
    GError *error;
} MissionJob;

static void compile(Job *job) {
    MissionJob *compiling = (MissionJob *)job;
    g_autoptr(Bundle) files = mission_read_zip("", compiling->archive, &compiling->error);
    if (files)
        compiling->mission = mission_compile(compiling->stock, files, &compiling->error);
}

static bool choose(Server *server, const Client *client, Mission *mission, GError **error) {
    HostedRoom *hosted = client->room;
    if (!hosted)
        return error_set(error, "%s", N_("You are not in a room."));
    const RoomMission summary = rooms_summarise_mission(mission);
    if ((mission && !setup_check_room_for_source(server, mission->files->size, error)) ||
        !room_set_mission(&hosted->room, client->player, &summary, error))
        return false;
    rooms_hold_mission(hosted, mission);
    rooms_changed(server, hosted);
    return true;
}

static void finish_compiling(Job *job, Server *server, Client *client) {
    g_autofree MissionJob *compiled = (MissionJob *)job;
    g_autoptr(Mission) mission = compiled->mission;
    g_autoptr(GError) error = compiled->error;
    g_bytes_unref(compiled->archive);
    if (client && !mission)
        client_refuse(client, N_("The mission has errors."), error->message);
    else if (client && !choose(server, client, mission, &error))
        client_refuse(client, error->message, "");
}

bool mission_choice_make(Server *server, Client *client, ProtobufCBinaryData archive, GError **error) {
    if (archive.len == 0)
        return choose(server, client, NULL, error);
    if (!room_may_set_mission(&client->room->room, client->player, error) || !setup_check_upload_rate(client, error))
        return false;
    const MissionJob job = {.job = {compile, finish_compiling, 0},
                            .stock = server->stock,
                            .archive = g_bytes_new(archive.data, archive.len)};
    client_await(client, server->compiler, JOB_COPY(job));
    return true;
}
