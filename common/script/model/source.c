#include "common/script/model/source.h"

#include <glib.h>

const char *script_span_line_start(ScriptSpan span) {
    const char *text = span.file->source.text;
    const char *start = text + span.offset;
    while (start > text && start[-1] != '\n')
        start--;
    return start;
}

uint32_t script_span_column(ScriptSpan span) {
    const char *start = script_span_line_start(span);
    return (uint32_t)g_utf8_pointer_to_offset(start, span.file->source.text + span.offset) + 1;
}
