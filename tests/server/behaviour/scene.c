#include "tests/server/behaviour/scene.h"

#include "server/behaviour/scenario.h"

#include <stdlib.h>

static const char HELPERS[] = "fn expect(holds: bool, what: string) { if not holds { print(\"FAILED: {what}\") } }\n"
                              "fn near(a: num, b: num) -> bool { return abs(a - b) < 0.05 }\n";

static Colony *compile(const char *source) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Stock) stock = stock_load(&error);
    ASSERT_NO_ERROR(error);
    g_autoptr(Bundle) files = bundle_new("");
    const char *const contents[][2] = {
        {"colony.ini", "[colony]\nname = Test\n"}, {"helpers.mir", HELPERS}, {"test.mir", source}};
    for (size_t i = 0; i < G_N_ELEMENTS(contents); i++)
        ck_assert(bundle_add(files, contents[i][0], contents[i][1], strlen(contents[i][1]), NULL));
    Colony *colony = colony_compile(stock, files, &error);
    ck_assert_msg(colony != NULL, "%.3000s", error ? error->message : "");
    return colony;
}

static Terrain *make_terrain(void) {
    Terrain *terrain = terrain_new_flat(256, 256);
    terrain_add_start(terrain, (Point){40 * METRE, 40 * METRE});
    terrain_add_start(terrain, (Point){216 * METRE, 216 * METRE});
    terrain_add_deposit(terrain, (Cell){70, 40}, 5, 100 * TONNE);
    terrain_add_deposit(terrain, (Cell){200, 100}, 5, 100 * TONNE);
    for (int y = 15; y <= 35; y++)
        for (int x = 115; x <= 135; x++)
            if (MAX(abs(x - 125), abs(y - 25)) > 8)
                terrain_set(terrain, x, y, TERRAIN_STEEL);
    return terrain;
}

static void make_world(Scene *scene) {
    const Colony *colony = scene->colony;
    const Design **designs = g_newa(const Design *, colony->designs->len);
    for (guint i = 0; i < colony->designs->len; i++)
        designs[i] = g_ptr_array_index(colony->designs, i);
    const size_t count = colony_design_count(colony, scene->has_supply_lines);
    const ColonySetup colonies[] = {{.team = OURS, .designs = designs, .design_count = count},
                                    {.team = THEIRS, .designs = designs, .design_count = count}};
    g_autoptr(GError) error = NULL;
    scene->world = world_new(&(WorldSetup){.rules = &colony->stock->rules,
                                           .terrain = scene->terrain,
                                           .base = colony->stock->base,
                                           .colonies = colonies,
                                           .colony_count = SCENE_COLONIES,
                                           .seed = 44,
                                           .supply_lines = scene->has_supply_lines,
                                           .endless = true},
                             &error);
    ASSERT_NO_ERROR(error);
}

static void make_behaviour(Scene *scene) {
    const BehaviourColony colonies[] = {
        {scene->colony->program, scene->has_army ? "Test" : NULL, true, DIFFICULTY_HARD},
        {scene->colony->program, NULL, false, DIFFICULTY_HARD}};
    g_autoptr(GError) error = NULL;
    scene->behaviour = behaviour_new(scene->world, colonies, SCENE_COLONIES, &error);
    ASSERT_NO_ERROR(error);
}

static void place_units(Scene *scene, const char *source) {
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    for (char **line = lines; *line; line++) {
        const bool ours = g_str_has_prefix(*line, "// ours: ");
        if (!ours && !g_str_has_prefix(*line, "// theirs: "))
            continue;
        g_auto(GStrv) words = g_strsplit(*line, " ", -1);
        ck_assert_uint_eq(g_strv_length(words), 5);
        scene_spawn(scene, ours ? OURS : THEIRS, words[2], atoi(words[3]), atoi(words[4]));
    }
}

Scene *scene_new(const char *source) {
    Scene *scene = g_new(Scene, 1);
    *scene = (Scene){.colony = compile(source),
                     .has_army = strstr(source, "module Test ") != NULL,
                     .has_supply_lines = strstr(source, "// supply lines\n") != NULL,
                     .terrain = make_terrain(),
                     .log = g_string_new(NULL)};
    if (strstr(source, "// wraps\n"))
        ck_assert(terrain_join_edges(scene->terrain, NULL));
    make_world(scene);
    place_units(scene, source);
    make_behaviour(scene);
    const ScriptClass *referee = script_find_module(scene->colony->program, "Referee");
    if (referee)
        behaviour_start_scenario(scene->behaviour, OURS, referee, script_find_algorithm(referee, "Main"));
    return scene;
}

void scene_free(Scene *scene) {
    behaviour_free(scene->behaviour);
    world_free(scene->world);
    terrain_free(scene->terrain);
    colony_unref(scene->colony);
    g_string_free(scene->log, true);
    g_free(scene);
}

ObjectId scene_spawn(Scene *scene, size_t colony, const char *design, int x_m, int y_m) {
    const int32_t index = world_find_design(scene->world, colony, design);
    ck_assert_int_ge(index, 0);
    const ObjectId unit = world_spawn(scene->world, colony, (size_t)index, (Point){x_m * METRE, y_m * METRE});
    ck_assert_uint_ne(unit, 0);
    return unit;
}

void scene_tick(Scene *scene) {
    world_tick(scene->world);
    behaviour_tick(scene->behaviour);
    size_t count = 0;
    const ScriptNotice *notices = behaviour_notices(scene->behaviour, OURS, &count);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(scene->log, "%s\n", notices[i].text);
}

void scene_run(Scene *scene, int ticks) {
    for (int i = 0; i < ticks; i++)
        scene_tick(scene);
}

bool scene_logged(const Scene *scene, const char *text) {
    return strstr(scene->log->str, text) != NULL;
}

static void archive_scene(Scene *scene, Archive *archive) {
    world_archive(scene->world, archive);
    behaviour_archive(scene->behaviour, archive);
}

uint64_t scene_hash(Scene *scene) {
    g_autoptr(Archive) hasher = archive_new_hasher();
    archive_scene(scene, hasher);
    return archive_hash(hasher);
}

GBytes *scene_save(Scene *scene) {
    g_autoptr(Archive) saver = archive_new_saver();
    archive_scene(scene, saver);
    return archive_pack(saver, "scene", 1);
}

bool scene_load(Scene *scene, GBytes *save, GError **error) {
    g_autoptr(Archive) loader = archive_new_loader(save, "scene", 1, error);
    if (!loader)
        return false;
    behaviour_free(scene->behaviour);
    world_free(scene->world);
    make_world(scene);
    world_archive(scene->world, loader);
    make_behaviour(scene);
    behaviour_archive(scene->behaviour, loader);
    return archive_finish(loader, error);
}

void scene_reload(Scene *scene) {
    g_autoptr(GBytes) save = scene_save(scene);
    g_autoptr(GError) error = NULL;
    scene_load(scene, save, &error);
    ASSERT_NO_ERROR(error);
}

UnitStatus scene_unit(const Scene *scene, ObjectId unit) {
    const Unit *found = world_unit(scene->world, OURS, unit);
    ck_assert_ptr_nonnull(found);
    return unit_status(scene->world, found);
}

double scene_distance_m(const Scene *scene, ObjectId unit, int x_m, int y_m) {
    return (double)point_distance(scene_unit(scene, unit).position, (Point){x_m * METRE, y_m * METRE}) / METRE;
}

BehaviourStatus scene_status(const Scene *scene, Addressee addressee) {
    BehaviourStatus status = {0};
    if (!behaviour_status(scene->behaviour, OURS, addressee, &status))
        ck_abort_msg("there is no addressee %u", addressee.id);
    return status;
}

static void give(Scene *scene, Addressee addressee, Order order) {
    g_autoptr(GError) error = NULL;
    behaviour_order(scene->behaviour, OURS, addressee, &order, &error);
    ASSERT_NO_ERROR(error);
}

void scene_order(Scene *scene, Addressee addressee, const char *algorithm, const OrderArgument *argument) {
    give(scene, addressee, (Order){algorithm, argument, argument != NULL, false});
}

void scene_queue(Scene *scene, Addressee addressee, const char *algorithm, const OrderArgument *argument) {
    give(scene, addressee, (Order){algorithm, argument, argument != NULL, true});
}
