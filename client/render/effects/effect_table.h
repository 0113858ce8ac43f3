// The effects of data/effects.ini. An effect is several emitters that run together.
#pragma once

#include "client/render/colour.h"
#include "common/base/error.h"

typedef enum {
    EFFECT_CANNON_SHOT,
    EFFECT_IMPACT,
    EFFECT_DISCHARGE,
    EFFECT_ROCKET_LAUNCH,
    EFFECT_ROCKET_TRAIL,
    EFFECT_BLAST,
    EFFECT_FIELD_HIT,
    EFFECT_DESTRUCTION,
    EFFECT_SCORCH,
    EFFECT_PRODUCED,
    EFFECT_TELEPORT,
    EFFECT_JUMP,
    EFFECT_TRACKS,
    EFFECT_WAKE,
    EFFECT_DIGGING,
    EFFECT_TRANSFERRING,
    EFFECT_REPAIRING,
    EFFECT_CHARGING,
    EFFECT_REFINING,
    EFFECT_PRODUCING,
    EFFECT_RESEARCHING,
    EFFECT_DAMAGED,
    EFFECT_SMOULDERING,
    EFFECT_GUN_FIRED,
    EFFECT_BULLET_HIT,
    EFFECT_LASER,
    EFFECT_BLOW,
    EFFECT_FLARE_TRAIL,
    EFFECT_COUNT
} EffectKind;

typedef enum {
    STAMP_GLOW,
    STAMP_PUFF,
    STAMP_BALL,
    STAMP_RING,
    STAMP_BEAM,
    STAMP_TRACK,
    STAMP_SHARD,
    STAMP_CRESCENT,
    STAMP_BUBBLE,
    STAMP_ROCKET,
    STAMP_COUNT
} Stamp;

// In the order of drawing. Light is added to what lies under it; the rest cover it.
typedef enum { PARTICLES_GROUND, PARTICLES_SMOKE, PARTICLES_FIRE, PARTICLES_LIGHT, PARTICLE_LAYER_COUNT } ParticleLayer;

// An effect runs from one place to another, which may be the same.
typedef enum {
    SHAPE_RING,     // round the first place
    SHAPE_END_RING, // round the second
    SHAPE_LINE,     // anywhere between them
    SHAPE_SPAN,     // stretched from one to the other; by turns to its left and right, at the radius
    SHAPE_BOLT,     // end to end, in a jagged line
    SHAPE_FACING,   // at the first place, turned to the second
    SHAPE_COUNT
} EmitterShape;

typedef enum { RULE_NONE, RULE_TURN, RULE_FADE, RULE_DRIFT, RULE_SLOW, RULE_COUNT } ParticleRule;

typedef struct {
    float first, second;
} Pair;

// Lengths are in radii of the effect, and times in seconds.
typedef struct {
    int count;
    Stamp stamp;
    ParticleLayer layer;
    EmitterShape shape;
    Pair radius, speed, life; // the least and the most
    Pair size, opacity;       // at birth and at death
    float stretch;            // length along its way, for each unit of width
    float delay;
    bool has_team_colour;
    Colour colour;
    ParticleRule rule;
    float interval;
} Emitter;

enum { MOST_EMITTERS = 16 };

typedef struct {
    Emitter emitters[EFFECT_COUNT][MOST_EMITTERS];
    int emitter_counts[EFFECT_COUNT];
} EffectTable;

// `text` has been through text_decode. After a failure every effect is empty.
bool effect_table_parse(EffectTable *table, const char *path, const char *text, GError **error);
// The game's own.
bool effect_table_load(EffectTable *table, GError **error);
