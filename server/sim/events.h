// What happened: events for a colony's programs, and effects and alerts for its player's screen.
#pragma once

#include "server/sim/actions.h"

// Saves carry these numbers, so new kinds go at the end. After each, the fields that it sets.
typedef enum {
    EVENT_ACTION_ENDED, // unit (0 for the colony's own order), token, result; other: the unit that was produced
    EVENT_SPAWNED,      // unit, index, design; other: its factory or 0; point, if `rallied` (it is on its way there)
    EVENT_DESTROYED,    // unit, index, design, point
    EVENT_HIT,          // unit, index, amount (J); other: the attacker, if it is in sight
    EVENT_LOW_ENERGY,   // unit, index
    EVENT_BLOCKED,      // unit, index: it cannot go on, or cannot put out its product
    EVENT_RESEARCHED,   // tech, amount (the new level)
    EVENT_SIGHTED,      // other (an enemy that came into the side's sight), point
    EVENT_LOST,         // other, point: it left the side's sight, or was destroyed in it
    EVENT_FORGOTTEN,    // other, point: the side no longer has this contact
    EVENT_ROUTE_CUT,    // unit, index: a site has lost its route to the capital
    EVENT_DIPLOMACY, // amount (another colony): an offer has come from it, or war, peace or a treaty has begun or ended
    EVENT_KIND_COUNT,
} EventKind;

typedef enum { RESULT_DONE, RESULT_FAILED, RESULT_REPLACED } ActionResult;

typedef struct {
    EventKind kind;
    ObjectId unit;
    ObjectId other;
    uint32_t index; // the unit's, as for world_unit_at, even if it has died since
    uint16_t design;
    uint8_t tech;   // a Tech
    uint8_t result; // an ActionResult
    bool rallied;
    Point point;
    int64_t amount;
    ActionToken token;
} Event;

// The colony's events since the last call, oldest first. They last until the next call for that colony; those that
// arise meanwhile wait for it. Events that are not taken pile up, and are saved.
const Event *world_take_events(World *world, size_t colony, size_t *count);
// Those that the next call would take.
const Event *world_waiting_events(const World *world, size_t colony, size_t *count);

typedef enum {
    EFFECT_CANNON_SHOT, // from the shooter to where it struck
    EFFECT_DISCHARGE,   // likewise
    EFFECT_ROCKET_LAUNCH,
    EFFECT_BLAST,
    EFFECT_FIELD_HIT, // from the field's centre, towards the hit
    EFFECT_DESTROYED,
    EFFECT_PRODUCED,
    EFFECT_TELEPORTED, // from where it was to where it is
    EFFECT_JUMPED,     // likewise
    EFFECT_GUN_FIRED,  // from a machine, towards its aim
    EFFECT_BULLET_HIT,
    EFFECT_LASER, // from a machine to where the ray ended
    EFFECT_BLOW,  // of a claw or a tackle, from a machine to its victim
} EffectKind;

// `to` equals `from` for an effect that has one place. Show a side only the ends that it sees.
typedef struct {
    EffectKind kind;
    uint8_t colony; // of the shooter, or of the unit
    bool in_air;
    SideSet from_seen_by;
    SideSet to_seen_by;
    Point from;
    Point to;
    int32_t radius; // of the blast, field or hull
    int64_t power_j;
} Effect;

// Those of the last tick. They are worked out only after world_report_effects, which changes no result.
void world_report_effects(World *world);
const Effect *world_effects(const World *world, size_t *count);

typedef enum {
    ALERT_UNDER_ATTACK, // one a tick at most
    ALERT_UNIT_LOST,
    ALERT_UNIT_BUILT,
    ALERT_FACTORY_BLOCKED,
    ALERT_NEEDS_METAL,
    ALERT_UNIT_LIMIT,
    ALERT_STRANDED, // a unit has no energy to move
    ALERT_RESEARCHED,
    ALERT_DEPOSIT_FOUND,
    ALERT_REVEALED, // the colony's side has had no factory for too long
    ALERT_ROUTE_CUT,
    ALERT_ROUTE_OPEN,
    ALERT_NEEDS_SUPPLY, // an order waits for a technology or a resource
    ALERT_WAR,          // for these five, the subject is the other colony
    ALERT_PEACE,
    ALERT_OFFER,
    ALERT_TREATY_BEGUN,
    ALERT_TREATY_ENDED,
} AlertKind;

typedef struct {
    AlertKind kind;
    ObjectId unit; // or 0
    Point point;
    uint16_t subject; // the design, or the Tech
} Alert;

// Those of the last tick, for the colony's player.
const Alert *world_alerts(const World *world, size_t colony, size_t *count);
