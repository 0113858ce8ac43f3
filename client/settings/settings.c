#include "client/settings/settings.h"

#include "common/base/file.h"
#include "common/base/ini.h"
#include "common/base/ini_text.h"
#include "common/base/limits.h"
#include "common/base/text.h"

enum { SETTINGS_VERSION = 1, MAX_SETTINGS_BYTES = 64 << 10 };

typedef enum { OPTION_TEXT, OPTION_NUMBER, OPTION_FLAG } OptionKind;

typedef struct {
    const char *section, *key;
    OptionKind kind;
    int standard, min, max; // a text's least and greatest length
    size_t offset;
} Option;

static const Option options[] = {
    {"player", "name", OPTION_TEXT, 0, 1, MAX_NAME_CHARACTERS, offsetof(Settings, name)},
    {"player", "language", OPTION_TEXT, 0, 0, MAX_NAME_CHARACTERS, offsetof(Settings, language)},
    {"player", "last_server", OPTION_TEXT, 0, 0, MAX_ADDRESS_CHARACTERS, offsetof(Settings, last_server)},
    {"player", "colony_folder", OPTION_TEXT, 0, 0, MAX_ADDRESS_CHARACTERS, offsetof(Settings, colony_folder)},
    {"servers", "listen", OPTION_TEXT, 0, 0, MAX_ADDRESS_CHARACTERS, offsetof(Settings, listen_address)},
    {"display", "scale", OPTION_NUMBER, 0, 0, 400, offsetof(Settings, scale_percent)},
    {"display", "full_screen", OPTION_FLAG, false, 0, 1, offsetof(Settings, full_screen)},
    {"display", "frame_limit", OPTION_NUMBER, 0, 0, 1000, offsetof(Settings, frame_limit)},
    {"display", "particles", OPTION_NUMBER, 100, 0, MOST_PARTICLES_PERCENT, offsetof(Settings, particles_percent)},
    {"match", "edge_scrolling", OPTION_FLAG, true, 0, 1, offsetof(Settings, edge_scrolling)},
    {"match", "scroll_speed", OPTION_NUMBER, 100, LEAST_SCROLL_SPEED_PERCENT, MOST_SCROLL_SPEED_PERCENT,
     offsetof(Settings, scroll_speed_percent)},
    {"match", "hints", OPTION_FLAG, true, 0, 1, offsetof(Settings, shows_hints)},
    {"sound", "volume", OPTION_NUMBER, 70, 0, 100, offsetof(Settings, volume_percent)},
    {"sound", "effects", OPTION_NUMBER, 100, 0, 100, offsetof(Settings, effects_percent)},
    {"sound", "interface", OPTION_NUMBER, 100, 0, 100, offsetof(Settings, interface_percent)},
};

#define VALUE_OF(type, settings, option) G_STRUCT_MEMBER(type, settings, (option)->offset)

void settings_set_text(char **setting, const char *text) {
    char *copy = g_strdup(text);
    g_free(*setting);
    *setting = copy;
}

static void set_defaults(Settings *settings) {
    for (const Option *option = options; option < options + G_N_ELEMENTS(options); option++) {
        if (option->kind == OPTION_TEXT) {
            settings_set_text(&VALUE_OF(char *, settings, option), "");
        } else if (option->kind == OPTION_NUMBER) {
            VALUE_OF(int, settings, option) = option->standard;
        } else {
            VALUE_OF(bool, settings, option) = option->standard != 0;
        }
    }
    const char *login = g_get_user_name();
    settings_set_text(&settings->name,
                      text_check_line("", login, strlen(login), MAX_NAME_CHARACTERS, NULL) ? login : "Player");
    keys_init(&settings->keys);
    settings->favourites = g_ptr_array_new_with_free_func(g_free);
}

static void read_text(Settings *settings, const Option *option, IniFile *file, const IniEntry *entry) {
    g_autofree char *text = g_uri_unescape_string(entry->value, NULL);
    const char *meant = text != NULL ? text : entry->value;
    g_autoptr(GError) error = NULL;
    if ((meant[0] == '\0' && option->min == 0) ||
        text_check_line(option->key, meant, strlen(meant), option->max, &error)) {
        settings_set_text(&VALUE_OF(char *, settings, option), meant);
    } else {
        ini_file_fail(file, entry, "%s", error->message);
    }
}

static void read_option(Settings *settings, const Option *option, IniFile *file) {
    const IniEntry *entry = ini_file_find(file, option->section, option->key);
    if (entry == NULL) {
        return;
    }
    if (option->kind == OPTION_TEXT) {
        read_text(settings, option, file, entry);
    } else if (option->kind == OPTION_NUMBER) {
        int *number = &VALUE_OF(int, settings, option);
        *number = (int)ini_file_decimal(file, entry, 1, option->min, option->max, *number);
    } else {
        VALUE_OF(bool, settings, option) = ini_file_bool(file, entry, VALUE_OF(bool, settings, option));
    }
}

static bool read_chord(IniFile *file, const IniEntry *entry, const char *text, KeyChord *chord) {
    const bool is_known = key_chord_parse(text, chord);
    if (!is_known) {
        ini_file_fail(file, entry, "'%s' is no key; write one such as Q, F5 or Ctrl+Space", text);
    }
    return is_known;
}

static void read_keys(KeyBindings *keys, IniFile *file) {
    KeyChord chord;
    const IniEntry *entries[KEY_ACTION_COUNT + 1] = {NULL};
    for (KeyAction action = 0; action < KEY_ACTION_COUNT; action++) {
        const IniEntry *entry = entries[action] = ini_file_find(file, "keys", key_action_info(action)->name);
        if (entry == NULL || !read_chord(file, entry, entry->value, &chord)) {
            continue;
        }
        const IniEntry *rival = entries[keys_bind(keys, action, chord)];
        if (rival != NULL) {
            ini_file_fail(file, entry, "line %d gives %s to '%s' too; a key has one use", rival->line, entry->value,
                          rival->key);
        }
    }
    // An algorithm's name stands in the value, since a key would lose its capitals.
    for (const IniEntry *entry = NULL; (entry = ini_file_next(file, "algorithms", entry)) != NULL;) {
        g_auto(GStrv) parts = g_strsplit(entry->value, " ", 2);
        if (!g_str_equal(entry->key, "bind") || g_strv_length(parts) != 2) {
            ini_file_fail(file, entry, "expected 'bind = ALGORITHM KEY'");
        } else if (read_chord(file, entry, g_strstrip(parts[1]), &chord)) {
            keys_bind_algorithm(keys, parts[0], chord);
        }
    }
}

static void read_favourites(GPtrArray *favourites, IniFile *file) {
    for (const IniEntry *entry = NULL; (entry = ini_file_next(file, "favourites", entry)) != NULL;) {
        if (!g_str_equal(entry->key, "server")) {
            ini_file_fail(file, entry, "expected 'server = ADDRESS'");
        } else if (ini_file_line(file, entry, "an address", MAX_ADDRESS_CHARACTERS, NULL) != NULL &&
                   !g_ptr_array_find_with_equal_func(favourites, entry->value, g_str_equal, NULL)) {
            g_ptr_array_add(favourites, g_strdup(entry->value));
        }
    }
}

// Takes what is sound, and reports the first thing that is not.
static bool read_settings(Settings *settings, const char *text, int *version, GError **error) {
    g_autoptr(IniFile) file = ini_file_parse(settings->path, text);
    *version = (int)ini_file_decimal(file, ini_file_find(file, "settings", "version"), 1, 1, INT_MAX, *version);
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        read_option(settings, &options[i], file);
    }
    read_favourites(settings->favourites, file);
    read_keys(&settings->keys, file);
    return ini_file_finish(file, error);
}

// The reader stops at a line that makes no sense, so each line is given to it alone, under its section's heading.
static void salvage(Settings *settings, GBytes *bytes, int *version) {
    g_autofree char *valid = g_utf8_make_valid(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    g_autofree char *text = text_plain_spaces(valid);
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", 0);
    const char *heading = "";
    for (char **line = lines; *line != NULL; line++) {
        if (g_strstrip(*line)[0] == '[') {
            heading = *line;
        } else if (strpbrk(*line, "=:") != NULL) {
            g_autofree char *excerpt = g_strconcat(heading, "\n", *line, NULL);
            read_settings(settings, excerpt, version, NULL);
        }
    }
}

// Under a name that its content gives it, so that no later damage overwrites it.
static char *copy_aside(const char *path, GBytes *bytes) {
    g_autofree char *copy = g_strdup_printf("%s.damaged-%08x", path, g_bytes_hash(bytes));
    return file_write(copy, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL) ? g_steal_pointer(&copy)
                                                                                          : NULL;
}

// Escaped as in a URL, where it could begin a comment or a quotation. What would not read back, such as a folder whose
// name is not UTF-8, is forgotten, or the file would count as damaged.
static void write_text(GString *out, const char *text, const Option *option) {
    g_autofree char *escaped = g_uri_escape_string(text, " !$&()*+,/:<=>?@[]", true);
    const bool fits = text_check_line("", text, strlen(text), option->max, NULL) &&
                      strlen(option->key) + strlen(" = \"\"") + strlen(escaped) <= MAX_INI_LINE_BYTES;
    g_string_append_printf(out, "\"%s\"\n", fits ? escaped : "");
}

static void write_option(GString *out, const Settings *settings, const Option *option) {
    if (option == options || !g_str_equal(option->section, option[-1].section)) {
        g_string_append_printf(out, "\n[%s]\n", option->section);
    }
    g_string_append_printf(out, "%s = ", option->key);
    if (option->kind == OPTION_TEXT) {
        write_text(out, VALUE_OF(char *, settings, option), option);
    } else if (option->kind == OPTION_NUMBER) {
        g_string_append_printf(out, "%d\n", VALUE_OF(int, settings, option));
    } else {
        g_string_append(out, VALUE_OF(bool, settings, option) ? "on\n" : "off\n");
    }
}

static gboolean write_algorithm_key(void *name, void *chord, void *out) {
    g_string_append_printf(out, "bind = %s %s\n", (const char *)name, key_chord_spell(*(const KeyChord *)chord).text);
    return false;
}

static char *format_settings(const Settings *settings) {
    GString *out = g_string_new(NULL);
    g_string_printf(out, "; Mirror-44 rewrites this file whenever a setting changes.\n[settings]\nversion = %d\n",
                    SETTINGS_VERSION);
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        write_option(out, settings, &options[i]);
    }
    g_string_append(out, "\n[favourites]\n");
    for (unsigned i = 0; i < settings->favourites->len; i++) {
        g_autofree char *address = ini_text_spell(settings->favourites->pdata[i]);
        if (address != NULL) {
            g_string_append_printf(out, "server = %s\n", address);
        }
    }
    g_string_append(out, "\n[keys]\n");
    for (KeyAction action = 0; action < KEY_ACTION_COUNT; action++) {
        const KeyActionInfo *info = key_action_info(action);
        if (!key_chord_equal(settings->keys.actions[action], info->standard)) {
            g_string_append_printf(out, "%s = %s\n", info->name, key_chord_spell(settings->keys.actions[action]).text);
        }
    }
    g_string_append(out, "\n[algorithms]\n");
    g_tree_foreach(settings->keys.algorithms, write_algorithm_key, out);
    return g_string_free(out, false);
}

static bool write_settings(const Settings *settings, GError **error) {
    g_autofree char *text = format_settings(settings);
    return settings->is_read_only || file_write(settings->path, text, strlen(text), error);
}

static Settings *settings_new(const char *path) {
    Settings *settings = g_new0(Settings, 1);
    settings->path = g_strdup(path);
    set_defaults(settings);
    return settings;
}

static void read_file(Settings *settings, GError **problem) {
    g_autoptr(GError) damage = NULL;
    int version = SETTINGS_VERSION;
    g_autoptr(GBytes) bytes = file_read(settings->path, MAX_SETTINGS_BYTES, &damage);
    if (bytes != NULL) {
        g_autofree char *text =
            text_decode(settings->path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &damage);
        if (text == NULL || !read_settings(settings, text, &version, &damage)) {
            salvage(settings, bytes, &version);
        }
    }
    if (version > SETTINGS_VERSION) {
        settings->is_read_only = true;
        error_at(problem, settings->path, 0, 0,
                 "a newer Mirror-44 wrote this file: it has version %d, and this one knows %d", version,
                 SETTINGS_VERSION);
    } else if (damage != NULL) {
        settings->damaged_copy = bytes != NULL ? copy_aside(settings->path, bytes) : NULL;
        settings->is_read_only = settings->damaged_copy == NULL;
        write_settings(settings, NULL);
        g_propagate_error(problem, g_steal_pointer(&damage));
    }
}

Settings *settings_load(const char *home, GError **problem) {
    g_autofree char *path = g_build_filename(home, "settings.ini", NULL);
    Settings *settings = settings_new(path);
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        read_file(settings, problem);
    }
    settings->saved_text = format_settings(settings);
    return settings;
}

// ---- Each of these does to `stored` what has turned `before` into `now`

static void carry_option(Settings *stored, const Settings *before, const Settings *now, const Option *option) {
    if (option->kind == OPTION_TEXT) {
        if (!g_str_equal(VALUE_OF(char *, now, option), VALUE_OF(char *, before, option))) {
            settings_set_text(&VALUE_OF(char *, stored, option), VALUE_OF(char *, now, option));
        }
        return;
    }
    const size_t size = option->kind == OPTION_NUMBER ? sizeof(int) : sizeof(bool);
    if (memcmp(&VALUE_OF(char, now, option), &VALUE_OF(char, before, option), size) != 0) {
        memcpy(&VALUE_OF(char, stored, option), &VALUE_OF(char, now, option), size);
    }
}

static bool lists(GPtrArray *favourites, const char *address) {
    return g_ptr_array_find_with_equal_func(favourites, address, g_str_equal, NULL);
}

static void carry_favourites(GPtrArray *stored, GPtrArray *before, GPtrArray *now) {
    for (unsigned i = stored->len; i-- > 0;) {
        if (lists(before, stored->pdata[i]) && !lists(now, stored->pdata[i])) {
            g_ptr_array_remove_index(stored, i);
        }
    }
    for (unsigned i = 0; i < now->len; i++) {
        if (!lists(before, now->pdata[i]) && !lists(stored, now->pdata[i])) {
            g_ptr_array_add(stored, g_strdup(now->pdata[i]));
        }
    }
}

static bool differ(KeyChord a, KeyChord b) {
    return a.scancode != b.scancode || a.modifiers != b.modifiers;
}

static void carry_keys(KeyBindings *stored, const KeyBindings *before, const KeyBindings *now) {
    for (KeyAction action = 0; action < KEY_ACTION_COUNT; action++) {
        if (differ(now->actions[action], before->actions[action])) {
            keys_bind(stored, action, now->actions[action]);
        }
    }
    GTree *const bound[] = {before->algorithms, now->algorithms};
    for (size_t i = 0; i < G_N_ELEMENTS(bound); i++) {
        for (GTreeNode *node = g_tree_node_first(bound[i]); node != NULL; node = g_tree_node_next(node)) {
            const char *name = g_tree_node_key(node);
            if (differ(keys_of_algorithm(now, name), keys_of_algorithm(before, name))) {
                keys_bind_algorithm(stored, name, keys_of_algorithm(now, name));
            }
        }
    }
}

static bool write_changes(const Settings *settings, GError **error) {
    g_autoptr(Settings) before = settings_new(settings->path);
    read_settings(before, settings->saved_text, &(int){SETTINGS_VERSION}, NULL);
    g_autoptr(Settings) stored = settings_new(settings->path);
    read_file(stored, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        carry_option(stored, before, settings, &options[i]);
    }
    carry_favourites(stored->favourites, before->favourites, settings->favourites);
    carry_keys(&stored->keys, &before->keys, &settings->keys);
    return write_settings(stored, error);
}

bool settings_save(Settings *settings, GError **error) {
    const bool is_stored = g_file_test(settings->path, G_FILE_TEST_EXISTS);
    if (!(is_stored ? write_changes : write_settings)(settings, error)) {
        return false;
    }
    g_free(settings->saved_text);
    settings->saved_text = format_settings(settings);
    return true;
}

void settings_free(Settings *settings) {
    keys_clear(&settings->keys);
    g_free(settings->name);
    g_free(settings->language);
    g_free(settings->last_server);
    g_free(settings->colony_folder);
    g_free(settings->listen_address);
    g_ptr_array_unref(settings->favourites);
    g_free(settings->damaged_copy);
    g_free(settings->saved_text);
    g_free(settings->path);
    g_free(settings);
}
