#include "client/screens/saved_games.h"

#include "common/base/compare.h"
#include "common/base/file.h"
#include "protocol/replay/replay_file.h"

#include <glib/gstdio.h>

typedef struct {
    const char *folder, *extension;
} FileKind;

static const FileKind saves = {"saves", ".save"};
static const FileKind replays = {"replays", REPLAY_EXTENSION};

static char *path_of(const char *home, const FileKind *kind, const char *name) {
    g_autofree char *folder = g_build_filename(home, kind->folder, NULL);
    g_mkdir_with_parents(folder, 0700);
    g_autofree char *escaped = file_name_from_text(name);
    return g_strconcat(folder, "/", escaped, kind->extension, NULL);
}

char *saved_game_path(const char *home, const char *name) {
    return path_of(home, &saves, name);
}

char *replay_path(const char *home, const char *name) {
    return path_of(home, &replays, name);
}

static void free_game(void *data) {
    SavedGame *game = data;
    g_free(game->name);
    g_free(game->path);
    g_free(game);
}

static int newest_first(const void *first, const void *second) {
    const SavedGame *const *a = first;
    const SavedGame *const *b = second;
    return COMPARE((*b)->saved_unix_s, (*a)->saved_unix_s);
}

static GPtrArray *list(const char *home, const FileKind *kind) {
    GPtrArray *games = g_ptr_array_new_with_free_func(free_game);
    g_autofree char *folder = g_build_filename(home, kind->folder, NULL);
    g_autoptr(GPtrArray) files = file_list_folder(folder, NULL);
    for (unsigned i = 0; files != NULL && i < files->len; i++) {
        const char *file = files->pdata[i];
        g_autofree char *path = g_build_filename(folder, file, NULL);
        GStatBuf status;
        if (file_has_extension(file, kind->extension) && g_stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
            g_autofree char *stem = g_strndup(file, strlen(file) - strlen(kind->extension));
            g_autofree char *name = g_uri_unescape_string(stem, NULL);
            const SavedGame game = {g_utf8_make_valid(name != NULL ? name : stem, -1), g_steal_pointer(&path),
                                    status.st_mtime, status.st_size};
            g_ptr_array_add(games, g_memdup2(&game, sizeof game));
        }
    }
    g_ptr_array_sort(games, newest_first);
    return games;
}

GPtrArray *saved_games_list(const char *home) {
    return list(home, &saves);
}

GPtrArray *replays_list(const char *home) {
    return list(home, &replays);
}

const char *describe_date(Ui *ui, int64_t unix_s) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(unix_s);
    g_autofree char *date = time != NULL ? g_date_time_format(time, "%Y-%m-%d %H:%M") : NULL;
    return ui_format(ui, "%s", date != NULL ? date : "");
}

void saved_game_describe(Ui *ui, const SavedGame *game) {
    g_autofree char *size = g_format_size((uint64_t)game->bytes);

    UI_LABEL(ui, game->name, .font = FONT_NAME, .grow = 1, .elides = true);
    UI_LABEL(ui, describe_date(ui, game->saved_unix_s), .font = FONT_MONO, .colour = COLOUR_DIM);
    UI_LABEL(ui, size, .font = FONT_MONO, .colour = COLOUR_FAINT, .width = 70, .align = ALIGN_END);
}
