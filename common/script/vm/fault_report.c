#include "common/script/vm/fault_report.h"

#include "common/base/format.h"
#include "common/base/text.h"
#include "common/script/vm/format.h"
#include "common/script/vm/frames.h"

enum {
    INNER_FRAMES_SHOWN = 8,
    OUTER_FRAMES_SHOWN = 4,
    VARIABLES_SHOWN = 16, // the newest
    ITEMS_SHOWN = 8,
    VALUE_BYTES_SHOWN = 80,
    FRAME_FUEL = 200,
};

static char *variables_text(const LiveValue *newest, const ScriptValue *base) {
    const LiveValue *shown[VARIABLES_SHOWN];
    size_t count = 0;
    for (const LiveValue *live = newest; live && count < VARIABLES_SHOWN; live = live->previous)
        if (live->name)
            shown[count++] = live;
    GString *text = g_string_new(NULL);
    while (count-- > 0) {
        g_string_append_printf(text, "%s%s = ", text->len > 0 ? ", " : "", shown[count]->name);
        Formatter formatter = {text, text->len + VALUE_BYTES_SHOWN, ITEMS_SHOWN, .shows_fields = true};
        format_value(&formatter, shown[count]->type, &base[shown[count]->slot], true);
    }
    return g_string_free(text, false);
}

void fault_clear(ScriptFault *fault) {
    for (size_t i = 0; i < fault->frame_count; i++)
        g_free(fault->frames[i].values);
    g_free(fault->frames);
    g_free(fault->message);
    *fault = (ScriptFault){0};
}

void fault_report(ScriptVm *vm, const ScriptTask *task) {
    ScriptFault *fault = &vm->fault;
    fault_clear(fault);
    fault->message = g_steal_pointer(&vm->fault_message);
    fault->tick = vm->tick;
    fault->frames = g_new(ScriptFaultFrame, INNER_FRAMES_SHOWN + OUTER_FRAMES_SHOWN);
    uint32_t depth = task->depth;
    for (Frame frame = innermost_frame(task); frame.base; frame = outer_frame(frame), depth--) {
        if (fault->frame_count >= INNER_FRAMES_SHOWN && depth > OUTER_FRAMES_SHOWN) {
            fault->omitted_count++;
            continue;
        }
        const CodeSite *site = program_site(vm->program, frame.at);
        fault->frames[fault->frame_count++] =
            (ScriptFaultFrame){site->function, site->span.file->source.name, site->span.line, site->span.column,
                               variables_text(site->live, frame.base)};
        vm->fuel -= FRAME_FUEL;
    }
}

const ScriptFault *script_vm_fault(const ScriptVm *vm) {
    return &vm->fault;
}

static void append_line(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

// A script's strings cannot forge a line.
static void append_line(GString *text, const char *format, ...) {
    g_autofree char *line = NULL;
    FORMAT_ARGUMENTS(line, format);
    g_autofree char *printable = text_printable(line, false);
    g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", printable);
}

char *script_fault_text(const ScriptFault *fault) {
    GString *text = g_string_new(NULL);
    const ScriptFaultFrame *frames = fault->frames;
    append_line(text, "%s:%u:%u: %s", frames->file, frames->line, frames->column, fault->message);
    for (size_t i = 0; i < fault->frame_count; i++) {
        if (i == INNER_FRAMES_SHOWN && fault->omitted_count > 0)
            append_line(text, "    ... %zu more", fault->omitted_count);
        append_line(text, "    in %s at %s:%u%s%s", frames[i].function->full_name, frames[i].file, frames[i].line,
                    *frames[i].values ? ", with " : "", frames[i].values);
    }
    return g_string_free(text, false);
}
