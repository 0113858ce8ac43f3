#include "server/sim/economy/production.h"

#include "server/sim/core/energy.h"
#include "server/sim/economy/research.h"
#include "server/sim/lifecycle/holds.h"
#include "server/sim/lifecycle/units.h"
#include "server/sim/sensing/effects.h"
#include "server/sim/supply/stores.h"
#include "server/sim/supply/works.h"

// A factory makes its neighbours step aside for this long before it raises the alarm.
enum { BLOCKED_ALERT_TICKS = 5 * TICKS_PER_SECOND };

static ProductionOrder *order_at(const Colony *colony, guint index) {
    return &g_array_index(colony->production, ProductionOrder, index);
}

static Unit *factory_unit(const World *world, size_t colony, ObjectId id) {
    Unit *unit = colony_unit(world, colony, id);
    return unit && unit_has(unit, BLOCK_FACTORY) ? unit : NULL;
}

OrderId world_produce(World *world, size_t colony, ObjectId factory, size_t design, bool repeat, ActionToken token) {
    Colony *owner = &world->colonies[colony];
    if (design >= owner->buildable_count || owner->production->len >= PRODUCTION_QUEUE_LIMIT ||
        (factory != 0 && !factory_unit(world, colony, factory))) {
        report_action_end(owner, factory, token, RESULT_FAILED, 0);
        return 0;
    }
    const ProductionOrder order = {.id = ++owner->last_order,
                                   .design = (uint16_t)design,
                                   .wanted_factory = factory,
                                   .repeat = repeat,
                                   .token = token};
    g_array_append_val(owner->production, order);
    return order.id;
}

const ProductionOrder *world_production(const World *world, size_t colony, size_t *count) {
    const GArray *queue = world->colonies[colony].production;
    *count = queue->len;
    return (const ProductionOrder *)queue->data;
}

bool world_set_repeat(World *world, size_t colony, OrderId order, bool repeat) {
    const Colony *owner = &world->colonies[colony];
    for (guint i = 0; i < owner->production->len; i++) {
        if (order_at(owner, i)->id == order) {
            order_at(owner, i)->repeat = repeat;
            return true;
        }
    }
    return false;
}

bool world_set_rally(World *world, size_t colony, ObjectId factory, const Point *point) {
    Unit *unit = factory_unit(world, colony, factory);
    if (!unit)
        return false;
    unit->has_rally = point != NULL;
    unit->rally = point ? world_clamp(world, *point) : (Point){0};
    return true;
}

bool world_rally(const World *world, size_t colony, ObjectId factory, Point *point) {
    const Unit *unit = factory_unit(world, colony, factory);
    if (!unit || !unit->has_rally)
        return false;
    *point = unit->rally;
    return true;
}

// Takes the order off the queue. The metal of one that had started goes back if it was cancelled; otherwise it has
// been built in, or lost with the factory.
static void end_order(World *world, Colony *colony, guint index, ActionResult result, ObjectId product) {
    const ProductionOrder *order = order_at(colony, index);
    if (order->factory != 0) {
        Unit *factory = factory_unit(world, colony->number, order->factory);
        if (factory)
            factory->busy_factories--;
        colony->under_way--;
        const int64_t cost_g = colony->models[order->design].figures.cost_g;
        if (result == RESULT_REPLACED)
            stores_change(world, colony, factory, STORE_METAL, cost_g);
        else
            world->ledger.mass_out_g += cost_g;
    }
    report_action_end(colony, order->wanted_factory, order->token, result, product);
    g_array_remove_index(colony->production, index);
}

bool world_cancel_order(World *world, size_t colony, OrderId order) {
    Colony *owner = &world->colonies[colony];
    for (guint i = 0; i < owner->production->len; i++) {
        if (order_at(owner, i)->id == order) {
            end_order(world, owner, i, RESULT_REPLACED, 0);
            return true;
        }
    }
    return research_cancel(owner, order);
}

static bool is_free(const Unit *factory) {
    return unit_runs(factory, BLOCK_FACTORY) &&
           factory->busy_factories < factory->model->figures.block_count[BLOCK_FACTORY];
}

// From that index on.
static Unit *next_free_factory(const Colony *colony, uint32_t index) {
    Unit *unit = colony_next_unit(colony, BLOCK_FACTORY, index);
    while (unit && !is_free(unit))
        unit = colony_next_unit(colony, BLOCK_FACTORY, unit->index + 1);
    return unit;
}

// Returns false if the order must wait for something other than a factory.
static bool start(World *world, Colony *colony, ProductionOrder *order, Unit *factory) {
    const int64_t cost_g = colony->models[order->design].figures.cost_g;
    const bool at_limit = colony->status.unit_count + colony->under_way >= colony->status.unit_limit;
    if (at_limit || stores_open_g(world, factory, STORE_METAL) < cost_g) {
        const ProductionState state = at_limit ? PRODUCTION_AT_UNIT_LIMIT : PRODUCTION_NEEDS_METAL;
        if (order->state != state)
            report_alert(colony, (Alert){at_limit ? ALERT_UNIT_LIMIT : ALERT_NEEDS_METAL, factory->id,
                                         place_of(world, factory), order->design});
        order->state = state;
        return false;
    }
    stores_change(world, colony, factory, STORE_METAL, -cost_g);
    colony->under_way++;
    factory->busy_factories++;
    order->factory = factory->id;
    order->state = PRODUCTION_BUILDING;
    return true;
}

// An order that waits for metal holds back those behind it, or cheap ones would starve it.
static void start_orders(World *world, Colony *colony) {
    Unit *first_free = next_free_factory(colony, 0);
    for (guint i = 0; i < colony->production->len && first_free; i++) {
        ProductionOrder *order = order_at(colony, i);
        if (order->factory != 0)
            continue;
        Unit *factory =
            order->wanted_factory != 0 ? factory_unit(world, colony->number, order->wanted_factory) : first_free;
        if (!factory || !is_free(factory))
            continue;
        if (!start(world, colony, order, factory))
            return;
        first_free = next_free_factory(colony, first_free->index);
    }
}

// Of the free factories that the order may use and whose networks supply it, one that can pay if there is one.
static Unit *choose_factory(World *world, const GPtrArray *factories, const ProductionOrder *order,
                            const Figures *product) {
    Unit *chosen = NULL;
    for (guint i = 0; i < factories->len; i++) {
        Unit *factory = g_ptr_array_index(factories, i);
        const bool can_pay = stores_open_g(world, factory, STORE_METAL) >= product->cost_g;
        if ((order->wanted_factory != 0 && order->wanted_factory != factory->id) || (chosen && !can_pay) ||
            !works_can_supply(world, factory, product))
            continue;
        if (can_pay)
            return factory;
        chosen = factory;
    }
    return chosen;
}

static void note_lack(World *world, Colony *colony, ProductionOrder *order) {
    const Figures *product = &colony->models[order->design].figures;
    const Unit *wanted = factory_unit(world, colony->number, order->wanted_factory);
    ProductionState state = order->state < PRODUCTION_NEEDS_TECHNOLOGY ? order->state : PRODUCTION_QUEUED;
    if (!works_know(colony, works_needs_of(world, product)))
        state = PRODUCTION_NEEDS_TECHNOLOGY;
    else if (!(wanted ? works_can_supply(world, wanted, product) : works_can_supply_any(world, colony, product)))
        state = PRODUCTION_NEEDS_RESOURCE;
    if (state != order->state && state >= PRODUCTION_NEEDS_TECHNOLOGY)
        report_alert(colony, (Alert){.kind = ALERT_NEEDS_SUPPLY, .subject = order->design});
    order->state = state;
}

// With supply lines, an order that waits for metal holds back only those that would draw on the same network, and one
// that waits for a technology or a resource holds back none.
static void start_supplied_orders(World *world, Colony *colony) {
    if (colony->production->len == (guint)colony->under_way)
        return;
    g_autoptr(GPtrArray) factories = g_ptr_array_new();
    for (Unit *unit = next_free_factory(colony, 0); unit; unit = next_free_factory(colony, unit->index + 1))
        g_ptr_array_add(factories, unit);
    for (guint i = 0; i < colony->production->len && factories->len > 0; i++) {
        ProductionOrder *order = order_at(colony, i);
        if (order->factory != 0)
            continue;
        const Figures *product = &colony->models[order->design].figures;
        Unit *factory = works_know(colony, works_needs_of(world, product))
                            ? choose_factory(world, factories, order, product)
                            : NULL;
        if (!factory) {
            note_lack(world, colony, order);
        } else if (start(world, colony, order, factory)) {
            if (!is_free(factory))
                g_ptr_array_remove(factories, factory);
        } else {
            for (guint k = factories->len; k-- > 0;) {
                if (station_of(world, g_ptr_array_index(factories, k))->head == station_of(world, factory)->head)
                    g_ptr_array_remove_index(factories, k);
            }
        }
    }
}

// The energy for the product's accumulators is drawn along with that for the work.
static void build(World *world, const Figures *product, ProductionOrder *order, Unit *factory) {
    const double joules_a_gram = world->rules.factory.mj_per_t + (double)product->energy_j / (double)product->mass_g;
    const int64_t wanted_g = MIN(factory->model->figures.production_g, product->mass_g - order->built_g);
    const int64_t built_g = energy_buy(world, factory, wanted_g, joules_a_gram);
    order->built_g += built_g;
    order->state = built_g < wanted_g ? PRODUCTION_NEEDS_ENERGY : PRODUCTION_BUILDING;
    if (built_g > 0) {
        factory->activity |= ACTIVITY_PRODUCING;
        world->eventful_tick = world->now;
    }
}

static Unit *put_out(World *world, Colony *colony, ProductionOrder *order, const Unit *factory) {
    const Point towards = factory->has_rally ? factory->rally : point_scale(world->extent, 1, 2);
    BodySpec spec = unit_body_spec(world, colony, order->design, towards);
    if (colony->status.unit_count >= colony->status.unit_limit) {
        order->state = PRODUCTION_AT_UNIT_LIMIT;
        return NULL;
    }
    const bool is_launched = world->supply && colony->models[order->design].figures.chassis == CHASSIS_BOAT;
    if (!(is_launched ? works_launch(world, factory, &spec) : find_door(world, factory, &spec))) {
        order->state = PRODUCTION_BLOCKED;
        if (order->blocked_ticks <= BLOCKED_ALERT_TICKS && order->blocked_ticks++ == BLOCKED_ALERT_TICKS) {
            report_unit_event(world, factory, (Event){.kind = EVENT_BLOCKED});
            report_unit_alert(world, factory, ALERT_FACTORY_BLOCKED);
        }
        return NULL;
    }
    Unit *unit = unit_create(world, colony, order->design, spec, factory);
    colony->status.built++;
    report_unit_alert(world, unit, ALERT_UNIT_BUILT);
    effect_record_at(world, EFFECT_PRODUCED, body_of(world, &unit->object), 0);
    if (factory->has_rally && unit->speed > 0) {
        unit->tasks[SLOT_MOVEMENT].action = (Action){.kind = ACTION_MOVE_TO, .point = factory->rally};
        motion_travel(world->motion, unit->object.body, factory->rally, 0);
    }
    return unit;
}

// Returns whether the order is still on the queue.
static bool advance(World *world, Colony *colony, guint index) {
    ProductionOrder *order = order_at(colony, index);
    const ObjectId bound_to = order->factory != 0 ? order->factory : order->wanted_factory;
    Unit *factory = factory_unit(world, colony->number, bound_to);
    if (bound_to != 0 && !factory) {
        end_order(world, colony, index, RESULT_FAILED, 0);
        return false;
    }
    if (order->factory == 0 || !unit_runs(factory, BLOCK_FACTORY))
        return true;
    const Figures *product = &colony->models[order->design].figures;
    if (order->built_g < product->mass_g)
        build(world, product, order, factory);
    const Unit *unit = order->built_g < product->mass_g ? NULL : put_out(world, colony, order, factory);
    if (!unit)
        return true;
    const ProductionOrder again = {
        .id = order->id, .design = order->design, .wanted_factory = order->wanted_factory, .repeat = order->repeat};
    end_order(world, colony, index, RESULT_DONE, unit->id);
    if (again.repeat)
        g_array_append_val(colony->production, again);
    return false;
}

void production_run(World *world, Colony *colony) {
    (world->supply ? start_supplied_orders : start_orders)(world, colony);
    for (guint i = 0; i < colony->production->len;)
        i += advance(world, colony, i);
}

void production_archive(World *world, Colony *colony, Archive *archive) {
    archive_array_length(archive, "colony.production", colony->production,
                         colony->buildable_count > 0 ? PRODUCTION_QUEUE_LIMIT : 0);
    for (guint i = 0; i < colony->production->len; i++) {
        ProductionOrder *order = order_at(colony, i);
        ARCHIVE(archive, "production.id", order->id);
        ARCHIVE_IN(archive, "production.design", order->design, 0, (int64_t)colony->buildable_count - 1);
        ARCHIVE(archive, "production.wanted_factory", order->wanted_factory);
        ARCHIVE(archive, "production.factory", order->factory);
        ARCHIVE(archive, "production.repeat", order->repeat);
        ARCHIVE_IN(archive, "production.state", order->state, 0, PRODUCTION_NEEDS_RESOURCE);
        ARCHIVE_IN(archive, "production.built_g", order->built_g, 0, colony->models[order->design].figures.mass_g);
        ARCHIVE_IN(archive, "production.blocked_ticks", order->blocked_ticks, 0, BLOCKED_ALERT_TICKS + 1);
        ARCHIVE(archive, "production.token", order->token);
        if (!archive_loading(archive) || order->factory == 0)
            continue;
        colony->under_way++;
        Unit *factory = factory_unit(world, colony->number, order->factory);
        if (factory)
            factory->busy_factories++;
    }
}
