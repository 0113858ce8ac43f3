#include "common/script/model/diagnostic.h"

#include "common/base/text.h"

#include <string.h>

// A long line is cut to this many characters before and after the start of the fault.
enum { CHARACTERS_BEFORE = 80, CHARACTERS_AFTER = 80, TAB_WIDTH = 4 };

static void diagnostic_free(void *item) {
    ScriptDiagnostic *diagnostic = item;
    g_free(diagnostic->file);
    g_free(diagnostic->message);
    g_free(diagnostic->help);
    g_free(diagnostic->excerpt);
    g_free(diagnostic);
}

GPtrArray *script_diagnostics_new(void) {
    return g_ptr_array_new_with_free_func(diagnostic_free);
}

static int terminal_width(gunichar character) {
    if (character == '\t')
        return TAB_WIDTH;
    if (g_unichar_iszerowidth(character))
        return 0;
    return g_unichar_iswide(character) ? 2 : 1;
}

static char *excerpt_new(ScriptSpan span, uint32_t column, uint32_t width) {
    GString *source = g_string_new(NULL);
    g_string_printf(source, "%5u | ", span.line);
    g_autoptr(GString) marks = g_string_new(NULL);
    g_string_printf(marks, "%*s| ", (int)source->len - 2, "");
    uint32_t at = 1;
    const char *cursor = script_span_line_start(span);
    if (column > CHARACTERS_BEFORE) {
        at = column - CHARACTERS_BEFORE + 1;
        cursor = g_utf8_offset_to_pointer(cursor, at - 1);
        g_string_append(source, "...");
        g_string_append(marks, "   ");
    }
    for (; *cursor && *cursor != '\n' && at < column + CHARACTERS_AFTER; cursor = g_utf8_next_char(cursor), at++) {
        const gunichar character = g_utf8_get_char(cursor);
        if (character == '\t')
            g_string_append_printf(source, "%*s", TAB_WIDTH, "");
        else
            g_string_append_unichar(source, character);
        for (int cell = terminal_width(character); cell > 0 && at < column + width; cell--)
            g_string_append_c(marks, at < column ? ' ' : '^');
    }
    if (marks->str[marks->len - 1] != '^')
        g_string_append_c(marks, '^');
    g_string_append_printf(source, "%s\n%s", *cursor && *cursor != '\n' ? "..." : "", marks->str);
    return g_string_free(source, false);
}

void script_diagnostics_add(GPtrArray *diagnostics, ScriptSpan span, const char *message, const char *help) {
    const char *start = span.file->source.text + span.offset;
    const size_t bytes_on_line = MIN(span.length, strcspn(start, "\n"));
    ScriptDiagnostic *diagnostic = g_new(ScriptDiagnostic, 1);
    *diagnostic = (ScriptDiagnostic){
        .file = g_strdup(span.file->source.name),
        .line = span.line,
        .column = span.column,
        .width = (uint32_t)MAX(1, g_utf8_strlen(start, (gssize)bytes_on_line)),
        .message = g_strdup(message),
        .help = g_strdup(help),
    };
    diagnostic->excerpt = excerpt_new(span, diagnostic->column, diagnostic->width);
    g_ptr_array_add(diagnostics, diagnostic);
}

char *script_diagnostics_text(const GPtrArray *diagnostics) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < diagnostics->len; i++) {
        const ScriptDiagnostic *diagnostic = diagnostics->pdata[i];
        g_autofree char *file = text_printable(diagnostic->file, false);
        g_string_append_printf(text, "%s%s:%u:%u: %s\n%s", i > 0 ? "\n" : "", file, diagnostic->line,
                               diagnostic->column, diagnostic->message, diagnostic->excerpt);
        if (diagnostic->help)
            g_string_append_printf(text, "\n      = help: %s", diagnostic->help);
    }
    return text_printable(text->str, true);
}
