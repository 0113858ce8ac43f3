#include "common/base/unpack.h"

typedef struct {
    Arena *arena;
    size_t bytes_left;
} Allowance;

static void *allocate(void *context, size_t size) {
    Allowance *allowance = context;
    if (size > allowance->bytes_left)
        return NULL;
    allowance->bytes_left -= size;
    return arena_alloc(allowance->arena, size, 1);
}

static void leave_to_arena(void *context G_GNUC_UNUSED, void *memory G_GNUC_UNUSED) {
}

void *unpack_message(const ProtobufCMessageDescriptor *type, const uint8_t *bytes, size_t size, size_t max_memory,
                     Arena *arena) {
    Allowance allowance = {arena, max_memory};
    ProtobufCAllocator allocator = {.alloc = allocate, .free = leave_to_arena, .allocator_data = &allowance};
    return protobuf_c_message_unpack(type, &allocator, size, bytes);
}
