#pragma once

#include "common/base/arena.h"

#include <protobuf-c/protobuf-c.h>

// Unpacks a protobuf message into the arena; NULL if it is malformed. A few bytes can ask for a great deal of memory,
// so it also fails past `max_memory` bytes. The values inside are not checked.
void *unpack_message(const ProtobufCMessageDescriptor *type, const uint8_t *bytes, size_t size, size_t max_memory,
                     Arena *arena);
