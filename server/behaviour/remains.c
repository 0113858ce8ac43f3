#include "server/behaviour/remains.h"

struct RemainsLog {
    GQueue by_age;     // owns them, oldest first
    GHashTable *by_id; // the latest of each id: an enemy can be forgotten more than once
};

RemainsLog *remains_new(void) {
    RemainsLog *log = g_new0(RemainsLog, 1);
    log->by_id = g_hash_table_new(NULL, NULL);
    return log;
}

void remains_free(RemainsLog *log) {
    g_queue_clear_full(&log->by_age, g_free);
    g_hash_table_destroy(log->by_id);
    g_free(log);
}

void remains_add(RemainsLog *log, Remains remains) {
    Remains *kept = g_memdup2(&remains, sizeof remains);
    g_queue_push_tail(&log->by_age, kept);
    g_hash_table_insert(log->by_id, GUINT_TO_POINTER(kept->id), kept);
    if (log->by_age.length <= REMAINS_KEPT)
        return;
    g_autofree Remains *oldest = g_queue_pop_head(&log->by_age);
    if (g_hash_table_lookup(log->by_id, GUINT_TO_POINTER(oldest->id)) == oldest)
        g_hash_table_remove(log->by_id, GUINT_TO_POINTER(oldest->id));
}

Remains remains_find(const RemainsLog *log, ObjectId id) {
    const Remains *found = g_hash_table_lookup(log->by_id, GUINT_TO_POINTER(id));
    return found ? *found : (Remains){.design = NO_DESIGN};
}

void remains_archive(RemainsLog *log, Archive *archive, size_t design_count) {
    const size_t count = archive_count(archive, "remains.count", log->by_age.length, REMAINS_KEPT);
    const GList *link = log->by_age.head;
    for (size_t i = 0; i < count; i++) {
        Remains remains = {0};
        if (link) {
            remains = *(const Remains *)link->data;
            link = link->next;
        }
        ARCHIVE(archive, "remains.id", remains.id);
        ARCHIVE_IN(archive, "remains.design", remains.design, NO_DESIGN, (int64_t)design_count - 1);
        ARCHIVE_POINT(archive, "remains.position", remains.position);
        ARCHIVE(archive, "remains.seen_tick", remains.seen_tick);
        if (archive_loading(archive))
            remains_add(log, remains);
    }
}
