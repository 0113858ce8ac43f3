// Seeded worlds in which every kind of unit is given every kind of order. The scene checks overlap, mass and energy on
// each tick.
#include "tests/server/sim/supply/strait.h"
#include "tests/support/forgery.h"

enum { ARENA_M = 110, UNITS_EACH = DESIGN_COUNT + 2, ORDER_PERIOD_TICKS = 60 };

// An arena in one corner, with room elsewhere for what must stay unseen.
static Scene *new_arena(uint64_t seed) {
    Terrain *terrain = terrain_new_flat(512, 512);
    terrain_add_deposit(terrain, (Cell){30, 55}, 14, 50 * TONNE);
    terrain_add_deposit(terrain, (Cell){450, 450}, 8, 50 * TONNE);
    Scene *scene = scene_with(terrain, (WorldSetup){.endless = true, .renewable_ore = seed % 2, .seed = seed});
    Random random = {seed};
    for (int kind = TERRAIN_SAND; kind < TERRAIN_KIND_COUNT; kind++)
        scene_fill(scene, (TerrainKind)kind, random_between(&random, 0, ARENA_M), random_between(&random, 0, ARENA_M),
                   12, 7);
    return scene;
}

static Point random_place(Random *random) {
    const int32_t x = random_between(random, 0, ARENA_M * METRE);
    return (Point){x, random_between(random, 0, ARENA_M * METRE)};
}

static void populate(Scene *scene, size_t colony, Random *random) {
    for (size_t i = 0; i < UNITS_EACH; i++) {
        const ObjectId id = world_spawn(scene->world, colony, i < DESIGN_COUNT ? i : HAULER, random_place(random));
        world_set_concentrate(scene->world, colony, id, random_between(random, 0, 30) * TONNE);
    }
}

static ObjectId random_target(const World *world, size_t side, Point near, Random *random) {
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(ObjectId));
    const uint64_t kind = random_below(random, 4);
    if (kind < CONTACT_KIND_COUNT)
        world_contacts_near(world, side, (ContactKind)kind, near, 40 * METRE, ids);
    else
        world_units_near(world, side, near, 40 * METRE, ids);
    const uint64_t choice = random_below(random, MAX(ids->len, 1));
    return ids->len > 0 ? g_array_index(ids, ObjectId, choice) : 0;
}

static void give_random_order(Scene *scene, Actor actor, Random *random) {
    World *world = scene->world;
    Action action = {.point = random_place(random), .token = ++scene->last_token};
    action.kind = (ActionKind)random_between(random, 1, ACTION_KIND_COUNT - 1);
    action.target = random_target(world, world_side_of(world, actor.colony), status_of(scene, actor).position, random);
    action.amount_g = action.kind == ACTION_PICK_UP ? action.point.x * TONNE / METRE : 0;
    if (action.kind == ACTION_DRIVE)
        action.point = point_sub(action.point, status_of(scene, actor).position);
    if (action.kind != ACTION_DRIVE || status_of(scene, actor).position.x % 4 == 0)
        world_act(world, actor.colony, actor.id, &action);
    const int32_t choice = random_between(random, 0, 999);
    if (choice < 60)
        world_switch_block(world, actor.colony, actor.id, (BlockKind)(choice % BLOCK_KIND_COUNT),
                           choice >= BLOCK_KIND_COUNT);
    else if (choice < 200)
        world_produce(world, actor.colony, actor.id, (size_t)choice % GATE, choice % 8 == 0, ++scene->last_token);
    else if (choice < 300)
        world_research(world, actor.colony, actor.id, (Tech)(choice % TECH_COUNT), ++scene->last_token);
    else if (choice < 303)
        world_cancel_order(world, actor.colony, (OrderId)random_between(random, 1, 30));
    else if (choice < 306)
        world_set_level(world, actor.colony, (Tech)random_below(random, FIRST_SUPPLY_TECH), choice % 4);
}

// An idle unit is given orders until one takes; a busy one seldom. Those outside the arena get none.
static void play_tick(Scene *scene, Random *random) {
    for (size_t colony = 0; colony < COLONY_COUNT; colony++) {
        const size_t side = world_side_of(scene->world, colony);
        g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(ObjectId));
        world_units_near(scene->world, side, at(0, 0), 2 * ARENA_M * METRE, ids);
        for (guint i = 0; i < ids->len; i++) {
            const Actor actor = {colony, g_array_index(ids, ObjectId, i)};
            const bool busy = world_action(scene->world, colony, actor.id, SLOT_MOVEMENT) != NULL;
            if (unit_colony(unit_for(scene, actor)) == colony &&
                random_below(random, busy ? 3 * ORDER_PERIOD_TICKS : 6) == 0)
                give_random_order(scene, actor, random);
        }
    }
    run_ticks(scene, 1);
}

static Scene *new_battle(uint64_t seed, Random *random) {
    Scene *scene = new_arena(seed);
    *random = (Random){seed};
    for (size_t colony = 0; colony < COLONY_COUNT; colony++)
        populate(scene, colony, random);
    return scene;
}

// With supply lines, on a sector that wraps just past the arena. Half of its tiles have roads.
static Scene *new_supplied_battle(uint64_t seed, Random *random) {
    Terrain *terrain = terrain_new_flat(ARENA_M + 5, ARENA_M + 30);
    ck_assert(terrain_join_edges(terrain, NULL));
    terrain_add_deposit(terrain, (Cell){30, 55}, 14, 50 * TONNE);
    Scene *scene = supply_scene(terrain);
    *random = (Random){seed};
    scene_fill(scene, TERRAIN_SHALLOW_WATER, 0, random_between(random, 0, ARENA_M), 70, 9);
    for (int y_m = 0; y_m < ARENA_M; y_m += 2 * TILE_CELLS)
        lay_road(scene, 0, y_m, ARENA_M + 4, y_m + TILE_CELLS * (y_m % 3 == 0));
    for (size_t colony = 0; colony < COLONY_COUNT; colony++) {
        world_add_rare_deposit(scene->world, random_place(random), (RareResource)colony);
        for (Tech tech = FIRST_SUPPLY_TECH; tech < TECH_COUNT; tech++)
            world_set_level(scene->world, colony, tech, (int32_t)random_below(random, 3));
        for (size_t design = DEPOT; design < SUPPLY_DESIGN_COUNT; design++)
            world_spawn(scene->world, colony, design, random_place(random));
        populate(scene, colony, random);
    }
    return scene;
}

// Any of these may be refused.
static void deal(Scene *scene, Random *random) {
    const size_t colony = random_below(random, COLONY_COUNT);
    const size_t other = random_below(random, COLONY_COUNT);
    const uint64_t choice = random_below(random, 200);
    if (choice < 3)
        world_offer_peace(scene->world, colony, other, NULL);
    else if (choice < 9)
        world_declare_war(scene->world, colony, other, NULL);
    else if (choice < 11)
        world_sell(scene->world, colony, (ObjectId)random_below(random, 100));
    else if (choice < 60)
        world_offer_resource(scene->world, colony, choice % 2 ? colony : other, choice % 2 ? other : colony,
                             choice % RESOURCE_COUNT, 60, NULL);
}

TEST_LOOP(a_world_reloaded_again_and_again_keeps_its_invariants_and_the_hashes_of_an_unbroken_one, 6) {
    enum { PLAIN_RUNS = 4 };
    Scene *(*const make)(uint64_t, Random *) = run < PLAIN_RUNS ? new_battle : new_supplied_battle;
    Random unbroken_random;
    Random reloaded_random;
    g_autoptr(Scene) unbroken = make((uint64_t)run, &unbroken_random);
    g_autoptr(Scene) reloaded = make((uint64_t)run, &reloaded_random);
    for (int tick = 1; tick <= 1400; tick++) {
        play_tick(unbroken, &unbroken_random);
        play_tick(reloaded, &reloaded_random);
        if (run >= PLAIN_RUNS) {
            deal(unbroken, &unbroken_random);
            deal(reloaded, &reloaded_random);
        }
        if (tick % 47 != 0)
            continue;
        g_autoptr(GBytes) save = scene_save(reloaded);
        g_autoptr(GError) error = NULL;
        ck_assert_msg(scene_load(reloaded, save, &error), "tick %d: %s", tick, error->message);
        ck_assert_msg(scene_hash(reloaded) == scene_hash(unbroken), "tick %d", tick);
    }
    ck_assert_int_gt(count_events(unbroken, RED, EVENT_HIT) + count_events(unbroken, BLUE, EVENT_HIT), 20);
    ck_assert_int_gt(count_events(unbroken, RED, EVENT_ACTION_ENDED), 100);
}

static void hash_contacts(const World *world, ContactKind kind, Archive *hasher) {
    for (size_t i = 0; i < world_contact_count(world, world_side_of(world, BLUE), kind); i++) {
        Contact contact = world_contact_at(world, world_side_of(world, BLUE), kind, i);
        ARCHIVE(hasher, "id", contact.id);
        ARCHIVE_POINT(hasher, "position", contact.position);
        ARCHIVE(hasher, "armour", contact.armour_j);
        ARCHIVE(hasher, "mass", contact.mass_g);
        ARCHIVE(hasher, "seen", contact.seen_tick);
    }
}

// What BLUE has been told since the last call, and what it can read now.
static uint64_t hash_knowledge(Scene *scene) {
    g_autoptr(Archive) hasher = archive_new_hasher();
    const World *world = scene->world;
    for (guint i = 0; i < scene->events[BLUE]->len; i++) {
        Event *event = &g_array_index(scene->events[BLUE], Event, i);
        ARCHIVE(hasher, "kind", event->kind);
        ARCHIVE(hasher, "unit", event->unit);
        ARCHIVE(hasher, "other", event->other);
        ARCHIVE(hasher, "amount", event->amount);
    }
    g_array_set_size(scene->events[BLUE], 0);
    for (size_t i = 0; i < world_unit_index_limit(world, BLUE); i++) {
        UnitStatus status =
            world_unit_at(world, BLUE, i) ? unit_status(world, world_unit_at(world, BLUE, i)) : (UnitStatus){0};
        ARCHIVE_POINT(hasher, "position", status.position);
        ARCHIVE(hasher, "energy", status.energy_j);
    }
    hash_contacts(world, CONTACT_ENEMY, hasher);
    hash_contacts(world, CONTACT_WRECK, hasher);
    size_t count = 0;
    const TileIndex *tiles = world_changed_tiles(world, world_side_of(world, BLUE), &count);
    for (size_t i = 0; i < count; i++)
        archive_value(hasher, "tile", tiles[i].x << 16 | tiles[i].y, 0, 0);
    return archive_hash(hasher);
}

// RED and BLUE fight in the arena. Far from it lies a wreck of BLUE's.
static Scene *new_duel(uint64_t seed, Random *random) {
    Scene *scene = new_arena(seed);
    *random = (Random){seed};
    world_damage(scene->world, BLUE, spawn(scene, BLUE, CART, 450, 420).id, 24 * MEGAJOULE);
    populate(scene, RED, random);
    populate(scene, BLUE, random);
    return scene;
}

// RED's ally makes, uses and loses units, and moves the wreck about. That shifts its side's ids, every body's slot, and
// how many of the side's units give energy and take it.
static void stir_unseen(Scene *scene, Actor hauler, GArray *hidden, int tick) {
    if (tick % 40 == 0) {
        const TestDesign design = tick < 450 ? DRILL : TANKER;
        const ObjectId id = world_spawn(scene->world, RED_ALLY, design, at(450, 450));
        world_act(scene->world, RED_ALLY, id, &(Action){.kind = ACTION_DIG});
        g_array_append_val(hidden, id);
    } else if (tick % 80 == 70) {
        world_damage(scene->world, RED_ALLY, g_array_index(hidden, ObjectId, 0), 14 * MEGAJOULE);
        g_array_remove_index(hidden, 0);
    } else if (tick % 60 == 10) {
        const ObjectId wreck = contact_near(scene, RED_ALLY, CONTACT_WRECK, at(450, 420)).id;
        world_act(scene->world, RED_ALLY, hauler.id, &(Action){ACTION_LOAD, .target = wreck});
    } else if (tick % 60 == 55) {
        world_act(scene->world, RED_ALLY, hauler.id, &(Action){.kind = ACTION_DROP});
    }
}

// The unseen units are not RED's own, since what a colony does in sight may follow from all that it has: its metal,
// its programs, its budget for routes, and the order in which its units are served.
TEST_LOOP(unseen_enemy_activity_changes_nothing_that_a_colony_observes, 2) {
    Random quiet_random;
    Random busy_random;
    g_autoptr(Scene) quiet = new_duel(100 + (uint64_t)run, &quiet_random);
    g_autoptr(Scene) busy = new_duel(100 + (uint64_t)run, &busy_random);
    const Actor hauler = spawn(busy, RED_ALLY, HAULER, 454, 420);
    g_autoptr(GArray) hidden = g_array_new(FALSE, FALSE, sizeof(ObjectId));
    for (int tick = 0; tick < 900; tick++) {
        stir_unseen(busy, hauler, hidden, tick);
        play_tick(quiet, &quiet_random);
        play_tick(busy, &busy_random);
        ck_assert_msg(hash_knowledge(quiet) == hash_knowledge(busy), "tick %d", tick);
    }
    ck_assert_int_gt(world_colony(busy->world, RED_ALLY)->mined_g, 0);
    ck_assert(!point_equal(contact_near(busy, RED_ALLY, CONTACT_WRECK, at(450, 420)).position, at(450, 420)));
}

// The save with one bit of one of the column's values changed: a low one, or any.
static GBytes *forge(GBytes *save, size_t column, Random *random) {
    g_autoptr(Forgery) forgery = forgery_new(save);
    GArray *values = forgery_values(forgery, forgery_column_name(forgery, column));
    const int32_t bit = random_between(random, 0, random_below(random, 2) ? 5 : 62);
    const size_t index = random_below(random, values->len);
    g_array_index(values, int64_t, index) ^= INT64_C(1) << bit;
    return forgery_pack(forgery);
}

TEST_LOOP(a_forged_save_is_refused_or_else_plays_on, 3) {
    Random random;
    g_autoptr(Scene) scene = new_battle(200 + (uint64_t)run, &random);
    for (int tick = 0; tick < 400; tick++)
        play_tick(scene, &random);
    g_autoptr(GBytes) save = scene_save(scene);
    g_autoptr(Forgery) honest = forgery_new(save);
    const size_t columns = forgery_column_count(honest);
    int refused = 0;
    for (size_t i = 0; i < 2 * columns; i++) {
        g_autoptr(GBytes) forged = forge(save, i / 2, &random);
        if (!scene_load(scene, forged, NULL)) {
            refused++;
            continue;
        }
        for (int tick = 0; tick <= SIGHT_PERIOD_TICKS; tick++)
            world_tick(scene->world);
        hash_knowledge(scene);
    }
    ck_assert_int_gt(refused, (int)columns / 2);
}
