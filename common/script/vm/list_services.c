// Lists and maps.
#include "common/script/vm/map.h"
#include "common/script/vm/services.h"

#include <inttypes.h>
#include <string.h>

enum { MOVED_SLOTS_PER_FUEL = 8, SEARCHED_WORDS_PER_FUEL = 2 };

static size_t width_of(const List *list) {
    return list->object.type->element->slots;
}

// With `count` items that are yet to be set; or NULL, after a fault.
static List *new_list(ScriptVm *vm, const ScriptType *type, int64_t count) {
    if (!heap_take_object(vm, COLLECTION_BYTES + MIN(count, UINT32_MAX) * type->element->slots * SLOT_BYTES))
        return NULL;
    List *list = list_make(vm, type, count);
    list->object.count = (uint32_t)count;
    return list;
}

static ScriptObject *copy_items(ScriptVm *vm, const ScriptType *type, const ScriptValue *items, uint32_t count) {
    List *list = new_list(vm, type, count);
    if (list && count > 0)
        memcpy(list->items, items, count * width_of(list) * sizeof *items);
    return (ScriptObject *)list;
}

SERVICE(new_list) {
    slots->object = (ScriptObject *)new_list(vm, with.type, 0);
}

// By copying what is filled already, as much as stays in the processor's cache.
static void fill_items(ScriptValue *items, const ScriptValue *item, size_t width, size_t count) {
    enum { MOST_COPIED_ITEMS = 1024 };
    copy_value(items, item, width);
    for (size_t filled = 1, step = 0; filled < count; filled += step) {
        step = MIN(MIN(filled, MOST_COPIED_ITEMS), count - filled);
        memcpy(&items[filled * width], items, step * width * sizeof *items);
    }
}

SERVICE(new_filled_list) {
    const int64_t count = slots[0].integer;
    if (count < 0)
        vm_fault(vm, "a list cannot have %" PRId64 " items", count);
    List *list = count < 0 ? NULL : new_list(vm, with.type, count);
    const size_t width = with.type->element->slots;
    if (list && count > 0)
        fill_items(list->items, &slots[1], width, (size_t)count);
    slots->object = (ScriptObject *)list;
}

SERVICE(copy_table) {
    slots->object = copy_items(vm, with.table->type, with.table->slots, with.table->count);
}

SERVICE(list_copy) {
    const List *list = (List *)slots->object;
    slots->object = copy_items(vm, with.type, list->items, list->object.count);
}

SERVICE(get_table_item) {
    const size_t width = with.table->type->element->slots;
    if (slots->handle < with.table->count)
        copy_value(slots, &with.table->slots[slots->handle * width], width);
    else
        vm_fault_index(vm, slots->integer, with.table->count);
}

SERVICE(list_pop) {
    List *list = (List *)slots->object;
    if (list->object.count > 0)
        copy_value(slots, &list->items[--list->object.count * (size_t)with.type->slots], with.type->slots);
    else
        vm_fault(vm, "pop from an empty list");
}

// Moves the items from `from` to the end, so that they begin at `to`.
static void shift_items(ScriptVm *vm, List *list, size_t to, size_t from) {
    const size_t width = width_of(list);
    const size_t moved = (list->object.count - from) * width;
    memmove(&list->items[to * width], &list->items[from * width], moved * sizeof(ScriptValue));
    list->object.count = (uint32_t)(list->object.count + to - from);
    vm->fuel -= (int64_t)moved / MOVED_SLOTS_PER_FUEL;
}

SERVICE(list_insert) {
    List *list = (List *)slots->object;
    const uint64_t index = slots[1].handle;
    const size_t width = width_of(list);
    if (index > list->object.count) {
        vm_fault_index(vm, slots[1].integer, list->object.count);
    } else if (heap_take(vm, (int64_t)width * SLOT_BYTES)) {
        list_grow(list);
        shift_items(vm, list, index + 1, index);
        copy_value(&list->items[index * width], &slots[2], width);
    }
}

SERVICE(list_remove_at) {
    List *list = (List *)slots->object;
    const uint64_t index = slots[1].handle;
    if (index >= list->object.count) {
        vm_fault_index(vm, slots[1].integer, list->object.count);
        return;
    }
    copy_value(slots, &list->items[index * width_of(list)], width_of(list));
    shift_items(vm, list, index, index + 1);
}

SERVICE(list_find) {
    const List *list = (List *)slots->object;
    const ScriptType *type = list->object.type->element;
    const int64_t count = list->object.count;
    int64_t index = 0;
    if (type_compares_as_word(type)) {
        while (index < count && list->items[index].handle != slots[1].handle)
            index++;
        vm->fuel -= index / SEARCHED_WORDS_PER_FUEL;
    } else {
        while (index < count && !values_equal(vm, type, &list->items[index * type->slots], &slots[1]))
            index++;
        vm->fuel -= index;
    }
    slots->integer = index < count ? index : -1;
}

SERVICE(list_clear) {
    slots->object->count = 0;
}

// One pass of a stable merge sort. `companions` follow their keys, and have no width when the keys are all there is.
typedef struct {
    const ScriptValue *keys;
    const ScriptValue *companions;
    ScriptValue *merged_keys;
    ScriptValue *merged_companions;
    size_t companion_width;
    size_t count;
    size_t run;
} MergePass;

static inline bool comes_before(ScriptVm *vm, ScriptTypeKind kind, ScriptValue a, ScriptValue b) {
    if (kind == SCRIPT_TYPE_STRING)
        return string_compare(vm, a.object, b.object) < 0;
    return kind == SCRIPT_TYPE_NUM ? a.number < b.number : a.integer < b.integer;
}

static inline void take_item(const MergePass *pass, size_t to, size_t from) {
    pass->merged_keys[to] = pass->keys[from];
    const size_t width = pass->companion_width;
    if (width > 0)
        copy_value(&pass->merged_companions[to * width], &pass->companions[from * width], width);
}

// Which side gives the next item cannot be predicted, so it is computed rather than branched on.
static void merge(ScriptVm *vm, ScriptTypeKind kind, MergePass pass) {
    for (size_t to = 0; to < pass.count;) {
        const size_t middle = MIN(to + pass.run, pass.count);
        const size_t end = MIN(middle + pass.run, pass.count);
        size_t left = to;
        size_t right = middle;
        while (left < middle && right < end) {
            const size_t takes_right = comes_before(vm, kind, pass.keys[right], pass.keys[left]);
            take_item(&pass, to++, left + ((right - left) & (0 - takes_right)));
            right += takes_right;
            left += 1 - takes_right;
        }
        for (size_t rest = left < middle ? left : right; to < end;)
            take_item(&pass, to++, rest++);
    }
}

SERVICE(list_merge_runs) {
    List *keys = (List *)slots[0].object;
    List *companions = (List *)slots[2].object;
    const size_t count = keys->object.count;
    if (slots[1].integer < 1 || companions->object.count != count) {
        service_unreachable(vm, slots, with);
        return;
    }
    // Another task may have shortened the list while the sort was paused.
    if (slots[1].handle >= count)
        return;
    const size_t companion_width = companions == keys ? 0 : width_of(companions);
    g_autofree ScriptValue *merged = g_new(ScriptValue, count * (1 + companion_width));
    merge(vm, keys->object.type->element->kind,
          (MergePass){keys->items, companions->items, merged, merged + count, companion_width, count, slots[1].handle});
    memcpy(keys->items, merged, count * sizeof *merged);
    memcpy(companions->items, merged + count, count * companion_width * sizeof *merged);
    vm->fuel -= 2 * (int64_t)count;
}

SERVICE(new_map) {
    if (heap_take_object(vm, COLLECTION_BYTES))
        slots->object = &map_make(vm, with.type)->object;
}

static ScriptValue *find_entry(ScriptVm *vm, const ScriptValue *slots) {
    const Map *map = (Map *)slots->object;
    vm->fuel -= map_key_fuel(map, &slots[1]);
    return map_find(vm->program, map, &slots[1]);
}

SERVICE(map_contains) {
    slots->integer = find_entry(vm, slots) != NULL;
}

SERVICE(map_remove) {
    Map *map = (Map *)slots->object;
    const ScriptValue *entry = find_entry(vm, slots);
    map_read(map, entry, slots, with.type->slots);
    if (entry)
        map_remove(vm->program, map, entry);
}

SERVICE(map_clear) {
    map_clear((Map *)slots->object);
}
