// The door that every protobuf message from the network passes through.
#pragma once

#include "common/base/unpack.h"

#include <glib.h>
#include <stdbool.h>

// Unpacks into the arena, within a memory limit in proportion to `size`. NULL unless the message is well formed
// throughout: required fields present, enums in range, numbers finite, strings UTF-8. Text carried as bytes is
// checked by whoever reads it.
void *message_read(const ProtobufCMessageDescriptor *type, const uint8_t *data, size_t size, Arena *arena);

GBytes *message_pack(const ProtobufCMessage *message);

// These borrow their argument, for a message that is about to be packed.
ProtobufCBinaryData field_of(const void *data, size_t size);
ProtobufCBinaryData field_of_text(const char *text);
ProtobufCBinaryData field_of_bytes(GBytes *bytes);

// Copies one line of text, which may be empty, to a buffer of NAME_SIZE or CHAT_SIZE. False if it is not such a line.
bool field_read_name(ProtobufCBinaryData field, char *name);
bool field_read_chat(ProtobufCBinaryData field, char *text);

// A copy of any bytes as text that is safe to show, line breaks included. The caller frees it.
char *field_printable(ProtobufCBinaryData field);
