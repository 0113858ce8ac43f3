#include "common/base/file.h"
#include "protocol/codec/envelope.h"
#include "protocol/replay/replay_file.h"
#include "protocol/session/session_private.h"

#include <glib/gi18n.h>

// ---- Lists

void session_list_ladder(Session *session, LadderKind kind) {
    session_request(session, CLIENT_MESSAGE(LIST_LADDER, .list_ladder = kind));
}

bool session_receive_ladder(Session *session, const M44__Ladder *ladder) {
    if (ladder->kind >= LADDER_COUNT)
        return false;
    GArray *standings = g_array_set_size(session->ladders[ladder->kind], 0);
    for (size_t i = 0; i < ladder->n_standings; i++) {
        const M44__Standing *row = ladder->standings[i];
        Standing standing = {
            .id = row->id, .owner = row->owner, .rating = row->rating, .games = row->games, .wins = row->wins};
        if (!field_read_name(row->name, standing.name) || !field_read_name(row->owner_name, standing.owner_name) ||
            !field_read_chat(row->description, standing.description))
            return false;
        g_array_append_val(standings, standing);
    }
    session_raise(session, (SessionEvent){.kind = SESSION_EVENT_LISTED});
    return true;
}

const Standing *session_ladder(const Session *session, LadderKind kind, size_t *count) {
    *count = session->ladders[kind]->len;
    return &g_array_index(session->ladders[kind], Standing, 0);
}

void session_list_replays(Session *session, uint64_t before_match) {
    session_request(session, CLIENT_MESSAGE(LIST_REPLAYS, .list_replays = before_match));
}

bool session_receive_replays(Session *session, const M44__ReplayList *list) {
    g_array_set_size(session->replays, 0);
    for (size_t i = 0; i < list->n_replays; i++) {
        const M44__ReplayEntry *row = list->replays[i];
        ReplayEntry entry = {.match = row->match,
                             .sector = row->sector,
                             .ticks = row->ticks,
                             .ended_unix_s = (int64_t)MIN(row->ended_unix_s, UINT32_MAX)};
        if (!field_read_name(row->room, entry.room) || !field_read_chat(row->winners, entry.winners) ||
            !field_read_chat(row->others, entry.others))
            return false;
        g_array_append_val(session->replays, entry);
    }
    session_raise(session, (SessionEvent){.kind = SESSION_EVENT_LISTED});
    return true;
}

const ReplayEntry *session_replays(const Session *session, size_t *count) {
    *count = session->replays->len;
    return &g_array_index(session->replays, ReplayEntry, 0);
}

uint64_t session_recorded_match(const Session *session) {
    return session->recorded_match;
}

// ---- Downloads. The client asks for a little at a time, so that the server holds no more than that for it.

void download_free(Download *download) {
    g_free(download->path);
    g_byte_array_unref(download->bytes);
    g_free(download);
}

static void ask_for_pieces(Session *session, const Download *download, uint64_t start) {
    M44__FetchReplay body = {MESSAGE_OF(fetch_replay), .match = download->match, .start = start};
    session_request(session, CLIENT_MESSAGE(FETCH_REPLAY, .fetch_replay = &body));
}

void session_restart_download(Session *session) {
    const Download *download = g_queue_peek_head(&session->downloads);
    if (download && session->link) {
        g_byte_array_set_size(download->bytes, 0);
        ask_for_pieces(session, download, 0);
    }
}

void session_fetch_replay(Session *session, uint64_t match, const char *path) {
    Download *download = g_new(Download, 1);
    *download = (Download){match, g_strdup(path), g_byte_array_new()};
    g_queue_push_tail(&session->downloads, download);
    if (session->downloads.length == 1)
        session_restart_download(session);
}

bool session_receive_replay_pieces(Session *session, const M44__ReplayPieces *pieces) {
    const Download *download = g_queue_peek_head(&session->downloads);
    if (!download || download->bytes->len + pieces->bytes.len > MAX_REPLAY_BYTES)
        return false;
    g_byte_array_append(download->bytes, pieces->bytes.data, (guint)pieces->bytes.len);
    if (pieces->has_next) {
        ask_for_pieces(session, download, pieces->next);
        return true;
    }
    g_autoptr(GError) error = NULL;
    if (!pieces->has_bytes)
        session_raise_refusal(session, N_("The server has no replay of that match."), "");
    else if (!file_write(download->path, download->bytes->data, download->bytes->len, &error))
        session_raise_refusal(session, N_("The replay could not be saved."), error->message);
    else
        session_raise(session, (SessionEvent){.kind = SESSION_EVENT_REPLAY_FETCHED,
                                              .text = session_event_text(session, download->path)});
    download_free(g_queue_pop_head(&session->downloads));
    session_restart_download(session);
    return true;
}
