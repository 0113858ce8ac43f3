#include "server/host/store/state_folder.h"

#include "common/base/file.h"
#include "protocol/session/server_files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/statvfs.h>

struct StateFolder {
    char *path;
    int lock;
};

static char *file_in(const StateFolder *folder, const char *name) {
    return g_build_filename(folder->path, name, NULL);
}

StateFolder *state_folder_open(const char *path, GError **error) {
    const int lock = g_mkdir_with_parents(path, 0700) == 0 ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) != 0) {
        error_at(error, path, 0, 0, "%s",
                 errno == EWOULDBLOCK ? "another server is using this folder; stop it, or give this one its own --state"
                                      : g_strerror(errno));
        if (lock >= 0)
            close(lock);
        return NULL;
    }
    StateFolder *folder = g_new(StateFolder, 1);
    *folder = (StateFolder){g_canonicalize_filename(path, NULL), lock};
    return folder;
}

void state_folder_close(StateFolder *folder) {
    g_autofree char *invite = file_in(folder, INVITE_FILE);
    g_unlink(invite);
    close(folder->lock);
    g_free(folder->path);
    g_free(folder);
}

bool state_folder_keys(const StateFolder *folder, Identity *server, Fingerprint *local_operator, GError **error) {
    g_autofree char *server_path = file_in(folder, "server.key");
    g_autofree char *operator_path = file_in(folder, OPERATOR_KEY_FILE);
    Identity identity;
    if (!identity_load_or_create(server, server_path, error) ||
        !identity_load_or_create(&identity, operator_path, error))
        return false;
    *local_operator = fingerprint_of(&identity.public_key);
    return true;
}

Database *state_folder_database(const StateFolder *folder, GError **error) {
    g_autofree char *path = file_in(folder, "server.db");
    return database_open(path, error);
}

bool state_folder_announce(const StateFolder *folder, const Invite *invite, GError **error) {
    g_autofree char *path = file_in(folder, INVITE_FILE);
    g_autofree char *text = invite_format(invite);
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    return file_write(path, line, strlen(line), error);
}

const char *state_folder_path(const StateFolder *folder) {
    return folder->path;
}

uint64_t state_folder_free_bytes(const StateFolder *folder) {
    struct statvfs disk;
    return fstatvfs(folder->lock, &disk) == 0 ? (uint64_t)disk.f_bavail * disk.f_frsize : 0;
}
