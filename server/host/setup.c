#include "server/host/setup.h"

#include "common/colony/packing.h"
#include "common/script/model/program.h"
#include "protocol/codec/message.h"
#include "server/host/clients.h"
#include "server/host/rooms.h"

#include <glib/gi18n.h>
#include <string.h>

enum { MAX_UPLOADED_BYTES = 256 << 20 }; // of source, in all rooms together

static const Rate UPLOAD_RATE = {1, 2 * MAX_COLONIES};

// What a colony is wanted for.
typedef struct {
    bool computer; // otherwise the client's own slot
    uint32_t team;
    uint32_t difficulty;
} Purpose;

typedef struct {
    Job job;
    Purpose purpose;
    Stock *stock;
    GBytes *zip;
    Colony *colony;
    GError *error;
} CompileJob;

static int compare_names(const void *one, const void *other, void *context G_GNUC_UNUSED) {
    return strcmp(one, other);
}

bool setup_load_stock(Server *server, GError **error) {
    server->stock_colonies = g_tree_new_full(compare_names, NULL, g_free, (GDestroyNotify)colony_unref);
    server->stock = stock_load(error);
    server->plain_colony = server->stock ? colony_compile(server->stock, NULL, error) : NULL;
    if (!server->plain_colony)
        return false;
    g_auto(GStrv) names = stock_colony_names();
    for (char **name = names; *name; name++) {
        Colony *colony = colony_load(server->stock, *name, error);
        if (!colony)
            return false;
        g_tree_insert(server->stock_colonies, g_strdup(*name), colony);
    }
    return true;
}

// The stock army module, which stands in where a colony names none, has Main.
static bool plays_alone(const Colony *colony) {
    return !colony->army_module ||
           script_find_algorithm(script_find_module(colony->program, colony->army_module), "Main");
}

// A NULL colony takes away a person's own.
static bool place(Server *server, Client *client, Purpose purpose, Colony *colony, GError **error) {
    HostedRoom *hosted = client->room;
    uint32_t slot_id = 0;
    if (purpose.computer) {
        if (!colony || !plays_alone(colony))
            return error_set(error, "%s", N_("That colony cannot play alone: its army module has no algorithm Main."));
        if (!room_add_computer(&hosted->room, client->player, colony->name, purpose.team, purpose.difficulty, &slot_id,
                               error))
            return false;
    } else {
        if (!room_choose_colony(&hosted->room, client->player, colony ? colony->name : "", error))
            return false;
        slot_id = room_slot_of(&hosted->room.state, client->player)->id;
    }
    if (colony)
        g_hash_table_insert(hosted->colonies, GUINT_TO_POINTER(slot_id), colony_ref(colony));
    else
        g_hash_table_remove(hosted->colonies, GUINT_TO_POINTER(slot_id));
    rooms_changed(server, hosted);
    return true;
}

static void compile(Job *job) {
    CompileJob *compiling = (CompileJob *)job;
    g_autoptr(Bundle) files = packing_read_zip("", compiling->zip, &compiling->error);
    if (files)
        compiling->colony = colony_compile(compiling->stock, files, &compiling->error);
}

static size_t held_source_bytes(const Server *server) {
    size_t total = 0;
    for (guint i = 0; i < server->rooms->len; i++) {
        GHashTableIter colonies;
        g_hash_table_iter_init(&colonies, ((HostedRoom *)server->rooms->pdata[i])->colonies);
        for (void *colony; g_hash_table_iter_next(&colonies, NULL, &colony);)
            total += ((const Colony *)colony)->files->size;
    }
    return total;
}

static void finish_compiling(Job *job, Server *server, Client *client) {
    g_autofree CompileJob *compiling = (CompileJob *)job;
    g_autoptr(Colony) colony = compiling->colony;
    g_autoptr(GError) error = compiling->error;
    g_bytes_unref(compiling->zip);
    if (!client || !client->room)
        return;
    if (!colony)
        client_refuse(client, N_("The colony has errors."), error->message);
    else if (held_source_bytes(server) + colony->files->size > MAX_UPLOADED_BYTES)
        client_refuse(client, N_("This server has no room for more uploaded colonies just now."), "");
    else if (!place(server, client, compiling->purpose, colony, &error))
        client_refuse(client, error->message, "");
}

static bool obtain(Server *server, Client *client, Purpose purpose, const M44__ColonyChoice *choice, GError **error) {
    if (choice->has_archive) {
        if (!rate_limit_take(&client->uploads, UPLOAD_RATE, g_get_monotonic_time()))
            return error_set(error, "%s", N_("Wait a moment before sending another colony."));
        CompileJob *compiling = g_new(CompileJob, 1);
        *compiling = (CompileJob){.job = {compile, finish_compiling, 0},
                                  .purpose = purpose,
                                  .stock = server->stock,
                                  .zip = g_bytes_new(choice->archive.data, choice->archive.len)};
        client_await(client, &compiling->job);
        crew_add(server->compiler, &compiling->job);
        return true;
    }
    char name[NAME_SIZE];
    Colony *colony = field_read_name(choice->stock_name, name) ? g_tree_lookup(server->stock_colonies, name) : NULL;
    if (choice->has_stock_name && !colony)
        return error_set(error, "%s", N_("This server has no stock colony of that name."));
    return place(server, client, purpose, colony, error);
}

bool setup_add_computer(Server *server, Client *client, const M44__AddComputer *request, GError **error) {
    const Purpose purpose = {true, request->has_team ? request->team : OWN_TEAM, request->difficulty};
    return room_may_add_computer(&client->room->room, client->player, error) &&
           obtain(server, client, purpose, request->colony, error);
}

bool setup_choose_colony(Server *server, Client *client, const M44__ColonyChoice *choice, GError **error) {
    return room_may_choose_colony(&client->room->room, client->player, error) &&
           obtain(server, client, (Purpose){.computer = false}, choice, error);
}
