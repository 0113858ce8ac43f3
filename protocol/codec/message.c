#include "protocol/codec/message.h"

#include "common/base/limits.h"
#include "common/base/text.h"

#include <math.h>
#include <string.h>

// Unpacking may take this much, which every true message fits in: long ones are mostly bytes or packed numbers.
enum { BASE_MEMORY_BYTES = 1 << 20, MEMORY_PER_BYTE = 24 };

static bool message_is_sound(const ProtobufCMessage *message);

static const void *member_at(const ProtobufCMessage *message, unsigned offset) {
    return (const char *)message + offset;
}

// Schemas have no message that contains itself, so the depth of this recursion is theirs, not the sender's.
static bool value_is_sound(const ProtobufCFieldDescriptor *field, const void *values, size_t index) {
    switch (field->type) {
    case PROTOBUF_C_TYPE_ENUM:
        return protobuf_c_enum_descriptor_get_value(field->descriptor, ((const int *)values)[index]) != NULL;
    case PROTOBUF_C_TYPE_FLOAT:
        return isfinite(((const float *)values)[index]);
    case PROTOBUF_C_TYPE_DOUBLE:
        return isfinite(((const double *)values)[index]);
    case PROTOBUF_C_TYPE_STRING: {
        const char *text = ((const char *const *)values)[index];
        return !text || g_utf8_validate(text, -1, NULL);
    }
    case PROTOBUF_C_TYPE_MESSAGE: {
        const ProtobufCMessage *part = ((const ProtobufCMessage *const *)values)[index];
        return !part || message_is_sound(part);
    }
    default:
        return true;
    }
}

static bool field_is_sound(const ProtobufCMessage *message, const ProtobufCFieldDescriptor *field) {
    const void *values = member_at(message, field->offset);
    const void *quantifier = member_at(message, field->quantifier_offset);
    size_t count = 1;
    if (field->label == PROTOBUF_C_LABEL_REPEATED) {
        count = *(const size_t *)quantifier;
        values = *(const void *const *)values;
    } else if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF)
        count = *(const uint32_t *)quantifier == field->id;
    for (size_t i = 0; i < count; i++)
        if (!value_is_sound(field, values, i))
            return false;
    return true;
}

static bool message_is_sound(const ProtobufCMessage *message) {
    for (unsigned i = 0; i < message->descriptor->n_fields; i++)
        if (!field_is_sound(message, &message->descriptor->fields[i]))
            return false;
    return true;
}

void *message_read(const ProtobufCMessageDescriptor *type, const uint8_t *data, size_t size, Arena *arena) {
    ProtobufCMessage *message = unpack_message(type, data, size, BASE_MEMORY_BYTES + MEMORY_PER_BYTE * size, arena);
    return message && message_is_sound(message) ? message : NULL;
}

GBytes *message_pack(const ProtobufCMessage *message) {
    uint8_t *data = g_malloc(protobuf_c_message_get_packed_size(message) + 1);
    return g_bytes_new_take(data, protobuf_c_message_pack(message, data));
}

// protobuf-c's fields are not const, though packing only reads them.
ProtobufCBinaryData field_of(const void *data, size_t size) {
    return (ProtobufCBinaryData){size, (uint8_t *)data};
}

ProtobufCBinaryData field_of_text(const char *text) {
    return field_of(text, strlen(text));
}

ProtobufCBinaryData field_of_bytes(GBytes *bytes) {
    return field_of(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static bool read_line(ProtobufCBinaryData field, char *text, int max_characters) {
    *text = '\0';
    if (field.len == 0)
        return true;
    if (!text_check_line("text", (const char *)field.data, field.len, max_characters, NULL))
        return false;
    memcpy(text, field.data, field.len);
    text[field.len] = '\0';
    return true;
}

bool field_read_name(ProtobufCBinaryData field, char *name) {
    return read_line(field, name, MAX_NAME_CHARACTERS);
}

bool field_read_chat(ProtobufCBinaryData field, char *text) {
    return read_line(field, text, MAX_CHAT_CHARACTERS);
}

char *field_printable(ProtobufCBinaryData field) {
    g_autofree char *text = g_utf8_make_valid(field.len > 0 ? (const char *)field.data : "", (gssize)field.len);
    return text_printable(text, true);
}
