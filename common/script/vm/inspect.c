#include "common/script/vm/inspect.h"

#include "common/script/vm/frames.h"
#include "common/script/vm/map.h"

void script_vm_watch(ScriptVm *vm, const ScriptWatcher *watcher) {
    vm->watcher = watcher;
    vm_note_watching(vm);
}

uint32_t script_watched_line(const ScriptProgram *program, const ScriptFile *file, uint32_t line) {
    uint32_t found = 0;
    for (guint i = 0; i < program->sites->len; i++) {
        const CodeSite *site = &g_array_index(program->sites, CodeSite, i);
        if (site->line >= MAX(line, 1) && site->function->span.file == file && (found == 0 || site->line < found))
            found = site->line;
    }
    return found;
}

bool script_task_has_begun(const ScriptTask *task) {
    return task->has_begun;
}

// Code that a list method expands to counts as the line that called for it.
static uint32_t line_of(const CodeSite *site) {
    while (site->line == 0 && site->span.file != site->function->span.file)
        site--;
    return site->line != 0 ? site->line : site->span.line;
}

void script_task_frames(const ScriptVm *vm, const ScriptTask *task, GArray *frames) {
    for (Frame frame = innermost_frame(task); frame.base; frame = outer_frame(frame)) {
        const CodeSite *site = program_site(vm->program, frame.at);
        const ScriptFrame shown = {site->function, line_of(site), frame.at, frame.base};
        g_array_append_val(frames, shown);
    }
}

void script_frame_variables(const ScriptVm *vm, const ScriptFrame *frame, GArray *items) {
    const guint first = items->len;
    for (const LiveValue *live = program_site(vm->program, frame->at)->live; live; live = live->previous) {
        const ScriptItem item = {live->name, live->type, &frame->base[live->slot], NULL};
        if (live->name)
            g_array_insert_val(items, first, item);
    }
}

// instance_newest would shorten the chain of successors, which is part of the saved state.
ScriptItem script_item_unwrapped(ScriptItem item) {
    const ScriptType *type = item.type;
    const bool is_nil = (type->kind == SCRIPT_TYPE_OPTIONAL || type->is_object) && !item.value[type->slots - 1].handle;
    item.type = is_nil || type->kind == SCRIPT_TYPE_NIL ? NULL : type_unwrapped(type);
    while (item.type && type_is_module(item.type) && fields_of(item.value->object)[MODULE_SUCCESSOR_SLOT].object)
        item.value = &fields_of(item.value->object)[MODULE_SUCCESSOR_SLOT];
    return item;
}

static ScriptVariables named_parts(const ScriptObject *object, const ScriptValue **slots) {
    if (object->type->kind == SCRIPT_TYPE_CLASS) {
        *slots = ((const Instance *)object)->fields;
        return object->type->definition->fields;
    }
    if (object->type->kind != SCRIPT_TYPE_ACTION)
        return (ScriptVariables){0};
    *slots = ((const Action *)object)->arguments;
    return ((const Action *)object)->native->arguments;
}

size_t script_part_count(const ScriptObject *object) {
    const ScriptTypeKind kind = object->type->kind;
    const ScriptValue *slots = NULL;
    return kind == SCRIPT_TYPE_LIST || kind == SCRIPT_TYPE_MAP ? object->count : named_parts(object, &slots).count;
}

static void add_entries(const Map *map, size_t first, size_t end, GArray *items) {
    uint64_t stamp = 0;
    uint64_t hint = 0;
    for (size_t i = 0; i < end; i++) {
        const ScriptValue *entry = map_next(map, &stamp, &hint);
        const ScriptItem item = {NULL, map->object.type->element, &entry[map->key_slots], entry};
        if (i >= first)
            g_array_append_val(items, item);
    }
}

void script_object_parts(const ScriptObject *object, size_t first, size_t count, GArray *items) {
    const ScriptType *type = object->type;
    const size_t end = MIN(first + count, script_part_count(object));
    if (type->kind == SCRIPT_TYPE_MAP) {
        add_entries((const Map *)object, first, end, items);
        return;
    }
    const ScriptValue *slots = NULL;
    const ScriptVariable *named = named_parts(object, &slots).items;
    for (size_t i = first; i < end; i++) {
        const ScriptItem item =
            named ? (ScriptItem){named[i].name, named[i].type, &slots[named[i].slot], NULL}
                  : (ScriptItem){NULL, type->element, &((const List *)object)->items[i * type->element->slots], NULL};
        g_array_append_val(items, item);
    }
}

const char *script_action_name(const ScriptObject *action) {
    return ((const Action *)action)->native->name;
}

ScriptItem script_action_result(const ScriptObject *action) {
    return (ScriptItem){"result", action->type->element, &((const Action *)action)->result, NULL};
}
