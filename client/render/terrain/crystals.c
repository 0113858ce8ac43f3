#include "client/render/terrain/crystals.h"

#include "client/render/shapes.h"
#include "common/base/random.h"

#define LEAST_RADIUS 9.0F // pixels
#define SEA_COLOUR colour_hex(0x285F74)

enum { CHIPS = 12 };

// From the back to the front; lengths are in the outcrop's radii.
static const struct {
    Vec2 foot;
    float lean, length;
} SHARDS[] = {{{-0.18F, 0.2F}, -0.55F, 0.72F},
              {{0.2F, 0.22F}, 0.6F, 0.8F},
              {{0, 0.3F}, 0.05F, 1.05F},
              {{-0.24F, 0.44F}, -0.95F, 0.46F},
              {{0.16F, 0.48F}, 0.7F, 0.42F}};

Colour resource_colour(RareResource resource) {
    static const uint32_t COLOURS[RESOURCE_COUNT] = {
        [RESOURCE_TITANIUM] = 0xA9DDF7, [RESOURCE_QUARTZ] = 0xFFA6CB, [RESOURCE_URANIUM] = 0xBDF04F};
    return colour_hex(COLOURS[resource]);
}

void crystals_draw_sign(Batch *batch, Vec2 centre, float radius, RareResource resource) {
    // No team has this shape.
    const float half_width = 0.55F * radius;
    const Vec2 corners[] = {{centre.x, centre.y - 1.3F * radius},
                            {centre.x + half_width, centre.y - 0.6F * radius},
                            {centre.x + half_width, centre.y + radius},
                            {centre.x - half_width, centre.y + radius},
                            {centre.x - half_width, centre.y - 0.6F * radius}};
    shape_outline(batch, corners, G_N_ELEMENTS(corners), 2, COLOUR_INK);
    shape_polygon(batch, corners, G_N_ELEMENTS(corners), resource_colour(resource));
}

// A pointed prism that rises from its foot. Its left face takes the light.
static void draw_shard(Batch *batch, Vec2 foot, float lean, float length, Colour colour) {
    const Vec2 tip = {foot.x + sinf(lean) * length, foot.y - cosf(lean) * length};
    const Vec2 shoulder = vec2_along(foot, tip, 0.76F);
    const Vec2 side = {cosf(lean) * length * 0.19F, sinf(lean) * length * 0.19F};
    const Vec2 outline[] = {
        tip,  {shoulder.x - side.x, shoulder.y - side.y},       {foot.x - 0.7F * side.x, foot.y - 0.7F * side.y},
        foot, {foot.x + 0.7F * side.x, foot.y + 0.7F * side.y}, {shoulder.x + side.x, shoulder.y + side.y}};
    shape_outline(batch, outline, G_N_ELEMENTS(outline), 2.5F, colour_fade(COLOUR_INK, 0.8F));
    shape_polygon(batch, outline, G_N_ELEMENTS(outline), colour_mix(colour, colour_hex(0x161A2C), 0.35F));
    shape_polygon(batch, outline, 4, colour);
    shape_polygon(batch, (Vec2[]){tip, outline[1], shoulder}, 3, colour_mix(colour, COLOUR_WHITE, 0.5F));
}

static void draw_outcrop(Batch *batch, const RareDepositRecord *deposit, Vec2 centre, float radius) {
    const bool is_at_sea = (deposit->flags & RARE_AT_SEA) != 0;
    const Colour colour =
        colour_mix(resource_colour((RareResource)deposit->resource), SEA_COLOUR, is_at_sea ? 0.45F : 0);
    Random random = {deposit->id};
    shape_disc(batch, centre, radius, colour_fade(colour, 0.12F));
    shape_dashed_ring(batch, centre, radius, 1, 4, colour_fade(colour, 0.55F));
    for (int i = 0; i < CHIPS; i++) {
        const float angle = (float)(2 * G_PI * random_fraction(&random));
        const float reach = radius * (0.55F + 0.35F * (float)random_fraction(&random));
        shape_disc(batch, (Vec2){centre.x + cosf(angle) * reach, centre.y + sinf(angle) * reach}, radius * 0.035F,
                   colour_fade(colour, 0.8F));
    }
    shape_disc(batch, (Vec2){centre.x + radius * 0.08F, centre.y + radius * 0.18F}, radius * 0.5F,
               colour_fade(COLOUR_INK, 0.35F));
    for (size_t i = 0; i < G_N_ELEMENTS(SHARDS); i++) {
        const Vec2 foot = {centre.x + SHARDS[i].foot.x * radius, centre.y + SHARDS[i].foot.y * radius};
        draw_shard(batch, foot, SHARDS[i].lean + 0.2F * ((float)random_fraction(&random) - 0.5F),
                   SHARDS[i].length * radius, colour);
    }
}

void crystals_draw(const Stage *stage) {
    const float radius = CRYSTALS_RADIUS_M * stage->zoom;
    size_t count = 0;
    const RareDepositRecord *deposits = view_rare_deposits(stage->view, &count);
    for (const RareDepositRecord *deposit = deposits; deposit != deposits + count; deposit++) {
        const Vec2 place = {stage_metres(deposit->place.x), stage_metres(deposit->place.y)};
        if (!stage_shows(stage, place.x, place.y, CRYSTALS_RADIUS_M))
            continue;
        const Vec2 centre = stage_place(stage, place.x, place.y);
        if (radius < LEAST_RADIUS)
            crystals_draw_sign(stage->batch, centre, 5, (RareResource)deposit->resource);
        else
            draw_outcrop(stage->batch, deposit, centre, radius);
    }
}
