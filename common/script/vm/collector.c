#include "common/script/vm/collector.h"

#include "common/base/memory.h"
#include "common/script/vm/frames.h"
#include "common/script/vm/map.h"

enum {
    MIN_BYTES_BETWEEN_COLLECTIONS = 512 << 10,
    FUEL_PER_LIVE_OBJECT = 3,
    REFERENCES_PER_FUEL = 2,
    SPARE_LIST_ITEMS = 8,
    LARGE_HEAP_BYTES = 1 << 20,
    FIRST_STACK_OBJECTS = 1024,
};

typedef struct Marking {
    ScriptObject **stack; // reached, and perhaps marked already: looking would wait for memory
    size_t count;
    size_t capacity;
    int64_t live_objects;
    int64_t scanned_references;
} Marking;

void script_mark(ScriptVm *vm, ScriptObject *object) {
    Marking *marking = vm->heap.marking;
    if (marking->count == marking->capacity) {
        marking->capacity = 2 * marking->capacity + FIRST_STACK_OBJECTS;
        marking->stack = g_renew(ScriptObject *, marking->stack, marking->capacity);
    }
    marking->stack[marking->count] = object;
    marking->count += object != NULL;
}

static void mark_value(ScriptVm *vm, const ScriptType *type, const ScriptValue *value) {
    if (!type->is_object)
        return;
    vm->heap.marking->scanned_references++;
    script_mark(vm, value->object);
}

static void mark_variables(ScriptVm *vm, ScriptVariables variables, const ScriptValue *slots) {
    for (uint32_t i = 0; i < variables.count; i++)
        mark_value(vm, variables.items[i].type, &slots[variables.items[i].slot]);
}

static void scan_list(ScriptVm *vm, List *list) {
    const ScriptType *item_type = list->object.type->element;
    const size_t count = list->object.count;
    for (size_t i = 0; item_type->is_object && i < count; i++)
        mark_value(vm, item_type, &list->items[i]);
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

static void mark_tasks(ScriptVm *vm) {
    const guint count = vm->tasks->len;
    for (guint i = 0; i < count; i++) {
        script_task_prefetch(vm->tasks->pdata[MIN(i + PREFETCH_DISTANCE, count - 1)]);
        script_task_prefetch_contents(vm->tasks->pdata[MIN(i + PREFETCH_DISTANCE / 2, count - 1)]);
        mark_task(vm, vm->tasks->pdata[i]);
    }
}

static void keep(ScriptVm *vm, ScriptObject *object) {
    if (object->is_pooled ? !pool_mark(object) : object->mark != 0)
        return;
    if (!object->is_pooled)
        object->mark = 1;
    vm->heap.marking->live_objects++;
    vm->heap.live_bytes += object_bytes(object);
    scan(vm, object);
}

// Objects wait in a short queue between the stack and their scan, while they are fetched.
static void keep_all_reached(ScriptVm *vm) {
    Marking *marking = vm->heap.marking;
    ScriptObject *queue[PREFETCH_DISTANCE];
    for (size_t first = 0, end = 0; first < end || marking->count > 0; first++) {
        for (; end - first < PREFETCH_DISTANCE && marking->count > 0; end++) {
            queue[end % PREFETCH_DISTANCE] = marking->stack[--marking->count];
            __builtin_prefetch(queue[end % PREFETCH_DISTANCE]);
        }
        keep(vm, queue[first % PREFETCH_DISTANCE]);
    }
}

// Of a list or a map.
static void release_contents(void *collection) {
    if (((ScriptObject *)collection)->type->kind == SCRIPT_TYPE_LIST)
        g_free(((List *)collection)->items);
    else
        map_clear(collection);
}

static void sweep_large_objects(GPtrArray *objects) {
    for (guint i = objects->len; i-- > 0;) {
        ScriptObject *object = objects->pdata[i];
        if (object->mark)
            object->mark = 0;
        else
            g_free(g_ptr_array_steal_index_fast(objects, i));
    }
}

void collector_free_all(Heap *heap) {
    pool_clear(&heap->pool, release_contents);
    sweep_large_objects(heap->large_objects);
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
    Marking marking = {0};
    heap->marking = &marking;
    heap->live_bytes = heap->allocated_bytes = 0;
    pool_unmark_all(&heap->pool);
    mark_tasks(vm);
    if (vm->host->mark_roots)
        vm->host->mark_roots(vm->context, vm);
    keep_all_reached(vm);
    g_free(marking.stack);
    heap->marking = NULL;

    pool_sweep(&heap->pool, release_contents);
    sweep_large_objects(heap->large_objects);
    heap->is_full = heap->live_bytes > heap->limit_bytes;
    heap->wants_collection = false;
    return 1 + marking.live_objects * FUEL_PER_LIVE_OBJECT + marking.scanned_references / REFERENCES_PER_FUEL;
}
