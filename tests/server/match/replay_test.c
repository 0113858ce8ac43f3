#include "common/base/message_file.h"
#include "protocol/replay/playback.h"
#include "protocol/replay/replay_file.h"
#include "server/match/recorder.h"
#include "server/match/verify.h"
#include "server/sim/unit.h"
#include "tests/server/match/fixture.h"

#include <zstd.h>

enum { SAVED_TICK = 777, RESIGNED_TICK = 2400 };

static void record_to(Match *match, Recorder *recorder, int64_t tick) {
    while (match_now(match) < tick) {
        match_tick(match);
        recorder_observe(recorder);
    }
}

// A match that is saved, loaded, and ended by a resignation.
static GBytes *record_match(Match **ended) {
    GByteArray *file = g_byte_array_new();
    g_autoptr(Match) first = fixture_match("swarm", "swarm", 256);
    g_autoptr(Recorder) before = recorder_new(first, 0);
    record_to(first, before, SAVED_TICK);
    message_file_append_frames(file, recorder_flush(before));

    g_autoptr(GBytes) save = match_save(first);
    Match *match = *ended = match_load(save, NULL);
    g_autoptr(Recorder) after = recorder_new(match, file->len);
    record_to(match, after, RESIGNED_TICK);
    M44__Command resignation = M44__COMMAND__INIT;
    resignation.kind = M44__COMMAND__KIND__RESIGN;
    recorder_note_command(after, 1, &resignation);
    ck_assert(match_apply_command(match, 1, &resignation, NULL));
    record_to(match, after, RESIGNED_TICK + 1);
    message_file_append_frames(file, recorder_finish(after));
    return g_byte_array_free_to_bytes(file);
}

TEST(a_saved_loaded_and_finished_match_has_one_replay_that_plays_and_verifies) {
    g_autoptr(Match) match = NULL;
    g_autoptr(GBytes) file = record_match(&match);
    g_autoptr(Playback) playback = playback_new(file, NULL);
    ck_assert(playback_first_tick(playback) == 0 && playback_last_tick(playback) == RESIGNED_TICK + 1);
    ck_assert_uint_eq(playback_result(playback)->winning_team, 0);
    for (int32_t tick = 0; tick <= RESIGNED_TICK + 1; tick++) {
        playback_go_to(playback, tick);
        ck_assert_int_ge(view_tick(playback_view(playback)), tick - 1);
    }
    const World *world = match_world(match);
    for (size_t index = 0; index < world_unit_index_limit(world, 0); index++) {
        const Unit *unit = world_unit_at(world, 0, index);
        const ViewObject *shown = unit ? view_object(playback_view(playback), unit_serial(unit)) : NULL;
        ck_assert(!unit || g_str_equal(view_design(playback_view(playback), shown->record.design)->design->name,
                                       world_design(world, 0, unit_design(unit))->name));
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(Match) again = verify_replay(file, &error);
    ASSERT_NO_ERROR(error);
    ck_assert_uint_eq(match_hash(again), match_hash(match));
}

TEST(a_cut_replay_verifies_only_as_far_as_it_goes) {
    g_autoptr(Match) match = NULL;
    g_autoptr(GBytes) file = record_match(&match);
    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(file, 0, g_bytes_get_size(file) * 3 / 4);
    GError *error = NULL;
    ck_assert_ptr_null(verify_replay(cut, &error));
    ASSERT_ERROR(error, "cut off");
}

// Looks inside the frames, and inside the save that a proof holds.
static bool holds(GBytes *file, const char *text) {
    g_auto(Arena) arena = {0};
    bool found = false;
    size_t offset = 0;
    for (const M44__ReplayPart *part; (part = replay_file_read(file, &offset, &arena, NULL));) {
        enum { ROOM = 1 << 20 };
        uint8_t *bytes = ARENA_NEW(&arena, uint8_t, ROOM);
        size_t size = m44__replay_part__pack(part, bytes);
        if (part->proof && part->proof->has_save)
            size = ZSTD_decompress(bytes, ROOM, part->proof->save.data, part->proof->save.len);
        found |= memmem(bytes, size, text, strlen(text)) != NULL;
    }
    return found;
}

TEST(a_public_copy_plays_but_holds_no_source) {
    g_autoptr(Match) match = NULL;
    g_autoptr(GBytes) file = record_match(&match);
    g_autoptr(GBytes) copy = replay_file_public_copy(file);
    ck_assert(holds(file, "algorithm Main") && !holds(copy, "algorithm") && !holds(copy, "Fighter"));
    g_autoptr(Playback) playback = playback_new(copy, NULL);
    ck_assert_ptr_nonnull(playback_result(playback));
    GError *error = NULL;
    ck_assert_ptr_null(verify_replay(copy, &error));
    ASSERT_ERROR(error, "public copy");
}

TEST(a_command_left_out_of_the_journal_is_found) {
    g_autoptr(Match) match = fixture_match(NULL, NULL, 128);
    g_autoptr(Recorder) recorder = recorder_new(match, 0);
    record_to(match, recorder, RECORDER_SCENE_TICKS + 5);
    fixture_produce(match, 0, "Scout");
    record_to(match, recorder, RECORDER_SCENE_TICKS + 10);
    g_autoptr(GBytes) file = recorder_flush(recorder);
    GError *error = NULL;
    ck_assert_ptr_null(verify_replay(file, &error));
    ASSERT_ERROR(error, "differs between ticks 600 and 610");
}

TEST(a_newer_replay_and_another_file_are_refused_by_name) {
    M44__ReplayPart part = M44__REPLAY_PART__INIT;
    part.version = REPLAY_VERSION + 1;
    GByteArray *bytes = g_byte_array_new();
    message_file_append(bytes, &part.base);
    g_autoptr(GBytes) newer = g_byte_array_free_to_bytes(bytes);
    GError *error = NULL;
    ck_assert_ptr_null(playback_new(newer, &error));
    g_autofree char *named = g_strdup_printf("format version %d,", REPLAY_VERSION + 1);
    ASSERT_ERROR(error, named);
    g_autoptr(Match) match = fixture_match(NULL, NULL, 128);
    g_autoptr(GBytes) save = match_save(match);
    ck_assert_ptr_null(playback_new(save, &error));
    ASSERT_ERROR(error, "not a Mirror-44 replay");
}

TEST(a_small_replay_that_unpacks_to_gigabytes_is_refused) {
    enum { PACKET_BYTES = 1 << 20, SCENES = 2048 };
    g_autofree uint8_t *zeros = g_malloc0(PACKET_BYTES);
    M44__ReplayScene scene = M44__REPLAY_SCENE__INIT;
    scene.n_packets = 1;
    scene.packets = &(ProtobufCBinaryData){PACKET_BYTES, zeros};
    M44__ReplayPart part = M44__REPLAY_PART__INIT;
    part.scene = &scene;
    g_autoptr(GByteArray) frame = g_byte_array_new();
    replay_file_append(frame, &part);
    GByteArray *bytes = g_byte_array_new();
    for (int i = 0; i < SCENES; i++)
        g_byte_array_append(bytes, frame->data, frame->len);
    g_autoptr(GBytes) file = g_byte_array_free_to_bytes(bytes);
    GError *error = NULL;
    ck_assert_ptr_null(playback_new(file, &error));
    ASSERT_ERROR(error, "unpacks to more than the limit of 2 GiB");
    ck_assert_ptr_null(verify_replay(file, &error));
    ASSERT_ERROR(error, "unpacks to more than the limit of 2 GiB");
}

TEST_LOOP(a_replay_with_a_senseless_start_or_result_is_refused, 2) {
    g_autoptr(Match) match = fixture_match(NULL, NULL, 128);
    g_autoptr(Recorder) recorder = recorder_new(match, 0);
    g_autoptr(GBytes) sound = recorder_finish(recorder);
    GByteArray *bytes = g_byte_array_new();
    g_auto(Arena) arena = {0};
    size_t offset = 0;
    for (const M44__ReplayPart *read; (read = replay_file_read(sound, &offset, &arena, NULL));) {
        M44__ReplayPart part = *read;
        if (run == 0 && part.scene) {
            part.scene->news[0]->start->has_own_colony = true;
            part.scene->news[0]->start->own_colony = 1;
        }
        if (run == 1 && part.result)
            part.result->colonies[0]->participant->colour = MAX_COLONIES;
        replay_file_append(bytes, &part);
    }
    g_autoptr(GBytes) file = g_byte_array_free_to_bytes(bytes);
    GError *error = NULL;
    ck_assert_ptr_null(playback_new(file, &error));
    ASSERT_ERROR(error, run == 0 ? "one player's view" : "its result makes no sense");
}

TEST(a_spectator_can_look_through_one_teams_eyes) {
    g_autoptr(Match) match = fixture_match(NULL, NULL, 512);
    const World *world = match_world(match);
    const ObjectId visitor =
        world_spawn(match_world(match), 1, 0, point_add(world_colony(world, 0)->home, (Point){15 * METRE, 0}));
    g_autoptr(Client) client = client_new(match, VIEWER_ALL_SEEING);
    const uint32_t serials[] = {unit_serial(world_unit(world, 1, visitor)), unit_serial(world_unit_at(world, 1, 0))};
    for (int32_t eyes = 0; eyes >= -1; eyes--) {
        view_set_eyes(client->view, eyes);
        client_exchange(client);
        ck_assert(!(view_object(client->view, serials[0])->record.flags & OBJECT_HIDDEN));
        ck_assert_int_eq((view_object(client->view, serials[1])->record.flags & OBJECT_HIDDEN) != 0, eyes == 0);
    }
}
