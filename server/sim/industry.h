// A colony's queues of production and research. An order's end is an EVENT_ACTION_ENDED, as an action's is.
#pragma once

#include "server/sim/actions.h"

enum { PRODUCTION_QUEUE_LIMIT = 1000, RESEARCH_QUEUE_LIMIT = 100 };

// Counted by each colony from 1, over both its queues.
typedef uint32_t OrderId;

typedef enum {
    PRODUCTION_QUEUED,
    PRODUCTION_NEEDS_METAL,
    PRODUCTION_AT_UNIT_LIMIT,
    PRODUCTION_BUILDING,
    PRODUCTION_NEEDS_ENERGY,
    PRODUCTION_BLOCKED, // finished, with no room to come out
    PRODUCTION_NEEDS_TECHNOLOGY,
    PRODUCTION_NEEDS_RESOURCE, // or, for a boat, a harbour
} ProductionState;

typedef struct {
    OrderId id;
    uint16_t design;
    ObjectId wanted_factory; // 0 for the first that is free
    ObjectId factory;        // the unit that is building it, or 0
    bool repeat;             // when done, it joins the queue's end again, with no token
    ProductionState state;
    int64_t built_g;       // of the design's mass_g
    int32_t blocked_ticks; // counted until the alarm is raised
    ActionToken token;
} ProductionOrder;

// Orders start in turn, each paying its metal as it starts. `factory` is a unit of the colony, or 0 for any.
// Returns 0, and the action fails, if the design cannot be built, the unit has no factory or the queue is full.
OrderId world_produce(World *world, size_t colony, ObjectId factory, size_t design, bool repeat, ActionToken token);
// Oldest first. Lasts until the world next changes.
const ProductionOrder *world_production(const World *world, size_t colony, size_t *count);
bool world_set_repeat(World *world, size_t colony, OrderId order, bool repeat);

// Where the products of a factory unit drive to. NULL takes the point away.
bool world_set_rally(World *world, size_t colony, ObjectId factory, const Point *point);
bool world_rally(const World *world, size_t colony, ObjectId factory, Point *point);

typedef struct {
    OrderId id;
    Tech tech;
    ActionToken token;
} ResearchOrder;

// Asks for one more level. All the colony's laboratories work on the oldest order; with none, it waits. `laboratory`
// is the unit that was asked, or 0. Returns 0, and the action fails, if that has no laboratory or the queue is full.
OrderId world_research(World *world, size_t colony, ObjectId laboratory, Tech tech, ActionToken token);
const ResearchOrder *world_research_queue(const World *world, size_t colony, size_t *count);
// Laboratory-ticks spent on the next level, of figures_research_ticks. Cancelling loses none.
int64_t world_research_progress(const World *world, size_t colony, Tech tech);

// Of either queue. Metal that was paid comes back. False if there is no such order.
bool world_cancel_order(World *world, size_t colony, OrderId order);
