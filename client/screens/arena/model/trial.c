#include "client/screens/arena/model/trial.h"

#include "common/base/data_path.h"
#include "common/base/file.h"

#include <glib/gstdio.h>
#include <jansson.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MACHINE_FILE, OPPONENT_FILE, FILE_COUNT, BACKGROUND_PRIORITY = 5, MOST_COMPLAINT_BYTES = 1000 };

struct Trial {
    char *folder;
    char *paths[FILE_COUNT];
    GPid process; // 0 once it has ended
    int output, complaints;
};

static void yield_to_the_window(G_GNUC_UNUSED void *context) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpriority(PRIO_PROCESS, 0, BACKGROUND_PRIORITY);
}

// What it prints is far less than a pipe holds, so it is read only at the end.
static bool launch(Trial *trial, ArenaStart start, GError **error) {
    g_autofree char *program = program_path("mirror44-lab");
    g_autofree char *rounds = g_strdup_printf("%d", TRIAL_ROUNDS);
    const char *const words[] = {program,
                                 "arena",
                                 "--json",
                                 "--rounds",
                                 rounds,
                                 trial->paths[MACHINE_FILE],
                                 trial->paths[OPPONENT_FILE],
                                 start == ARENA_RANDOM ? "--random-start" : NULL,
                                 NULL};
    return g_spawn_async_with_pipes_and_fds(NULL, words, NULL, G_SPAWN_DO_NOT_REAP_CHILD, yield_to_the_window, NULL, -1,
                                            -1, -1, NULL, NULL, 0, &trial->process, NULL, &trial->output,
                                            &trial->complaints, error);
}

Trial *trial_start(const Hangar *hangar, const Machine *machine, const Machine *opponent, ArenaStart start,
                   GError **error) {
    char *folder = g_dir_make_tmp("mirror44-trial-XXXXXX", error);
    if (folder == NULL) {
        return NULL;
    }
    Trial *trial = g_new(Trial, 1);
    *trial = (Trial){.folder = folder,
                     .paths = {g_build_filename(folder, "machine" MACHINE_EXTENSION, NULL),
                               g_build_filename(folder, "opponent" MACHINE_EXTENSION, NULL)},
                     .output = -1,
                     .complaints = -1};
    if (!hangar_write(hangar, trial->paths[MACHINE_FILE], machine, error) ||
        !hangar_write(hangar, trial->paths[OPPONENT_FILE], opponent, error) || !launch(trial, start, error)) {
        g_clear_pointer(&trial, trial_stop);
    }
    return trial;
}

void trial_stop(Trial *trial) {
    if (trial->process != 0) {
        kill(trial->process, SIGKILL);
        waitpid(trial->process, NULL, 0);
    }
    if (trial->output >= 0) {
        close(trial->output);
        close(trial->complaints);
    }
    for (int i = 0; i < FILE_COUNT; i++) {
        g_unlink(trial->paths[i]);
        g_free(trial->paths[i]);
    }
    g_rmdir(trial->folder);
    g_free(trial->folder);
    g_free(trial);
}

bool trial_poll(Trial *trial, Tally *tally, GError **error) {
    if (waitpid(trial->process, NULL, WNOHANG) == 0) {
        return false;
    }
    trial->process = 0;
    json_auto_t *result = json_loadfd(trial->output, 0, NULL);
    if (json_unpack(result, "{s[ii] si}", "wins", &tally->wins, &tally->losses, "draws", &tally->draws) != 0) {
        char text[MOST_COMPLAINT_BYTES];
        const ssize_t size = read(trial->complaints, text, sizeof text);
        g_autofree char *complaint = g_utf8_make_valid(text, MAX(0, size));
        error_set(error, "mirror44-lab gave no result. %s", g_strstrip(complaint));
    }
    return true;
}
