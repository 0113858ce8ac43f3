// Going back in a match, and changing its code.
#include "common/base/random.h"
#include "server/match/debug/timeline.h"
#include "server/sim/knowledge.h"
#include "server/sim/unit.h"
#include "tests/server/match/debug_rig.h"

#define SEEK(rig, to) RIG_ASK(rig, SEEK, .has_tick = true, .tick = (uint32_t)(to))

static const char *const ROAMERS[] = {"bug.mir",
                                      "module Boss : Army { }\n"
                                      "module Bug : Unit { algorithm Roam() { while true {\n"
                                      "    await moveTo(Vec(random(), random()) * 128) within 4\n"
                                      "    await sleep(0.1)\n"
                                      "} } }\n",
                                      NULL};

static void assert_view_is_true(const Rig *rig) {
    const View *view = rig->client->view;
    const World *world = match_world(rig->match);
    ck_assert_int_eq(view_tick(view), match_now(rig->match));
    for (int i = 0; i < 3; i++) {
        const Point truth = unit_position(world, world_unit(world, 0, rig_bug(rig, i)));
        const Course *course = &view_object(view, rig_bug(rig, i))->record.course;
        ck_assert_int_le(point_distance(truth, course->position), METRE / 4);
    }
    for (uint16_t i = 0; i < 16 * 16; i++) {
        const TileRecord *tile = view_tile(view, i % 16, i / 16);
        ck_assert_int_eq(tile && (tile->flags & TILE_EXPLORED),
                         world_tile(world, 0, (TileIndex){i % 16, i / 16}).explored);
    }
}

TEST(any_tick_is_as_it_was_and_so_is_running_on_with_the_orders_that_were_given) {
    enum { LAST = 900 };
    g_autoptr(Rig) rig = rig_new(ROAMERS, 3);
    uint64_t hashes[LAST + 1];
    for (int tick = 1; tick <= LAST; rig_run(rig, ++tick)) {
        hashes[tick] = match_hash(rig->match);
        if (tick % 130 == 1)
            rig_order(rig, rig_bug(rig, tick % 3), tick % 4 == 3 ? "Stop" : "Roam");
    }
    Random random = {7};
    for (int i = 0; i < 8; i++) {
        const int64_t tick = i < 2 ? 1 + 130 * i : 1 + (int64_t)random_below(&random, LAST - 140);
        SEEK(rig, tick);
        ck_assert_uint_eq(match_hash(rig->match), hashes[tick]);
        assert_view_is_true(rig);
        rig_run(rig, tick + 140);
        ck_assert_uint_eq(match_hash(rig->match), hashes[tick + 140]);
        ck_assert_uint_eq(rig->report->last_tick, LAST + 1);
    }

    RIG_ASK(rig, INSPECT, .has_object = true, .object = rig_bug(rig, 1));
    SEEK(rig, 200);
    SEEK(rig, 50);
    ASSERT_CONTAINS(rig_log(rig), "2 START Roam()\n2 WAIT moveTo(to: (");
    ASSERT_CONTAINS(rig_log(rig), "\n>");
    rig_order(rig, rig_bug(rig, 1), "Stop");
    rig_run(rig, 300);
    ck_assert(rig->report->last_tick == 300 && !strchr(rig_log(rig), '>'));
    const uint64_t other_hash = match_hash(rig->match);
    ck_assert_uint_ne(other_hash, hashes[300]);
    SEEK(rig, 10);
    SEEK(rig, 300);
    ck_assert_uint_eq(match_hash(rig->match), other_hash);
}

TEST(saves_are_thinned_to_their_budget_and_every_tick_can_still_be_reached) {
    g_autoptr(Match) match = fixture_match(NULL, "idle", 64);
    g_autoptr(GBytes) save = match_save(match);
    const size_t budget_bytes = 3 * g_bytes_get_size(save) + g_bytes_get_size(save) / 2;
    g_autoptr(Timeline) timeline = timeline_new(match, budget_bytes);
    uint64_t hash = 0;
    while (match_now(match) < 2400) {
        timeline_tick(timeline);
        hash = match_now(match) == 450 ? match_hash(match) : hash;
        ck_assert_uint_le(timeline_saved_bytes(timeline), budget_bytes);
    }
    timeline_go_to(timeline, 450);
    ck_assert_uint_eq(match_hash(match), hash);
}

#define COMMON                                                                     \
    "module Boss : Army { }\n"                                                     \
    "class Note { var text = \"kept\" }\n"                                         \
    "module Base : Unit {\n"                                                       \
    "    var rounds = 0\n"                                                         \
    "    algorithm Count() { for i in 0..<1000 { rounds += 1; await Rest(i) } }\n" \
    "    on Spawned() { start Count() }\n"

static const char *const BEFORE[] = {"bug.mir",
                                     COMMON "    algorithm Rest(i: int) { await sleep(1) }\n"
                                            "}\n"
                                            "enum Mood { calm, angry, odd }\n"
                                            "module Bug : Base {\n"
                                            "    var mood = Mood.angry\n"
                                            "    var moods = [Mood.odd, Mood.calm]\n"
                                            "    var notes = Map<int, Note>()\n"
                                            "    var note = Note()\n"
                                            "    var size = 3\n"
                                            "    var name = 5\n"
                                            "    var gone = 1\n"
                                            "    init() { notes[4] = note }\n"
                                            "    algorithm Wait() { await sleep(100) }\n"
                                            "}\n",
                                     NULL};

static const char AFTER[] = COMMON "    algorithm Rest(i: int) { print(\"new {i}\"); await sleep(1) }\n"
                                   "}\n"
                                   "enum Mood { angry, calm }\n"
                                   "module Bug : Base {\n"
                                   "    var label = \"bug {id - id}\"\n"
                                   "    var size: num? = nil\n"
                                   "    var name = \"fresh\"\n"
                                   "    var note = Note()\n"
                                   "    var notes = Map<int, Note>()\n"
                                   "    var moods = List<Mood>()\n"
                                   "    var mood = Mood.calm\n"
                                   "    init() { print(\"init\") }\n"
                                   "    algorithm Share() { note.text = \"shared\"; print(notes[4]?.text) }\n"
                                   "}\n";

TEST(changed_code_keeps_the_fields_that_fit_and_restarts_only_what_changed) {
    g_autoptr(Rig) rig = rig_new(BEFORE, 2);
    rig_order(rig, rig_bug(rig, 1), "Wait");
    rig_run(rig, 50);
    RIG_ASK(rig, INSPECT, .has_object = true, .object = rig_bug(rig, 0));
    const uint64_t hash_before = match_hash(rig->match);
    g_autoptr(GError) error = NULL;
    ck_assert(!rig_change(rig, "bug.mir", "module Bug : Unit {\n  var x = y }", &error));
    ASSERT_ERROR(error, "bug.mir:2:11: unknown name 'y'");
    ck_assert_uint_eq(match_hash(rig->match), hash_before);

    rig_change(rig, "bug.mir", AFTER, &error);
    ASSERT_NO_ERROR(error);
    const char *const values[][2] = {{"rounds", "3"},       {"mood", "angry"},     {"moods", "[calm]"},
                                     {"size", "3"},         {"name", "\"fresh\""}, {"label", "\"bug 0\""},
                                     {"notes", "[4: Note]"}};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autofree char *path = g_strconcat("module/", values[i][0], NULL);
        ck_assert_str_eq(rig_value(rig, path), values[i][1]);
    }
    rig_run(rig, 80);
    ASSERT_CONTAINS(rig_log(rig), "51 PRINT print(new 2)\n");
    ASSERT_CONTAINS(rig_log(rig), "71 PRINT print(new 3)\n");
    ck_assert_ptr_null(strstr(rig_log(rig), "print(init)"));
    const ViewModule *module = view_find_module(rig->client->view, "Bug");
    ck_assert_str_eq(((const ViewAlgorithm *)module->algorithms->pdata[0])->name, "Share");

    RIG_ASK(rig, INSPECT, .has_object = true, .object = rig_bug(rig, 1));
    ck_assert_str_eq(rig_stack(rig), "");
    rig_order(rig, rig_bug(rig, 1), "Share");
    rig_run(rig, 450);
    ASSERT_CONTAINS(rig_log(rig), "print(shared)");

    // The change is a part of the past like any other, and of a save.
    const uint64_t hash_after = match_hash(rig->match);
    g_autoptr(GBytes) save = match_save(rig->match);
    g_autoptr(Match) loaded = match_load(save, NULL);
    ck_assert_uint_eq(match_hash(loaded), hash_after);
    SEEK(rig, 50);
    ck_assert_uint_eq(match_hash(rig->match), hash_before);
    module = view_find_module(rig->client->view, "Bug");
    ck_assert_str_eq(((const ViewAlgorithm *)module->algorithms->pdata[0])->name, "Wait");
    rig_run(rig, 450);
    ck_assert_uint_eq(match_hash(rig->match), hash_after);
}

TEST(a_change_at_a_stop_comes_before_the_line_and_keeps_the_order_that_led_there) {
    const char *const sources[] = {
        "bug.mir", "module Boss : Army { }\nmodule Bug : Unit { algorithm Say() {\n print(\"old\")\n} }", NULL};
    g_autoptr(Rig) rig = rig_new(sources, 1);
    rig_break(rig, "bug.mir", 3, 0);
    rig_order(rig, rig_bug(rig, 0), "Say");
    rig_run(rig, 10);
    ck_assert(rig_change(rig, "bug.mir",
                         "module Boss : Army { }\nmodule Bug : Unit { algorithm Say() {\n print(\"new\")\n} }", NULL));
    RIG_ASK(rig, BREAK, .n_breakpoints = 0);
    rig_run(rig, 10);
    ck_assert_str_eq(rig_log(rig), "2 START Say()\n2 PRINT print(new)\n2 END Say()\n");
}

// Whatever the stock colonies hold at the time, a change that alters nothing leaves them doing what they would have.
TEST(a_colony_in_full_flow_plays_on_alike_after_a_change_of_no_consequence) {
    g_autoptr(Match) changed = fixture_match("mirror", "swarm", 192);
    g_autoptr(Match) plain = fixture_match("mirror", "swarm", 192);
    g_autoptr(Debugger) debugger = debugger_new(changed, VIEWER_ALL_SEEING, (DebuggerHost){0});
    M44__CodeChange change = {MESSAGE_OF(code_change)};
    for (int tick = 1; tick <= 1500; tick++) {
        debugger_tick(debugger);
        match_tick(plain);
        if (tick % 250 == 0)
            ck_assert(debugger_obey(debugger,
                                    &(M44__DebugRequest){MESSAGE_OF(debug_request),
                                                         .kind = M44__DEBUG_REQUEST__KIND__CHANGE, .change = &change},
                                    NULL));
    }
    const ColonyStatus *status = world_colony(match_world(changed), 0);
    ck_assert(status->mined_g > 0 && status->mined_g == world_colony(match_world(plain), 0)->mined_g);
    ck_assert_uint_eq(behaviour_totals(match_behaviour(changed), 0).faults, 0);
}

// Every function's text differs, and every class and module has a new first field, so all their slots move.
static char *disturbed(const char *text, int round) {
    g_autoptr(GRegex) head = g_regex_new("^(module|class) (\\w+)[^{]*\\{", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *field = g_strdup_printf("\\0\n    var new%d\\2 = [Vec(tick, 0)]\n", round);
    g_autofree char *widened = g_regex_replace(head, text, -1, 0, field, 0, NULL);
    GString *spaced = g_string_new(widened);
    g_string_replace(spaced, "{\n", "{ \n", 0);
    return g_string_free(spaced, false);
}

TEST(a_colony_in_full_flow_survives_changes_to_all_of_its_code) {
    g_autoptr(Match) match = fixture_match("mirror", "swarm", 192);
    g_autoptr(Debugger) debugger = debugger_new(match, VIEWER_ALL_SEEING, (DebuggerHost){0});
    for (int round = 0; round < 4; round++) {
        for (int tick = 0; tick < 400; tick++)
            debugger_tick(debugger);
        g_auto(Arena) arena = {0};
        const Bundle *files = match_setup(match)->slots[0].colony->files;
        M44__CodeChange change = {MESSAGE_OF(code_change),
                                  .files = ARENA_NEW(&arena, M44__SourceFile *, files->files->len)};
        for (guint i = 0; i < files->files->len; i++) {
            g_autofree char *text = disturbed(bundle_file(files, i)->text, round);
            const M44__SourceFile file = {MESSAGE_OF(source_file), .path = field_of_text(bundle_file(files, i)->path),
                                          .text = field_of_text(arena_text(&arena, text, strlen(text)))};
            if (g_str_has_suffix(bundle_file(files, i)->path, ".mir"))
                change.files[change.n_files++] = arena_copy(&arena, &file, sizeof file);
        }
        g_autoptr(GError) error = NULL;
        debugger_obey(debugger,
                      &(M44__DebugRequest){MESSAGE_OF(debug_request), .kind = M44__DEBUG_REQUEST__KIND__CHANGE,
                                           .change = &change},
                      &error);
        ASSERT_NO_ERROR(error);
    }
    g_autoptr(GBytes) save = match_save(match);
    g_autoptr(Match) loaded = match_load(save, NULL);
    fixture_run(match, NULL, 200);
    fixture_run(loaded, NULL, 200);
    ck_assert_uint_eq(match_hash(loaded), match_hash(match));
    ck_assert_uint_eq(behaviour_totals(match_behaviour(match), 0).faults, 0);
}
