// From a new connection until the view lacks nothing, with a real server on loopback. Most of that is waiting for
// frames and for the byte budget, so it is measured in real time.
#include "common/base/file.h"
#include "protocol/session/local_server.h"
#include "protocol/session/session.h"
#include "protocol/view/view.h"
#include "server/lab/bench/benches.h"
#include "server/lab/bench/long_match.h"

#include <glib/gstdio.h>
#include <unistd.h>

enum {
    REJOINS = 5,
    SETTLED_US = G_USEC_PER_SEC, // a view that has not grown for this long is whole
    PATIENCE_US = 60 * G_USEC_PER_SEC,
};

typedef struct {
    int64_t first_picture_us;
    int64_t whole_us;
    int32_t tick;
    size_t objects;
    size_t tiles;
} Arrival;

static bool watch_arrival(Session *session, int64_t start_us, Arrival *arrival, GError **error) {
    *arrival = (Arrival){0};
    for (int64_t now_us = 0; arrival->whole_us == 0 || now_us < arrival->whole_us + SETTLED_US;) {
        session_wait(&session, 1);
        session_poll(session);
        now_us = g_get_monotonic_time() - start_us;
        if (session_status(session) == SESSION_CLOSED || now_us > PATIENCE_US)
            return error_set(error, "the match did not arrive. %s", session_failure(session).reason);
        const View *view = session_view(session);
        if (!view)
            continue;
        size_t objects = 0;
        size_t tiles = 0;
        view_objects(view, &objects);
        view_tiles(view, &tiles);
        if (objects + tiles > arrival->objects + arrival->tiles)
            *arrival = (Arrival){arrival->whole_us == 0 ? now_us : arrival->first_picture_us, now_us, view_tick(view),
                                 objects, tiles};
    }
    return true;
}

// With a path, it loads that save and pauses it, so that the view has an end to reach; otherwise it rejoins.
static bool visit(const SessionConfig *config, const char *save_path, Arrival *arrival, GError **error) {
    const int64_t start_us = g_get_monotonic_time();
    g_autoptr(Session) session = session_open(config, error);
    if (session && save_path) {
        session_load_match(session, save_path);
        session_set_pace(session, true, NORMAL_SPEED_PERCENT);
    }
    return session && watch_arrival(session, start_us, arrival, error);
}

static bool load(const SessionConfig *config, GBytes *save, GError **error) {
    g_autofree char *path = NULL;
    const int file = g_file_open_tmp("mirror44-XXXXXX", &path, error);
    if (file < 0)
        return false;
    close(file);
    const bool loaded = file_write(path, g_bytes_get_data(save, NULL), g_bytes_get_size(save), error) &&
                        visit(config, path, &(Arrival){0}, error);
    g_unlink(path);
    return loaded;
}

static json_t *measure(const SessionConfig *config, GError **error) {
    Arrival worst = {0};
    for (int rejoin = 0; rejoin < REJOINS; rejoin++) {
        Arrival arrival;
        if (!visit(config, NULL, &arrival, error))
            return NULL;
        worst = arrival.whole_us > worst.whole_us ? arrival : worst;
    }
    return json_pack("{si sI sI sf sf}", "tick", worst.tick, "objects", (json_int_t)worst.objects, "tiles",
                     (json_int_t)worst.tiles, "first_picture_ms", (double)worst.first_picture_us / 1000,
                     "rejoin_ms_worst", (double)worst.whole_us / 1000);
}

json_t *rejoin_bench(int units, GError **error) {
    g_auto(LongMatch) played = {0};
    const Identity identity = identity_generate();
    LocalServer *server =
        long_match_play(&played, units, error) ? local_server_start_private(&identity.public_key, error) : NULL;
    if (!server)
        return NULL;
    const SessionConfig config = {.server = *local_server_invite(server), .identity = &identity, .name = "Bench"};
    json_t *figures = load(&config, played.save, error) ? measure(&config, error) : NULL;
    local_server_stop(server);
    return figures;
}
