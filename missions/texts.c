#include "missions/texts.h"

#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "missions/files.h"

#include <string.h>

// What the files have given so far.
typedef struct {
    GArray *phrases;
    int hidden_count; // of those whose keys were taken
} Collection;

// One file that is being read.
typedef struct {
    Collection *all;
    const char *place;
    const char *language;
    GHashTable *keys; // those that it has had
    const char *key;  // of the present phrase; NULL before the first
    int key_line;
    GString *text;
} Reader;

static bool end_phrase(Reader *reader, GError **error) {
    if (!reader->key)
        return true;
    const char *text = g_strchomp(reader->text->str);
    text += strspn(text, "\n");
    if (strlen(text) > MAX_PHRASE_BYTES)
        return error_at(error, reader->place, reader->key_line, 1, "the phrase is longer than the limit of %d bytes",
                        MAX_PHRASE_BYTES);
    if (text_same_name(reader->key, PHRASE_TITLE) &&
        !text_check_line("the title", text, strlen(text), MAX_NAME_CHARACTERS, error)) {
        g_prefix_error(error, "%s:%d:1: ", reader->place, reader->key_line);
        return false;
    }
    if (reader->all->phrases->len >= MAX_PHRASES || reader->all->hidden_count > MAX_PHRASES)
        return error_at(error, reader->place, reader->key_line, 1, "there are more than the limit of %d phrases",
                        MAX_PHRASES);
    reader->all->hidden_count += !phrases_add(reader->all->phrases, reader->language, reader->key, text);
    g_string_truncate(reader->text, 0);
    return true;
}

static bool read_line(Reader *reader, char *line, int number, GError **error) {
    g_autofree char *plain = text_plain_spaces(line);
    if (!g_str_has_prefix(plain, "# ") && !g_str_has_prefix(plain, "#\t")) {
        if (reader->key)
            g_string_append_printf(reader->text, "%s\n", g_strchomp(line));
        return reader->key || *g_strstrip(plain) == '\0' ||
               error_at(error, reader->place, number, 1, "this text has no key; put a line such as '# title' above it");
    }
    if (!end_phrase(reader, error))
        return false;
    g_strlcpy(line, plain, strlen(line) + 1); // the key must last as long as the lines
    char *key = g_strstrip(line + 2);
    reader->key = key;
    reader->key_line = number;
    if (!text_check_line("a key", key, strlen(key), MAX_NAME_CHARACTERS, error)) {
        g_prefix_error(error, "%s:%d:3: ", reader->place, number);
        return false;
    }
    return g_hash_table_add(reader->keys, key) ||
           error_at(error, reader->place, number, 3, "the key '%s' comes twice; remove or rename one", key);
}

static bool read_file(Collection *all, const Bundle *files, const BundleFile *file, GError **error) {
    g_autofree char *place = bundle_describe_path(files, file->path);
    g_autofree char *name = g_path_get_basename(file->path);
    g_autofree char *language = g_ascii_strdown(name, (gssize)(strlen(name) - strlen(".md")));
    g_auto(GStrv) lines = g_strsplit(file->text, "\n", -1);
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) text = g_string_new(NULL);
    Reader reader = {all, place, language, keys, .text = text};
    for (int i = 0; lines[i]; i++) {
        if (!read_line(&reader, lines[i], i + 1, error))
            return false;
    }
    return end_phrase(&reader, error);
}

typedef enum { NOT_A_TEXT, TEXT_AT_TOP, TEXT_OF_MISSION, TEXT_IN_COMMON } TextPlace;

static TextPlace place_of(const char *path) {
    const char *slash = strchr(path, '/');
    if (!slash || !file_has_extension(path, ".md"))
        return NOT_A_TEXT;
    if (g_str_has_prefix(path, TEXT_FOLDER "/"))
        return TEXT_AT_TOP;
    if (!g_str_has_prefix(slash + 1, TEXT_FOLDER "/"))
        return NOT_A_TEXT;
    return g_str_has_prefix(path, PACK_COMMON_FOLDER "/") ? TEXT_IN_COMMON : TEXT_OF_MISSION;
}

static GArray *read_files(const Bundle *files, TextPlace last, GError **error) {
    g_autoptr(GArray) phrases = phrases_new();
    Collection all = {.phrases = phrases};
    for (TextPlace place = TEXT_AT_TOP; place <= last; place++) {
        for (guint i = 0; i < files->files->len; i++) {
            const BundleFile *file = bundle_file(files, i);
            if (place_of(file->path) == place && !read_file(&all, files, file, error))
                return NULL;
        }
    }
    return g_steal_pointer(&phrases);
}

GArray *texts_read(const Bundle *files, GError **error) {
    return read_files(files, TEXT_IN_COMMON, error);
}

GArray *texts_read_top(const Bundle *files, GError **error) {
    return read_files(files, TEXT_AT_TOP, error);
}
