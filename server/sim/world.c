// Making and freeing a world, and reading its colonies.
#include "server/sim/world.h"

#include "server/sim/combat/damage.h"
#include "server/sim/combat/weapons.h"
#include "server/sim/core/armoury.h"
#include "server/sim/core/ground.h"
#include "server/sim/economy/power.h"
#include "server/sim/lifecycle/units.h"
#include "server/sim/sensing/chart.h"
#include "server/sim/sensing/contacts.h"
#include "server/sim/sensing/survey.h"
#include "server/sim/supply/deposits.h"
#include "server/sim/supply/upkeep.h"

#define NEW_ARRAY(Type) g_array_new(FALSE, TRUE, sizeof(Type))

static uint8_t add_side(World *world) {
    Side *side = &world->sides[world->side_count];
    side->number = (uint8_t)world->side_count++;
    side->directory = g_array_set_size(NEW_ARRAY(Entry), 1);
    for (int kind = 0; kind < CONTACT_KIND_COUNT; kind++)
        side->sightings[kind] = NEW_ARRAY(Sighting);
    side->changed_tiles = NEW_ARRAY(TileIndex);
    side->deposits = NEW_ARRAY(uint32_t);
    chart_init(side);
    return side->number;
}

static uint8_t side_for(World *world, const WorldSetup *setup, size_t colony) {
    for (size_t earlier = 0; earlier < colony; earlier++) {
        if (setup->colonies[earlier].team == setup->colonies[colony].team)
            return world->colonies[earlier].side;
    }
    return add_side(world);
}

static void add_colony(World *world, const WorldSetup *setup, int32_t unit_limit) {
    const size_t number = world->colony_count++;
    const ColonySetup *given = &setup->colonies[number];
    Colony *colony = &world->colonies[number];
    colony->number = (uint8_t)number;
    colony->side = side_for(world, setup, number);
    colony->random = (Random){random_derive(setup->seed, number)};
    colony->status.unit_limit = unit_limit;
    colony->status.metal_g = grams_of(world->rules.match.starting_metal_t);
    colony->status.home = number < terrain_start_count(world->terrain) ? terrain_start(world->terrain, number)
                                                                       : point_scale(world->extent, 1, 2);
    if (given->home)
        colony->status.home = *given->home;
    colony->attacked_tick = -1;
    world->ledger.mass_in_g += colony->status.metal_g;

    colony->units = g_new0(Unit, (size_t)unit_limit);
    for (int set = 0; set < UNIT_SET_COUNT; set++)
        colony->sets[set] = index_set_new((size_t)unit_limit);
    colony->production = NEW_ARRAY(ProductionOrder);
    colony->research = NEW_ARRAY(ResearchOrder);
    colony->events = NEW_ARRAY(Event);
    colony->taken_events = NEW_ARRAY(Event);
    colony->alerts = NEW_ARRAY(Alert);

    colony->buildable_count = given->design_count - given->unbuildable_count;
    colony->model_count = given->design_count + (setup->base != NULL);
    colony->models = g_new0(Model, colony->model_count);
    for (size_t i = 0; i < colony->model_count; i++)
        colony->models[i].design = i < given->design_count ? given->designs[i] : setup->base;
    for (size_t i = 0; i < given->design_count && !world->armoury; i++)
        world->armoury = given->designs[i]->machine ? armoury_new(setup->seed) : NULL;
    models_refresh(world, colony);
}

static Scratch new_scratch(size_t most_units) {
    return (Scratch){.shots = NEW_ARRAY(Shot),
                     .hits = NEW_ARRAY(Hit),
                     .deaths = NEW_ARRAY(Death),
                     .links = NEW_ARRAY(Link),
                     .sight_changes = NEW_ARRAY(SightChange),
                     .motion_events = NEW_ARRAY(MotionEvent),
                     .givers = {g_new(Unit *, most_units), 0},
                     .bodies = g_new0(BodyList, 1)};
}

static bool check_setup(const WorldSetup *setup, GError **error) {
    if (setup->colony_count < 1 || setup->colony_count > MAX_COLONIES)
        return error_set(error, "a match has 1 to %d colonies, not %zu", MAX_COLONIES, setup->colony_count);
    if (setup->unit_limit < 0 || setup->unit_limit > MAX_MATCH_UNITS)
        return error_set(error, "a colony's limit of units is at most %d, not %d", MAX_MATCH_UNITS, setup->unit_limit);
    if (setup->supply_lines && !setup->rules->supply.present)
        return error_set(error, "these rules have no [supply] section, so they cannot be played with supply lines");
    if (setup->base && !setup->colonies[0].home && terrain_start_count(setup->terrain) < setup->colony_count)
        return error_set(error, "the sector has starts for %zu colonies, not %zu", terrain_start_count(setup->terrain),
                         setup->colony_count);
    for (size_t i = 0; i < setup->colony_count; i++) {
        if (setup->colonies[i].design_count >= UINT16_MAX)
            return error_set(error, "a colony has at most %d designs", UINT16_MAX - 1);
    }
    return true;
}

static bool place_bases(World *world, const WorldSetup *setup, GError **error) {
    for (size_t i = 0; i < world->colony_count; i++) {
        Colony *colony = &world->colonies[i];
        if (!setup->colonies[i].baseless && !unit_place(world, colony, colony->model_count - 1, colony->status.home))
            return error_set(error, "start %zu has no room for a base; clear the ground around it", i + 1);
        survey_start(world, &world->sides[colony->side], colony->status.home);
    }
    for (size_t i = 0; i < world->side_count; i++) {
        chart_refresh(world, &world->sides[i]);
        contacts_refresh(world, &world->sides[i]);
    }
    return true;
}

World *world_new(const WorldSetup *setup, GError **error) {
    if (!check_setup(setup, error))
        return NULL;
    const int32_t unit_limit = setup->unit_limit > 0 ? setup->unit_limit : DEFAULT_COLONY_UNITS;
    g_autoptr(World) world = g_new0(World, 1);
    world->rules = *setup->rules;
    world->terrain = setup->terrain;
    world->base = setup->base;
    world->extent = (Point){terrain_width(setup->terrain) * METRE, terrain_height(setup->terrain) * METRE};
    world->girth = terrain_girth(setup->terrain);
    world->contact = length_of(world->rules.hull.contact_m);
    world->time_limit_ticks = setup->time_limit_ticks;
    world->renewable_ore = setup->renewable_ore;
    world->endless = setup->endless;
    world->outcome = (Outcome){END_NONE, -1};
    world->wrecks = g_ptr_array_new_with_free_func(g_free);
    world->rockets = NEW_ARRAY(Rocket);
    world->changed_tiles = NEW_ARRAY(TileIndex);
    world->effects = NEW_ARRAY(Effect);
    world->scratch = new_scratch((size_t)unit_limit * setup->colony_count);
    world->motion = motion_new(world->terrain, chart_motion_sight, world);
    sight_disc_set(&world->hull_disc, length_of(world->rules.hull.sight_m));
    ground_init(world);
    for (size_t i = 0; i < setup->colony_count; i++)
        add_colony(world, setup, unit_limit);
    if (setup->supply_lines) {
        supply_begin(world);
        rare_deposits_scatter(world);
        supply_refresh(world);
    }
    return !setup->base || place_bases(world, setup, error) ? g_steal_pointer(&world) : NULL;
}

static void free_arrays(GArray *const *arrays) {
    for (; *arrays; arrays++)
        g_array_unref(*arrays);
}

static void free_colony(Colony *colony) {
    FOR_UNITS(unit, colony, UNITS_ALIVE) {
        unit_release(unit);
    }
    g_free(colony->units);
    for (int set = 0; set < UNIT_SET_COUNT; set++)
        g_free(colony->sets[set].words);
    for (size_t i = 0; i < colony->model_count; i++) {
        figures_clear(&colony->models[i].figures);
        g_free(colony->models[i].radar_disc.strips);
    }
    g_free(colony->models);
    free_arrays(
        (GArray *[]){colony->production, colony->research, colony->events, colony->taken_events, colony->alerts, NULL});
}

void world_free(World *world) {
    if (!world)
        return;
    for (size_t i = 0; i < world->colony_count; i++)
        free_colony(&world->colonies[i]);
    for (size_t i = 0; i < world->side_count; i++) {
        Side *side = &world->sides[i];
        sheets_clear(&side->chart);
        free_arrays((GArray *[]){side->directory, side->sightings[CONTACT_ENEMY], side->sightings[CONTACT_WRECK],
                                 side->changed_tiles, side->deposits, NULL});
    }
    Scratch *scratch = &world->scratch;
    free_arrays((GArray *[]){world->rockets, world->changed_tiles, world->effects, scratch->shots, scratch->hits,
                             scratch->deaths, scratch->links, scratch->sight_changes, scratch->motion_events, NULL});
    g_free(scratch->givers.units);
    body_list_clear(scratch->bodies);
    g_free(scratch->bodies);
    g_ptr_array_unref(world->wrecks);
    g_clear_pointer(&world->armoury, armoury_free);
    g_clear_pointer(&world->supply, supply_free);
    sheets_clear(&world->ground);
    motion_free(world->motion);
    g_free(world->hull_disc.strips);
    g_free(world);
}

int64_t world_now(const World *world) {
    return world->now;
}

const Rules *world_rules(const World *world) {
    return &world->rules;
}

const Terrain *world_terrain(const World *world) {
    return world->terrain;
}

size_t world_colony_count(const World *world) {
    return world->colony_count;
}

size_t world_side_of(const World *world, size_t colony) {
    return world->colonies[colony].side;
}

const ColonyStatus *world_colony(const World *world, size_t colony) {
    return &world->colonies[colony].status;
}

Random *world_random(World *world, size_t colony) {
    return &world->colonies[colony].random;
}

size_t world_design_count(const World *world, size_t colony) {
    return world->colonies[colony].model_count;
}

const Design *world_design(const World *world, size_t colony, size_t design) {
    return world->colonies[colony].models[design].design;
}

const Figures *world_figures(const World *world, size_t colony, size_t design) {
    return &world->colonies[colony].models[design].figures;
}

int32_t world_find_design(const World *world, size_t colony, const char *name) {
    for (size_t i = 0; i < world_design_count(world, colony); i++) {
        if (g_str_equal(world_design(world, colony, i)->name, name))
            return (int32_t)i;
    }
    return -1;
}

bool world_can_build(const World *world, size_t colony, size_t design) {
    return design < world->colonies[colony].buildable_count;
}
