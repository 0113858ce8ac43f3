#include "server/host/core/chat.h"

#include "protocol/codec/room_codec.h"
#include "server/host/core/clients.h"

typedef struct {
    int64_t due_us;
    GBytes *message;
} BelatedLine;

static bool watches_match(const Client *client) {
    const RoomState *state = &client->room->room.state;
    return !room_slot_of(state, client->player) && (client->encore || state->phase != ROOM_OPEN);
}

void chat_catch_up(Client *client, int64_t now_us) {
    for (const BelatedLine *next;
         (next = g_queue_peek_head(&client->belated_lines)) && (next->due_us <= now_us || !watches_match(client));) {
        client_send(client, next->message);
        g_free(g_queue_pop_head(&client->belated_lines));
    }
}

void chat_forget(Client *client) {
    for (BelatedLine *line; (line = g_queue_pop_head(&client->belated_lines)); g_free(line))
        g_bytes_unref(line->message);
}

void chat_say(const Client *speaker, const char *text, bool team_only) {
    const Room *room = &speaker->room->room;
    const bool plays = room_slot_of(&room->state, speaker->player) != NULL;
    ChatLine line = {.kind = team_only || (!plays && room->state.phase != ROOM_OPEN) ? CHAT_TEAM : CHAT_ALL,
                     .player = speaker->player};
    g_strlcpy(line.name, speaker->name, sizeof line.name);
    g_strlcpy(line.text, text, sizeof line.text);
    g_autoptr(GBytes) message = chat_line_encode(&line);
    const int64_t now_us = g_get_monotonic_time();
    const BelatedLine belated = {now_us + (int64_t)room->state.options.spectator_delay_s * G_USEC_PER_SEC, message};
    for (guint i = 0; i < speaker->room->members->len; i++) {
        Client *member = speaker->room->members->pdata[i];
        if (line.kind == CHAT_TEAM && !room_same_team(room, member->player, speaker->player))
            continue;
        g_bytes_ref(message);
        if (plays)
            g_queue_push_tail(&member->belated_lines, g_memdup2(&belated, sizeof belated));
        else
            client_send(member, message);
        chat_catch_up(member, now_us);
    }
}
