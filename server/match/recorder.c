#include "server/match/recorder.h"

#include "common/base/unpack.h"
#include "protocol/replay/replay_file.h"
#include "server/match/journal.h"
#include "server/match/viewer.h"

enum {
    SHORTEST_FRAME_TICKS = 2,
    UNITS_PER_FRAME_TICK = 1000, // a large match has fewer frames, which keeps their cost a small share of its own
    // Each time the replay grows by this much, its frames become half as frequent.
    BUDGET_STEP_BYTES = MAX_REPLAY_BYTES / 16,
    // Past this nothing is recorded but the result, so the file can always be opened.
    BUDGET_BYTES = MAX_REPLAY_BYTES / 2,
};

struct Recorder {
    Match *match;
    Viewer *viewer;
    size_t flushed_bytes;
    GByteArray *output;  // since the last flush
    GByteArray *journal; // since the last scene

    Arena arena; // the present scene's
    GPtrArray *news;
    GArray *packets;
    bool between_scenes; // a large match begins a scene in the tick after the last one ended, as both are slow
    int64_t first_tick;
    int64_t last_frame_tick;
};

static size_t recorded_bytes(const Recorder *recorder) {
    return recorder->flushed_bytes + recorder->output->len;
}

static void keep_news(void *context, const M44__MatchNews *news) {
    Recorder *recorder = context;
    g_autofree uint8_t *bytes = g_malloc(m44__match_news__get_packed_size(news));
    const size_t size = m44__match_news__pack(news, bytes);
    g_ptr_array_add(recorder->news,
                    unpack_message(&m44__match_news__descriptor, bytes, size, SIZE_MAX, &recorder->arena));
}

static void keep_packet(void *context, const uint8_t *bytes, size_t size) {
    Recorder *recorder = context;
    const ProtobufCBinaryData packet = {size, arena_copy(&recorder->arena, bytes, size)};
    g_array_append_val(recorder->packets, packet);
}

static void record_frame(Recorder *recorder) {
    viewer_send(recorder->viewer, &(ViewerSink){keep_news, keep_packet, recorder});
    recorder->last_frame_tick = match_now(recorder->match);
}

// Its first frame must follow in the same tick.
static void begin_scene(Recorder *recorder) {
    arena_reset(&recorder->arena);
    g_ptr_array_set_size(recorder->news, 0);
    g_array_set_size(recorder->packets, 0);
    recorder->between_scenes = false;
    recorder->first_tick = match_now(recorder->match);
    viewer_begin_recorded_scene(recorder->viewer);
}

static void append_proof(Recorder *recorder, M44__ReplayProof *proof) {
    M44__ReplayPart part = M44__REPLAY_PART__INIT;
    part.proof = proof;
    replay_file_append(recorder->output, &part);
}

static void record_last_frame(Recorder *recorder) {
    const bool is_empty = recorder->between_scenes;
    if (is_empty)
        begin_scene(recorder);
    if (is_empty || recorder->last_frame_tick < match_now(recorder->match))
        record_frame(recorder);
}

// Takes a snapshot with the hash, unless that is NULL.
static void end_scene(Recorder *recorder, Archive **snapshot) {
    M44__ReplayScene scene = M44__REPLAY_SCENE__INIT;
    scene.first_tick = (uint32_t)recorder->first_tick;
    scene.last_tick = (uint32_t)match_now(recorder->match);
    scene.n_news = recorder->news->len;
    scene.news = (M44__MatchNews **)recorder->news->pdata;
    scene.n_packets = recorder->packets->len;
    scene.packets = (void *)recorder->packets->data;
    M44__ReplayPart part = M44__REPLAY_PART__INIT;
    part.scene = &scene;
    replay_file_append(recorder->output, &part);

    journal_note_progress(recorder->journal, recorder->match);
    M44__ReplayProof proof = M44__REPLAY_PROOF__INIT;
    proof.has_journal = proof.has_hash = proof.has_time_limit_s = true;
    proof.time_limit_s = match_setup(recorder->match)->time_limit_s;
    proof.journal = (ProtobufCBinaryData){recorder->journal->len, recorder->journal->data};
    if (snapshot)
        *snapshot = match_snapshot(recorder->match, &proof.hash);
    else
        proof.hash = match_hash(recorder->match);
    append_proof(recorder, &proof);
    g_byte_array_set_size(recorder->journal, 0);
}

static bool has_room(const Recorder *recorder) {
    return recorded_bytes(recorder) < BUDGET_BYTES;
}

static void next_scene(Recorder *recorder, Archive **snapshot) {
    if (!has_room(recorder))
        return;
    // A large match leaves what has happened since its last frame to the next scene's first.
    const bool is_large = match_is_large(recorder->match);
    if (!is_large || recorder->between_scenes)
        record_last_frame(recorder);
    end_scene(recorder, snapshot);
    recorder->between_scenes = is_large;
    if (is_large)
        return;
    begin_scene(recorder);
    record_frame(recorder);
}

Recorder *recorder_new(Match *match, size_t recorded_bytes) {
    Recorder *recorder = g_new(Recorder, 1);
    *recorder = (Recorder){
        .match = match,
        .viewer = viewer_new_for_recording(match),
        .flushed_bytes = recorded_bytes,
        .output = g_byte_array_new(),
        .journal = g_byte_array_new(),
        .news = g_ptr_array_new(),
        .packets = g_array_new(FALSE, FALSE, sizeof(ProtobufCBinaryData)),
    };
    if (recorded_bytes == 0) {
        M44__ReplayProof proof = M44__REPLAY_PROOF__INIT;
        proof.has_save = true;
        g_autofree uint8_t *save = g_bytes_unref_to_data(match_save(match), &proof.save.len);
        proof.save.data = save;
        append_proof(recorder, &proof);
    }
    begin_scene(recorder);
    record_frame(recorder);
    return recorder;
}

void recorder_free(Recorder *recorder) {
    if (!recorder)
        return;
    viewer_free(recorder->viewer);
    g_byte_array_unref(recorder->output);
    g_byte_array_unref(recorder->journal);
    g_ptr_array_unref(recorder->news);
    g_array_unref(recorder->packets);
    arena_free(&recorder->arena);
    g_free(recorder);
}

void recorder_note_command(Recorder *recorder, size_t slot, const M44__Command *command) {
    if (recorder->journal->len > BUDGET_STEP_BYTES)
        next_scene(recorder, NULL);
    if (has_room(recorder))
        journal_note_command(recorder->journal, recorder->match, slot, command);
}

void recorder_note_journal(Recorder *recorder, GBytes *piece) {
    if (has_room(recorder))
        g_byte_array_append(recorder->journal, g_bytes_get_data(piece, NULL), (guint)g_bytes_get_size(piece));
}

static int64_t frame_ticks(const Recorder *recorder) {
    const int64_t units = match_unit_count(recorder->match);
    return (SHORTEST_FRAME_TICKS + units / UNITS_PER_FRAME_TICK) << recorded_bytes(recorder) / BUDGET_STEP_BYTES;
}

void recorder_observe(Recorder *recorder) {
    if (!has_room(recorder))
        return;
    if (recorder->between_scenes)
        begin_scene(recorder);
    viewer_observe(recorder->viewer);
    const int64_t now = match_now(recorder->match);
    if (now - recorder->first_tick >= RECORDER_SCENE_TICKS)
        next_scene(recorder, NULL);
    else if (now == recorder->first_tick || now - recorder->last_frame_tick >= frame_ticks(recorder))
        record_frame(recorder);
}

static GBytes *take_output(Recorder *recorder) {
    recorder->flushed_bytes += recorder->output->len;
    GBytes *bytes = g_byte_array_free_to_bytes(recorder->output);
    recorder->output = g_byte_array_new();
    return bytes;
}

static GBytes *flush(Recorder *recorder, Archive **snapshot) {
    const bool scene_is_new =
        recorder->between_scenes || (recorder->first_tick == match_now(recorder->match) && recorder->news->len == 0);
    if (!scene_is_new || recorder->journal->len > 0)
        next_scene(recorder, snapshot);
    return take_output(recorder);
}

GBytes *recorder_flush(Recorder *recorder) {
    return flush(recorder, NULL);
}

GBytes *recorder_flush_with_snapshot(Recorder *recorder, Archive **snapshot) {
    *snapshot = NULL;
    GBytes *bytes = flush(recorder, snapshot);
    if (!*snapshot)
        *snapshot = match_snapshot(recorder->match, NULL);
    return bytes;
}

GBytes *recorder_finish(Recorder *recorder) {
    if (has_room(recorder)) {
        record_last_frame(recorder);
        end_scene(recorder, NULL);
    }
    M44__ReplayPart part = M44__REPLAY_PART__INIT;
    part.result = match_result(recorder->match, &recorder->arena);
    replay_file_append(recorder->output, &part);
    return take_output(recorder);
}
