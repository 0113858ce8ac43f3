// What a side knows of the world beyond its own units. Nothing here depends on what the side has not seen.
//
// A side's sight is worked out every SIGHT_PERIOD_TICKS. What is in sight is followed tick by tick.
#pragma once

#include "common/base/geometry.h"
#include "common/rules/supply_rules.h"
#include "maps/terrain_kind.h"
#include "server/sim/ids.h"

#include <glib.h>
#include <stddef.h>

enum { SIGHT_PERIOD_TICKS = 5 };

// ---- Enemies and wrecks. Out of sight, each keeps its last seen state until its place is seen empty.

typedef enum { CONTACT_ENEMY, CONTACT_WRECK, CONTACT_KIND_COUNT } ContactKind;

typedef struct {
    ObjectId id;
    ContactKind kind;
    uint8_t colony; // whose it is, or was
    uint16_t design;
    Point position;
    Point velocity; // in 1/1024 m a tick
    Angle heading;
    Angle aim;
    int32_t radius;
    int64_t mass_g;
    int64_t armour_j;
    int64_t greatest_armour_j;
    int64_t shield_j;
    int64_t greatest_shield_j;
    int32_t field_radius; // 0 while no field is up
    BlockSet blocks;
    uint8_t activity; // see unit.h
    bool flying;
    bool visible;
    int64_t seen_tick;
} Contact;

// False if the side knows of no such enemy or wreck. Constant time. An enemy keeps its id if it is seen again.
bool world_contact(const World *world, size_t side, ObjectId id, Contact *contact);

// All of one kind, in an order that means nothing but is the same in every run. ALL_SEEING lists only wrecks, and
// those that are in holds as not visible.
size_t world_contact_count(const World *world, size_t side, ContactKind kind);
Contact world_contact_at(const World *world, size_t side, ContactKind kind, size_t index);

// Appends the ids of those in sight whose centres are within `radius`, lowest first.
void world_contacts_near(const World *world, size_t side, ContactKind kind, Point centre, int32_t radius, GArray *ids);
// Of the enemies in sight whose outlines reach within `radius`, the one whose centre is nearest; or 0.
ObjectId world_nearest_enemy(const World *world, size_t side, Point centre, int32_t radius);

// ---- Ground

enum { TILE_SHIFT = 3, TILE_CELLS = 1 << TILE_SHIFT };

// Tile (x, y) is the 8 x 8 cells from cell (8x, 8y).
typedef struct {
    uint16_t x;
    uint16_t y;
} TileIndex;

typedef struct {
    bool explored;
    bool surveyed;         // its ore is known
    int64_t ore_g;         // in all its cells, as last seen; 0 unless surveyed
    int64_t concentrate_g; // loose on the ground, as last seen
    RoadGrade road;        // as last seen
} KnownTile;

// These three also take ALL_SEEING, which lists the tiles that have been dug or spilt on.
KnownTile world_tile(const World *world, size_t side, TileIndex tile);
// Appends a TileIndex for each tile that is explored or surveyed.
void world_known_tiles(const World *world, size_t side, GArray *tiles);
// Those whose KnownTile changed in the last tick. One may be listed twice.
const TileIndex *world_changed_tiles(const World *world, size_t side, size_t *count);

bool world_sees(const World *world, size_t side, Point point);
// The tick at which the point's tile was last in sight, or -1.
int64_t world_last_seen(const World *world, size_t side, Point point);
// False where the ground is unexplored.
bool world_known_terrain(const World *world, size_t side, Point point, TerrainKind *kind);
// In the point's cell; out of sight, the mean of its tile as last seen. 0 where unknown.
int64_t world_known_ore_g(const World *world, size_t side, Point point);

typedef struct {
    Point centre;
    int32_t radius_m;
} KnownDeposit;

// In the order of their discovery, so an index lasts. These also take ALL_SEEING.
size_t world_deposit_count(const World *world, size_t side);
KnownDeposit world_deposit_at(const World *world, size_t side, size_t index);
// What is left, as last seen. It visits each of the deposit's tiles.
int64_t world_deposit_ore_g(const World *world, size_t side, size_t index);

// ---- Rockets

typedef struct {
    uint32_t id; // counted apart from other objects; lasts for the flight
    uint8_t colony;
    Point position;
    Point velocity;
    int64_t power_j;
} KnownRocket;

// Appends a KnownRocket for each that the side fired or sees. Also takes ALL_SEEING.
void world_rockets(const World *world, size_t side, GArray *rockets);
