#include "common/script/model/source.h"

const char *script_span_line_start(ScriptSpan span) {
    const char *text = span.file->source.text;
    const char *start = text + span.offset;
    while (start > text && start[-1] != '\n')
        start--;
    return start;
}
