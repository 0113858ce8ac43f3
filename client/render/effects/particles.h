// The particle system. It works in metres and in the match's seconds, and the simulation knows nothing of it.
#pragma once

#include "client/render/effects/effect_table.h"
#include "client/render/plane.h"

enum { DEFAULT_PARTICLE_LIMIT = 6000 };

// One running of an effect.
typedef struct {
    EffectKind kind;
    Vec2 from, to;
    float radius_m; // the emitters' unit of length
    Colour team;
} Emission;

typedef struct {
    const Emitter *emitter;
    Vec2 place, velocity;
    Vec2 facing;    // a unit vector
    float length_m; // of one that spans two places; otherwise 0
    float scale_m;
    float age, life;   // the age is negative until it appears
    float since_s;     // its emission, by the match's clock alone
    float next_change; // the age at which its rule next applies
    float strength;    // what fading has left of it
    Colour colour;
} Particle;

typedef struct Particles Particles;

// Copies the table.
Particles *particles_new(const EffectTable *table);
void particles_free(Particles *particles);

// Marks on the ground have an eighth, and replace older ones. Each other layer has a quarter, and takes no more.
void particles_set_limit(Particles *particles, int limit);

void particles_emit(Particles *particles, Emission emission);
void particles_advance(Particles *particles, float seconds);
// The match has gone back in time: removes all that were emitted in its last `seconds`.
void particles_take_back(Particles *particles, float seconds);
// Spends a share of the life of each of a layer's particles, with no other change.
void particles_hasten(Particles *particles, ParticleLayer layer, float share);

// Oldest first.
const Particle *particles_in(const Particles *particles, ParticleLayer layer, size_t *count);
