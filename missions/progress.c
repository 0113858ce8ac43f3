#include "missions/progress.h"

#include "common/base/file.h"
#include "common/base/limits.h"

#include <jansson.h>
#include <string.h>

enum { PROGRESS_VERSION = 1 };

struct Progress {
    json_t *root;
};

static json_t *parse(const char *path, GError **error) {
    g_autofree char *text = file_read_text(path, MAX_COLONY_BYTES, error);
    if (!text)
        return NULL;
    json_error_t problem;
    json_auto_t *root = json_loads(text, 0, &problem);
    const json_int_t version = json_integer_value(json_object_get(root, "version"));
    if (!root)
        error_at(error, path, problem.line, problem.column, "%s; mend the file, or move it away", problem.text);
    else if (version > PROGRESS_VERSION)
        error_at(error, path, 0, 0, "this progress is of version %lld, and this Mirror-44 reads up to version %d",
                 version, PROGRESS_VERSION);
    else if (version < 1 || !json_is_object(json_object_get(root, "won")))
        error_at(error, path, 0, 0, "this is not a file of progress; move it away");
    else
        return g_steal_pointer(&root);
    return NULL;
}

Progress *progress_read(const char *path, GError **error) {
    json_t *root = g_file_test(path, G_FILE_TEST_EXISTS) ? parse(path, error)
                                                         : json_pack("{sis{}}", "version", PROGRESS_VERSION, "won");
    return root ? g_memdup2(&(Progress){root}, sizeof(Progress)) : NULL;
}

void progress_free(Progress *progress) {
    json_decref(progress->root);
    g_free(progress);
}

MissionRecord progress_record(const Progress *progress, const char *id) {
    const json_t *record = progress ? json_object_get(json_object_get(progress->root, "won"), id) : NULL;
    return (MissionRecord){record != NULL, json_integer_value(json_object_get(record, "score")),
                           json_integer_value(json_object_get(record, "ticks"))};
}

bool progress_note_win(const char *path, const char *id, int64_t score, int64_t ticks, GError **error) {
    g_autoptr(Progress) progress = progress_read(path, error);
    if (!progress)
        return false;
    const MissionRecord best = progress_record(progress, id);
    json_object_set_new(json_object_get(progress->root, "won"), id,
                        json_pack("{sIsI}", "score", (json_int_t)(best.is_won ? MAX(best.score, score) : score),
                                  "ticks", (json_int_t)(best.is_won ? MIN(best.ticks, ticks) : ticks)));
    g_autofree char *text = json_dumps(progress->root, JSON_INDENT(2) | JSON_SORT_KEYS);
    return file_write(path, text, strlen(text), error);
}
