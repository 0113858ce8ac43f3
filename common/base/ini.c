#include "common/base/ini.h"

#include "common/base/arena.h"
#include "common/base/format.h"
#include "common/base/limits.h"
#include "common/base/text.h"

#include <ini.h>
#include <pthread.h>
#include <string.h>

#define BLANKS " \t"

typedef struct {
    IniEntry entry; // first, so that an entry's address is its item's
    bool asked_for;
} Item;

struct IniFile {
    Arena arena;
    const char *path;
    GArray *items;
    GArray *headings;
    GArray *questions; // of IniEntry: each section and key asked for, to suggest in place of unknown ones
    GError *failure;
    bool unreadable;
};

typedef struct {
    IniFile *file;
    const char *next_line;
    const char *line;
    const char *buffer; // inih's copy of the line
    int line_number;
    const char *section; // whole, where inih keeps 49 bytes
} Reader;

static void configure_inih(void) {
    ini_allow_multiline = false;
    ini_allow_inline_comments = false; // it would find them inside quotes too
    ini_stop_on_first_error = true;
    ini_max_line = MAX_INI_LINE_BYTES + 3;
}

// inih would drop it in silence. Returns NULL where there is none.
static const char *text_after_section(const char *line) {
    const char *close = line[strspn(line, BLANKS)] == '[' ? strchr(line, ']') : NULL;
    const char *rest = close ? close + 1 + strspn(close + 1, BLANKS) : "";
    return strchr(";#", *rest) ? NULL : rest;
}

static const char *copy_lower_case(Arena *arena, const char *text) {
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_strstrip(lower);
    return arena_text(arena, lower, strlen(lower));
}

// inih tells only of sections that have keys.
static void note_heading(Reader *reader, const char *line) {
    const char *open = line + strspn(line, BLANKS);
    if (*open != '[')
        return;
    g_autofree char *name = g_strndup(open + 1, strcspn(open + 1, "]"));
    reader->section = copy_lower_case(&reader->file->arena, name);
    const IniEntry heading = {.section = reader->section, .line = reader->line_number, .column = 1};
    g_array_append_val(reader->file->headings, heading);
}

static char *read_line(char *buffer, int capacity G_GNUC_UNUSED, void *stream) {
    Reader *reader = stream;
    if (*reader->next_line == '\0')
        return NULL;
    reader->line = reader->next_line;
    reader->buffer = buffer;
    reader->line_number++;
    const size_t length = strcspn(reader->line, "\n");
    if (length > MAX_INI_LINE_BYTES) {
        error_at(&reader->file->failure, reader->file->path, reader->line_number, 1,
                 "the line is longer than the limit of %d bytes", MAX_INI_LINE_BYTES);
        return NULL;
    }
    reader->next_line += length + (reader->line[length] == '\n');
    memcpy(buffer, reader->line, length);
    buffer[length] = '\0';
    g_strdelimit(buffer, "\v\f", ' '); // inih takes them for blanks
    note_heading(reader, buffer);
    const char *stray = text_after_section(buffer);
    if (!stray)
        return buffer;
    error_at(&reader->file->failure, reader->file->path, reader->line_number,
             (int)g_utf8_strlen(buffer, stray - buffer) + 1, "a [section] stands alone; begin a new line here");
    return NULL;
}

static bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

// `at` is not the first character of its line. "Tank #2" and "#ff0000" are text.
static bool begins_comment(const char *at) {
    return is_blank(at[-1]) && (*at == ';' || (*at == '#' && (is_blank(at[1]) || at[1] == '\0')));
}

// 0 unless the value is in quotes, after which the line has a comment at most.
static size_t quoted_length(const char *value) {
    if (*value != '"' && *value != '\'')
        return 0;
    for (const char *close = value; (close = strchr(close + 1, *value));) {
        const char *rest = close + 1 + strspn(close + 1, BLANKS);
        if (*rest == '\0' || begins_comment(rest))
            return (size_t)(close + 1 - value);
    }
    return 0;
}

// `value` lies in its line.
static const char *copy_value(Arena *arena, const char *value) {
    const size_t quoted = quoted_length(value);
    if (quoted > 0)
        return arena_text(arena, value + 1, quoted - 2);
    size_t length = *value == '#';
    while (value[length] && !begins_comment(value + length))
        length++;
    return g_strchomp(arena_text(arena, value, length));
}

static int add_entry(void *user, const char *section G_GNUC_UNUSED, const char *key, const char *value) {
    const Reader *reader = user;
    const Item item = {.entry = {
                           .section = reader->section,
                           .key = copy_lower_case(&reader->file->arena, key),
                           .value = copy_value(&reader->file->arena, value),
                           .line = reader->line_number,
                           .column = (int)g_utf8_strlen(reader->line, value - reader->buffer) + 1,
                       }};
    g_array_append_val(reader->file->items, item);
    return 1;
}

IniFile *ini_file_parse(const char *path, const char *text) {
    static pthread_once_t configured = PTHREAD_ONCE_INIT;
    pthread_once(&configured, configure_inih);

    IniFile *file = g_new0(IniFile, 1);
    file->path = arena_text(&file->arena, path, strlen(path));
    file->items = g_array_new(FALSE, FALSE, sizeof(Item));
    file->headings = g_array_new(FALSE, FALSE, sizeof(IniEntry));
    file->questions = g_array_new(FALSE, FALSE, sizeof(IniEntry));

    g_autofree char *plain = text_plain_spaces(text);
    Reader reader = {.file = file, .next_line = plain, .section = ""};
    const int bad_line = ini_parse_stream(read_line, &reader, add_entry, &reader);
    if (bad_line != 0)
        error_at(&file->failure, path, bad_line, 1, "expected '[section]', 'key = value' or a comment after ';'");
    file->unreadable = file->failure != NULL;
    return file;
}

void ini_file_free(IniFile *file) {
    g_array_unref(file->items);
    g_array_unref(file->headings);
    g_array_unref(file->questions);
    g_clear_error(&file->failure);
    arena_free(&file->arena);
    g_free(file);
}

void ini_file_fail(IniFile *file, const IniEntry *entry, const char *format, ...) {
    if (file->failure)
        return;
    g_autofree char *message = NULL;
    FORMAT_ARGUMENTS(message, format);
    error_at(&file->failure, file->path, entry ? entry->line : 1, entry ? entry->column : 1, "%s", message);
}

bool ini_file_ok(const IniFile *file) {
    return file->failure == NULL;
}

static void note_question(IniFile *file, const char *section, const char *key) {
    const IniEntry question = {.section = arena_text(&file->arena, section, strlen(section)),
                               .key = arena_text(&file->arena, key, strlen(key))};
    g_array_append_val(file->questions, question);
}

const IniEntry *ini_file_find(IniFile *file, const char *section, const char *key) {
    note_question(file, section, key);
    const IniEntry *found = NULL;
    for (guint i = 0; i < file->items->len; i++) {
        Item *item = &g_array_index(file->items, Item, i);
        if (g_ascii_strcasecmp(item->entry.key, key) != 0 || g_ascii_strcasecmp(item->entry.section, section) != 0)
            continue;
        item->asked_for = true;
        if (found)
            ini_file_fail(file, &item->entry, "'%s' is already set on line %d; keep one of them", key, found->line);
        else
            found = &item->entry;
    }
    return found;
}

const IniEntry *ini_file_require(IniFile *file, const char *section, const char *key) {
    const IniEntry *entry = ini_file_find(file, section, key);
    if (!entry)
        ini_file_fail(file, NULL, "'%s' is missing; add it under [%s]", key, section);
    return entry;
}

const IniEntry *ini_file_next(IniFile *file, const char *section, const IniEntry *after) {
    if (section && !after)
        note_question(file, section, "");
    const size_t first = after ? (size_t)((const Item *)after - &g_array_index(file->items, Item, 0)) + 1 : 0;
    for (size_t i = first; i < file->items->len; i++) {
        Item *item = &g_array_index(file->items, Item, i);
        if (!section || g_ascii_strcasecmp(item->entry.section, section) == 0) {
            item->asked_for = true;
            return &item->entry;
        }
    }
    return NULL;
}

const GArray *ini_file_headings(const IniFile *file) {
    return file->headings;
}

int64_t ini_file_decimal(IniFile *file, const IniEntry *entry, int64_t unit, int64_t min, int64_t max,
                         int64_t fallback) {
    if (!entry)
        return fallback;
    g_autoptr(GError) error = NULL;
    int64_t value = 0;
    if (!text_to_decimal(entry->value, unit, &value, &error)) {
        ini_file_fail(file, entry, "%s: %s", entry->key, error->message);
        return fallback;
    }
    if (value < min || value > max) {
        g_autofree char *bound = text_from_decimal(value < min ? min : max, unit);
        ini_file_fail(file, entry, "%s is %s, but must be at %s %s", entry->key, entry->value,
                      value < min ? "least" : "most", bound);
        return fallback;
    }
    return value;
}

int ini_file_choice(IniFile *file, const IniEntry *entry, const char *const *words, int count, int fallback) {
    if (!entry)
        return fallback;
    g_autoptr(GString) listing = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        if (g_ascii_strcasecmp(entry->value, words[i]) == 0)
            return i;
        g_string_append_printf(listing, "%s%s", i > 0 ? ", " : "", words[i]);
    }
    ini_file_fail(file, entry, "%s cannot be '%s'; choose from %s", entry->key, entry->value, listing->str);
    return fallback;
}

bool ini_file_bool(IniFile *file, const IniEntry *entry, bool fallback) {
    static const char *const WORDS[] = {"off", "on", "no", "yes", "false", "true", "0", "1"};
    return ini_file_choice(file, entry, WORDS, G_N_ELEMENTS(WORDS), fallback) % 2 == 1;
}

const char *ini_file_line(IniFile *file, const IniEntry *entry, const char *what, int max_characters,
                          const char *fallback) {
    if (!entry)
        return fallback;
    g_autoptr(GError) error = NULL;
    if (text_check_line(what, entry->value, strlen(entry->value), max_characters, &error))
        return entry->value;
    ini_file_fail(file, entry, "%s", error->message);
    return fallback;
}

bool ini_file_check_version(IniFile *file, const IniEntry *entry, int newest, const char *subject, GError **error) {
    return ini_file_decimal(file, entry, 1, 1, INT64_MAX, newest) <= newest ||
           error_at(error, file->path, entry->line, entry->column,
                    "%s of version %s, and this Mirror-44 reads up to version %d; use a newer release", subject,
                    entry->value, newest);
}

static bool refuse_unknown(const IniFile *file, const IniEntry *entry, GError **error) {
    Suggestion section = {.word = entry->section};
    Suggestion key = {.word = entry->key};
    const char *proper_section = NULL;
    for (guint i = 0; i < file->questions->len; i++) {
        const IniEntry *question = &g_array_index(file->questions, IniEntry, i);
        suggestion_offer(&section, question->section);
        if (g_ascii_strcasecmp(question->section, entry->section) == 0)
            suggestion_offer(&key, question->key);
        else if (g_ascii_strcasecmp(question->key, entry->key) == 0)
            proper_section = question->section;
    }
    const char *path = file->path;
    if (section.best && section.distance > 0)
        return error_at(error, path, entry->line, 1, "'%s' is in the unknown section [%s]; did you mean [%s]?",
                        entry->key, entry->section, section.best);
    if (proper_section)
        return error_at(error, path, entry->line, 1, "'%s' belongs under [%s]", entry->key, proper_section);
    if (key.best)
        return error_at(error, path, entry->line, 1, "unknown key '%s'; did you mean '%s'?", entry->key, key.best);
    if (*entry->section == '\0')
        return error_at(error, path, entry->line, 1, "unknown key '%s'", entry->key);
    return error_at(error, path, entry->line, 1, "unknown key '%s' in [%s]", entry->key, entry->section);
}

bool ini_file_finish(IniFile *file, GError **error) {
    // A misspelt key comes first, since it explains a missing one.
    for (guint i = 0; i < file->items->len && !file->unreadable; i++) {
        const Item *item = &g_array_index(file->items, Item, i);
        if (!item->asked_for)
            return refuse_unknown(file, &item->entry, error);
    }
    if (file->failure)
        g_propagate_error(error, g_error_copy(file->failure));
    return ini_file_ok(file);
}
