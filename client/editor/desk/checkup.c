#include "client/editor/desk/checkup.h"

#include <pthread.h>
#include <stdatomic.h>

struct Checkup {
    Snapshot *snapshot;
    pthread_t thread;
    atomic_bool is_done;
};

static void *run(void *context) {
    Checkup *checkup = context;
    GPtrArray *problems = snapshot_problems(checkup->snapshot);
    checkup->is_done = true;
    return problems;
}

Checkup *checkup_start(const Workspace *workspace) {
    Checkup *checkup = g_new0(Checkup, 1);
    checkup->snapshot = snapshot_take(workspace);
    if (pthread_create(&checkup->thread, NULL, run, checkup) != 0) {
        g_error("cannot start a thread");
    }
    return checkup;
}

bool checkup_is_done(const Checkup *checkup) {
    return checkup->is_done;
}

GPtrArray *checkup_finish(Checkup *checkup) {
    void *problems = NULL;
    pthread_join(checkup->thread, &problems);
    snapshot_free(checkup->snapshot);
    g_free(checkup);
    return problems;
}
