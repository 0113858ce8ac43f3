// What a client reads of a match: replay files, state packets, and every message of a server's.
#include "common/base/unpack.h"
#include "protocol/codec/envelope.h"
#include "protocol/replay/playback.h"
#include "protocol/replay/replay_file.h"
#include "protocol/session/session_private.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/replay/pieces.h"

#include <arpa/inet.h>
#include <math.h>
#include <zstd.h>

struct Fuzzer {
    Arena arena;
    M44__MatchNews *start;
    GByteArray *first_scene;
    GBytes *first_message;
    Identity identity;
    Invite server; // a socket of our own. Sessions are never polled, so nothing goes to it
    char *path;
};

static Invite open_silent_server(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    const int server = socket(AF_INET, SOCK_DGRAM, 0);
    g_assert_no_errno(bind(server, (struct sockaddr *)&address, size));
    g_assert_no_errno(getsockname(server, (struct sockaddr *)&address, &size));
    return (Invite){.host = "127.0.0.1", .port = ntohs(address.sin_port)};
}

Fuzzer *fuzz_begin(void) {
    Fuzzer *fuzzer = g_new0(Fuzzer, 1);
    g_autoptr(GBytes) start = pieces_seed();
    fuzzer->start = unpack_message(&m44__match_news__descriptor, g_bytes_get_data(start, NULL), g_bytes_get_size(start),
                                   SIZE_MAX, &fuzzer->arena);
    fuzzer->start->start->has_own_colony = false;
    M44__ReplayScene scene = {MESSAGE_OF(replay_scene), .n_news = 1, .news = &fuzzer->start};
    fuzzer->first_scene = g_byte_array_new();
    replay_file_append(fuzzer->first_scene, &(M44__ReplayPart){MESSAGE_OF(replay_part), .scene = &scene});
    fuzzer->start->start->has_own_colony = true;
    M44__News news = {MESSAGE_OF(news), .epoch = 1, .news = fuzzer->start};
    fuzzer->first_message = SERVER_MESSAGE(NEWS, .news = &news);
    fuzzer->identity = identity_generate();
    fuzzer->server = open_silent_server();
    fuzzer->path = fuzz_path("received");
    return fuzzer;
}

// Moves the next piece out of `rest`.
static bool take_piece(ProtobufCBinaryData *rest, ProtobufCBinaryData *piece) {
    if (rest->len < 2)
        return false;
    *piece = (ProtobufCBinaryData){MIN(rest->len - 2, (size_t)(rest->data[0] | rest->data[1] << 8)), rest->data + 2};
    *rest = (ProtobufCBinaryData){rest->len - 2 - piece->len, piece->data + piece->len};
    return true;
}

static void check_objects(const View *view) {
    size_t count = 0;
    const ViewObject *objects = view_objects(view, &count);
    for (size_t i = 0; i < count; i++) {
        g_assert_true(view_object(view, objects[i].record.id) == &objects[i]);
        g_assert_true(isfinite(objects[i].pose.x + objects[i].pose.y + objects[i].pose.heading + objects[i].pose.aim));
        g_assert_cmpint(objects[i].record.colony, <, view_match(view)->participant_count);
        g_assert_true(g_utf8_validate(view_name(view, objects[i].record.running.module), -1, NULL));
    }
}

// As a client does in each frame.
static void use_view(View *view) {
    view_advance(view, 0.05, TICKS_PER_SECOND);
    check_objects(view);
    size_t count = 0;
    const uint32_t *tiles = view_changed_tiles(view, &count);
    for (size_t i = 0; i < count; i++) {
        const Cell tile = tile_of_id(tiles[i]);
        g_assert_true(tile.x * VIEW_TILE_M < view_match(view)->width_m &&
                      tile.y * VIEW_TILE_M < view_match(view)->height_m);
    }
    const ViewNotice *notices = view_notices(view, &count);
    for (size_t i = 0; i < count; i++)
        g_assert_true(g_utf8_validate(notices[i].text, -1, NULL));
    for (int32_t number = 1; number <= (int32_t)view_module_count(view); number++)
        g_ptr_array_unref(view_module_palette(view_module(view, number)));
    uint8_t acknowledgement[MAX_ACKNOWLEDGEMENT_BYTES];
    view_write_acknowledgement(view, acknowledgement);
}

static void try_replay(const Fuzzer *fuzzer, ProtobufCBinaryData rest, bool is_bare) {
    GByteArray *frames =
        g_byte_array_append(g_byte_array_new(), fuzzer->first_scene->data, is_bare ? 0 : fuzzer->first_scene->len);
    for (ProtobufCBinaryData piece; take_piece(&rest, &piece);) {
        const size_t room = ZSTD_compressBound(piece.len);
        g_autofree uint8_t *frame = g_malloc(room);
        g_byte_array_append(frames, frame, (guint)ZSTD_compress(frame, room, piece.data, piece.len, -9));
    }
    g_autoptr(GBytes) file = g_byte_array_free_to_bytes(frames);
    GError *error = NULL;
    g_autoptr(Playback) playback = playback_new(file, &error);
    fuzz_check_outcome(playback != NULL, &error);
    const int32_t ticks[] = {1, 30, INT32_MAX, 20, 0};
    for (size_t i = 0; playback && i < G_N_ELEMENTS(ticks); i++) {
        playback_go_to(playback, ticks[i]);
        view_set_eyes(playback_view(playback), (int32_t)i - 1);
        use_view(playback_view(playback));
    }
    const M44__MatchResult *result = playback ? playback_result(playback) : NULL;
    for (size_t i = 0; result && i < result->n_colonies; i++)
        g_assert_true(i < MAX_COLONIES && result->colonies[i]->participant->colour < MAX_COLONIES);
}

static void try_packets(const Fuzzer *fuzzer, ProtobufCBinaryData rest) {
    g_autoptr(View) view = view_new(fuzzer->start, NULL);
    for (ProtobufCBinaryData piece; take_piece(&rest, &piece); use_view(view))
        view_apply_packet(view, piece.data, piece.len);
}

static void try_messages(const Fuzzer *fuzzer, ProtobufCBinaryData rest, bool is_bare) {
    const SessionConfig config = {.server = fuzzer->server, .identity = &fuzzer->identity, .name = "Ann"};
    g_autoptr(Session) session = session_open(&config, NULL);
    if (!is_bare) {
        g_assert_true(session_receive(session, g_bytes_get_data(fuzzer->first_message, NULL),
                                      g_bytes_get_size(fuzzer->first_message)));
        session_fetch_replay(session, 1, fuzzer->path);
        session_save_match(session, fuzzer->path);
    }
    for (ProtobufCBinaryData piece; session_status(session) != SESSION_CLOSED && take_piece(&rest, &piece);) {
        session_receive_state(session, piece.data, piece.len);
        if (!session_receive(session, piece.data, piece.len))
            return;
        if (session_view(session))
            use_view(session_view(session));
    }
}

void fuzz_one(Fuzzer *fuzzer, const uint8_t *bytes, size_t size) {
    if (size == 0)
        return;
    const ProtobufCBinaryData rest = field_of(bytes + 1, size - 1);
    const int kind = (bytes[0] & ~INPUT_IS_BARE) % INPUT_KIND_COUNT;
    if (kind == INPUT_REPLAY)
        try_replay(fuzzer, rest, bytes[0] & INPUT_IS_BARE);
    else if (kind == INPUT_PACKETS)
        try_packets(fuzzer, rest);
    else
        try_messages(fuzzer, rest, bytes[0] & INPUT_IS_BARE);
}
