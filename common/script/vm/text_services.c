// Strings and printing.
#include "common/script/vm/format.h"
#include "common/script/vm/services.h"
#include "common/script/vm/values.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_FORMATTED_ITEMS = 10000, PRINT_FUEL = 20, PRINTED_BYTES_PER_FUEL = 4, MAX_KEPT_SCRATCH_BYTES = 4096 };

static Formatter begin_text(ScriptVm *vm) {
    return (Formatter){g_string_truncate(vm->text, 0), (size_t)vm->heap.limit_bytes, .items_left = MAX_FORMATTED_ITEMS};
}

static void end_text(ScriptVm *vm, const Formatter *formatter) {
    vm->fuel -= formatter->fuel;
    if (vm->text->allocated_len > MAX_KEPT_SCRATCH_BYTES) {
        g_string_free(vm->text, true);
        vm->text = g_string_new(NULL);
    }
}

// Its text is yet to be written; or NULL, after a fault.
static String *new_string(ScriptVm *vm, size_t size, size_t characters) {
    return heap_take_object(vm, OBJECT_BYTES + (int64_t)size) ? string_allocate(vm, size, characters) : NULL;
}

static const String *string_at(const ScriptValue *slot) {
    return (const String *)slot->object;
}

static void join_parts(String *joined, const ScriptVariables *parts, const ScriptValue *slots, const char *formatted) {
    char *to = joined->text;
    for (const ScriptVariable *part = parts->items; part < parts->items + parts->count; part++) {
        const ScriptValue *slot = &slots[part->slot];
        if (part->type->kind == SCRIPT_TYPE_STRING) {
            to = mempcpy(to, string_at(slot)->text, string_at(slot)->size);
        } else {
            to = mempcpy(to, formatted, slot->handle);
            formatted += slot->handle;
        }
    }
}

// Strings are copied once, straight to the result. Each other part is formatted first, and leaves its size in its slot.
SERVICE(text) {
    Formatter formatter = begin_text(vm);
    const GString *formatted = formatter.text;
    size_t size = 0;
    size_t characters = 0;
    for (const ScriptVariable *part = with.parts->items; part < with.parts->items + with.parts->count; part++) {
        ScriptValue *slot = &slots[part->slot];
        if (part->type->kind == SCRIPT_TYPE_STRING) {
            size += string_at(slot)->size;
            characters += slot->object->count;
        } else {
            const size_t before = formatted->len;
            format_value(&formatter, part->type, slot, false);
            slot->handle = formatted->len - before;
        }
    }
    String *joined =
        new_string(vm, size + formatted->len, characters + count_characters(formatted->str, formatted->len));
    if (joined)
        join_parts(joined, with.parts, slots, formatted->str);
    slots->object = (ScriptObject *)joined;
    end_text(vm, &formatter);
}

SERVICE(print) {
    Formatter formatter = begin_text(vm);
    format_value(&formatter, with.type, slots, false);
    ScriptCall call = {vm, vm->context, vm->task, .api_id = SCRIPT_NO_API_ID};
    vm->host->print(&call, vm->text->str);
    vm->fuel -= call.fuel + PRINT_FUEL + (int64_t)vm->text->len / PRINTED_BYTES_PER_FUEL;
    end_text(vm, &formatter);
}

SERVICE(compare_strings) {
    slots->integer = string_compare(vm, slots[0].object, slots[1].object);
}

SERVICE(string_contains) {
    const String *whole = string_at(&slots[0]);
    const String *part = string_at(&slots[1]);
    vm->fuel -= whole->size / 2;
    slots->integer = memmem(whole->text, whole->size, part->text, part->size) != NULL;
}

static bool has_part_at(ScriptVm *vm, const ScriptValue *slots, bool at_end) {
    const String *whole = string_at(&slots[0]);
    const String *part = string_at(&slots[1]);
    vm->fuel -= part->size / TEXT_BYTES_PER_FUEL;
    return part->size <= whole->size &&
           memcmp(whole->text + (at_end ? whole->size - part->size : 0), part->text, part->size) == 0;
}

SERVICE(string_starts_with) {
    slots->integer = has_part_at(vm, slots, false);
}

SERVICE(string_ends_with) {
    slots->integer = has_part_at(vm, slots, true);
}

static const char *character_at(ScriptVm *vm, const String *string, int64_t index) {
    if (string->size == string->object.count)
        return string->text + index;
    vm->fuel -= index / 2;
    return g_utf8_offset_to_pointer(string->text, index);
}

SERVICE(string_slice) {
    const String *string = string_at(slots);
    const int64_t from = slots[1].integer;
    const int64_t end = slots[2].integer;
    if (from < 0 || from > end || end > string->object.count) {
        vm_fault(vm, "slice out of range: %" PRId64 " to %" PRId64 ", in a string of %u", from, end,
                 string->object.count);
        return;
    }
    const char *first = character_at(vm, string, from);
    String *slice = new_string(vm, character_at(vm, string, end) - first, end - from);
    if (slice)
        memcpy(slice->text, first, slice->size);
    slots->object = (ScriptObject *)slice;
}
