#include "client/render/units/cast.h"

#include "client/render/units/armaments.h"
#include "client/render/units/blocks.h"
#include "client/render/units/crowd.h"
#include "client/render/units/frames.h"

#define FLYING_SHADOW_M 1.5F
#define LEAST_SHADOW_DIAMETER 14.0F // pixels; a smaller unit's would not be seen
#define LEAST_TURRET_SIDE 3.5F      // likewise
#define CROWD_ICON_SCALE 0.72F      // or they would hide one another
#define JUMPER_SCALE 1.18F          // a machine in the air is nearer to the eye
#define RADAR_RADIANS_PER_SECOND 1.6

struct Cast {
    Wardrobe *wardrobe;
    Crowd *crowd;
    const Layout *machines[MAX_COLONIES]; // in a fight, by colony: kept for drawing the wreck
    Actor *actors[CAST_GROUP_COUNT];
    size_t counts[CAST_GROUP_COUNT];
    size_t capacity; // of each group
};

Cast *cast_new(Batch *batch) {
    Cast *cast = g_new0(Cast, 1);
    cast->wardrobe = wardrobe_new(batch);
    cast->crowd = crowd_new(batch);
    return cast;
}

void cast_free(Cast *cast) {
    for (int group = 0; group < CAST_GROUP_COUNT; group++)
        g_free(cast->actors[group]);
    crowd_free(cast->crowd);
    wardrobe_free(cast->wardrobe);
    g_free(cast);
}

static CastGroup group_of(const ObjectRecord *record) {
    if (record->flags & OBJECT_WRECK)
        return CAST_WRECKS;
    return record->flags & (OBJECT_FLYING | OBJECT_JUMPING) ? CAST_AIR : CAST_GROUND;
}

static const Layout *dress(Cast *cast, const Actor *actor, const Design *design) {
    const Layout **machine = &cast->machines[actor->record->colony];
    if (actor->machine)
        *machine =
            wardrobe_machine_layout(cast->wardrobe, (PlatformType)actor->machine->platform, actor->machine->weapons);
    return *machine ? *machine : wardrobe_layout(cast->wardrobe, design);
}

void cast_gather(Cast *cast, const Stage *stage) {
    wardrobe_begin_frame(cast->wardrobe);
    size_t count = 0;
    const ViewObject *objects = view_objects(stage->view, &count);
    for (int group = 0; group < CAST_GROUP_COUNT; group++) {
        cast->counts[group] = 0;
        if (count > cast->capacity)
            cast->actors[group] = g_renew(Actor, cast->actors[group], 2 * count);
    }
    if (count > cast->capacity)
        cast->capacity = 2 * count;

    for (const ViewObject *object = objects; object < objects + count; object++) {
        const ObjectRecord *record = &object->record;
        const float radius_m = stage_metres(record->radius);
        const float reach_m = MAX(2 * radius_m, stage_metres(record->field_radius)) + FLYING_SHADOW_M;
        if (record->flags & (OBJECT_CARRIED | OBJECT_HIDDEN) ||
            !stage_shows(stage, object->pose.x, object->pose.y, reach_m))
            continue;
        Actor actor = {
            .record = record,
            .pose = object->pose,
            .centre = stage_place(stage, object->pose.x, object->pose.y),
            .diameter = 2 * radius_m * stage->zoom,
            .slot = colour_slot_of(stage->view, record->colony),
        };
        const ViewDesign *design =
            actor.diameter < 2 * SCENE_ICON_RADIUS ? NULL : view_design(stage->view, record->design);
        if (design) {
            actor.machine = view_match(stage->view)->is_fight ? view_machine(stage->view, record->id) : NULL;
            actor.diameter *= actor.machine && record->flags & OBJECT_JUMPING ? JUMPER_SCALE : 1;
            actor.layout = dress(cast, &actor, design->design);
            actor.facing = (Vec2){cosf(actor.pose.heading), sinf(actor.pose.heading)};
        }
        const CastGroup group = design ? group_of(record) : CAST_ICONS;
        cast->actors[group][cast->counts[group]++] = actor;
    }
}

const Actor *cast_actors(const Cast *cast, CastGroup group, size_t *count) {
    *count = cast->counts[group];
    return cast->actors[group];
}

static int light_for(float angle) {
    return (int)(angle * (float)(LIGHT_DIRECTIONS / (2 * M_PI)) + 64.5F) % LIGHT_DIRECTIONS;
}

// What is only remembered is a ghost.
static Colour tint_of(const Actor *actor) {
    return actor->record->flags & OBJECT_REMEMBERED ? (Colour){200, 205, 220, 170} : COLOUR_WHITE;
}

static void draw_far_shadow(const Cast *cast, const Stage *stage, const Actor *actor) {
    if (actor->diameter < LEAST_SHADOW_DIAMETER || actor->record->flags & OBJECT_REMEMBERED)
        return;
    const float offset = FLYING_SHADOW_M * stage->zoom;
    const float side = actor->diameter * 0.8F;
    const Placing placing = {{actor->centre.x + offset * 0.8F, actor->centre.y + offset}, actor->facing, {side, side}};
    wardrobe_draw(cast->wardrobe, (Figure){.part = FIGURE_SHADOW}, placing, colour_fade(COLOUR_WHITE, 0.7F));
}

static int gait_of(const Stage *stage, const Actor *actor) {
    const ObjectRecord *record = actor->record;
    const int frame = actor->layout->frame;
    if (!frame_is_animated(frame) || record->flags & OBJECT_REMEMBERED)
        return 0;
    if (frame == CHASSIS_ROTOR)
        return record->flags & OBJECT_FLYING ? (int)((uint64_t)(stage->seconds * 30) % GAITS) : 0;
    if (point_is_zero(record->course.velocity))
        return 0;
    const double strides_per_second = 3 / sqrtf(MAX(1, stage_metres(record->radius)));
    return (int)(((uint64_t)(stage->seconds * strides_per_second * GAITS) + record->id) % GAITS);
}

static int cargo_of(const Actor *actor) {
    const ObjectRecord *record = actor->record;
    if (!actor->layout->has_hold || record->cargo <= 0 || record->greatest_cargo <= 0)
        return 0;
    return (int)MIN(CARGO_STEPS, 1 + (int64_t)record->cargo * CARGO_STEPS / record->greatest_cargo);
}

static void draw_arms(const Cast *cast, const Actor *actor) {
    const float aim = actor->pose.aim;
    for (int slot = 0; slot < MAIN_WEAPON_SLOTS; slot++) {
        const Mount mount = armament_mount(slot);
        const float side = mount.size * actor->diameter;
        const Figure arm = {FIGURE_ARMAMENT, .weapon = actor->layout->weapons[slot], .slot = actor->slot,
                            .light = light_for(aim)};
        wardrobe_draw(cast->wardrobe, arm,
                      (Placing){actor_place(actor, mount.x, mount.y), {cosf(aim), sinf(aim)}, {side, side}},
                      COLOUR_WHITE);
    }
}

static void draw_unit(const Cast *cast, const Stage *stage, const Actor *actor) {
    const Figure body = {FIGURE_BODY,
                         actor->layout,
                         .slot = actor->slot,
                         .light = light_for(actor->pose.heading),
                         .gait = gait_of(stage, actor),
                         .cargo = cargo_of(actor)};
    wardrobe_draw(cast->wardrobe, body, (Placing){actor->centre, actor->facing, {actor->diameter, actor->diameter}},
                  tint_of(actor));
    if (actor->layout->is_machine)
        draw_arms(cast, actor);
    const double spin_seconds = actor->record->flags & OBJECT_REMEMBERED ? 0 : stage->seconds;
    for (const Mount *mount = actor->layout->mounts; mount < actor->layout->mounts + actor->layout->mount_count;
         mount++) {
        const float side = mount->size * actor->diameter;
        if (side < LEAST_TURRET_SIDE || !block_has_turret(mount->kind))
            continue;
        const bool is_radar = mount->kind == BLOCK_RADAR;
        const float angle = is_radar
                                ? (float)fmod(spin_seconds * RADAR_RADIANS_PER_SECOND + actor->record->id % 7, 2 * M_PI)
                                : actor->pose.aim;
        const Figure turret = {FIGURE_TURRET, .turret = mount->kind, .slot = actor->slot, .light = light_for(angle)};
        const Placing placing = {actor_place(actor, mount->x, mount->y), {cosf(angle), sinf(angle)}, {side, side}};
        wardrobe_draw(cast->wardrobe, turret, placing, tint_of(actor));
    }
}

static void draw_wreck(const Cast *cast, const Actor *actor) {
    const Figure wreck = {.part = FIGURE_WRECK, .layout = actor->layout};
    wardrobe_draw(cast->wardrobe, wreck, (Placing){actor->centre, actor->facing, {actor->diameter, actor->diameter}},
                  COLOUR_WHITE);
}

static float icon_side(const Actor *actor) {
    const float radius_m = MIN(5, stage_metres(actor->record->radius));
    return SCENE_ICON_RADIUS * (0.95F + 0.33F * radius_m) * (0.8F + 0.07F * MIN(actor->diameter, 8));
}

// The team's shape as well as its colour, and larger for a heavier unit.
static void draw_icon(const Cast *cast, const Actor *actor) {
    const bool is_wreck = actor->record->flags & OBJECT_WRECK;
    const float side = is_wreck ? MIN(actor->diameter, SCENE_ICON_RADIUS * 1.5F) : icon_side(actor);
    const Figure icon = {.part = FIGURE_ICON, .slot = is_wreck ? 0 : actor->slot};
    wardrobe_draw(cast->wardrobe, icon, (Placing){actor->centre, {1, 0}, {side, side}},
                  is_wreck ? colour_hex(0x402818) : tint_of(actor));
}

static void draw_crowd(const Cast *cast, const Stage *stage, const Actor *actors, size_t count) {
    crowd_begin(cast->crowd, stage->camera.width, stage->camera.height);
    for (const Actor *actor = actors; actor < actors + count; actor++) {
        if (actor->record->flags & (OBJECT_WRECK | OBJECT_REMEMBERED))
            draw_icon(cast, actor);
        else
            crowd_add(cast->crowd, actor->slot, actor->centre, icon_side(actor) * CROWD_ICON_SCALE);
    }
    crowd_draw(cast->crowd);
}

void cast_draw(const Cast *cast, const Stage *stage, CastGroup group) {
    const Actor *actors = cast->actors[group];
    const size_t count = cast->counts[group];
    if (group == CAST_ICONS && crowd_is_worthwhile(count, stage->camera.width, stage->camera.height)) {
        draw_crowd(cast, stage, actors, count);
        return;
    }
    for (size_t i = 0; i < count && group == CAST_AIR; i++)
        draw_far_shadow(cast, stage, &actors[i]);
    for (size_t i = 0; i < count; i++) {
        if (group == CAST_WRECKS)
            draw_wreck(cast, &actors[i]);
        else if (group == CAST_ICONS)
            draw_icon(cast, &actors[i]);
        else
            draw_unit(cast, stage, &actors[i]);
    }
}

void cast_draw_portrait(const Cast *cast, const Design *design, unsigned slot, Rect place) {
    const Layout *layout = wardrobe_layout(cast->wardrobe, design);
    const float side = MIN(place.width, place.height) * (layout->has_drill ? 0.64F : 0.72F);
    Vec2 centre = rect_centre(place);
    if (layout->has_drill)
        centre = (Vec2){centre.x - side * 0.04F, centre.y + side * 0.08F};
    const Figure portrait = {FIGURE_PORTRAIT, layout, .slot = slot, .gait = 1, .cargo = CARGO_STEPS};
    wardrobe_draw(cast->wardrobe, portrait, (Placing){centre, {1, 0}, {side, side}}, COLOUR_WHITE);
}
