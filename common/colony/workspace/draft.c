#include "common/colony/workspace/draft.h"

#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/colony/bundle.h"

#include <jansson.h>

// JSON spells a character in six bytes at most.
enum { DRAFT_VERSION = 1, MAX_DRAFT_BYTES = 8 * MAX_SOURCE_BYTES, NAME_DIGITS = 24 };

char *draft_digest(const char *text) {
    return text ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1) : g_strdup("");
}

// Users' names are never part of the path.
static char *place_for(const char *folder, const char *name, const char *extension) {
    g_autofree char *digest = draft_digest(name);
    return g_strdup_printf("%s/%.*s%s", folder, NAME_DIGITS, digest, extension);
}

char *draft_folder(const char *drafts_folder, const char *colony_folder) {
    g_autofree char *absolute = g_canonicalize_filename(colony_folder, NULL);
    return place_for(drafts_folder, absolute, "");
}

char *draft_file(const char *folder, const char *path) {
    return place_for(folder, path, DRAFT_EXTENSION);
}

bool draft_write(const Draft *draft, const char *place, GError **error) {
    json_auto_t *object = json_pack("{si ss ss ss}", "version", DRAFT_VERSION, "path", draft->path, "base", draft->base,
                                    "text", draft->text);
    if (!object)
        return error_at(error, draft->path, 0, 0, "the file's name is not UTF-8 text");
    g_autofree char *text = json_dumps(object, JSON_INDENT(1));
    g_autofree char *folder = g_path_get_dirname(place);
    return file_make_folder(folder, error) && file_write(place, text, strlen(text), error);
}

Draft *draft_read(const char *place, GError **error) {
    g_autofree char *contents = file_read_text(place, MAX_DRAFT_BYTES, error);
    if (!contents)
        return NULL;
    json_auto_t *object = json_loads(contents, 0, NULL);
    const json_int_t version = json_integer_value(json_object_get(object, "version"));
    if (version > DRAFT_VERSION) {
        error_at(error, place, 0, 0, "this draft is of version %lld, and this Mirror-44 reads up to version %d",
                 version, DRAFT_VERSION);
        return NULL;
    }
    Draft found = {0};
    g_autoptr(Bundle) rules_for_names = bundle_new("");
    if (version < 1 ||
        json_unpack(object, "{ss ss ss}", "path", &found.path, "base", &found.base, "text", &found.text) != 0 ||
        !bundle_add(rules_for_names, found.path, "", 0, NULL)) {
        error_at(error, place, 0, 0, "this draft is damaged");
        return NULL;
    }
    return g_memdup2(&(Draft){g_strdup(found.path), g_strdup(found.base), g_strdup(found.text)}, sizeof(Draft));
}

void draft_free(Draft *draft) {
    g_free(draft->path);
    g_free(draft->base);
    g_free(draft->text);
    g_free(draft);
}
