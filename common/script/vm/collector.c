#include "common/script/vm/collector.h"

#include "common/script/vm/frames.h"
#include "common/script/vm/map.h"

enum {
    MIN_BYTES_BETWEEN_COLLECTIONS = 512 << 10,
    FUEL_PER_LIVE_OBJECT = 3,
    REFERENCES_PER_FUEL = 2,
    SPARE_LIST_ITEMS = 8,
    LARGE_HEAP_BYTES = 1 << 20,
    PREFETCH_DISTANCE = 16, // objects ahead, which hides the wait for memory where they are scattered
};

void script_mark(ScriptVm *vm, ScriptObject *object) {
    if (!object || object->mark)
        return;
    object->mark = 1;
    g_ptr_array_add(vm->heap.unscanned, object);
}

static void mark_value(ScriptVm *vm, const ScriptType *type, const ScriptValue *value) {
    if (!type->is_object)
        return;
    vm->heap.scanned_references++;
    script_mark(vm, value->object);
}

static void mark_variables(ScriptVm *vm, ScriptVariables variables, const ScriptValue *slots) {
    for (uint32_t i = 0; i < variables.count; i++)
        mark_value(vm, variables.items[i].type, &slots[variables.items[i].slot]);
}

static void scan_list(ScriptVm *vm, List *list) {
    const ScriptType *item_type = list->object.type->element;
    const size_t count = list->object.count;
    for (size_t i = 0; item_type->is_object && i < count; i++) {
        __builtin_prefetch(list->items[MIN(i + PREFETCH_DISTANCE, count - 1)].object);
        mark_value(vm, item_type, &list->items[i]);
    }
    if (list->capacity > 3 * count + SPARE_LIST_ITEMS)
        list_set_capacity(list, count);
}

static void scan_map(ScriptVm *vm, Map *map) {
    const ScriptType *type = map->object.type;
    map_trim(vm->program, map);
    uint64_t stamp = 0;
    uint64_t hint = 0;
    for (uint32_t i = 0; (type->key->is_object || type->element->is_object) && i < map->object.count; i++) {
        const ScriptValue *entry = map_next(map, &stamp, &hint);
        mark_value(vm, type->key, entry);
        mark_value(vm, type->element, &entry[map->key_slots]);
    }
}

static void scan(ScriptVm *vm, ScriptObject *object) {
    const ScriptType *type = object->type;
    if (type->kind == SCRIPT_TYPE_CLASS) {
        mark_variables(vm, type->definition->fields, fields_of(object));
        if (type_is_module(type))
            script_mark(vm, fields_of(object)[MODULE_SUCCESSOR_SLOT].object);
    } else if (type->kind == SCRIPT_TYPE_LIST) {
        scan_list(vm, (List *)object);
    } else if (type->kind == SCRIPT_TYPE_MAP) {
        scan_map(vm, (Map *)object);
    } else if (type->kind == SCRIPT_TYPE_ACTION) {
        const Action *action = (Action *)object;
        mark_variables(vm, action->native->arguments, action->arguments);
        mark_value(vm, type->element, &action->result);
    } else if (type->kind == SCRIPT_TYPE_MESSAGE) {
        mark_variables(vm, ((Message *)object)->event->parameters, ((Message *)object)->arguments);
    }
}

static void mark_task(ScriptVm *vm, ScriptTask *task) {
    if (task->state == SCRIPT_TASK_FINISHED || task->state == SCRIPT_TASK_FAULTED) {
        script_mark(vm, task->self);
        return;
    }
    trim_stack(vm->program, task);
    for (Frame frame = innermost_frame(task); frame.base; frame = outer_frame(frame))
        for (const LiveValue *live = program_site(vm->program, frame.at)->live; live; live = live->previous)
            mark_value(vm, live->type, &frame.base[live->slot]);
    task->counted_bytes = (uint32_t)stack_bytes(vm->program, task);
    vm->heap.live_bytes += task->counted_bytes;
}

static void object_free(ScriptObject *object) {
    if (object->type->kind == SCRIPT_TYPE_LIST && ((List *)object)->items != ((List *)object)->first_items)
        g_free(((List *)object)->items);
    else if (object->type->kind == SCRIPT_TYPE_MAP)
        map_clear((Map *)object);
    g_free(object);
}

static void sweep(Heap *heap) {
    guint kept = 0;
    for (guint i = 0; i < heap->objects->len; i++) {
        __builtin_prefetch(heap->objects->pdata[MIN(i + PREFETCH_DISTANCE, heap->objects->len - 1)]);
        ScriptObject *object = heap->objects->pdata[i];
        if (object->mark) {
            object->mark = 0;
            heap->live_bytes += object_bytes(object);
            heap->objects->pdata[kept++] = object;
        } else {
            object_free(object);
        }
    }
    g_ptr_array_set_size(heap->objects, (gint)kept);
}

void collector_free_all(Heap *heap) {
    for (guint i = 0; i < heap->objects->len; i++)
        object_free(heap->objects->pdata[i]);
    g_ptr_array_set_size(heap->objects, 0);
}

// The heap may double between collections, but is looked at again soon after it could have filled.
static bool is_due(const Heap *heap) {
    if (heap->allocated_bytes < MIN_BYTES_BETWEEN_COLLECTIONS)
        return heap->wants_collection;
    const int64_t room = MAX(heap->limit_bytes - heap->live_bytes, heap->limit_bytes / 8);
    return heap->wants_collection || heap->allocated_bytes > MIN(heap->live_bytes, room);
}

bool script_vm_collection_should_wait(const ScriptVm *vm) {
    const Heap *heap = &vm->heap;
    return heap->live_bytes >= LARGE_HEAP_BYTES && !heap->wants_collection && !heap->is_full &&
           heap->live_bytes + heap->allocated_bytes < heap->limit_bytes + heap->limit_bytes / 2;
}

int64_t script_vm_collect(ScriptVm *vm) {
    Heap *heap = &vm->heap;
    if (!is_due(heap))
        return 0;
    g_assert(!vm->task && !vm->visit);
    heap->live_bytes = heap->allocated_bytes = heap->scanned_references = 0;
    for (guint i = 0; i < vm->tasks->len; i++)
        mark_task(vm, vm->tasks->pdata[i]);
    if (vm->host->mark_roots)
        vm->host->mark_roots(vm->context, vm);
    for (GPtrArray *stack = heap->unscanned; stack->len > 0;) {
        __builtin_prefetch(stack->pdata[stack->len - MIN(stack->len, PREFETCH_DISTANCE)]);
        scan(vm, g_ptr_array_steal_index_fast(stack, stack->len - 1));
    }
    sweep(heap);
    heap->is_full = heap->live_bytes > heap->limit_bytes;
    heap->wants_collection = false;
    return 1 + (int64_t)heap->objects->len * FUEL_PER_LIVE_OBJECT + heap->scanned_references / REFERENCES_PER_FUEL;
}
