// The files in a server's state folder by which mirror44-admin, on the same machine, finds it and is let in.
#pragma once

#include <glib.h>

#define OPERATOR_KEY_FILE "operator.key"
#define INVITE_FILE "invite" // exists while the server runs

static inline char *default_state_folder(void) {
    return g_build_filename(g_get_user_state_dir(), "mirror44-server", NULL);
}
