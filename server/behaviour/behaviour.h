// Stage 5 of the tick: runs every colony's programs against the world, and takes players' orders to them.
//
// Units, contacts and formations are named by the ids that their colony sees. Whatever comes from a player is checked
// here, so an id that is stale, or another colony's, is an error for the caller to report and never a crash.
#pragma once

#include "common/base/archive.h"
#include "common/base/error.h"
#include "common/base/geometry.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct World World;
typedef struct ScriptProgram ScriptProgram;
typedef struct Behaviour Behaviour;

// How much a computer colony is asked to hold back. Programs read it as `difficulty`; it changes no rule.
typedef enum { DIFFICULTY_EASY, DIFFICULTY_NORMAL, DIFFICULTY_HARD } Difficulty;

typedef struct {
    const ScriptProgram *program; // borrowed; outlives the Behaviour
    const char *army_module;      // NULL for the stock one, Commander
    bool starts_main;             // a computer's slot: the army's Main, if it has one, starts by itself
    Difficulty difficulty;
} BehaviourColony;

// One BehaviourColony for each colony of the world, in its order. Units that exist or appear get the module that their
// design names. Fails when the army's module is missing or is no Army.
Behaviour *behaviour_new(World *world, const BehaviourColony *colonies, size_t colony_count, GError **error);
void behaviour_free(Behaviour *behaviour);

// Call once after each tick of the world. Takes that tick's events from it.
void behaviour_tick(Behaviour *behaviour);

// Between ticks. To load: load the world, call behaviour_new with the same colonies, then this.
void behaviour_archive(Behaviour *behaviour, Archive *archive);

// Between ticks: the colony goes on with a program that was compiled from changed source, and needs the old one no
// longer. Fields that still fit keep their values; a changed algorithm starts again, and one that is gone ends.
void behaviour_change_program(Behaviour *behaviour, size_t colony, const ScriptProgram *program);

// ---- Orders, given between ticks

typedef enum { LEVEL_UNIT, LEVEL_FORMATION, LEVEL_ARMY } CommandLevel;

typedef struct {
    CommandLevel level;
    uint32_t id; // 0 for the army
} Addressee;

typedef enum {
    ARGUMENT_POINT,
    ARGUMENT_UNIT,
    ARGUMENT_CONTACT,
    ARGUMENT_INTEGER, // also fits a num, and an enum by the index of its case
    ARGUMENT_NUMBER,
    ARGUMENT_BOOLEAN,
    ARGUMENT_TEXT, // also fits an enum, by the name of its case
} OrderArgumentKind;

typedef struct {
    OrderArgumentKind kind;
    union {
        Point point;
        uint32_t id;
        int64_t integer;
        double number;
        bool boolean;
        const char *text; // copied
    };
} OrderArgument;

typedef struct {
    const char *algorithm; // a name in the addressee's palette
    const OrderArgument *arguments;
    size_t argument_count;
    bool queued; // after the player's earlier orders, not instead of them
} Order;

enum { ORDER_QUEUE_LIMIT = 32 };

// Refused for a member on automatic: order its formation. The algorithms of the Produce, Research and Shield buttons
// run beside whatever the addressee is doing.
bool behaviour_order(Behaviour *behaviour, size_t colony, Addressee addressee, const Order *order, GError **error);

// Takes the units from their formations and makes a new one of them, all on automatic. `module` NULL is the plain
// Formation. Units that are gone are skipped. Returns the formation's id, or 0 with an error.
uint32_t behaviour_form(Behaviour *behaviour, size_t colony, const char *module, const uint32_t *units,
                        size_t unit_count, GError **error);
bool behaviour_join(Behaviour *behaviour, size_t colony, uint32_t formation, uint32_t unit, GError **error);
bool behaviour_disband(Behaviour *behaviour, size_t colony, uint32_t formation, GError **error);
bool behaviour_set_manual(Behaviour *behaviour, size_t colony, uint32_t unit, bool manual, GError **error);

// Of a unit or a formation. What it was running ends.
bool behaviour_set_module(Behaviour *behaviour, size_t colony, Addressee addressee, const char *module, GError **error);

// ---- What the panel shows. Names belong to the program; other pointers last until the next order or tick.

// Who started the running algorithm.
typedef enum { CONTROL_NOBODY, CONTROL_MODULE, CONTROL_PLAYER, CONTROL_FORMATION, CONTROL_ARMY } Control;

typedef struct {
    const char *module;
    const char *algorithm;    // NULL when none is running
    const char *interruption; // the algorithm for which that one is set aside, or NULL
    Control control;
    bool idle;          // no algorithm, and no action under way
    bool manual;        // of a member
    uint32_t formation; // of a member, else 0
    uint32_t member_count;
    uint32_t order_count; // the player's: the one under way and those queued
    uint32_t revision;    // changes whenever any of the above, or the list of orders, does
} BehaviourStatus;

// False when there is no such addressee. Constant time.
bool behaviour_status(const Behaviour *behaviour, size_t colony, Addressee addressee, BehaviourStatus *status);

// The player's orders, first the one under way; index < order_count.
Order behaviour_order_at(const Behaviour *behaviour, size_t colony, Addressee addressee, size_t index);

// Formations, oldest first.
size_t behaviour_formation_count(const Behaviour *behaviour, size_t colony);
uint32_t behaviour_formation_at(const Behaviour *behaviour, size_t colony, size_t index);

typedef enum { SCRIPT_NOTICE_PRINT, SCRIPT_NOTICE_FAULT, SCRIPT_NOTICE_WARNING } ScriptNoticeKind;

typedef struct {
    ScriptNoticeKind kind;
    Addressee source;
    // Valid UTF-8 of bounded length, but a script's own words: it may hold control characters. A fault's first line is
    // "file:line:column: cause (who, tick)"; each further line is a frame with its values.
    const char *text;
} ScriptNotice;

// Those of the last tick, for the colony's owner only. A flood is cut short, with a warning.
const ScriptNotice *behaviour_notices(const Behaviour *behaviour, size_t colony, size_t *count);

typedef struct {
    uint64_t faults; // since the match began
    uint64_t dropped_events;
    int64_t fuel_used; // in the last tick
    int64_t fuel_allowed;
} BehaviourTotals;

BehaviourTotals behaviour_totals(const Behaviour *behaviour, size_t colony);

// Counts fuel by function from now on. It changes no result.
void behaviour_start_profile(Behaviour *behaviour);
// A table for people, dearest function first. Free with g_free.
char *behaviour_describe_profile(const Behaviour *behaviour, size_t colony);
