// Stored protobuf messages. Each is one zstd frame with a checksum, and a file is one or more of them end to end.
#pragma once

#include "common/base/arena.h"

#include <protobuf-c/protobuf-c.h>

void message_file_append(GByteArray *file, const ProtobufCMessage *message);
// Ten times as fast, and packs less well.
void message_file_append_hastily(GByteArray *file, const ProtobufCMessage *message);
// Appends frames that are already packed, and takes the reference to them.
void message_file_append_frames(GByteArray *file, GBytes *frames);

// The size of the frame at `offset`, or 0 if there is no whole one.
size_t message_file_frame_size(GBytes *file, size_t offset);

// What the frames say that they unpack to, up to the first that is cut off or larger than `max_bytes`.
uint64_t message_file_unpacked_size(GBytes *file, size_t max_bytes);

// Unpacks the message at `*offset` into the arena and moves past it. NULL if it is cut off, damaged, of another type,
// or larger than `max_bytes`.
void *message_file_read(GBytes *file, size_t *offset, const ProtobufCMessageDescriptor *type, size_t max_bytes,
                        Arena *arena);
