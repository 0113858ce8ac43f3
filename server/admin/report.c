#include "server/admin/report.h"

#include "common/base/text.h"

enum { COLUMN_GAP = 2 };

static char *format_value(const json_t *value) {
    switch (json_typeof(value)) {
    case JSON_STRING:
        return text_printable(json_string_value(value), false);
    case JSON_INTEGER:
        return g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    case JSON_REAL:
        return g_strdup_printf("%.2f", json_real_value(value));
    case JSON_TRUE:
        return g_strdup("yes");
    case JSON_FALSE:
        return g_strdup("no");
    default:
        return g_strdup("-");
    }
}

static char *format_key(const char *key) {
    return g_strdelimit(text_printable(key, false), "_", ' ');
}

static size_t terminal_width(const char *text) {
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar character = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
    }
    return width;
}

// The first row's keys are the columns.
static void append_table(GString *text, const json_t *rows) {
    json_t *first = json_array_get(rows, 0);
    const size_t columns = json_object_size(first);
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (first, key, value)
        g_ptr_array_add(cells, format_key(key));
    for (size_t row = 0; row < json_array_size(rows); row++)
        json_object_foreach (first, key, value) {
            const json_t *cell = json_object_get(json_array_get(rows, row), key);
            g_ptr_array_add(cells, format_value(cell ? cell : json_null()));
        }
    if (columns == 0)
        return;

    g_autofree size_t *widths = g_new0(size_t, columns);
    for (guint i = 0; i < cells->len; i++)
        widths[i % columns] = MAX(widths[i % columns], terminal_width(cells->pdata[i]));
    for (guint i = 0; i < cells->len; i++) {
        const char *cell = cells->pdata[i];
        if (i % columns == columns - 1)
            g_string_append_printf(text, "%s\n", cell);
        else
            g_string_append_printf(text, "%s%*s", cell, (int)(widths[i % columns] - terminal_width(cell)) + COLUMN_GAP,
                                   "");
    }
}

char *report_format(json_t *answer) {
    GString *text = g_string_new(NULL);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (answer, key, value) {
        if (json_array_size(value) > 0) {
            g_string_append(text, text->len > 0 ? "\n" : "");
            append_table(text, value);
            continue;
        }
        g_autofree char *name = format_key(key);
        g_autofree char *shown = json_is_array(value) ? g_strdup("none") : format_value(value);
        g_string_append_printf(text, "%s: %s\n", name, shown);
    }
    return g_string_free(text, FALSE);
}
