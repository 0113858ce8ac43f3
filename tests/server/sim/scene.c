#include "tests/server/sim/scene.h"

#include "common/base/file.h"
#include "common/base/limits.h"
#include "tests/server/sim/audit.h"

static const struct {
    const char *chassis;
    double chassis_t, engine_t, armour_t;
    const char *blocks;
} DESIGNS[SUPPLY_DESIGN_COUNT] = {
    [CART] = {"wheeled", 2, 2, 2, "accumulator = 2"},                                          // 8 t, 1 m, 13 m/s
    [TANK] = {"tracked", 3, 5, 4, "accumulator = 2\nradar = 4\ncannon = 5 range=40 reload=1"}, // 23 t; 2 MJ a shot
    [TARGET] = {"tracked", 7, 0, 10, "accumulator = 10"},                                      // 27 t, 1.5 m, 120 MJ
    [ROCKETEER] = {"tracked", 2, 4, 2, "accumulator = 2\nradar = 4\nrockets = 8 reload=2"},    // 4 MJ a shot
    [BRAWLER] = {"tracked", 2, 6, 5, "accumulator = 4\ndischarger = 5 reload=0.5"},            // 6 MJ a shot
    [SHIELDED] = {"tracked", 3, 5, 5, "accumulator = 4\nshield = 10 recharge=0.9"},            // 27 t; 16 MJ, 0.9 MW
    [DOME] = {"tracked", 7, 10, 5, "accumulator = 2\nshield = 40 recharge=0.9 radius=8"},      // 64 t; 16 MJ, 3.6 MW
    [MINER] = {"tracked", 7, 7, 1, "accumulator = 3\ndrill = 5\nhold = 4"},                    // 27 t; 2 t/s; 40 t
    [DRILL] = {"tracked", 2, 4, 1, "accumulator = 3\ndrill = 5"},
    [HAULER] = {"tracked", 11, 12, 2, "accumulator = 5\nhold = 8"}, // 80 t
    [PROSPECTOR] = {"tracked", 6, 12, 2, "accumulator = 10\nradar = 4\nanalyser = 30"},
    [TANKER] = {"tracked", 7, 14, 6, "reactor = 50"},
    [REPAIRER] = {"tracked", 16, 25, 8, "reactor = 50\nrepair = 75"},
    [LABORATORY] = {"tracked", 17, 0, 10, "reactor = 50\nlaboratory = 100"},
    [REFINERY] = {"tracked", 27, 0, 10, "reactor = 50\nrefinery = 100\nhold = 9"},
    [GATE] = {"tracked", 60, 0, 20, "reactor = 50\nteleport = 500"},
    [HELICOPTER] = {"rotor", 8, 4, 2, "accumulator = 5\nradar = 1\ncannon = 4 range=40 reload=1"}, // 24 t, 12 m/s
    [BOAT] = {"boat", 2, 2, 2, "accumulator = 2"},
    [WALKER] = {"biped", 2, 2, 2, "accumulator = 2"},
    [SPIDER] = {"multileg", 2, 2, 1, "accumulator = 1\ncannon = 1\ndischarger = 1"},
    [WORKS] = {"tracked", 80, 40, 50,
               "reactor = 50\nreactor = 50\nreactor = 50\nreactor = 50\nrefinery = 100\nfactory = 200\nfactory = 200"},
    [STINGER] = {"rotor", 8, 4, 2, "accumulator = 5\ncannon = 1 range=40 reload=1\ndischarger = 2 reload=0.5"},
    [DEPOT] = {"tracked", 3, 8, 4, "accumulator = 3\ndepot = 10"},
    [PORT] = {"tracked", 10, 16, 4, "reactor = 50\ndepot = 10\nharbour = 15"},
    [HARBOUR] = {"tracked", 9, 16, 4, "reactor = 50\nharbour = 15"},
    [QUAY] = {"tracked", 3, 5, 2, "accumulator = 2\nharbour = 15"},
    [AIRFIELD] = {"tracked", 14, 16, 4, "reactor = 50\nairfield = 60"},
    [BEACON] = {"tracked", 9, 10, 4, "reactor = 50\nbeacon = 20"},
    [GRADER] = {"tracked", 2, 5, 1, "accumulator = 4\ngrader = 4"},
    [BARGE] = {"boat", 2, 2, 0, "accumulator = 2"}, // with neither attack nor defence
    [LOOKOUT] = {"tracked", 11, 0, 0, "accumulator = 2\nradar = 100"},
};

static void read_rules_and_designs(Scene *scene, bool supply_lines) {
    const char *path = supply_lines ? SOURCE_DIR "/data/rules.ini" : SOURCE_DIR "/tests/fixtures/rules-1.ini";
    g_autoptr(GError) error = NULL;
    g_autofree char *rules = file_read_text(path, MAX_SOURCE_BYTES, &error);
    ASSERT_NO_ERROR(error);
    rules_parse(&scene->rules, path, rules, strlen(rules), &error);
    for (int i = 0; i < SUPPLY_DESIGN_COUNT && !error; i++) {
        g_autofree char *text = g_strdup_printf("[design]\nname = %d\n[hull]\nchassis = %s\nchassis_mass = "
                                                "%g\nengine_mass = %g\narmour_mass = %g\n[blocks]\n%s",
                                                i, DESIGNS[i].chassis, DESIGNS[i].chassis_t, DESIGNS[i].engine_t,
                                                DESIGNS[i].armour_t, DESIGNS[i].blocks);
        scene->designs[i] = design_parse(&scene->rules, "scene.c", text, strlen(text), &error);
    }
    ASSERT_NO_ERROR(error);
}

static World *new_world(const Scene *scene) {
    g_autoptr(GError) error = NULL;
    World *world = world_new(&scene->setup, &error);
    ASSERT_NO_ERROR(error);
    world_report_effects(world);
    return world;
}

Scene *scene_with(Terrain *terrain, WorldSetup options) {
    Scene *scene = g_new0(Scene, 1);
    read_rules_and_designs(scene, options.supply_lines);
    for (int i = 0; i < COLONY_COUNT; i++) {
        scene->colonies[i] = (ColonySetup){.team = i == BLUE,
                                           .designs = (const Design *const *)scene->designs,
                                           .design_count = options.supply_lines ? SUPPLY_DESIGN_COUNT : DESIGN_COUNT};
        scene->events[i] = g_array_new(FALSE, FALSE, sizeof(Event));
        scene->alerts[i] = g_array_new(FALSE, FALSE, sizeof(Alert));
    }
    scene->terrain = terrain;
    scene->setup = options;
    scene->setup.rules = &scene->rules;
    scene->setup.terrain = terrain;
    scene->setup.base = options.base ? scene->designs[WORKS] : NULL;
    scene->setup.colonies = scene->colonies;
    scene->setup.colony_count = COLONY_COUNT;
    scene->setup.unit_limit = options.unit_limit > 0 ? options.unit_limit : 100;
    scene->world = new_world(scene);
    return scene;
}

Scene *scene_new(void) {
    return scene_with(terrain_new_flat(256, 256), (WorldSetup){.endless = true});
}

void scene_free(Scene *scene) {
    world_free(scene->world);
    terrain_free(scene->terrain);
    for (int i = 0; i < SUPPLY_DESIGN_COUNT; i++)
        design_free(scene->designs[i]);
    for (int i = 0; i < COLONY_COUNT; i++) {
        g_array_unref(scene->events[i]);
        g_array_unref(scene->alerts[i]);
    }
    g_free(scene);
}

Point at(double x_m, double y_m) {
    return (Point){length_of(x_m), length_of(y_m)};
}

void scene_fill(Scene *scene, TerrainKind kind, int32_t x, int32_t y, int32_t width, int32_t height) {
    for (int32_t i = 0; i < width * height; i++)
        terrain_set(scene->terrain, x + i % width, y + i / width, kind);
}

Actor spawn(Scene *scene, size_t colony, TestDesign design, double x_m, double y_m) {
    const Actor actor = {colony, world_spawn(scene->world, colony, design, at(x_m, y_m))};
    ck_assert_msg(actor.id != 0 && point_equal(status_of(scene, actor).position, at(x_m, y_m)), "no room at %g, %g",
                  x_m, y_m);
    return actor;
}

static void take_events(Scene *scene, size_t colony) {
    size_t count = 0;
    const Event *events = world_take_events(scene->world, colony, &count);
    g_array_append_vals(scene->events[colony], events, (guint)count);
}

void run_ticks(Scene *scene, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        world_tick(scene->world);
        for (size_t colony = 0; colony < COLONY_COUNT; colony++) {
            size_t count = 0;
            const Alert *alerts = world_alerts(scene->world, colony, &count);
            g_array_append_vals(scene->alerts[colony], alerts, (guint)count);
            take_events(scene, colony);
        }
        const char *fault = audit_overlap(scene->world);
        if (!fault && audit_unaccounted_g(scene->world) != scene->unaccounted_g)
            fault = "mass is not accounted for";
        if (!fault && audit_unaccounted_j(scene->world) != scene->unaccounted_j)
            fault = "energy is not accounted for";
        if (fault)
            ck_abort_msg("tick %d: %s", (int)world_now(scene->world), fault);
    }
}

ActionToken act(Scene *scene, Actor actor, Action action) {
    action.token = ++scene->last_token;
    world_act(scene->world, actor.colony, actor.id, &action);
    return action.token;
}

const Event *end_of(Scene *scene, size_t colony, ActionToken token) {
    take_events(scene, colony);
    for (guint i = 0; i < scene->events[colony]->len; i++) {
        const Event *event = &g_array_index(scene->events[colony], Event, i);
        if (event->kind == EVENT_ACTION_ENDED && event->token == token)
            return event;
    }
    return NULL;
}

ActionResult finish(Scene *scene, size_t colony, ActionToken token) {
    for (int tick = 0; !end_of(scene, colony, token); tick++) {
        if (tick == 600 * TICKS_PER_SECOND)
            ck_abort_msg("action %d never ends", (int)token);
        run_ticks(scene, 1);
    }
    return end_of(scene, colony, token)->result;
}

ActionResult attempt(Scene *scene, Actor actor, Action action) {
    return finish(scene, actor.colony, act(scene, actor, action));
}

int perform(Scene *scene, Actor actor, Action action) {
    const int64_t start = world_now(scene->world);
    ck_assert_msg(attempt(scene, actor, action) == RESULT_DONE, "an action of kind %d fails", action.kind);
    return (int)(world_now(scene->world) - start);
}

const Unit *unit_for(const Scene *scene, Actor actor) {
    return world_unit(scene->world, world_side_of(scene->world, actor.colony), actor.id);
}

bool is_alive(const Scene *scene, Actor actor) {
    return unit_for(scene, actor) != NULL;
}

UnitStatus status_of(const Scene *scene, Actor actor) {
    if (!is_alive(scene, actor))
        ck_abort_msg("unit %u is dead", actor.id);
    return unit_status(scene->world, unit_for(scene, actor));
}

int64_t armour_lost_j(const Scene *scene, Actor actor) {
    const int64_t left_j = status_of(scene, actor).armour_j;
    return unit_figures(unit_for(scene, actor))->armour_j - left_j;
}

int64_t energy_used_j(const Scene *scene, Actor actor) {
    const int64_t left_j = status_of(scene, actor).energy_j;
    return unit_figures(unit_for(scene, actor))->energy_j - left_j;
}

Contact contact_near(const Scene *scene, size_t colony, ContactKind kind, Point place) {
    const size_t side = world_side_of(scene->world, colony);
    Contact nearest = {0};
    for (size_t i = 0; i < world_contact_count(scene->world, side, kind); i++) {
        const Contact contact = world_contact_at(scene->world, side, kind, i);
        if (i == 0 || point_distance(contact.position, place) < point_distance(nearest.position, place))
            nearest = contact;
    }
    return nearest;
}

int count_events(Scene *scene, size_t colony, EventKind kind) {
    take_events(scene, colony);
    int count = 0;
    for (guint i = 0; i < scene->events[colony]->len; i++)
        count += g_array_index(scene->events[colony], Event, i).kind == kind;
    return count;
}

int count_alerts(const Scene *scene, size_t colony, AlertKind kind) {
    int count = 0;
    for (guint i = 0; i < scene->alerts[colony]->len; i++)
        count += g_array_index(scene->alerts[colony], Alert, i).kind == kind;
    return count;
}

uint64_t scene_hash(const Scene *scene) {
    g_autoptr(Archive) hasher = archive_new_hasher();
    world_archive(scene->world, hasher);
    return archive_hash(hasher);
}

GBytes *scene_save(const Scene *scene) {
    g_autoptr(Archive) saver = archive_new_saver();
    world_archive(scene->world, saver);
    return archive_pack(saver, "world", 1);
}

bool scene_load(Scene *scene, GBytes *save, GError **error) {
    g_autoptr(Archive) loader = archive_new_loader(save, "world", 1, error);
    if (!loader)
        return false;
    g_autoptr(World) world = new_world(scene);
    world_archive(world, loader);
    if (!archive_finish(loader, error))
        return false;
    world_free(scene->world);
    scene->world = g_steal_pointer(&world);
    scene->unaccounted_g = audit_unaccounted_g(scene->world);
    scene->unaccounted_j = audit_unaccounted_j(scene->world);
    return true;
}
