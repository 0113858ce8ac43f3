#include "protocol/codec/envelope.h"
#include "protocol/codec/filler_codec.h"
#include "protocol/codec/room_codec.h"
#include "protocol/replay/replay_file.h"
#include "server/match/recorder.h"
#include "server/match/viewer.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/replay/pieces.h"

enum { TICKS = 60, SIDE_M = 96, MOST_ITEMS = 2 };

// Takes the bytes.
static void add_piece(GByteArray *seed, GBytes *piece) {
    const uint16_t size = GUINT16_TO_LE((uint16_t)g_bytes_get_size(piece));
    g_byte_array_append(seed, (const uint8_t *)&size, sizeof size);
    g_byte_array_append(seed, g_bytes_get_data(piece, NULL), (guint)g_bytes_get_size(piece));
    g_bytes_unref(piece);
}

static GByteArray *begin_seed(uint8_t kind) {
    return g_byte_array_append(g_byte_array_new(), &kind, 1);
}

static void end_seed(GByteArray *seed) {
    fuzz_seed(seed->data, seed->len);
    g_byte_array_unref(seed);
}

static void seed_message(GBytes *message) {
    GByteArray *seed = begin_seed(INPUT_MESSAGES);
    add_piece(seed, message);
    end_seed(seed);
}

static void seed_lobby(void) {
    const RoomState room = {.name = "Room",
                            .options = room_default_options(44),
                            .mission = {"Mission", 1, 2, 1, 10, 64, 64},
                            .slots = {{1, 1, "Ann", "swarm", .ready = true}},
                            .slot_count = 1,
                            .spectators = {{2, "Bob"}},
                            .spectator_count = 1,
                            .speed_percent = NORMAL_SPEED_PERCENT};
    const ProtobufCBinaryData word = field_of_text("word");
    seed_message(room_state_encode(&room));
    seed_message(room_list_encode(&(RoomSummary){.name = "Room", .options = room.options}, 1));
    seed_message(chat_line_encode(&(ChatLine){CHAT_TEAM, 1, "Ann", "Hello"}));
    seed_message(filler_table_encode(&(FillerTable){.phase = FILLER_PLAYING}));
    seed_message(refusal_pack("No.", "because"));
    seed_message(SERVER_MESSAGE(SAVED, .saved = word));
    M44__StockColony stock = {MESSAGE_OF(stock_colony), word, word};
    M44__Welcome welcome = {MESSAGE_OF(welcome), .n_colonies = 1, .colonies = (M44__StockColony *[]){&stock}};
    seed_message(SERVER_MESSAGE(WELCOME, .welcome = &welcome));
    M44__Beacon beacon = {MESSAGE_OF(beacon), .x_m = 1};
    seed_message(SERVER_MESSAGE(BEACON, .beacon = &beacon));
    M44__Standing standing = {MESSAGE_OF(standing), .name = word};
    M44__Ladder ladder = {MESSAGE_OF(ladder), .n_standings = 1, .standings = (M44__Standing *[]){&standing}};
    seed_message(SERVER_MESSAGE(LADDER, .ladder = &ladder));
    M44__ReplayEntry entry = {MESSAGE_OF(replay_entry), .room = word};
    M44__ReplayList list = {MESSAGE_OF(replay_list), .n_replays = 1, .replays = (M44__ReplayEntry *[]){&entry}};
    seed_message(SERVER_MESSAGE(REPLAYS, .replays = &list));
    M44__ReplayPieces pieces = {MESSAGE_OF(replay_pieces), .has_bytes = true, .bytes = word};
    seed_message(SERVER_MESSAGE(REPLAY_PIECES, .replay_pieces = &pieces));
    M44__SourceFile file = {MESSAGE_OF(source_file), field_of_text("a.mir"), word};
    M44__DebugSources sources = {MESSAGE_OF(debug_sources), .n_own = 1, .own = (M44__SourceFile *[]){&file}};
    M44__DebugReport report = {MESSAGE_OF(debug_report), .subject = &(M44__DebugSubject){MESSAGE_OF(debug_subject)},
                               .sources = &sources};
    seed_message(SERVER_MESSAGE(DEBUG_REPORT, .debug_report = &report));
}

// A few items of each kind are enough, and mutate faster.
static void shorten(M44__MatchNews *news) {
    size_t *const counts[] = {&news->n_designs, &news->n_modules, &news->n_algorithms, &news->n_names,
                              &news->n_deposits};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        *counts[i] = MIN(*counts[i], MOST_ITEMS);
}

typedef struct {
    GByteArray *packets; // a seed
    GBytes *start;
} Listener;

static void seed_news(void *context, const M44__MatchNews *news) {
    Listener *listener = context;
    M44__MatchNews part = *news;
    shorten(&part);
    M44__News body = {MESSAGE_OF(news), .epoch = 1, .news = &part};
    if (news->start) {
        listener->start = message_pack(&(M44__MatchNews){MESSAGE_OF(match_news), .start = news->start}.base);
        seed_message(SERVER_MESSAGE(NEWS, .news = &body));
    }
    part.start = NULL;
    seed_message(SERVER_MESSAGE(NEWS, .news = &body));
}

static void add_packet(void *context, const uint8_t *bytes, size_t size) {
    add_piece(((Listener *)context)->packets, g_bytes_new(bytes, size));
}

static void seed_replay(GBytes *file, bool is_bare) {
    GByteArray *seed = begin_seed(is_bare ? INPUT_REPLAY | INPUT_IS_BARE : INPUT_REPLAY);
    g_auto(Arena) arena = {0};
    size_t offset = 0;
    for (const M44__ReplayPart *part; (part = replay_file_read(file, &offset, &arena, NULL));) {
        for (size_t i = 0; part->scene && i < part->scene->n_news; i++) {
            shorten(part->scene->news[i]);
            if (!is_bare)
                part->scene->news[i]->start = NULL;
        }
        if (part->result)
            seed_message(SERVER_MESSAGE(RESULT, .result = part->result));
        if (!part->proof)
            add_piece(seed, message_pack(&part->base));
    }
    end_seed(seed);
}

static Match *make_match(void) {
    g_autoptr(Stock) stock = stock_load(NULL);
    g_autoptr(Colony) colony = colony_load(stock, "swarm", NULL);
    g_auto(MatchSetup)
        setup = {.width_m = SIDE_M, .height_m = SIDE_M, .unknown_sector = true, .supply_lines = true, .slot_count = 2};
    for (uint32_t slot = 0; slot < setup.slot_count; slot++) {
        setup.slots[slot].team = slot;
        match_slot_seat(&setup.slots[slot], colony);
    }
    return match_new(&setup, NULL);
}

GBytes *pieces_seed(void) {
    seed_lobby();
    g_autoptr(Match) match = make_match();
    g_autoptr(Viewer) viewer = viewer_new(match, 0, 0);
    g_autoptr(Recorder) recorder = recorder_new(match, 0);
    Listener listener = {begin_seed(INPUT_PACKETS), NULL};
    for (int tick = 0; tick < TICKS; tick++) {
        match_tick(match);
        recorder_observe(recorder);
        viewer_observe(viewer);
        if (tick % (TICKS / 4) == 0)
            viewer_send(viewer, &(ViewerSink){seed_news, add_packet, &listener});
    }
    end_seed(listener.packets);
    g_autoptr(GBytes) file = recorder_finish(recorder);
    seed_replay(file, false);
    seed_replay(file, true);
    return listener.start;
}
