#include "common/script/vm/heap.h"

#include <inttypes.h>

enum {
    OBJECT_FUEL = 8,
    BYTES_PER_FUEL = 32,
    // When the heap has only just filled, a task that allocates this little in a turn is hardly the cause.
    INNOCENT_BYTES = 1024,
};

ScriptObject *heap_new(ScriptVm *vm, const ScriptType *type, size_t size) {
    const bool is_pooled = size <= POOL_LARGEST_BYTES;
    ScriptObject *object = is_pooled ? pool_allocate(&vm->heap.pool, size) : g_malloc(size);
    *object = (ScriptObject){.type = type, .is_pooled = is_pooled};
    if (!is_pooled)
        g_ptr_array_add(vm->heap.large_objects, object);
    return object;
}

void heap_begin_turn(Heap *heap) {
    const int64_t overdraft = HEAP_OVERDRAFT * heap->limit_bytes - heap->live_bytes;
    const bool has_just_filled = heap->live_bytes <= heap->limit_bytes + heap->limit_bytes / 4;
    const int64_t grace = heap->allocated_bytes + (has_just_filled ? INNOCENT_BYTES : 0);
    heap->ceiling_bytes = heap->is_full ? MIN(grace, overdraft) : overdraft;
}

void heap_fault_full(ScriptVm *vm) {
    // What the task held may now be garbage.
    vm->heap.wants_collection = true;
    vm_fault(vm, "the heap is full: the colony's values may take %" PRId64 " KiB", vm->heap.limit_bytes >> 10);
}

bool heap_take_object(ScriptVm *vm, int64_t bytes) {
    if (bytes > vm->heap.limit_bytes) {
        vm_fault(vm, "this value is larger than the whole heap of %" PRId64 " KiB", vm->heap.limit_bytes >> 10);
        return false;
    }
    vm->fuel -= OBJECT_FUEL + bytes / BYTES_PER_FUEL;
    return heap_take(vm, bytes);
}
