#include "client/render/effects/particles.h"

#include "common/base/random.h"

#define MOST_TURN_RADIANS (10 * (float)M_PI / 180)
#define LASTING_MARK_SECONDS 20.0F
#define FADING 0.8F
#define SLOWING 0.8F
#define DRIFTING 0.15F
#define WIND ((Vec2){1.1F, -1.6F}) // metres a second

struct Particles {
    EffectTable table;
    GArray *layers[PARTICLE_LAYER_COUNT]; // Particle
    guint layer_limit;
    Random random;
};

Particles *particles_new(const EffectTable *table) {
    Particles *particles = g_new0(Particles, 1);
    particles->table = *table;
    for (int layer = 0; layer < PARTICLE_LAYER_COUNT; layer++)
        particles->layers[layer] = g_array_new(false, false, sizeof(Particle));
    particles_set_limit(particles, DEFAULT_PARTICLE_LIMIT);
    return particles;
}

void particles_free(Particles *particles) {
    for (int layer = 0; layer < PARTICLE_LAYER_COUNT; layer++)
        g_array_unref(particles->layers[layer]);
    g_free(particles);
}

void particles_set_limit(Particles *particles, int limit) {
    particles->layer_limit = (guint)MAX(limit, 0) / PARTICLE_LAYER_COUNT;
}

static float between(Particles *particles, float low, float high) {
    return low + (high - low) * (float)random_fraction(&particles->random);
}

// Turns the particle from one point towards the other, and returns how far apart they are.
static float face(Particle *particle, Vec2 from, Vec2 to) {
    const float length = hypotf(to.x - from.x, to.y - from.y);
    if (length > 0)
        particle->facing = (Vec2){(to.x - from.x) / length, (to.y - from.y) / length};
    return length;
}

// `joint` is where the last piece of a bolt ended.
static Particle make_particle(Particles *particles, const Emitter *emitter, const Emission *emission, int index,
                              Vec2 *joint) {
    const float angle = between(particles, 0, 2 * (float)M_PI);
    const Vec2 outwards = {cosf(angle), sinf(angle)};
    const float radius = between(particles, emitter->radius.first, emitter->radius.second) * emission->radius_m;
    const float speed = between(particles, emitter->speed.first, emitter->speed.second) * emission->radius_m;
    Particle particle = {
        .emitter = emitter,
        .velocity = {outwards.x * speed, outwards.y * speed},
        .facing = outwards,
        .scale_m = emission->radius_m,
        .age = -emitter->delay,
        .life = between(particles, emitter->life.first, emitter->life.second),
        .next_change = emitter->interval,
        .strength = 1,
        .colour = emitter->has_team_colour ? emission->team : emitter->colour,
    };
    float share = emitter->shape == SHAPE_END_RING ? 1 : 0;
    if (emitter->shape == SHAPE_LINE)
        share = ((float)index + between(particles, 0.2F, 0.8F)) / (float)emitter->count;
    if (emitter->shape == SHAPE_BOLT)
        share = (float)(index + 1) / (float)emitter->count;
    const Vec2 origin = vec2_along(emission->from, emission->to, share);
    particle.place = (Vec2){origin.x + outwards.x * radius, origin.y + outwards.y * radius};

    if (emitter->shape == SHAPE_FACING || emitter->shape == SHAPE_LINE)
        face(&particle, emission->from, emission->to);
    if (emitter->shape == SHAPE_SPAN || emitter->shape == SHAPE_BOLT) {
        const bool is_bolt = emitter->shape == SHAPE_BOLT;
        const Vec2 from = is_bolt ? *joint : emission->from;
        *joint = is_bolt && index + 1 < emitter->count ? particle.place : emission->to;
        particle.length_m = face(&particle, from, *joint);
        particle.place = vec2_along(from, *joint, 0.5F);
        const float aside = is_bolt ? 0 : (float)(1 - 2 * (index % 2));
        particle.velocity = (Vec2){-particle.facing.y * aside * speed, particle.facing.x * aside * speed};
        particle.place.x -= particle.facing.y * aside * radius;
        particle.place.y += particle.facing.x * aside * radius;
    }
    return particle;
}

// Makes room for `count` more. Marks that would soon be gone anyway go first, then the oldest.
static void erase_marks(GArray *marks, guint count) {
    guint kept = 0;
    const guint before = marks->len;
    for (guint i = 0; i < before; i++) {
        const Particle mark = g_array_index(marks, Particle, i);
        if (i - kept >= count || mark.life - mark.age > LASTING_MARK_SECONDS)
            g_array_index(marks, Particle, kept++) = mark;
    }
    g_array_set_size(marks, kept);
    g_array_remove_range(marks, 0, MIN(kept, count - (before - kept)));
}

static void run_emitter(Particles *particles, const Emitter *emitter, const Emission *emission) {
    GArray *layer = particles->layers[emitter->layer];
    const guint count = (guint)emitter->count;
    if (emitter->layer == PARTICLES_GROUND && layer->len + count > particles->layer_limit / 2)
        erase_marks(layer, count + layer->len / 32);
    // A crowded layer keeps room for what tells the player something, such as beams, by leaving out showers first.
    const guint limit =
        count > 2 && emitter->shape != SHAPE_BOLT ? particles->layer_limit * 3 / 4 : particles->layer_limit;
    if (layer->len + count > limit)
        return;
    Vec2 joint = emission->from;
    for (int i = 0; i < emitter->count; i++) {
        const Particle particle = make_particle(particles, emitter, emission, i, &joint);
        g_array_append_val(layer, particle);
    }
}

void particles_emit(Particles *particles, Emission emission) {
    for (int i = 0; i < particles->table.emitter_counts[emission.kind]; i++)
        run_emitter(particles, &particles->table.emitters[emission.kind][i], &emission);
}

static Vec2 turned(Vec2 vector, float angle) {
    return (Vec2){vector.x * cosf(angle) - vector.y * sinf(angle), vector.x * sinf(angle) + vector.y * cosf(angle)};
}

static void apply_rule(Particles *particles, Particle *particle) {
    switch (particle->emitter->rule) {
    case RULE_TURN: {
        const float angle = between(particles, -MOST_TURN_RADIANS, MOST_TURN_RADIANS);
        particle->velocity = turned(particle->velocity, angle);
        particle->facing = turned(particle->facing, angle);
        break;
    }
    case RULE_FADE:
        particle->strength *= FADING;
        break;
    case RULE_DRIFT:
        particle->velocity = vec2_along(particle->velocity, WIND, DRIFTING);
        break;
    case RULE_SLOW:
        particle->velocity = vec2_along((Vec2){0, 0}, particle->velocity, SLOWING);
        break;
    default:
        break;
    }
}

// Returns whether it lives on.
static bool advance_particle(Particles *particles, Particle *particle, float seconds) {
    particle->age += seconds;
    particle->since_s += seconds;
    if (particle->age >= particle->life)
        return false;
    const float moving_seconds = CLAMP(particle->age, 0, seconds);
    particle->place.x += particle->velocity.x * moving_seconds;
    particle->place.y += particle->velocity.y * moving_seconds;
    while (particle->emitter->rule != RULE_NONE && particle->age >= particle->next_change) {
        apply_rule(particles, particle);
        particle->next_change += particle->emitter->interval;
    }
    return true;
}

static bool take_back_particle(Particles *particles G_GNUC_UNUSED, Particle *particle, float seconds) {
    particle->since_s -= seconds;
    return particle->since_s >= 0;
}

static void sift(Particles *particles, bool (*lives_on)(Particles *, Particle *, float), float seconds) {
    for (int index = 0; index < PARTICLE_LAYER_COUNT; index++) {
        GArray *layer = particles->layers[index];
        guint living = 0;
        for (guint i = 0; i < layer->len; i++)
            if (lives_on(particles, &g_array_index(layer, Particle, i), seconds))
                g_array_index(layer, Particle, living++) = g_array_index(layer, Particle, i);
        g_array_set_size(layer, living);
    }
}

void particles_advance(Particles *particles, float seconds) {
    sift(particles, advance_particle, seconds);
}

void particles_take_back(Particles *particles, float seconds) {
    sift(particles, take_back_particle, seconds);
}

void particles_hasten(Particles *particles, ParticleLayer layer, float share) {
    for (guint i = 0; i < particles->layers[layer]->len; i++) {
        Particle *particle = &g_array_index(particles->layers[layer], Particle, i);
        particle->age += share * particle->life;
        particle->next_change += share * particle->life;
    }
}

const Particle *particles_in(const Particles *particles, ParticleLayer layer, size_t *count) {
    *count = particles->layers[layer]->len;
    return (const Particle *)particles->layers[layer]->data;
}
