#include "client/render/effects/drawing.h"

#include "client/render/effects/ordnance.h"

#define LEAST_BEAM_WIDTH 1.6F    // pixels, so that shots show at any zoom
#define LEAST_PARTICLE_SIDE 0.8F // pixels
#define LEAST_GLOWING_SIDE 6.0F  // pixels, of a block
#define THINNING_PER_SECOND 3.0F // lives, at twice the room or more
#define ROCKET_SIDE_M 2.0F
#define LEAST_ROCKET_SIDE 9.0F // pixels

static void draw_stamp(const Stage *stage, const Stamps *stamps, Stamp stamp, Placing placing, Colour colour) {
    const Sprite *sprite = &stamps->sprites[stamp];
    const float share = stamp_visible_share(stamp, colour.a);
    if (share > 0 && (share < 1 || stamp == STAMP_BALL || stamp == STAMP_RING || stamp == STAMP_BUBBLE))
        batch_sprite_round(stage->batch, sprite, share, placing.centre, placing.size, placing.facing, colour);
    else if (share > 0)
        batch_sprite_turned(stage->batch, sprite, placing.centre, placing.size, placing.facing, colour);
}

static void draw_round(const Stage *stage, const Stamps *stamps, Stamp stamp, Vec2 centre, float side, Colour colour) {
    draw_stamp(stage, stamps, stamp, (Placing){centre, {1, 0}, {side, side}}, colour);
}

// In pixels; zero for a particle that is not shown.
static Vec2 shown_size(const Stage *stage, const Particle *particle) {
    const Emitter *emitter = particle->emitter;
    const float spent = particle->age / particle->life;
    const float grown = 1 - (1 - spent) * (1 - spent); // fast at first
    const float width_m =
        (emitter->size.first + (emitter->size.second - emitter->size.first) * grown) * particle->scale_m;
    const float length_m = particle->length_m > 0 ? particle->length_m : width_m * emitter->stretch;
    const Vec2 size = {length_m * stage->zoom, width_m * stage->zoom};
    if (spent < 0 || size.x < LEAST_PARTICLE_SIDE ||
        !stage_shows(stage, particle->place.x, particle->place.y, (length_m + width_m) / 2))
        return (Vec2){0, 0};
    return (Vec2){size.x, emitter->stamp == STAMP_BEAM ? MAX(size.y, LEAST_BEAM_WIDTH) : size.y};
}

static void draw_layer(const Stage *stage, const Stamps *stamps, const Particles *particles, ParticleLayer layer) {
    size_t count = 0;
    const Particle *first = particles_in(particles, layer, &count);
    for (size_t i = 0; i < count; i++) {
        const Particle *particle = &first[i];
        const Emitter *emitter = particle->emitter;
        const Vec2 size = shown_size(stage, particle);
        if (size.x == 0)
            continue;
        const float opacity = emitter->opacity.first +
                              (emitter->opacity.second - emitter->opacity.first) * particle->age / particle->life;
        draw_stamp(stage, stamps, emitter->stamp,
                   (Placing){stage_place(stage, particle->place.x, particle->place.y), particle->facing, size},
                   colour_fade(particle->colour, stage_share(opacity * particle->strength)));
    }
}

void effects_thin_out(const Stage *stage, Particles *particles, float window_share) {
    const float room = window_share * (float)(stage->camera.width * stage->camera.height);
    for (ParticleLayer layer = PARTICLES_GROUND; layer <= PARTICLES_SMOKE; layer++) {
        size_t count = 0;
        const Particle *first = particles_in(particles, layer, &count);
        float pixels = 0;
        for (size_t i = 0; i < count; i++) {
            const Vec2 size = shown_size(stage, &first[i]);
            pixels += size.x * size.y;
        }
        if (pixels > room)
            particles_hasten(particles, layer,
                             MIN(1, pixels / room - 1) * THINNING_PER_SECOND * stage->elapsed_seconds);
    }
}

void effects_draw_marks(const Stage *stage, const Stamps *stamps, const Particles *particles, const Cast *cast) {
    draw_layer(stage, stamps, particles, PARTICLES_GROUND);
    size_t count = 0;
    const Actor *wrecks = cast_actors(cast, CAST_WRECKS, &count);
    for (size_t i = 0; i < count; i++)
        draw_round(stage, stamps, STAMP_PUFF, wrecks[i].centre, wrecks[i].diameter * 2.1F,
                   colour_fade(colour_hex(0x120E10), 0.5F));
    ordnance_draw_laid(stage);
}

// Either the rocket and its shadow, or the glow of its flame.
static void draw_rocket(const Stage *stage, const Stamps *stamps, Pose pose, bool as_light) {
    if (!stage_shows(stage, pose.x, pose.y, ROCKET_SIDE_M))
        return;
    const float side = MAX(LEAST_ROCKET_SIDE, ROCKET_SIDE_M * stage->zoom);
    const Vec2 centre = stage_place(stage, pose.x, pose.y);
    const Vec2 facing = {cosf(pose.heading), sinf(pose.heading)};
    if (as_light) {
        const Vec2 flame = {centre.x - facing.x * side / 5, centre.y - facing.y * side / 5};
        draw_round(stage, stamps, STAMP_GLOW, flame, side * 1.3F, colour_fade(colour_hex(0xFF9A3A), 0.7F));
        return;
    }
    const Vec2 below = {centre.x + 0.7F * stage->zoom, centre.y + stage->zoom};
    batch_sprite_turned(stage->batch, &stamps->sprites[STAMP_PUFF], below, (Vec2){side * 0.6F, side * 0.3F}, facing,
                        colour_fade(COLOUR_INK, 0.4F));
    batch_sprite_turned(stage->batch, &stamps->sprites[STAMP_ROCKET], centre, (Vec2){side, side}, facing, COLOUR_WHITE);
}

// Machines' missiles too.
static void draw_rockets(const Stage *stage, const Stamps *stamps, bool as_light) {
    size_t count = 0;
    const RocketRecord *rockets = view_rockets(stage->view, &count);
    for (size_t i = 0; i < count; i++)
        draw_rocket(stage, stamps, view_rocket_pose(stage->view, &rockets[i]), as_light);
    const OrdnanceRecord *ordnance = view_ordnance(stage->view, &count);
    for (size_t i = 0; i < count; i++)
        if (ordnance[i].weapon == WEAPON_MISSILE)
            draw_rocket(stage, stamps, view_ordnance_pose(stage->view, &ordnance[i]), as_light);
}

void effects_draw_smoke(const Stage *stage, const Stamps *stamps, const Particles *particles) {
    draw_layer(stage, stamps, particles, PARTICLES_SMOKE);
    draw_rockets(stage, stamps, false);
    draw_layer(stage, stamps, particles, PARTICLES_FIRE);
}

static void draw_field(const Stage *stage, const Stamps *stamps, const Actor *actor) {
    const ObjectRecord *record = actor->record;
    const float charge =
        record->greatest_shield > 0 ? stage_share((float)record->shield / (float)record->greatest_shield) : 1;
    const Colour colour = colour_mix(team_colour(actor->slot), COLOUR_WHITE, 0.4F);
    // A field that hugs the hull is drawn round the corners of its picture.
    const float side = MAX(2 * stage_metres(record->field_radius) * stage->zoom, actor->diameter * 1.4F);
    draw_round(stage, stamps, STAMP_BUBBLE, actor->centre, side, colour_fade(colour, 0.25F + 0.6F * charge));
}

static void draw_cores(const Stage *stage, const Stamps *stamps, const Actor *actor) {
    static const uint32_t GLOWS[BLOCK_KIND_COUNT] = {
        [BLOCK_REACTOR] = 0x4FE0CB,
        [BLOCK_SHIELD] = 0x7CC4FF,
        [BLOCK_TELEPORT] = 0x8C6CFF,
    };
    for (int i = 0; i < actor->layout->mount_count; i++) {
        const Mount *mount = &actor->layout->mounts[i];
        const float side = mount->size * actor->diameter;
        if (GLOWS[mount->kind] == 0 || side < LEAST_GLOWING_SIDE)
            continue;
        const float pulse = (float)sin(stage->seconds * 2.6 + i * 0.9 + actor->record->id);
        draw_round(stage, stamps, STAMP_GLOW, actor_place(actor, mount->x, mount->y), side * 2,
                   colour_fade(colour_hex(GLOWS[mount->kind]), 0.5F + 0.17F * pulse));
    }
}

void effects_draw_light(const Stage *stage, const Stamps *stamps, const Particles *particles, const Cast *cast) {
    batch_set_blend(stage->batch, BLEND_ADD);
    for (CastGroup group = CAST_GROUND; group <= CAST_AIR; group++) {
        size_t count = 0;
        const Actor *actors = cast_actors(cast, group, &count);
        for (size_t i = 0; i < count; i++) {
            if (actors[i].record->flags & OBJECT_REMEMBERED)
                continue;
            draw_cores(stage, stamps, &actors[i]);
            if (actors[i].record->flags & OBJECT_FIELD_UP)
                draw_field(stage, stamps, &actors[i]);
        }
    }
    draw_rockets(stage, stamps, true);
    ordnance_draw_light(stage, stamps, cast);
    draw_layer(stage, stamps, particles, PARTICLES_LIGHT);
    batch_set_blend(stage->batch, BLEND_ALPHA);
}
