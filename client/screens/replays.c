#include "client/screens/replays.h"

#include "client/screens/saved_games.h"
#include "client/ui/translate.h"

void app_play_replay(App *app, const char *path) {
    g_autoptr(GError) error = NULL;
    g_assert(app->playback == NULL);
    app->playback = playback_open(path, &error);
    app->wants_result = false;
    if (app->playback == NULL) {
        app_show_message(app, _("Cannot play the replay"), error->message);
    }
}

// A match's number and its server's key make the name unique, so that a replay is never fetched twice.
void app_fetch_replay(App *app, const ReplayEntry *entry, bool plays) {
    g_autofree char *name =
        g_strdup_printf("%s, %" G_GUINT64_FORMAT " (%.6s-%" G_GUINT64_FORMAT ")", entry->room, entry->sector,
                        session_server(app->session)->fingerprint.text, entry->match);
    g_autofree char *path = replay_path(app->home, name);
    const bool is_here = g_file_test(path, G_FILE_TEST_EXISTS);
    if (is_here && plays) {
        app_play_replay(app, path);
    } else if (!is_here && g_strcmp0(path, app->fetched_replay) == 0) {
        app->plays_fetched_replay |= plays;
    } else if (!is_here) {
        settings_set_text(&app->fetched_replay, path);
        app->plays_fetched_replay = plays;
        session_fetch_replay(app->session, entry->match, path);
    }
}

void app_fetch_last_match(App *app, bool plays) {
    const View *view = session_view(app->session);
    const RoomState *room = session_room(app->session);
    ReplayEntry entry = {.match = session_recorded_match(app->session)};
    if (entry.match != 0 && view != NULL && room != NULL) {
        entry.sector = view_match(view)->sector;
        g_strlcpy(entry.room, room->name, sizeof entry.room);
        app_fetch_replay(app, &entry, plays);
    }
}

void app_replay_fetched(App *app, const char *path) {
    if (path != NULL && g_strcmp0(path, app->fetched_replay) != 0) {
        return;
    }
    g_clear_pointer(&app->fetched_replay, g_free);
    if (path != NULL && app->plays_fetched_replay && app->playback == NULL) {
        app_play_replay(app, path);
    }
}

const View *app_view(const App *app) {
    return app->playback != NULL ? playback_view(app->playback) : session_view(app->session);
}

const M44__MatchResult *app_result(const App *app) {
    return app->playback != NULL ? playback_result(app->playback) : session_result(app->session);
}
