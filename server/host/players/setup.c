#include "server/host/players/setup.h"

#include "common/base/compare.h"
#include "common/colony/garage.h"
#include "common/colony/packing.h"
#include "common/script/model/program.h"
#include "protocol/codec/message.h"
#include "server/host/core/clients.h"
#include "server/host/core/league.h"
#include "server/host/core/rooms.h"
#include "server/host/players/library.h"

#include <glib/gi18n.h>
#include <string.h>

enum { MAX_UPLOADED_BYTES = 256 << 20 }; // of source, in all rooms together

static const Rate UPLOAD_RATE = {1, 2 * MAX_COLONIES};

typedef enum { FOR_OWN_SLOT, FOR_COMPUTER, FOR_STORING } Use;

// What a colony is wanted for.
typedef struct {
    Use use;
    uint32_t team;
    uint32_t difficulty;
} Purpose;

// A stored colony is fetched by the librarian before it goes to the compiler.
typedef struct {
    Job job;
    Purpose purpose;
    Database *database;
    Stock *stock;
    Entrant source; // an upload has only the archive
    Colony *colony;
    GError *error;
} CompileJob;

bool setup_load_stock(Server *server, GError **error) {
    server->stock_colonies = g_tree_new_full(compare_string_keys, NULL, g_free, (GDestroyNotify)colony_unref);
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
        // On a full disk the ladder merely lacks a new stock colony.
        entrants_register_stock(server->database, LADDER_COLONIES, *name, colony->description, NULL);
    }
    g_auto(GStrv) machines = garage_stock_names();
    for (char **name = machines; *name; name++)
        entrants_register_stock(server->database, LADDER_MACHINES, *name, "", NULL);
    server->league.has_newcomers = !server->is_private;
    return true;
}

// The stock army module, which stands in where a colony names none, has Main.
static bool plays_alone(const Colony *colony) {
    return colony->machine || !colony->army_module ||
           script_find_algorithm(script_find_module(colony->program, colony->army_module), SCRIPT_MAIN);
}

static bool check_plays_alone(const Colony *colony, GError **error) {
    return (colony && plays_alone(colony)) ||
           error_set(error, "%s", N_("That colony cannot play alone: its army module has no algorithm Main."));
}

static bool check_suits_room(const Room *room, const Colony *colony, GError **error) {
    const bool is_machine = colony && colony->machine;
    if (room->state.options.arena != ARENA_NONE)
        return is_machine || error_set(error, "%s", N_("This room is for machines, not colonies."));
    return !is_machine || error_set(error, "%s", N_("A machine can fight only in an arena room."));
}

// A NULL colony takes away a person's own.
static bool place(Server *server, Client *client, Purpose purpose, Colony *colony, uint32_t rating, GError **error) {
    HostedRoom *hosted = client->room;
    if (!hosted)
        return error_set(error, "%s", N_("You are not in a room."));
    if (!check_suits_room(&hosted->room, colony, error))
        return false;
    uint32_t slot_id = 0;
    if (purpose.use == FOR_COMPUTER) {
        if (!check_plays_alone(colony, error) ||
            !room_add_computer(&hosted->room, client->player, (Person){NO_PLAYER, colony->name, rating}, purpose.team,
                               purpose.difficulty, &slot_id, error))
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

static bool place_stock(Server *server, Client *client, Purpose purpose, const char *name, uint32_t rating,
                        GError **error) {
    Colony *colony = g_tree_lookup(server->stock_colonies, name);
    return colony ? place(server, client, purpose, colony, rating, error)
                  : error_set(error, "%s", N_("This server has no stock colony of that name."));
}

static void compile(Job *job) {
    CompileJob *compiling = (CompileJob *)job;
    compiling->colony = league_compile(compiling->stock, &compiling->source, &compiling->error);
    g_clear_pointer(&compiling->source.archive, g_bytes_unref);
    // Packed afresh, it holds the colony's files and nothing else.
    if (compiling->colony && compiling->purpose.use == FOR_STORING)
        compiling->source.archive = packing_write_zip(compiling->colony->files);
}

static size_t held_source_bytes(const Server *server) {
    size_t total = 0;
    for (guint i = 0; i < server->rooms->len; i++) {
        const HostedRoom *hosted = server->rooms->pdata[i];
        total += hosted->mission ? hosted->mission->files->size : 0;
        GHashTableIter colonies;
        g_hash_table_iter_init(&colonies, hosted->colonies);
        for (void *colony; g_hash_table_iter_next(&colonies, NULL, &colony);)
            total += ((const Colony *)colony)->files->size;
    }
    return total;
}

bool setup_check_room_for_source(const Server *server, size_t bytes, GError **error) {
    return held_source_bytes(server) + bytes <= MAX_UPLOADED_BYTES ||
           error_set(error, "%s", N_("This server has no room for more uploaded colonies just now."));
}

bool setup_check_upload_rate(Client *client, GError **error) {
    return rate_limit_take(&client->uploads, UPLOAD_RATE, g_get_monotonic_time()) ||
           error_set(error, "%s", N_("Wait a moment before sending another colony."));
}

static bool use_compiled(Server *server, Client *client, const CompileJob *compiled, GError **error) {
    Colony *colony = compiled->colony;
    if (compiled->purpose.use == FOR_STORING) {
        if (!check_plays_alone(colony, error))
            return false;
        library_store(server, client, colony, compiled->source.archive);
        return true;
    }
    return setup_check_room_for_source(server, colony->files->size, error) &&
           place(server, client, compiled->purpose, colony, compiled->source.rating, error);
}

static void compile_job_free(CompileJob *job) {
    g_clear_pointer(&job->source.archive, g_bytes_unref);
    g_clear_pointer(&job->colony, colony_unref);
    stock_unref(job->stock);
    g_clear_error(&job->error);
    g_free(job);
}

static void finish_compiling(Job *job, Server *server, Client *client) {
    CompileJob *compiled = (CompileJob *)job;
    g_autoptr(GError) error = NULL;
    // The compiler's messages quote the source, which for a stored colony is private.
    if (client && !compiled->colony)
        client_refuse(client, N_("The colony has errors."), compiled->source.id != 0 ? "" : compiled->error->message);
    else if (client && !use_compiled(server, client, compiled, &error))
        client_refuse(client, error->message, "");
    compile_job_free(compiled);
}

static void fetch(Job *job) {
    CompileJob *fetching = (CompileJob *)job;
    entrants_fetch(fetching->database, fetching->source.id, &fetching->source, &fetching->error);
}

static void finish_fetching(Job *job, Server *server, Client *client) {
    CompileJob *fetched = (CompileJob *)job;
    if (client && (fetched->source.archive || fetched->source.ladder == LADDER_MACHINES)) {
        *job = (Job){compile, finish_compiling, 0};
        client_await(client, server->compiler, job);
        return;
    }
    if (client && !fetched->error)
        place_stock(server, client, fetched->purpose, fetched->source.name, fetched->source.rating, &fetched->error);
    if (client && fetched->error)
        client_refuse(client, fetched->error->message, "");
    compile_job_free(fetched);
}

static bool obtain(Server *server, Client *client, Purpose purpose, const M44__ColonyChoice *choice, GError **error) {
    char name[NAME_SIZE];
    if (choice->has_stock_name)
        return place_stock(server, client, purpose, field_read_name(choice->stock_name, name) ? name : "", 0, error);
    if (!choice->has_archive && !choice->has_stored)
        return place(server, client, purpose, NULL, 0, error);
    if (!setup_check_upload_rate(client, error))
        return false;
    const Mission *mission = client->room && purpose.use != FOR_STORING ? client->room->mission : NULL;
    CompileJob job = {
        .purpose = purpose, .database = server->database, .stock = stock_ref(mission ? mission->stock : server->stock)};
    if (choice->has_archive) {
        job.job = (Job){compile, finish_compiling, 0};
        job.source.archive = g_bytes_new(choice->archive.data, choice->archive.len);
    } else {
        job.job = (Job){fetch, finish_fetching, 0};
        job.source.id = (int64_t)choice->stored;
    }
    client_await(client, choice->has_archive ? server->compiler : server->librarian, JOB_COPY(job));
    return true;
}

bool setup_add_computer(Server *server, Client *client, const M44__AddComputer *request, GError **error) {
    const Purpose purpose = {FOR_COMPUTER, request->has_team ? request->team : OWN_TEAM, request->difficulty};
    return room_may_add_computer(&client->room->room, client->player, error) &&
           obtain(server, client, purpose, request->colony, error);
}

bool setup_choose_colony(Server *server, Client *client, const M44__ColonyChoice *choice, GError **error) {
    // Its owner would be told of its modules, prints and faults.
    if (choice->has_stored)
        return error_set(error, "%s", N_("A stored colony can play only as a computer."));
    return room_may_choose_colony(&client->room->room, client->player, error) &&
           obtain(server, client, (Purpose){.use = FOR_OWN_SLOT}, choice, error);
}

bool setup_store_colony(Server *server, Client *client, ProtobufCBinaryData archive, GError **error) {
    if (!server_has_spare_disk(server))
        return error_set(error, "%s", N_("This server has no room for more stored colonies."));
    return obtain(server, client, (Purpose){.use = FOR_STORING},
                  &(M44__ColonyChoice){.has_archive = true, .archive = archive}, error);
}
