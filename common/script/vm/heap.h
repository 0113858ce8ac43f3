// Allocation, and its accounts.
#pragma once

#include "common/script/vm/machine.h"

// The sizes that the language defines, beside 8 bytes for each slot and 1 for each byte of a string.
enum { OBJECT_BYTES = 16, COLLECTION_BYTES = 32, MAP_ENTRY_BYTES = 16, SLOT_BYTES = sizeof(ScriptValue) };

// Garbage may take the heap this many times past its limit before a collection can run.
enum { HEAP_OVERDRAFT = 3 };

enum { BASE_HEAP_BYTES = 16 << 20, HEAP_BYTES_PER_UNIT = 1 << 10 };

// `size` bytes, of which only the head is set. The accounts are the caller's business.
ScriptObject *heap_new(ScriptVm *vm, const ScriptType *type, size_t size);

void heap_begin_turn(Heap *heap);
void heap_fault_full(ScriptVm *vm) __attribute__((cold));

// Counts an allocation for the running task; false, with a fault, if the heap has no room.
static inline bool heap_take(ScriptVm *vm, int64_t bytes) {
    if (G_UNLIKELY(vm->heap.allocated_bytes + bytes > vm->heap.ceiling_bytes)) {
        heap_fault_full(vm);
        return false;
    }
    vm->heap.allocated_bytes += bytes;
    return true;
}

// The same for a new object, which also costs fuel, and may be too large in itself.
bool heap_take_object(ScriptVm *vm, int64_t bytes);
