// Rooms and chat, to and from their messages. Encoders return a packed ServerMessage. Decoders refuse whatever would
// be unsafe to index with or to draw.
#pragma once

#include "common/room/room_state.h"
#include "protocol/schema/wire.pb-c.h"

#include <glib.h>

M44__RoomOptions room_options_encode(const RoomOptions *options);
RoomOptions room_options_decode(const M44__RoomOptions *message);

M44__SlotSettings slot_settings_encode(const SlotSettings *settings);
SlotSettings slot_settings_decode(const M44__SlotSettings *message);

GBytes *room_state_encode(const RoomState *room);
bool room_state_decode(const M44__RoomState *message, RoomState *room);

GBytes *room_list_encode(const RoomSummary *rooms, size_t count);
bool room_summary_decode(const M44__RoomSummary *message, RoomSummary *room);

GBytes *chat_line_encode(const ChatLine *line);
bool chat_line_decode(const M44__ChatLine *message, ChatLine *line);
