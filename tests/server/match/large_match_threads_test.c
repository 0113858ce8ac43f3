// A large match is saved, hashed and packed on more than one thread.
#include "common/base/message_file.h"
#include "protocol/replay/playback.h"
#include "server/match/debug/timeline.h"
#include "server/match/recorder.h"
#include "server/match/verify.h"
#include "tests/support/test.h"

static Match *large_match(void) {
    g_autoptr(Stock) stock = stock_load(NULL);
    g_auto(MatchSetup) setup = {.mission = mission_load(stock, "great-battle", NULL)};
    setup.mission->unit_limit = 520;
    Match *match = match_new(&setup, NULL);
    while (!match_is_large(match))
        match_tick(match);
    return match;
}

TEST(a_large_match_that_is_checkpointed_at_every_other_tick_loads_plays_and_verifies) {
    g_autoptr(Match) match = large_match();
    g_autoptr(Recorder) recorder = recorder_new(match, 0);
    g_autoptr(GByteArray) replay = g_byte_array_new();
    for (int tick = 0; tick < 4; tick++) {
        match_tick(match);
        recorder_observe(recorder);
        if (tick % 2 == 0)
            continue;
        g_autoptr(Archive) snapshot = NULL;
        message_file_append_frames(replay, recorder_flush_with_snapshot(recorder, &snapshot));
        g_autoptr(GBytes) save = match_pack_snapshot(snapshot);
        g_autoptr(Match) loaded = match_load_like(save, match, NULL);
        ck_assert_uint_eq(match_hash(loaded), match_hash(match));
    }
    message_file_append_frames(replay, recorder_finish(recorder));
    g_autoptr(GBytes) file = g_bytes_new(replay->data, replay->len);
    g_autoptr(GError) error = NULL;
    g_autoptr(Match) again = verify_replay(file, &error);
    ASSERT_NO_ERROR(error);
    g_autoptr(Playback) playback = playback_new(file, NULL);
    for (int32_t tick = playback_first_tick(playback); tick <= match_now(match); tick++) {
        playback_go_to(playback, tick);
        size_t count = 0;
        view_objects(playback_view(playback), &count);
        ck_assert_uint_ge(count, 1000);
    }
}

TEST(a_large_match_goes_back_to_a_save_that_another_thread_packs) {
    g_autoptr(Match) match = large_match();
    const int64_t tick = match_now(match);
    const uint64_t hash = match_hash(match);
    g_autoptr(Timeline) timeline = timeline_new(match, SIZE_MAX);
    timeline_tick(timeline);
    timeline_go_to(timeline, tick);
    ck_assert_uint_eq(match_hash(match), hash);
}
