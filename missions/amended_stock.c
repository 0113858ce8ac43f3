#include "missions/amended_stock.h"

#include "common/base/ini.h"
#include "missions/files.h"

#include <string.h>

// The changes come first and as they are, so that a message about one has its own line.
static char *merge_rules(const char *rules_text, const char *changes_text) {
    g_autoptr(IniFile) rules = ini_file_parse(RULES_PATH, rules_text);
    g_autoptr(IniFile) changes = ini_file_parse(RULES_PATH, changes_text);
    GString *merged = g_string_new(changes_text);
    const char *section = "";
    for (const IniEntry *entry = ini_file_next(rules, NULL, NULL); entry; entry = ini_file_next(rules, NULL, entry)) {
        if (ini_file_find(changes, entry->section, entry->key))
            continue;
        if (!g_str_equal(section, entry->section))
            g_string_append_printf(merged, "\n[%s]\n", entry->section);
        section = entry->section;
        g_string_append_printf(merged, "%s = %s\n", entry->key, entry->value);
    }
    return g_string_free(merged, FALSE);
}

static bool add_rules(Bundle *files, const Stock *stock, const Bundle *mission_files, GError **error) {
    const BundleFile *changes = mission_file(mission_files, RULES_PATH);
    g_autofree char *text = changes ? merge_rules(stock->rules_text, changes->text) : g_strdup(stock->rules_text);
    g_autofree char *place = bundle_describe_path(mission_files, changes ? changes->path : RULES_PATH);
    Rules rules;
    return rules_parse(&rules, place, text, strlen(text), error) &&
           bundle_add(files, RULES_PATH, text, strlen(text), error);
}

Stock *amended_stock(Stock *stock, const Bundle *mission_files, GError **error) {
    g_autoptr(Bundle) files = bundle_new("");
    for (guint i = 0; i < mission_files->files->len; i++) {
        const BundleFile *file = bundle_file(mission_files, i);
        const char *path = packing_is_source(file->path) ? mission_file_path(mission_files, file) : NULL;
        if (path && g_str_has_prefix(path, STOCK_FOLDER "/") &&
            !bundle_add(files, file->path, file->text, strlen(file->text), error))
            return NULL;
    }
    if (files->files->len == 0 && !mission_file(mission_files, RULES_PATH))
        return stock_ref(stock);
    for (guint i = 0; i < stock->files->files->len; i++) {
        const BundleFile *file = bundle_file(stock->files, i);
        if (!g_str_equal(file->path, RULES_PATH) &&
            !bundle_add(files, file->path, file->text, strlen(file->text), error))
            return NULL;
    }
    return add_rules(files, stock, mission_files, error) ? stock_from_files(files, error) : NULL;
}
