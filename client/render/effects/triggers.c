#include "client/render/effects/triggers.h"

#include "client/render/units/frames.h"
#include "common/base/random.h"

#define LEAST_ZOOM 1.0F // farther out, only explosions and shots show
#define TRACK_MARK_RADII 1.5F
#define TRAIL_SECONDS 0.05F
#define DAMAGED_SHARE 0.4F

// What a working unit gives off, and how often.
typedef struct {
    int32_t flag;
    EffectKind effect;
    float period_s;
    BlockKind source; // it comes from this block, or from the unit's middle if the unit shows none
} Activity;

static const Activity ACTIVITIES[] = {
    {OBJECT_DIGGING, EFFECT_DIGGING, 0.12F, BLOCK_DRILL},
    {OBJECT_TRANSFERRING, EFFECT_TRANSFERRING, 0.15F, BLOCK_HOLD},
    {OBJECT_REPAIRING, EFFECT_REPAIRING, 0.12F, BLOCK_REPAIR},
    {OBJECT_CHARGING, EFFECT_CHARGING, 0.5F, BLOCK_KIND_COUNT},
    {OBJECT_REFINING, EFFECT_REFINING, 0.22F, BLOCK_REFINERY},
    {OBJECT_PRODUCING, EFFECT_PRODUCING, 0.18F, BLOCK_FACTORY},
    {OBJECT_RESEARCHING, EFFECT_RESEARCHING, 0.9F, BLOCK_LABORATORY},
};

static Vec2 in_metres(Point point) {
    return (Vec2){stage_metres(point.x), stage_metres(point.y)};
}

// Whether a beat of this period fell in this frame. Each `id` keeps its own time.
static bool is_due(const Stage *stage, uint32_t id, float period_s) {
    const double beats = stage->seconds / period_s + (double)(random_mix(id) >> 56) / 256;
    return floor(beats) != floor(beats - stage->elapsed_seconds / period_s);
}

static Vec2 moved_towards(Vec2 from, Vec2 to, float distance_m) {
    const float length = hypotf(to.x - from.x, to.y - from.y);
    const float share = length > 0 ? MIN(distance_m / length, 0.8F) : 0;
    return vec2_along(from, to, share);
}

static void show_spectacle(Particles *particles, const Stage *stage, const Spectacle *spectacle) {
    static const EffectKind EFFECTS[SPECTACLE_KIND_COUNT] = {
        [SPECTACLE_CANNON_SHOT] = EFFECT_CANNON_SHOT,
        [SPECTACLE_DISCHARGE] = EFFECT_DISCHARGE,
        [SPECTACLE_ROCKET_LAUNCH] = EFFECT_ROCKET_LAUNCH,
        [SPECTACLE_BLAST] = EFFECT_BLAST,
        [SPECTACLE_FIELD_HIT] = EFFECT_FIELD_HIT,
        [SPECTACLE_DESTROYED] = EFFECT_DESTRUCTION,
        [SPECTACLE_PRODUCED] = EFFECT_PRODUCED,
        [SPECTACLE_TELEPORTED] = EFFECT_TELEPORT,
        [SPECTACLE_JUMPED] = EFFECT_JUMP,
        [SPECTACLE_IMPACT] = EFFECT_IMPACT,
        [SPECTACLE_GUN_FIRED] = EFFECT_GUN_FIRED,
        [SPECTACLE_BULLET_HIT] = EFFECT_BULLET_HIT,
        [SPECTACLE_LASER] = EFFECT_LASER,
        [SPECTACLE_BLOW] = EFFECT_BLOW,
    };
    Emission emission = {EFFECTS[spectacle->kind], in_metres(spectacle->from), in_metres(spectacle->to),
                         MAX(1, stage_metres(spectacle->radius)),
                         team_text_colour(colour_slot_of(stage->view, spectacle->colony))};
    if (spectacle->kind == SPECTACLE_CANNON_SHOT || spectacle->kind == SPECTACLE_DISCHARGE) {
        const float muzzle_radii = spectacle->kind == SPECTACLE_CANNON_SHOT ? 1.3F : 0.8F;
        emission.from = moved_towards(emission.from, emission.to, emission.radius_m * muzzle_radii);
    }
    if (spectacle->kind == SPECTACLE_CANNON_SHOT || spectacle->kind == SPECTACLE_DISCHARGE ||
        spectacle->kind == SPECTACLE_IMPACT || spectacle->kind == SPECTACLE_ROCKET_LAUNCH)
        emission.radius_m = 0.75F + 0.12F * (float)spectacle->strength;
    if (spectacle->kind == SPECTACLE_GUN_FIRED || spectacle->kind == SPECTACLE_LASER)
        emission.from = moved_towards(emission.from, emission.to, emission.radius_m * 1.4F);
    if (spectacle->kind >= SPECTACLE_GUN_FIRED && spectacle->kind <= SPECTACLE_BLOW)
        emission.radius_m = 0.75F + 0.12F * (float)spectacle->strength;
    particles_emit(particles, emission);
    if (!spectacle->in_air && (spectacle->kind == SPECTACLE_BLAST || spectacle->kind == SPECTACLE_DESTROYED)) {
        emission.kind = EFFECT_SCORCH;
        particles_emit(particles, emission);
    }
}

static Vec2 on_hull(const Actor *actor, float x, float y) {
    const float diameter_m = 2 * stage_metres(actor->record->radius);
    return (Vec2){actor->pose.x + (x * actor->facing.x - y * actor->facing.y) * diameter_m,
                  actor->pose.y + (x * actor->facing.y + y * actor->facing.x) * diameter_m};
}

static Emission from_middle(const Actor *actor, EffectKind kind) {
    const Vec2 middle = {actor->pose.x, actor->pose.y};
    return (Emission){kind, middle, middle, stage_metres(actor->record->radius), team_colour(actor->slot)};
}

// Blocks of one kind take turns.
static void show_activity(Particles *particles, const Stage *stage, const Actor *actor, const Activity *activity) {
    Emission emission = from_middle(actor, activity->effect);
    const Layout *layout = actor->layout;
    const int first = (int)((uint64_t)(stage->seconds * 31) % MOST_MOUNTS);
    for (int i = 0; i < layout->mount_count; i++) {
        const Mount *mount = &layout->mounts[(first + i) % layout->mount_count];
        if (mount->kind == activity->source) {
            emission.from = on_hull(actor, mount->x, mount->y);
            emission.radius_m *= 2 * mount->size;
            break;
        }
    }
    if (activity->source == BLOCK_DRILL)
        emission.from = on_hull(actor, 0.85F, 0);
    emission.to = point_is_zero(actor->record->work) ? emission.from : in_metres(actor->record->work);
    particles_emit(particles, emission);
}

// The period is a power of two, so that the beat stays put while the speed varies a little.
static void show_trail(Particles *particles, const Stage *stage, const Actor *actor) {
    const int frame = actor->layout->frame;
    if (frame_is_animated(frame) || point_is_zero(actor->record->course.velocity))
        return;
    Emission emission = from_middle(actor, frame == CHASSIS_BOAT ? EFFECT_WAKE : EFFECT_TRACKS);
    const Vec2 step = in_metres(actor->record->course.velocity);
    const float speed_mps = hypotf(step.x, step.y) * TICKS_PER_SECOND;
    const float period_s = exp2f(roundf(log2f(CLAMP(emission.radius_m * TRACK_MARK_RADII / speed_mps, 0.06F, 2))));
    if (!is_due(stage, actor->record->id, period_s))
        return;
    emission.from = (Vec2){emission.to.x - step.x * TICKS_PER_SECOND * period_s,
                           emission.to.y - step.y * TICKS_PER_SECOND * period_s};
    particles_emit(particles, emission);
}

static void show_actor(Particles *particles, const Stage *stage, const Actor *actor) {
    const ObjectRecord *record = actor->record;
    if (record->flags & OBJECT_REMEMBERED)
        return;
    if (record->flags & OBJECT_WRECK) {
        if (is_due(stage, record->id, 0.55F))
            particles_emit(particles, from_middle(actor, EFFECT_SMOULDERING));
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIVITIES); i++)
        if (record->flags & ACTIVITIES[i].flag && is_due(stage, record->id, ACTIVITIES[i].period_s))
            show_activity(particles, stage, actor, &ACTIVITIES[i]);
    if ((float)record->armour < (float)record->greatest_armour * DAMAGED_SHARE && is_due(stage, record->id, 0.3F))
        particles_emit(particles, from_middle(actor, EFFECT_DAMAGED));
    show_trail(particles, stage, actor);
}

// One piece of trail covers all the beats of a long frame.
static void show_flight(Particles *particles, const Stage *stage, EffectKind trail, Pose pose, Point velocity) {
    const double beats =
        floor(stage->seconds / TRAIL_SECONDS) - floor((stage->seconds - stage->elapsed_seconds) / TRAIL_SECONDS);
    if (beats <= 0 || !stage_shows(stage, pose.x, pose.y, 5))
        return;
    const Vec2 step = in_metres(velocity);
    const float newest = (float)fmod(stage->seconds, TRAIL_SECONDS) * TICKS_PER_SECOND;
    const float oldest = newest + (float)MIN(beats, 3) * TRAIL_SECONDS * TICKS_PER_SECOND;
    particles_emit(particles, (Emission){trail,
                                         {pose.x - step.x * oldest, pose.y - step.y * oldest},
                                         {pose.x - step.x * newest, pose.y - step.y * newest},
                                         1,
                                         COLOUR_WHITE});
}

static void show_flights(Particles *particles, const Stage *stage) {
    size_t count = 0;
    const RocketRecord *rockets = view_rockets(stage->view, &count);
    for (size_t i = 0; i < count; i++)
        show_flight(particles, stage, EFFECT_ROCKET_TRAIL, view_rocket_pose(stage->view, &rockets[i]),
                    rockets[i].course.velocity);
    const OrdnanceRecord *ordnance = view_ordnance(stage->view, &count);
    for (size_t i = 0; i < count; i++)
        if (ordnance[i].weapon == WEAPON_MISSILE || ordnance[i].weapon == WEAPON_FLARE)
            show_flight(particles, stage, ordnance[i].weapon == WEAPON_FLARE ? EFFECT_FLARE_TRAIL : EFFECT_ROCKET_TRAIL,
                        view_ordnance_pose(stage->view, &ordnance[i]), ordnance[i].course.velocity);
}

void triggers_run(Particles *particles, const Stage *stage, const Cast *cast) {
    size_t count = 0;
    const Spectacle *spectacles = view_spectacles(stage->view, &count);
    for (size_t i = 0; i < count; i++)
        show_spectacle(particles, stage, &spectacles[i]);
    if (stage->elapsed_seconds <= 0 || stage->zoom < LEAST_ZOOM)
        return;
    show_flights(particles, stage);
    for (CastGroup group = CAST_WRECKS; group < CAST_ICONS; group++) {
        const Actor *actors = cast_actors(cast, group, &count);
        for (size_t i = 0; i < count; i++)
            show_actor(particles, stage, &actors[i]);
    }
}
