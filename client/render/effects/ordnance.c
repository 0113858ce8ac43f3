#include "client/render/effects/ordnance.h"

#include "client/render/shapes.h"

#define LEAST_ZOOM 5.0F // farther out, these keep their size, so that they can be seen
#define MINE_RADIUS_M 0.75F
#define JAMMING_WAVES_PER_SECOND 1.2

// Drawn along a piece of ordnance's way, ending at its place. Lengths are metres.
typedef struct {
    WeaponType weapon;
    Stamp stamp;
    float length, width;
    uint32_t colour; // 0 for the team's
    float opacity;
    float flicker; // the share of its size that comes and goes
} Light;

static const Light LIGHTS[] = {
    {WEAPON_ASSAULT_GUN, STAMP_GLOW, 4.5F, 1.5F, 0, 0.9F, 0},
    {WEAPON_ASSAULT_GUN, STAMP_PUFF, 2.2F, 0.42F, 0xFFF3C8, 1, 0},
    {WEAPON_SHOTGUN, STAMP_GLOW, 2, 1.1F, 0, 0.7F, 0},
    {WEAPON_SHOTGUN, STAMP_PUFF, 0.9F, 0.38F, 0xFFE2B8, 1, 0},
    {WEAPON_GATLING, STAMP_GLOW, 4, 1.1F, 0, 0.7F, 0},
    {WEAPON_GATLING, STAMP_PUFF, 2.4F, 0.3F, 0xFFD062, 1, 0},
    {WEAPON_CANNON, STAMP_GLOW, 6.5F, 3, 0, 1, 0},
    {WEAPON_CANNON, STAMP_PUFF, 2.4F, 0.9F, 0xFFF8E0, 1, 0},
    {WEAPON_FLARE, STAMP_GLOW, 7, 7, 0xFF8A2A, 0.9F, 0.3F},
    {WEAPON_FLARE, STAMP_PUFF, 1.3F, 1.3F, 0xFFF8E0, 1, 0.3F},
    {WEAPON_MINE, STAMP_GLOW, 3, 3, 0xFF4048, 0.6F, 0.5F},
};

static float zoom_of(const Stage *stage) {
    return MAX(LEAST_ZOOM, stage->zoom);
}

static void draw_mine(const Stage *stage, const OrdnanceRecord *mine) {
    const Pose pose = view_ordnance_pose(stage->view, mine);
    const Vec2 centre = stage_place(stage, pose.x, pose.y);
    const float radius = MINE_RADIUS_M * zoom_of(stage);
    for (int spike = 0; spike < 3; spike++) {
        const float angle = (float)(spike * M_PI / 3) + (float)(mine->id % 7);
        const Vec2 reach = {cosf(angle) * radius * 1.35F, sinf(angle) * radius * 1.35F};
        shape_line(stage->batch, (Vec2){centre.x - reach.x, centre.y - reach.y},
                   (Vec2){centre.x + reach.x, centre.y + reach.y}, radius / 3, COLOUR_INK);
    }
    shape_disc(stage->batch, centre, radius, COLOUR_INK);
    shape_ring(stage->batch, centre, radius * 0.66F, radius / 3,
               team_colour(colour_slot_of(stage->view, mine->colony)));
    shape_disc(stage->batch, centre, radius / 4, COLOUR_ERROR);
}

void ordnance_draw_laid(const Stage *stage) {
    size_t count = 0;
    const OrdnanceRecord *ordnance = view_ordnance(stage->view, &count);
    for (size_t i = 0; i < count; i++)
        if (ordnance[i].weapon == WEAPON_MINE)
            draw_mine(stage, &ordnance[i]);
}

static void draw_light(const Stage *stage, const Stamps *stamps, const OrdnanceRecord *ordnance, const Light *light) {
    const Pose pose = view_ordnance_pose(stage->view, ordnance);
    const double radians_per_second = ordnance->weapon == WEAPON_MINE ? 6 : 41;
    const float scale =
        zoom_of(stage) * (1 + light->flicker * (float)sin(stage->seconds * radians_per_second + ordnance->id));
    const Vec2 facing = {cosf(pose.heading), sinf(pose.heading)};
    const Vec2 place = stage_place(stage, pose.x, pose.y);
    const float behind = (light->length - light->width) * scale / 4;
    const Colour colour = light->colour != 0 ? colour_hex(light->colour)
                                             : team_text_colour(colour_slot_of(stage->view, ordnance->colony));
    batch_sprite_turned(
        stage->batch, &stamps->sprites[light->stamp], (Vec2){place.x - facing.x * behind, place.y - facing.y * behind},
        (Vec2){light->length * scale, light->width * scale}, facing, colour_fade(colour, light->opacity));
}

static void draw_jamming(const Stage *stage, const Stamps *stamps, const Actor *actor) {
    for (int wave = 0; wave < 2; wave++) {
        const float spent = (float)fmod(stage->seconds * JAMMING_WAVES_PER_SECOND + wave / 2.0, 1);
        const float side = actor->diameter * (1.2F + 2.4F * spent);
        batch_sprite_round(stage->batch, &stamps->sprites[STAMP_RING], 1, actor->centre, (Vec2){side, side},
                           (Vec2){1, 0}, colour_fade(COLOUR_ORE, 0.8F * (1 - spent)));
    }
}

void ordnance_draw_light(const Stage *stage, const Stamps *stamps, const Cast *cast) {
    size_t count = 0;
    const OrdnanceRecord *ordnance = view_ordnance(stage->view, &count);
    for (size_t i = 0; i < count; i++)
        for (const Light *light = LIGHTS; light < LIGHTS + G_N_ELEMENTS(LIGHTS); light++)
            if ((int32_t)light->weapon == ordnance[i].weapon)
                draw_light(stage, stamps, &ordnance[i], light);
    for (CastGroup group = CAST_GROUND; group <= CAST_AIR; group++) {
        const Actor *actors = cast_actors(cast, group, &count);
        for (size_t i = 0; i < count; i++)
            if (actors[i].machine && actors[i].machine->flags & MACHINE_JAMMING)
                draw_jamming(stage, stamps, &actors[i]);
    }
}
