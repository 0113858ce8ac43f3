// A mission's match: its referee, and what saves, views and replays carry of it.
#include "protocol/replay/playback.h"
#include "server/match/match_state.h"
#include "server/match/recorder.h"
#include "server/match/verify.h"
#include "tests/missions/samples.h"
#include "tests/server/match/fixture.h"

#define MANIFEST                                                            \
    "[mission]\nreferee = Judge\nsector = 5\nsize = 128\nunit_limit = 20\n" \
    "[party Raiders]\nmetal = 5\n[player]\nbase = yes\nmost = 2\nbuilds = Scout\n"

static Match *start(const char *manifest, const char *members, size_t people) {
    g_autofree char *source = g_strdup_printf("module Judge : Scenario {\n%s\n}\n", members);
    g_autoptr(Bundle) files = SAMPLE_FILES("mission.ini", manifest, "judge.mir", source, "text/ru.md", "# go\nВперёд",
                                           "rules.ini", "[match]\nstarting_metal = 77\n", "parameters/design", "Tank");
    g_autoptr(GError) error = NULL;
    g_auto(MatchSetup) setup = fixture_setup(NULL, NULL, 256);
    while (setup.slot_count > people)
        colony_unref(setup.slots[--setup.slot_count].colony);
    setup.mission = sample_compile(files, &error);
    Match *match = setup.mission ? match_new(&setup, &error) : NULL;
    ASSERT_NO_ERROR(error);
    return match;
}

static void run_to_end(Match *match) {
    while (!match_over(match) && match_now(match) < 1000) {
        match_tick(match);
        size_t count = 0;
        const ScriptNotice *notices = referee_notices(match_referee(match), &count);
        ck_assert_msg(count == 0, "%s", count > 0 ? notices->text : "");
    }
}

static bool signal_referee(Match *match, size_t slot, const char *name) {
    M44__Command command = M44__COMMAND__INIT;
    command.kind = M44__COMMAND__KIND__SIGNAL;
    g_autofree uint8_t *bytes = g_memdup2(name, strlen(name));
    command.name = (ProtobufCBinaryData){strlen(name), bytes};
    return match_apply_command(match, slot, &command, NULL);
}

TEST_LOOP(the_referee_sees_and_commands_every_party, 2) {
    g_autoptr(Match) match = start(
        MANIFEST,
        "algorithm Main() {\n"
        "let raiders = party(\"raiders\")\n"
        "expect(raiders.index == players.count and raiders.team != player.team, \"seated last\")\n"
        "expect(players.all(p => p.team == player.team and p.metal == 77 and p.unitCount == 1), \"bases\")\n"
        "expect(raiders.metal == 5 and raiders.units.isEmpty and designs().count == 1, \"as set up\")\n"
        "if let tank = raiders.place(parameter(\"design\"), raiders.home) {\n"
        "  expect(tank.party == raiders and tank.design == \"Tank\" and tank.armour == 72 and tank.armed, \"a tank\")\n"
        "  let goal = raiders.home + Vec(8, 0)\n"
        "  expect(tank.order(\"Move\", goal) and not tank.order(\"Fly\") and tank.running == \"Move\", \"obeys\")\n"
        "  await sleep(4)\n"
        "  expect(raiders.unitsNear(goal, 2).contains(tank) and tank.energy < tank.maxEnergy, \"arrived\")\n"
        "  tank.damage(1000)\n"
        "  expect(not tank.alive and raiders.lost == 1 and not tank.order(\"Stop\"), \"destroyed\")\n"
        "  declare(raiders, \"first\"); win(\"second\")\n"
        "} }",
        (size_t)run + 1);
    run_to_end(match);
    const World *world = match_world(match);
    ck_assert_int_eq(world_outcome(world).end, END_JUDGED);
    ck_assert_int_eq(world_outcome(world).winner, world_side_of(world, (size_t)run + 1));
    ck_assert_str_eq(bulletin_find(referee_bulletin(match_referee(match)), POSTING_VERDICT, NULL)->key, "first");
}

TEST_LOOP(a_referees_mistake_is_a_fault_that_the_player_is_shown, 5) {
    const char *const bodies[] = {"party(\"nobody\")", "spawn(\"Tank\", home)", "army.produce(\"Scout\")",
                                  "for i in 0..<99 { objective(\"{i}\") }",
                                  "var s = \"я\"; for i in 0..<9 { s += s }; hint(s)"};
    const char *const causes[] = {"no [party]", "no units of its own", "no units of its own", "limit of 48",
                                  "limit of 255 bytes"};
    g_autofree char *members = g_strdup_printf("algorithm Main() { %s }", bodies[run]);
    g_autoptr(Match) match = start(MANIFEST, members, 1);
    g_autoptr(Client) client = client_new(match, 0);
    fixture_run(match, client, 1);
    size_t count = 0;
    const ViewNotice *notices = view_notices(client->view, &count);
    ck_assert_uint_eq(count, 1);
    ASSERT_CONTAINS(notices[0].text, causes[run]);
}

TEST(a_referee_and_an_army_can_call_on_one_another_in_the_midst_of_their_turns) {
    g_autoptr(Bundle) files =
        SAMPLE_FILES("judge.mir",
                     "module Judge : Scenario {\n"
                     "    algorithm Main() { player.order(\"Call\") }\n"
                     "    on Signal(from: Party?, name: string) {\n"
                     "        if name == \"call\" { player.order(\"Answer\") }\n"
                     "        if name == \"answer\" { player.order(\"Bow\") }\n"
                     "        if name == \"bow\" { win(\"heard\") }\n"
                     "} }",
                     "stock/calls.mir",
                     "module Army {\n"
                     "    algorithm Call() { signal(\"call\", 0) }\n"
                     "    algorithm Answer() { await sleep(0.2); signal(\"answer\", 0); await sleep(99) }\n"
                     "    algorithm Bow() { signal(\"bow\", 0) }\n"
                     "}");
    g_autoptr(GError) error = NULL;
    g_auto(MatchSetup) setup = fixture_setup(NULL, NULL, 256);
    colony_unref(setup.slots[--setup.slot_count].colony);
    setup.mission = sample_compile(files, &error);
    g_autoptr(Match) match = setup.mission ? match_new(&setup, &error) : NULL;
    ASSERT_NO_ERROR(error);
    run_to_end(match);
    ck_assert_int_eq(world_outcome(match_world(match)).end, END_JUDGED);
}

#define COUNTING                                                                                                    \
    "var clicks = 0\n"                                                                                              \
    "on Signal(from: Party?, name: string, value: num) { clicks += 1; addScore(10); hint(name, \"x\") }\n"          \
    "algorithm Main() {\n"                                                                                          \
    "  let scouts = [player.place(\"Scout\", home), party(\"raiders\").place(\"Scout\", home + Vec(30, 0))]\n"      \
    "  while not objective(\"go\", clicks, 2) { mark(\"go\", scouts[0]?.position ?? home, 3); await sleep(0.1) }\n" \
    "  win(\"go\") }"

TEST(a_mission_saved_at_every_few_ticks_plays_as_an_unbroken_one) {
    g_autoptr(Match) unbroken = start(MANIFEST, COUNTING, 1);
    g_autoptr(Match) broken = start(MANIFEST, COUNTING, 1);
    for (int leg = 0; leg < 4; leg++) {
        g_autoptr(GBytes) save = match_save(broken);
        match_free(broken);
        g_autoptr(GError) error = NULL;
        broken = match_load(save, &error);
        ASSERT_NO_ERROR(error);
        if (leg >= 2)
            ck_assert(signal_referee(unbroken, 0, "a") && signal_referee(broken, 0, "a"));
        fixture_run(unbroken, NULL, 7);
        fixture_run(broken, NULL, 7);
        ck_assert_uint_eq(match_hash(broken), match_hash(unbroken));
    }
    ck_assert_int_eq(world_outcome(match_world(broken)).winner, 0);
    ck_assert_int_eq(referee_bulletin(match_referee(broken))->score, 20);
}

TEST(a_late_viewer_gets_the_bulletin_and_the_phrases) {
    g_autoptr(Match) match = start(MANIFEST, COUNTING, 1);
    signal_referee(match, 0, "advice");
    fixture_run(match, NULL, 10);
    g_autoptr(Client) client = client_new(match, 0);
    fixture_run(match, client, 2);
    const Bulletin *bulletin = view_bulletin(client->view);
    ck_assert_int_eq(bulletin_find(bulletin, POSTING_OBJECTIVE, "go")->done, 1);
    ck_assert_str_eq(bulletin_find(bulletin, POSTING_HINT, NULL)->key, "advice");
    ck_assert_int_eq(bulletin_find(bulletin, POSTING_MARKER, "go")->radius, 3 * METRE);
    ck_assert_str_eq(view_phrase(client->view, "ru", "go"), "Вперёд");
    ck_assert_str_eq(view_phrase(client->view, "ru", "advice"), "advice");
}

TEST(a_replay_shows_the_bulletin_of_the_tick_sought_and_verifies) {
    g_autoptr(Match) match = start(MANIFEST, "algorithm Main() { while true { addScore(1); await sleep(10) } }", 1);
    Recorder *recorder = recorder_new(match, 0);
    while (match_now(match) < 900) {
        match_tick(match);
        recorder_observe(recorder);
    }
    g_autoptr(GBytes) file = recorder_finish(recorder);
    recorder_free(recorder);
    g_autoptr(Playback) playback = playback_new(file, NULL);
    const int32_t ticks[] = {850, 100, 700, 250, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(ticks); i++) {
        playback_go_to(playback, ticks[i]);
        ck_assert_int_eq(view_bulletin(playback_view(playback))->score, (ticks[i] + 199) / 200);
    }
    g_autoptr(Match) verified = verify_replay(file, NULL);
    ck_assert_uint_eq(match_hash(verified), match_hash(match));
}

TEST(hands_off_refuses_orders_and_resigning_ends_it) {
    g_autoptr(Match) match = start(MANIFEST "hands_off = yes\n", "algorithm Main() { }", 2);
    g_autoptr(GError) error = NULL;
    ck_assert(!fixture_order(match, 0, fixture_base(match, 0), "Stop", NULL, &error));
    ASSERT_ERROR(error, "plays by itself");
    match_resign(match, 0);
    fixture_run(match, NULL, 2);
    ck_assert(!match_over(match));
    match_resign(match, 1);
    fixture_run(match, NULL, 1);
    ck_assert(match_over(match));
    ck_assert_int_eq(world_outcome(match_world(match)).winner, -1);
}

TEST_LOOP(units_that_cannot_be_placed_are_refused_with_their_line, 2) {
    const char *const manifests[] = {MANIFEST "[units player]\nGrader = 60 60\n",
                                     MANIFEST "[units player]\nScout = 60 60 20\n"};
    const char *const messages[] = {"mission.ini:13:1: Grader is not among", "mission.ini:13:1: there is no room"};
    g_autoptr(Bundle) files = SAMPLE_FILES("mission.ini", manifests[run]);
    g_auto(MatchSetup) setup = fixture_setup(NULL, NULL, 256);
    g_autoptr(GError) error = NULL;
    setup.mission = sample_compile(files, &error);
    ASSERT_NO_ERROR(error);
    ck_assert_ptr_null(match_new(&setup, &error));
    ASSERT_ERROR(error, messages[run]);
}

TEST(a_plain_match_has_no_referee_to_signal) {
    g_autoptr(Match) match = fixture_match(NULL, NULL, 128);
    ck_assert(!signal_referee(match, 0, "a"));
}

TEST(a_save_with_fewer_slots_than_its_mission_has_parties_is_refused) {
    g_autoptr(Match) match = start(MANIFEST "[party Traders]\nmetal = 5\n", "algorithm Main() {}", 1);
    Match damaged = *match;
    damaged.setup.slot_count = 1;
    g_autoptr(GBytes) save = match_save(&damaged);
    GError *error = NULL;
    ck_assert_ptr_null(match_load(save, &error));
    ASSERT_ERROR(error, "its mission has parties that it lacks");
}
