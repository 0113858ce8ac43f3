#include "common/base/ini_text.h"

#include "common/base/ini.h"

#include <string.h>

static size_t line_start(const GString *text, int line) {
    const char *at = text->str;
    for (; line > 1 && *at; line--) {
        at += strcspn(at, "\n");
        at += *at == '\n';
    }
    return (size_t)(at - text->str);
}

// As the reader takes it, without quotes. NULL where it is refused.
static char *read_value(const char *line) {
    g_autoptr(IniFile) ini = ini_file_parse("", line);
    const IniEntry *entry = ini_file_next(ini, NULL, NULL);
    return entry ? g_strdup(entry->value) : NULL;
}

// The comment begins at the first mark that the reader does not take for part of the value.
static size_t length_without_comment(const char *line) {
    g_autofree char *value = read_value(line);
    for (const char *mark = line; (mark = strpbrk(mark + 1, ";#"));) {
        g_autofree char *before = g_strchomp(g_strndup(line, (size_t)(mark - line)));
        g_autofree char *shorter = read_value(before);
        if (g_strcmp0(shorter, value) == 0)
            return strlen(before);
    }
    return strlen(line);
}

void ini_text_replace(GString *text, int line, const char *value) {
    const size_t start = line_start(text, line);
    g_autofree char *old = g_strndup(text->str + start, strcspn(text->str + start, "\n"));
    const size_t end = length_without_comment(old);
    size_t from = MIN(strcspn(old, "=:") + 1, end);
    from = MIN(from + strspn(old + from, " \t"), end);
    // What parted the old value from its comment was a no-break space.
    g_autofree char *parted = g_strconcat(value, old[end] == ';' || old[end] == '#' ? " " : "", NULL);
    g_string_insert(g_string_erase(text, (gssize)(start + from), (gssize)(end - from)), (gssize)(start + from), parted);
}

void ini_text_remove(GString *text, int line) {
    const size_t start = line_start(text, line);
    g_string_erase(text, (gssize)start, (gssize)(line_start(text, line + 1) - start));
}

// Of the section's last entry, or else of its heading; 0 if it has neither.
static int last_line_of(const GString *text, const char *section) {
    g_autoptr(IniFile) ini = ini_file_parse("", text->str);
    int last = 0;
    for (const IniEntry *entry = NULL; (entry = ini_file_next(ini, section, entry));)
        last = entry->line;
    const GArray *headings = ini_file_headings(ini);
    for (guint i = 0; last == 0 && i < headings->len; i++) {
        const IniEntry *heading = &g_array_index(headings, IniEntry, i);
        last = g_str_equal(heading->section, section) ? heading->line : 0;
    }
    return last;
}

void ini_text_add(GString *text, const char *section, const char *key, const char *value) {
    if (text->len > 0 && text->str[text->len - 1] != '\n')
        g_string_append_c(text, '\n');
    const int last = last_line_of(text, section);
    g_autofree char *line = g_strdup_printf("%s = %s\n", key, value);
    if (last > 0)
        g_string_insert(text, (gssize)line_start(text, last + 1), line);
    else
        g_string_append_printf(text, "%s[%s]\n%s", text->len > 0 ? "\n" : "", section, line);
}

char *ini_text_spell(const char *value) {
    static const char *const QUOTES[] = {"", "\"", "'"};
    for (size_t i = 0; i < G_N_ELEMENTS(QUOTES); i++) {
        g_autofree char *spelling = g_strconcat(QUOTES[i], value, QUOTES[i], NULL);
        g_autofree char *line = g_strconcat("key = ", spelling, " ; a comment may follow", NULL);
        g_autofree char *read = read_value(line);
        if (g_strcmp0(read, value) == 0)
            return g_steal_pointer(&spelling);
    }
    return NULL;
}

bool ini_text_can_hold(const char *value) {
    g_autofree char *spelling = ini_text_spell(value);
    return spelling != NULL;
}

void ini_text_set(GString *text, const char *section, const char *key, const char *value) {
    g_autoptr(IniFile) ini = ini_file_parse("", text->str);
    const IniEntry *entry = ini_file_find(ini, section, key);
    if (entry ? g_strcmp0(entry->value, value) == 0 : !value)
        return;
    if (!value) {
        ini_text_remove(text, entry->line);
        return;
    }
    g_autofree char *spelling = ini_text_spell(value);
    g_assert(spelling);
    if (entry)
        ini_text_replace(text, entry->line, spelling);
    else
        ini_text_add(text, section, key, spelling);
}
