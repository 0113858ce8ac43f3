// The simulated world of one match: a pure function of its set-up and of the actions that it is given.
//
// This header runs it. unit.h reads a colony's own units, knowledge.h what a side knows of the rest, actions.h
// commands units, industry.h production and research, and events.h tells what happened. machines.h is for machines,
// and supply.h and diplomacy.h for supply lines. Those and ids.h are all that other folders include. Colonies and sides
// are numbered from 0.
#pragma once

#include "common/base/archive.h"
#include "common/base/geometry.h"
#include "common/base/random.h"
#include "common/rules/figures.h"
#include "maps/terrain.h"
#include "server/sim/ids.h"

typedef struct {
    int team; // any number; colonies of one team are allies, and form a side
    // What it can build, in the order of its production menu. The array is copied and the designs are borrowed.
    const Design *const *designs;
    size_t design_count;
    size_t unbuildable_count; // so many of the last designs can only be spawned
    const Point *home;        // NULL for the start that has its number
    bool baseless;
} ColonySetup;

typedef struct {
    const Rules *rules; // copied
    Terrain *terrain;   // borrowed
    // Borrowed. Colony N gets one at start N. It becomes each colony's last design, which cannot be built. With NULL
    // the world begins empty and needs no starts.
    const Design *base;
    const ColonySetup *colonies;
    size_t colony_count;
    uint64_t seed;            // of the colonies' random streams
    int32_t unit_limit;       // for each colony; 0 for the default
    int64_t time_limit_ticks; // 0 for none
    bool renewable_ore;
    bool supply_lines; // the rules must have them
    bool endless;      // never decides an outcome: for tests, benchmarks and matches with a referee of their own
} WorldSetup;

// Fails when there are too many colonies or too few starts, or a base has no room.
World *world_new(const WorldSetup *setup, GError **error);
void world_free(World *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(World, world_free)

// Closes stage 5 of the last tick, by turning the actions given since then into velocities, rockets and recorded
// shots, and runs stages 1 to 4 of the next. The caller then runs the programs.
void world_tick(World *world);

// Between ticks. The set-up, terrain included, is the caller's to store: to load, call world_new with an equal
// set-up and then this. A world that refused an archive is fit only to be freed.
void world_archive(World *world, Archive *archive);

// Ticks run so far.
int64_t world_now(const World *world);
const Rules *world_rules(const World *world);
const Terrain *world_terrain(const World *world);

// ---- Colonies and sides

size_t world_colony_count(const World *world);
size_t world_side_of(const World *world, size_t colony);

typedef struct {
    Point home;
    int64_t metal_g;
    int64_t concentrate_g; // delivered, and not yet refined
    int64_t scrap_g;       // of wrecks, likewise
    TechLevels levels;
    int32_t unit_count; // alive
    int32_t unit_limit;
    int64_t mass_g; // of the living units, empty
    int64_t mined_g;
    int64_t refined_g; // of metal
    int64_t built;
    int64_t lost;
    int64_t killed;
    int64_t shots;
    bool resigned;
} ColonyStatus;

const ColonyStatus *world_colony(const World *world, size_t colony);
// The colony's own stream, for its programs.
Random *world_random(World *world, size_t colony);

size_t world_design_count(const World *world, size_t colony);
const Design *world_design(const World *world, size_t colony, size_t design);
// At the colony's present technology. The pointer lasts as long as the world.
const Figures *world_figures(const World *world, size_t colony, size_t design);
// The index of the first design of that name, or -1.
int32_t world_find_design(const World *world, size_t colony, const char *name);
bool world_can_build(const World *world, size_t colony, size_t design);

// ---- The end

typedef enum {
    END_NONE,
    END_DESTROYED, // one side is left, or none
    END_TIME,
    END_STALLED,
    END_JUDGED, // by a referee
} MatchEnd;

typedef struct {
    MatchEnd end;
    int32_t winner; // a side; -1 for a draw, and until the end
} Outcome;

// Once decided it stays, though the world can run on.
Outcome world_outcome(const World *world);
// Replaces that of the set-up. Like it, it is not archived.
void world_set_time_limit(World *world, int64_t ticks);
int64_t world_time_limit(const World *world);
// For an endless world's referee. It does nothing once there is an outcome.
void world_declare(World *world, Outcome outcome);
// Its units become wrecks in the next tick.
void world_resign(World *world, size_t colony);

// ---- Setting a scene, for tests, benchmarks and missions

// Puts a unit, with full accumulators, at the nearest place to `position` that has room. Returns 0 if there is none
// nearby, or the colony is at its limit.
ObjectId world_spawn(World *world, size_t colony, size_t design, Point position);
void world_set_metal(World *world, size_t colony, int64_t metal_g);
void world_set_level(World *world, size_t colony, Tech tech, int32_t level);
// Tells its side of the deposits near a place, as of those near a start.
void world_survey(World *world, size_t colony, Point centre);
// These two are kept within the unit's capacity.
void world_set_energy(World *world, size_t colony, ObjectId unit, int64_t energy_j);
void world_set_concentrate(World *world, size_t colony, ObjectId unit, int64_t concentrate_g);
// As a hit from nobody, at once.
void world_damage(World *world, size_t colony, ObjectId unit, int64_t damage_j);
// Turns the unit, and keeps it going at that velocity whatever its engine. What is in the way still stops it.
void world_drive(World *world, size_t colony, ObjectId unit, Point velocity, double heading);
// Only the effect, for those who watch.
void world_show_shot(World *world, size_t colony, ObjectId unit, Point to, int64_t power_j);
// Turns a cell of that kind, which must be one that stops shots, to plain. False if the cell is of another.
bool world_demolish(World *world, Cell cell, TerrainKind kind);
// Where rock or a wall stops a shot along the ground; or else `to`.
Point world_line_of_fire(const World *world, Point from, Point to);
