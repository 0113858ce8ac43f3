#include "server/match/journal.h"
#include "server/sim/industry.h"
#include "server/sim/unit.h"
#include "tests/server/match/fixture.h"

TEST(no_command_reaches_an_allys_unit) {
    g_auto(MatchSetup) setup = fixture_setup(NULL, NULL, 256);
    setup.slots[1].team = 0;
    g_autoptr(Match) match = match_new(&setup, NULL);
    const uint64_t hash = match_hash(match);
    ObjectId theirs = fixture_base(match, 1);
    ck_assert_uint_ne(theirs, fixture_base(match, 0));
    for (M44__Command__Kind kind = M44__COMMAND__KIND__ORDER; kind < M44__COMMAND__KIND__RESIGN; kind++) {
        M44__Command command = M44__COMMAND__INIT;
        command.kind = kind;
        command.n_units = command.n_formations = 1;
        command.units = command.formations = &theirs;
        uint8_t names[][5] = {"Stop", "Unit"};
        command.name = (ProtobufCBinaryData){kind == M44__COMMAND__KIND__FORM ? 0 : 4,
                                             names[kind == M44__COMMAND__KIND__SET_MODULE]};
        g_autoptr(GError) error = NULL;
        ck_assert_msg(!match_apply_command(match, 0, &command, &error) && error, "kind %d was obeyed", kind);
    }
    ck_assert_uint_eq(match_hash(match), hash);
}

TEST(bad_orders_are_refused_with_their_cause) {
    g_autoptr(Match) match = fixture_match(NULL, NULL, 256);
    const ObjectId base = fixture_base(match, 0);
    GError *error = NULL;
    M44__Argument argument = M44__ARGUMENT__INIT;
    ck_assert(!fixture_order(match, 0, base, "Move", &argument, &error));
    ASSERT_ERROR(error, "exactly one value");
    argument.has_number = true;
    argument.number = NAN;
    ck_assert(!fixture_order(match, 0, base, "Move", &argument, &error));
    ASSERT_ERROR(error, "finite");
    ck_assert(!fixture_order(match, 0, base, "Mo\033ve", NULL, &error));
    ASSERT_ERROR(error, "control character");
    ck_assert(!fixture_order(match, 0, base, "", NULL, &error));
    ASSERT_ERROR(error, "must name an algorithm");
    ck_assert(!fixture_order(match, 0, base, "Dance", NULL, &error));
    ASSERT_ERROR(error, "Dance");
}

TEST(cancelling_production_gives_the_metal_back) {
    g_autoptr(Match) match = fixture_match(NULL, NULL, 256);
    fixture_produce(match, 0, "Tank");
    fixture_run(match, NULL, 5);
    ck_assert_int_lt(world_colony(match_world(match), 0)->metal_g, 1000 * TONNE);
    M44__Command command = M44__COMMAND__INIT;
    command.kind = M44__COMMAND__KIND__CANCEL_ENTRY;
    command.queue_entry = world_production(match_world(match), 0, &(size_t){0})[0].id;
    ck_assert(!match_apply_command(match, 1, &command, NULL));
    ck_assert(match_apply_command(match, 0, &command, NULL));
    ck_assert_int_eq(world_colony(match_world(match), 0)->metal_g, 1000 * TONNE);
}

TEST(resigning_gives_the_other_team_the_match_and_a_whole_history) {
    g_autoptr(Match) match = fixture_match(NULL, NULL, 128);
    fixture_run(match, NULL, 9000);
    M44__Command command = M44__COMMAND__INIT;
    command.kind = M44__COMMAND__KIND__RESIGN;
    ck_assert(match_apply_command(match, 0, &command, NULL));
    fixture_run(match, NULL, 1);
    g_auto(Arena) arena = {0};
    const M44__MatchResult *result = match_result(match, &arena);
    ck_assert(result->end == M44__MATCH_RESULT__END__DESTROYED && result->has_winning_team &&
              result->winning_team == 1);
    const M44__ColonyResult *loser = result->colonies[0];
    ck_assert(loser->resigned && !loser->won && result->colonies[1]->won);
    ck_assert_uint_eq(loser->n_unit_history, result->ticks / result->sample_ticks + 2);
    ck_assert(loser->unit_history[0] == 1 && loser->unit_history[loser->n_unit_history - 1] == 0);
    ck_assert(!match_apply_command(match, 1, &command, NULL));
}

// A server notes a command before it checks it, so no player may be able to spoil the others' journal.
TEST(a_journal_plays_past_a_command_of_thousands_of_empty_arguments) {
    enum { COUNT = 4200 };
    g_autoptr(Match) match = fixture_match(NULL, NULL, 128);
    M44__Argument empty = M44__ARGUMENT__INIT;
    M44__Argument *arguments[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        arguments[i] = &empty;
    M44__Command command = M44__COMMAND__INIT;
    command.kind = M44__COMMAND__KIND__RESIGN;
    g_autoptr(GByteArray) journal = g_byte_array_new();
    journal_note_command(journal, match, 0, &command);
    command.n_arguments = COUNT;
    command.arguments = arguments;
    journal_note_command(journal, match, 1, &command);
    g_autoptr(GError) error = NULL;
    journal_play_packed(match, journal->data, journal->len, NULL, &error);
    ASSERT_NO_ERROR(error);
    ck_assert(world_colony(match_world(match), 0)->resigned && !world_colony(match_world(match), 1)->resigned);
}
