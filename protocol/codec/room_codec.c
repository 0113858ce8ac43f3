#include "protocol/codec/room_codec.h"

#include "protocol/codec/envelope.h"

M44__RoomOptions room_options_encode(const RoomOptions *options) {
    return (M44__RoomOptions){
        MESSAGE_OF(room_options),
        .sector = options->sector,
        .width_m = options->width_m,
        .height_m = options->height_m,
        .has_islands = true,
        .islands = options->islands,
        .has_wraps = true,
        .wraps = options->wraps,
        .has_unknown_sector = options->unknown_sector,
        .unknown_sector = options->unknown_sector,
        .unit_limit = options->unit_limit,
        .time_limit_s = options->time_limit_s,
        .slot_limit = options->slot_limit,
        .renewable_ore = options->renewable_ore,
        .has_supply_lines = true,
        .supply_lines = options->supply_lines,
        .allow_spectators = options->allow_spectators,
        .spectator_delay_s = options->spectator_delay_s,
        .rated = options->rated,
        .has_arena = options->arena != ARENA_NONE,
        .arena = options->arena,
    };
}

RoomOptions room_options_decode(const M44__RoomOptions *message) {
    return (RoomOptions){
        .sector = message->sector,
        .width_m = message->width_m,
        .height_m = message->height_m,
        .islands = message->islands,
        .wraps = message->wraps,
        .unknown_sector = message->unknown_sector,
        .unit_limit = message->unit_limit,
        .time_limit_s = message->time_limit_s,
        .slot_limit = message->slot_limit,
        .renewable_ore = message->renewable_ore,
        .supply_lines = message->supply_lines,
        .allow_spectators = message->allow_spectators,
        .spectator_delay_s = message->spectator_delay_s,
        .rated = message->rated,
        .arena = message->arena,
    };
}

M44__SlotSettings slot_settings_encode(const SlotSettings *settings) {
    return (M44__SlotSettings){MESSAGE_OF(slot_settings), .team = settings->team, .colour = settings->colour,
                               .difficulty = settings->difficulty};
}

SlotSettings slot_settings_decode(const M44__SlotSettings *message) {
    return (SlotSettings){.team = message->team, .colour = message->colour, .difficulty = message->difficulty};
}

static M44__Slot slot_encode(const Slot *slot, M44__SlotSettings *settings) {
    *settings = slot_settings_encode(&slot->settings);
    return (M44__Slot){
        MESSAGE_OF(slot),
        .id = slot->id,
        .player = slot->player,
        .name = field_of_text(slot->name),
        .colony = field_of_text(slot->colony),
        .settings = settings,
        .ready = slot->ready,
        .connected = slot->connected,
        .rating = slot->rating,
        .pauses_left = slot->pauses_left,
    };
}

static bool slot_decode(const M44__Slot *message, Slot *slot) {
    *slot = (Slot){
        .id = message->id,
        .player = message->player,
        .settings = slot_settings_decode(message->settings),
        .ready = message->ready,
        .connected = message->connected,
        .rating = message->rating,
        .pauses_left = message->pauses_left,
    };
    return field_read_name(message->name, slot->name) && field_read_name(message->colony, slot->colony) &&
           slot_settings_are_valid(&slot->settings);
}

static M44__RoomMission mission_encode(const RoomMission *mission) {
    return (M44__RoomMission){
        MESSAGE_OF(room_mission),          .title = field_of_text(mission->title), .least_slots = mission->least_slots,
        .most_slots = mission->most_slots, .party_count = mission->party_count,    .unit_limit = mission->unit_limit,
        .width_m = mission->width_m,       .height_m = mission->height_m,
    };
}

static bool mission_decode(const M44__RoomMission *message, RoomMission *mission) {
    *mission = (RoomMission){
        .least_slots = message->least_slots,
        .most_slots = message->most_slots,
        .party_count = message->party_count,
        .unit_limit = message->unit_limit,
        .width_m = message->width_m,
        .height_m = message->height_m,
    };
    return field_read_name(message->title, mission->title) && mission->party_count <= MAX_COLONIES;
}

GBytes *room_state_encode(const RoomState *room) {
    M44__SlotSettings settings[MAX_COLONIES];
    M44__Slot slots[MAX_COLONIES];
    M44__Slot *slot_list[MAX_COLONIES];
    for (uint32_t i = 0; i < room->slot_count; i++) {
        slots[i] = slot_encode(&room->slots[i], &settings[i]);
        slot_list[i] = &slots[i];
    }
    M44__Spectator spectators[MAX_SPECTATORS];
    M44__Spectator *spectator_list[MAX_SPECTATORS];
    for (uint32_t i = 0; i < room->spectator_count; i++) {
        spectators[i] = (M44__Spectator){MESSAGE_OF(spectator), .player = room->spectators[i].player,
                                         .name = field_of_text(room->spectators[i].name)};
        spectator_list[i] = &spectators[i];
    }
    M44__RoomOptions options = room_options_encode(&room->options);
    M44__RoomMission mission = mission_encode(&room->mission);
    M44__RoomState message = {
        MESSAGE_OF(room_state),
        .id = room->id,
        .name = field_of_text(room->name),
        .phase = room->phase,
        .revision = room->revision,
        .host = room->host,
        .options = &options,
        .n_slots = room->slot_count,
        .slots = slot_list,
        .n_spectators = room->spectator_count,
        .spectators = spectator_list,
        .paused = room->paused,
        .pause_cause = room->pause_cause,
        .paused_by = room->paused_by,
        .speed_percent = room->speed_percent,
        .locked = room->locked,
        .mission = room_has_mission(room) ? &mission : NULL,
    };
    return SERVER_MESSAGE(ROOM, .room = &message);
}

bool room_state_decode(const M44__RoomState *message, RoomState *room) {
    if (message->phase >= ROOM_PHASE_COUNT || message->pause_cause >= PAUSE_CAUSE_COUNT ||
        message->n_slots > MAX_COLONIES || message->n_spectators > MAX_SPECTATORS)
        return false;
    *room = (RoomState){
        .id = message->id,
        .phase = (RoomPhase)message->phase,
        .revision = message->revision,
        .host = message->host,
        .options = room_options_decode(message->options),
        .slot_count = (uint32_t)message->n_slots,
        .spectator_count = (uint32_t)message->n_spectators,
        .paused = message->paused,
        .pause_cause = (PauseCause)message->pause_cause,
        .paused_by = message->paused_by,
        .speed_percent = message->speed_percent,
        .locked = message->locked,
    };
    bool sound = field_read_name(message->name, room->name) && room_options_check(&room->options, NULL) &&
                 speed_is_valid(room->speed_percent) &&
                 (!message->mission || mission_decode(message->mission, &room->mission));
    for (uint32_t i = 0; i < room->slot_count; i++)
        sound = sound && slot_decode(message->slots[i], &room->slots[i]);
    for (uint32_t i = 0; i < room->spectator_count; i++) {
        room->spectators[i].player = message->spectators[i]->player;
        sound = sound && field_read_name(message->spectators[i]->name, room->spectators[i].name);
    }
    return sound;
}

GBytes *room_list_encode(const RoomSummary *rooms, size_t count) {
    g_autofree M44__RoomOptions *options = g_new(M44__RoomOptions, count);
    g_autofree M44__RoomSummary *summaries = g_new(M44__RoomSummary, count);
    g_autofree M44__RoomSummary **list = g_new(M44__RoomSummary *, count);
    for (size_t i = 0; i < count; i++) {
        options[i] = room_options_encode(&rooms[i].options);
        summaries[i] = (M44__RoomSummary){
            MESSAGE_OF(room_summary),
            .id = rooms[i].id,
            .name = field_of_text(rooms[i].name),
            .host_name = field_of_text(rooms[i].host_name),
            .phase = rooms[i].phase,
            .options = &options[i],
            .slot_count = rooms[i].slot_count,
            .people = rooms[i].people,
            .locked = rooms[i].locked,
        };
        list[i] = &summaries[i];
    }
    M44__RoomList message = {MESSAGE_OF(room_list), .n_rooms = count, .rooms = list};
    return SERVER_MESSAGE(ROOM_LIST, .room_list = &message);
}

bool room_summary_decode(const M44__RoomSummary *message, RoomSummary *room) {
    *room = (RoomSummary){
        .id = message->id,
        .phase = (RoomPhase)message->phase,
        .options = room_options_decode(message->options),
        .slot_count = message->slot_count,
        .people = message->people,
        .locked = message->locked,
    };
    return message->phase < ROOM_PHASE_COUNT && room->slot_count <= MAX_COLONIES &&
           room_options_check(&room->options, NULL) && field_read_name(message->name, room->name) &&
           field_read_name(message->host_name, room->host_name);
}

GBytes *chat_line_encode(const ChatLine *line) {
    M44__ChatLine message = {MESSAGE_OF(chat_line), .kind = line->kind, .player = line->player,
                             .name = field_of_text(line->name), .text = field_of_text(line->text)};
    return SERVER_MESSAGE(CHAT, .chat = &message);
}

bool chat_line_decode(const M44__ChatLine *message, ChatLine *line) {
    *line = (ChatLine){.kind = (ChatKind)message->kind, .player = message->player};
    return message->kind < CHAT_KIND_COUNT && field_read_name(message->name, line->name) &&
           field_read_chat(message->text, line->text);
}
