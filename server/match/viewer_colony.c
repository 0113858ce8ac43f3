// A colony's stock, queues, formations and orders, as records.
#include "server/match/viewer_state.h"
#include "server/sim/industry.h"
#include "server/sim/supply.h"

void viewer_count_takings(Viewer *viewer, bool first) {
    if (!viewer_is_spectator(viewer)) {
        const BehaviourTotals totals = behaviour_totals(viewer->behaviour, viewer->slot);
        viewer->fuel_used += totals.fuel_used;
        viewer->fuel_allowed += totals.fuel_allowed;
    }
    if (!first && world_now(viewer->world) % TICKS_PER_SECOND != 0)
        return;
    viewer->script_load_percent = (int32_t)CLAMP(100 * viewer->fuel_used / MAX(viewer->fuel_allowed, 1), 0, 100);
    viewer->fuel_used = viewer->fuel_allowed = 0;
    for (size_t colony = 0; colony < world_colony_count(viewer->world); colony++) {
        const ColonyStatus *status = world_colony(viewer->world, colony);
        Takings *takings = viewer->takings[colony];
        for (int age = RATE_WINDOW_S; age >= 0; age--)
            takings[age] = first || age == 0 ? (Takings){status->mined_g, status->refined_g} : takings[age - 1];
    }
}

static void show_status(Viewer *viewer, size_t colony) {
    const ColonyStatus *status = world_colony(viewer->world, colony);
    const Takings *takings = viewer->takings[colony];
    ColonyRecord record = {
        .id = (uint32_t)colony,
        .metal_t = viewer_tonnes(status->metal_g),
        .concentrate_t = viewer_tonnes(status->concentrate_g),
        .metal_rate =
            viewer_tonnes((takings[0].refined_g - takings[RATE_WINDOW_S].refined_g) * GAUGE_UNIT / RATE_WINDOW_S),
        .concentrate_rate =
            viewer_tonnes((takings[0].mined_g - takings[RATE_WINDOW_S].mined_g) * GAUGE_UNIT / RATE_WINDOW_S),
        .unit_count = status->unit_count,
        .unit_limit = status->unit_limit,
        .script_load_percent = viewer->script_load_percent,
    };
    memcpy(record.levels, status->levels.level, sizeof record.levels);
    if (world_has_supply_lines(viewer->world))
        viewer_add_relations(viewer, &record);
    BehaviourStatus army;
    if (colony == viewer->slot && behaviour_status(viewer->behaviour, colony, (Addressee){LEVEL_ARMY, 0}, &army))
        record.army = viewer_running(viewer, &army);
    sender_show(viewer->sender, RECORD_COLONY, &record, URGENCY_IN_FOCUS);
}

// In whole percent, which is as fine as a bar shows.
static int32_t progress_per_mille(int64_t done, int64_t whole) {
    return (int32_t)MIN(100 * done / MAX(whole, 1), 100) * (PER_MILLE / 100);
}

static void show_production(Viewer *viewer) {
    static const EntryState STATES[] = {
        [PRODUCTION_QUEUED] = ENTRY_QUEUED,
        [PRODUCTION_NEEDS_METAL] = ENTRY_NEEDS_METAL,
        [PRODUCTION_AT_UNIT_LIMIT] = ENTRY_AT_UNIT_LIMIT,
        [PRODUCTION_BUILDING] = ENTRY_BUILDING,
        [PRODUCTION_NEEDS_ENERGY] = ENTRY_NEEDS_ENERGY,
        [PRODUCTION_BLOCKED] = ENTRY_BLOCKED,
        [PRODUCTION_NEEDS_TECHNOLOGY] = ENTRY_NEEDS_TECHNOLOGY,
        [PRODUCTION_NEEDS_RESOURCE] = ENTRY_NEEDS_RESOURCE,
    };
    size_t count = 0;
    const ProductionOrder *orders = world_production(viewer->world, viewer->slot, &count);
    for (size_t i = 0; i < count; i++) {
        const ProductionOrder *order = &orders[i];
        const ProductionRecord record = {
            .id = order->id,
            .design = news_design(viewer->news, viewer->slot, order->design),
            .factory = (int32_t)(order->factory != 0 ? order->factory : order->wanted_factory),
            .state = STATES[order->state],
            .progress_per_mille =
                progress_per_mille(order->built_g, world_figures(viewer->world, viewer->slot, order->design)->mass_g),
            .repeats = order->repeat,
        };
        sender_show(viewer->sender, RECORD_PRODUCTION, &record, URGENCY_ON_SCREEN);
    }
}

static void show_research(Viewer *viewer) {
    size_t count = 0;
    const ResearchOrder *orders = world_research_queue(viewer->world, viewer->slot, &count);
    for (size_t i = 0; i < count; i++) {
        const Tech tech = orders[i].tech;
        const int32_t level = world_colony(viewer->world, viewer->slot)->levels.level[tech];
        const int64_t done = i == 0 ? world_research_progress(viewer->world, viewer->slot, tech) : 0;
        const ResearchRecord record = {
            orders[i].id, tech, progress_per_mille(done, figures_research_ticks(world_rules(viewer->world), level))};
        sender_show(viewer->sender, RECORD_RESEARCH, &record, URGENCY_ON_SCREEN);
    }
}

static void show_formations(Viewer *viewer) {
    for (size_t i = 0; i < behaviour_formation_count(viewer->behaviour, viewer->slot); i++) {
        const uint32_t id = behaviour_formation_at(viewer->behaviour, viewer->slot, i);
        BehaviourStatus status;
        if (!behaviour_status(viewer->behaviour, viewer->slot, (Addressee){LEVEL_FORMATION, id}, &status))
            continue;
        const FormationRecord record = {id, (int32_t)status.member_count, viewer_running(viewer, &status)};
        sender_show(viewer->sender, RECORD_FORMATION, &record, URGENCY_ON_SCREEN);
    }
}

static void show_waypoints(Viewer *viewer, Addressee addressee, uint32_t *last_id) {
    BehaviourStatus status;
    if (!behaviour_status(viewer->behaviour, viewer->slot, addressee, &status))
        return;
    for (size_t i = 0; i < status.order_count; i++) {
        const Order order = behaviour_order_at(viewer->behaviour, viewer->slot, addressee, i);
        if (order.argument_count == 0 || order.arguments[0].kind > ARGUMENT_CONTACT)
            continue;
        WaypointRecord record = {.id = ++*last_id, .algorithm = news_name(viewer->news, order.algorithm)};
        *(addressee.level == LEVEL_UNIT ? &record.unit : &record.formation) = (int32_t)addressee.id;
        if (order.arguments[0].kind == ARGUMENT_POINT)
            record.point = order.arguments[0].point;
        else
            record.target = (int32_t)order.arguments[0].id;
        sender_show(viewer->sender, RECORD_WAYPOINT, &record, URGENCY_ON_SCREEN);
    }
}

void viewer_show_colonies(Viewer *viewer) {
    if (viewer_is_spectator(viewer)) {
        for (size_t colony = 0; colony < world_colony_count(viewer->world); colony++)
            show_status(viewer, colony);
        return;
    }
    show_status(viewer, viewer->slot);
    show_production(viewer);
    show_research(viewer);
    show_formations(viewer);

    const Focus *focus = sender_focus(viewer->sender);
    uint32_t last_waypoint = 0;
    show_waypoints(viewer, (Addressee){LEVEL_FORMATION, focus->formation}, &last_waypoint);
    for (size_t i = 0; i < MAX_FOCUS && focus->objects[i] != 0; i++)
        show_waypoints(viewer, (Addressee){LEVEL_UNIT, focus->objects[i]}, &last_waypoint);
}
