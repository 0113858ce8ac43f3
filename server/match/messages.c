#include "server/match/messages.h"

void *message_new(Arena *arena, const ProtobufCMessageDescriptor *type) {
    void *message = arena_alloc(arena, 1, type->sizeof_message);
    protobuf_c_message_init(type, message);
    return message;
}

ProtobufCBinaryData message_text(Arena *arena, const char *text, size_t max_bytes) {
    const char *end = NULL;
    g_utf8_validate_len(text, strnlen(text, max_bytes), &end);
    return (ProtobufCBinaryData){.len = end - text, .data = arena_copy(arena, text, end - text)};
}

M44__Participant *message_participant(Arena *arena, const MatchSlot *slot) {
    M44__Participant *participant = MESSAGE_NEW(arena, m44__participant);
    participant->name = message_text(arena, slot->name, NAME_SIZE);
    participant->team = slot->team;
    participant->colour = slot->colour;
    participant->is_person = slot->is_person;
    return participant;
}
