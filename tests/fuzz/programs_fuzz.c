// A random program plays itself in two matches at once, under a player's random orders. One match is left unbroken.
// The other is compiled apart, watched by a debugger, and saved and loaded at random ticks. Their hashes must agree.
// G_MESSAGES_DEBUG=all shows each program.
#include "common/base/random.h"
#include "common/colony/packing.h"
#include "server/behaviour/debug/picture.h"
#include "server/behaviour/debug/trace.h"
#include "server/match/code_change.h"
#include "server/sim/unit.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/programs/generator.h"
#include "tests/fuzz/support/small_stock.h"

#include <string.h>

enum { SLOTS = 2, SIDE_M = 256, TICKS = 40, MOST_FUEL = 400000, MOST_PICTURES = 60, SEED_COUNT = 8 };

typedef struct {
    uint32_t program[PROGRAM_SEEDS];
    uint32_t play;
} Input;

struct Fuzzer {
    Stock *stock;
};

typedef struct {
    Match *unbroken, *watched;
    Random random;
    Trace trace;
    Diary diary;
    GHashTable *opened; // the rows that pictures have shown
    int picture_count;
} Twins;

Fuzzer *fuzz_begin(void) {
    Fuzzer *fuzzer = g_new(Fuzzer, 1);
    fuzzer->stock = small_stock_new();
    Random random = {44};
    for (int i = 0; i < SEED_COUNT; i++) {
        uint32_t words[PROGRAM_SEEDS + 1];
        for (size_t k = 0; k < G_N_ELEMENTS(words); k++)
            words[k] = (uint32_t)random_next(&random);
        fuzz_seed(words, sizeof words);
    }
    return fuzzer;
}

static Colony *compile(Stock *stock, const char *source) {
    static const char MANIFEST[] = "[colony]\nname = Random\narmy = Boss\n";
    g_autoptr(Bundle) files = bundle_new("");
    g_assert_true(bundle_add(files, COLONY_MANIFEST, MANIFEST, strlen(MANIFEST), NULL) &&
                  bundle_add(files, "random.mir", source, strlen(source), NULL));
    g_autoptr(GError) error = NULL;
    Colony *colony = colony_compile(stock, files, &error);
    if (!colony)
        g_error("a well-typed program does not compile:\n%s", error->message);
    return colony;
}

// The two colonies' units start within sight and range of one another.
static Match *begin_match(Colony *colony, uint32_t options) {
    static const char *const DESIGNS[] = {"Tank", "Tank", "Hauler"};
    g_auto(MatchSetup) setup = {.sector = options, .slot_count = SLOTS, .supply_lines = options & 1};
    Terrain *terrain = terrain_new_flat(SIDE_M, SIDE_M);
    g_autoptr(GError) error = NULL;
    if (options & 2)
        terrain_join_edges(terrain, &error);
    terrain_add_deposit(terrain, (Cell){30, 70}, 4, 100 * TONNE);
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        setup.slots[slot].team = slot;
        match_slot_seat(&setup.slots[slot], colony);
        terrain_add_start(terrain, (Point){(30 + 70 * (int32_t)slot) * METRE, 40 * METRE});
    }
    Match *match = match_new_on(&setup, terrain, &error);
    g_assert_no_error(error);
    World *world = match_world(match);
    for (int32_t i = 0; i < SLOTS * (int32_t)G_N_ELEMENTS(DESIGNS); i++) {
        const size_t slot = (size_t)i % SLOTS;
        world_spawn(world, slot, (size_t)world_find_design(world, slot, DESIGNS[i / SLOTS]),
                    (Point){(55 + i % SLOTS * 20) * METRE, (30 + 4 * i) * METRE});
    }
    return match;
}

// ---- The player

static Addressee any_addressee(const Match *match, Random *random) {
    const Behaviour *behaviour = match_behaviour(match);
    const size_t formations = behaviour_formation_count(behaviour, 0);
    if (random_below(random, 3) == 0 && formations > 0)
        return (Addressee){LEVEL_FORMATION, behaviour_formation_at(behaviour, 0, random_below(random, formations))};
    const Unit *unit = world_unit_at(match_world(match), 0, random_below(random, 4));
    return unit && random_below(random, 6) > 0 ? (Addressee){LEVEL_UNIT, unit_id(unit)} : (Addressee){LEVEL_ARMY, 0};
}

// Much of this is refused, as it would be for a player.
static void play(Match *match, Random random) {
    static const char *const ALGORITHMS[] = {"Move", "Move", "Run", "Shield"};
    Behaviour *behaviour = match_behaviour(match);
    const Addressee who = any_addressee(match, &random);
    const OrderArgument place = {ARGUMENT_POINT, .point = {random_between(&random, 50, 60) * METRE, 35 * METRE}};
    const size_t chosen = random_below(&random, G_N_ELEMENTS(ALGORITHMS));
    const bool flag = random_below(&random, 2);
    switch (random_below(&random, 16)) {
    case 0:
    case 1:
        behaviour_form(behaviour, 0, flag ? "Squad" : NULL, &who.id, 1, NULL);
        break;
    case 2:
        behaviour_set_manual(behaviour, 0, who.id, flag, NULL);
        break;
    case 3:
        behaviour_set_module(behaviour, 0, who, flag ? "Squad" : "Veteran", NULL);
        break;
    case 4:
        behaviour_disband(behaviour, 0, who.id, NULL);
        break;
    case 5:
        world_damage(match_world(match), 0, who.id, 10000 * MEGAJOULE);
        break;
    default:
        behaviour_order(behaviour, 0, who, &(Order){ALGORITHMS[chosen], &place, chosen < 2, flag}, NULL);
    }
}

// An order with no algorithm to end it would hold for ever.
static void check_orders(const Match *match, Random *random) {
    BehaviourStatus status;
    if (behaviour_status(match_behaviour(match), 0, any_addressee(match, random), &status) && status.order_count > 0)
        g_assert_nonnull(status.algorithm);
}

// ---- The debugger

static void take_picture(Twins *twins, Addressee who) {
    Picture picture = {0};
    const PictureRequest request = {who, "", (uint32_t)random_below(&twins->random, 3), twins->opened};
    behaviour_picture(match_behaviour(twins->watched), 0, &request, &picture);
    for (guint i = 0; i < picture.rows->len; i++) {
        const PictureRow *row = &g_array_index(picture.rows, PictureRow, i);
        g_assert_true(g_utf8_validate(row->value, -1, NULL));
        if (row->depth > 0 && row->depth < 3)
            g_hash_table_add(twins->opened, g_strdup(row->path));
    }
    picture_clear(&picture);
}

static void on_stop(void *context, const Trace *trace) {
    Twins *twins = context;
    take_picture(twins, trace->stop.who);
    // It stops again a few lines on.
    twins->trace.goal.exactly += 1 + (uint32_t)random_below(&twins->random, 30);
    if (++twins->picture_count % (MOST_PICTURES / 10) != 0)
        twins->trace.stop = (Stop){0};
}

static void watch(Twins *twins) {
    twins->trace.subject = any_addressee(twins->watched, &twins->random);
    twins->trace.goal = (Goal){.exactly = twins->picture_count < MOST_PICTURES, .at_faults = true};
    behaviour_trace(match_behaviour(twins->watched), 0, &twins->trace);
    trace_begin_tick(&twins->trace, match_now(twins->watched) + 1);
}

// One part of the program, or its types, is written anew.
static void change_code(Twins *twins, Stock *stock, Input input) {
    input.program[random_below(&twins->random, PROGRAM_SEEDS * 3 / 4)]++;
    g_autofree char *source = program_generate(input.program);
    g_autoptr(Colony) colony = compile(stock, source);
    code_change_apply(twins->unbroken, 0, colony);
    code_change_apply(twins->watched, 0, colony);
}

static void reload(Twins *twins) {
    g_autoptr(GBytes) save = match_save(twins->watched);
    g_autoptr(GError) error = NULL;
    Match *loaded = match_load_like(save, twins->watched, &error);
    g_assert_no_error(error);
    match_free(twins->watched);
    twins->watched = loaded;
}

static void run(Twins *twins, Stock *stock, const Input *input) {
    const int change_tick = (int)random_below(&twins->random, 3 * (uint64_t)TICKS);
    int64_t fuel = 0;
    for (int tick = 0; tick < TICKS && fuel < MOST_FUEL; tick++) {
        watch(twins);
        if (tick == change_tick)
            change_code(twins, stock, *input);
        const Random choices = {random_next(&twins->random)};
        play(twins->unbroken, choices);
        play(twins->watched, choices);
        match_tick(twins->unbroken);
        match_tick(twins->watched);
        check_orders(twins->unbroken, &twins->random);
        if (random_below(&twins->random, 8) == 0) {
            g_assert_cmphex(match_hash(twins->watched), ==, match_hash(twins->unbroken));
            reload(twins);
        }
        for (size_t slot = 0; slot < SLOTS; slot++)
            fuel += behaviour_totals(match_behaviour(twins->unbroken), slot).fuel_used;
    }
    g_assert_cmphex(match_hash(twins->watched), ==, match_hash(twins->unbroken));
}

void fuzz_one(Fuzzer *fuzzer, const uint8_t *bytes, size_t size) {
    Input input = {0};
    if (size > 0)
        memcpy(&input, bytes, MIN(size, sizeof input));
    g_autofree char *source = program_generate(input.program);
    g_debug("%s", source);
    g_autoptr(Colony) first = compile(fuzzer->stock, source);
    g_autoptr(Colony) second = compile(fuzzer->stock, source);
    g_autoptr(GHashTable) opened = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Twins twins = {begin_match(first, input.play), begin_match(second, input.play), {input.play}, .opened = opened};
    diary_init(&twins.diary);
    twins.trace = (Trace){.origin = "", .diary = &twins.diary, .stopped = on_stop, .context = &twins};
    run(&twins, fuzzer->stock, &input);
    match_free(twins.unbroken);
    match_free(twins.watched);
    diary_clear(&twins.diary);
}
