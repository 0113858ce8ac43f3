// Missions in the rooms of a public server.
#include "missions/mission.h"
#include "tests/e2e/support/stage.h"

// It is won once each of two players has sent a signal.
static Bundle *duet(const char *action) {
    static const char MANIFEST[] = "[mission]\nreferee = Duet\nsize = 128\nunit_limit = 10\n"
                                   "[player]\nleast = 2\nbase = yes\n[party ferals]\nteam = 2\n";
    static const char TEXT[] = "# title\nDuet\n";
    g_autofree char *source = g_strdup_printf("module Duet : Scenario {\n let heard = List<Party?>()\n"
                                              " on Signal(from: Party?, name: string, value: num) {\n"
                                              "  if not heard.contains(from) { heard.push(from) }\n"
                                              "  if objective(\"both\", heard.count, 2) { %s }\n }\n"
                                              " algorithm Main() { }\n}\n",
                                              action);
    Bundle *files = bundle_new("");
    ck_assert(bundle_add(files, MISSION_MANIFEST, MANIFEST, strlen(MANIFEST), NULL) &&
              bundle_add(files, "duet.mir", source, strlen(source), NULL) &&
              bundle_add(files, "text/en.md", TEXT, strlen(TEXT), NULL));
    return files;
}

static void choose_duet(const Player *player, const char *action) {
    g_autoptr(Bundle) files = duet(action);
    session_choose_mission(player->session, files);
}

static void send_signal(const Player *player) {
    uint8_t name[] = {'h', 'i'};
    M44__Command command = M44__COMMAND__INIT;
    command.kind = M44__COMMAND__KIND__SIGNAL;
    command.has_name = true;
    command.name = (ProtobufCBinaryData){sizeof name, name};
    session_command(player->session, &command);
}

static bool has_heard_one(const Player *player) {
    const View *view = session_view(player->session);
    return view && bulletin_find(view_bulletin(view), POSTING_OBJECTIVE, "both");
}

TEST(two_people_play_a_mission_across_a_restart_of_the_server) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    Player *guest = stage_connect(stage, "Guest", NULL);
    stage_host(stage, host);
    choose_duet(host, "wim()");
    stage_expect_refusal(stage, host, "duet.mir:5:");
    choose_duet(host, "win(\"\")");
    session_start(host->session);
    stage_expect_refusal(stage, host, "needs more players");
    stage_join(stage, guest, host);
    ck_assert_str_eq(session_room(guest->session)->mission.title, "Duet");
    choose_duet(guest, "lose(\"\")");
    stage_expect_refusal(stage, guest, "Only the room's host");
    session_add_computer(host->session, "idle", OWN_TEAM, ROOM_EASY);
    stage_expect_refusal(stage, host, "full");

    stage_start(stage, host, guest);
    ck_assert_int_eq(view_match(session_view(guest->session))->participant_count, 3);
    send_signal(host);
    AWAIT(stage, has_heard_one(guest));
    stage_restart_in_place(stage);
    AWAIT(stage, guest->events[SESSION_EVENT_MATCH_ENTERED] == 2 && has_heard_one(guest));
    send_signal(guest);
    AWAIT(stage, player_is_back_in_room(host) && player_is_back_in_room(guest));
    const M44__MatchResult *result = session_result(host->session);
    ck_assert(result->colonies[0]->won && result->colonies[1]->won && !result->colonies[2]->won);
    ck_assert_int_eq(stage_query(stage, "SELECT count(*) FROM matches WHERE outcome = 'judged'"), 1);

    session_choose_mission(host->session, NULL);
    AWAIT(stage, !room_has_mission(session_room(guest->session)));
}

TEST(a_mission_that_breaks_a_guests_colony_shows_the_host_none_of_its_source) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = stage_connect(stage, "Host", NULL);
    Player *guest = stage_connect(stage, "Guest", NULL);
    stage_host(stage, host);
    stage_join(stage, guest, host);
    g_autofree char *colony =
        write_test_colony("Own", "module Boss : Army { } fn plan() { print(pow(4, 4)) } // secret\n");
    session_choose_colony(guest->session, colony);
    AWAIT(stage, *session_room(host->session)->slots[1].colony);

    static const char CLASH[] = "fn pow() { }\n";
    g_autoptr(Bundle) files = duet("win(\"\")");
    ck_assert(bundle_add(files, "stock/clash.mir", CLASH, strlen(CLASH), NULL));
    session_choose_mission(host->session, files);
    AWAIT(stage, room_has_mission(session_room(guest->session)));
    session_set_ready(guest->session, true);
    AWAIT(stage, session_room(host->session)->slots[1].ready);
    session_start(host->session);
    AWAIT(stage, host->refusals->len > 0 || session_view(host->session));
    ck_assert_str_eq(host->refusals->str,
                     "The match could not start. the colony of Guest does not compile with this match's stock\n");
}
