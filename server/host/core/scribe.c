#include "server/host/core/scribe.h"

#include "server/host/core/clients.h"
#include "server/host/store/checkpoints.h"

enum { WRITE_INTERVAL_US = G_USEC_PER_SEC / 2 };

typedef struct {
    Job job;
    Database *database;
    GPtrArray *entries;
    bool with_replays;
    int64_t replay_quota_bytes;
    GError *error;
} WriteJob;

static void entry_free(ScribeEntry *entry) {
    report_free(entry->report);
    g_free(entry);
}

// ---- The librarian's thread

static bool write_checkpoint(Database *database, const ScribeEntry *entry, GError **error) {
    const Keepsake *keepsake = &entry->report->keepsake;
    g_autoptr(GBytes) save = match_pack_snapshot(keepsake->snapshot);
    const Checkpoint checkpoint = {
        entry->recording, keepsake->sequence, keepsake->replay_start + g_bytes_get_size(keepsake->replay),
        entry->room,      entry->password,    save};
    return checkpoints_write(database, &checkpoint, error);
}

static bool write_entry(const WriteJob *job, ScribeEntry *entry, GError **error) {
    Database *database = job->database;
    const Keepsake *keepsake = &entry->report->keepsake;
    if (keepsake->journal)
        return checkpoints_add_journal(database, entry->recording, keepsake->sequence, keepsake->journal, error);
    if (job->with_replays &&
        !replays_append(database, entry->recording, keepsake->replay_start, keepsake->replay, error))
        return false;
    if (keepsake->snapshot)
        return write_checkpoint(database, entry, error);
    return checkpoints_remove(database, entry->recording, error) &&
           results_add(database, entry->recording, &entry->room, entry->report->result, &entry->recorded, error) &&
           replays_prune(database, job->replay_quota_bytes, error);
}

static bool write_entries(const WriteJob *job, GError **error) {
    if (!database_begin(job->database, error))
        return false;
    bool written = true;
    for (guint i = 0; written && i < job->entries->len; i++)
        written = write_entry(job, job->entries->pdata[i], error);
    return database_end(job->database, written, error);
}

static void write_batch(Job *job) {
    WriteJob *writing = (WriteJob *)job;
    if (writing->with_replays && write_entries(writing, NULL))
        return;
    writing->with_replays = false;
    write_entries(writing, &writing->error);
}

// ---- The network thread

static void queue(Scribe *scribe, ScribeEntry *entry) {
    if (!scribe->entries)
        scribe->entries = g_ptr_array_new();
    g_ptr_array_add(scribe->entries, entry);
}

static void finish_batch(Job *job, Server *server, Client *nobody G_GNUC_UNUSED) {
    g_autofree WriteJob *writing = (WriteJob *)job;
    g_autoptr(GError) error = writing->error;
    g_autoptr(GPtrArray) entries = writing->entries;
    Scribe *scribe = &server->scribe;
    if (scribe->failing != (error != NULL))
        server_log(server, "%s%s", error ? "matches go on, but cannot be stored: " : "matches are being stored again",
                   error ? error->message : "");
    scribe->writing = false;
    scribe->failing = error != NULL;
    scribe->failures += error != NULL;
    for (guint i = 0; i < entries->len; i++) {
        ScribeEntry *entry = entries->pdata[i];
        if (error)
            entry->recorded = (Recorded){0};
        if (entry->written)
            entry->written(server, entry);
        entry->written = NULL;
        // The next checkpoint makes up for a lost one, but nothing would for a result.
        if (error && entry->report->result && !server->stopping)
            queue(scribe, entry);
        else
            entry_free(entry);
    }
}

static WriteJob job_for(const Server *server, GPtrArray *entries) {
    return (WriteJob){{write_batch, finish_batch, 0},
                      server->database,
                      entries,
                      server_has_spare_disk(server),
                      server->config.replay_quota_mb * MEBIBYTE,
                      NULL};
}

void scribe_add(Server *server, const HostedRoom *hosted, Report *report,
                void (*written)(Server *server, const ScribeEntry *entry)) {
    ScribeEntry *entry = g_new(ScribeEntry, 1);
    *entry = (ScribeEntry){report, hosted->recording, hosted->room.state, hosted->room.password, {0}, written};
    queue(&server->scribe, entry);
    server->scribe.urgent = server->scribe.urgent || written;
}

void scribe_maintain(Server *server, int64_t now_us) {
    Scribe *scribe = &server->scribe;
    if (!scribe->entries || scribe->writing || (!scribe->urgent && !server->stopping && now_us < scribe->due_us))
        return;
    scribe->writing = true;
    scribe->urgent = false;
    scribe->due_us = now_us + WRITE_INTERVAL_US;
    const WriteJob job = job_for(server, g_steal_pointer(&scribe->entries));
    crew_add(server->librarian, JOB_COPY(job));
}

bool scribe_is_idle(const Server *server) {
    return !server->scribe.entries && !server->scribe.writing;
}

bool scribe_write_now(const Server *server, ScribeEntry *entry, GError **error) {
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    g_ptr_array_add(entries, entry);
    WriteJob job = job_for(server, entries);
    write_batch(&job.job);
    if (job.error)
        g_propagate_error(error, job.error);
    return !job.error;
}
