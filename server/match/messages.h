// Building protobuf messages in an arena.
#pragma once

#include "server/match/match.h"

// Allocates a message with its defaults set: MESSAGE_NEW(arena, m44__notice).
#define MESSAGE_NEW(arena, name) message_new(arena, &name##__descriptor)
void *message_new(Arena *arena, const ProtobufCMessageDescriptor *type);

// A copy of the text, cut at a character's end if it is longer than `max_bytes`.
ProtobufCBinaryData message_text(Arena *arena, const char *text, size_t max_bytes);

M44__Participant *message_participant(Arena *arena, const MatchSlot *slot);
