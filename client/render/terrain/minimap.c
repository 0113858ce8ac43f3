#include "client/render/terrain/minimap.h"

#include "client/render/shapes.h"
#include "client/render/terrain/crystals.h"
#include "client/render/terrain/fog.h"
#include "client/render/terrain/ore.h"
#include "maps/preview.h"
#include "maps/unknown_land.h"

#include <string.h>

#define REFRESH_SECONDS 0.15F
#define REPAINT_SECONDS 1.0F
#define DARKNESS 0.4F // the lie of the land, which the lobby showed, stays legible

enum { PICTURE_SIDE = 320, FOG_SIDE = 64, DOT_GRID_SIDE = 110, LARGE_RADIUS = 3 * METRE };

typedef struct {
    Vec2 place; // as shares of the sector
    Colour colour;
    bool is_large;
} Dot;

struct Minimap {
    SDL_Texture *picture;
    size_t revision; // that the picture shows
    float picture_age_seconds;
    WorldRect sector;
    const Terrain *terrain;
    Fog *fog;
    GArray *dots; // Dot
    float age_seconds;
};

static size_t revision_of(const Terrain *terrain) {
    return terrain_change_count(terrain) + terrain_learnt_count(terrain);
}

static void paint_picture(Minimap *minimap, SDL_Renderer *renderer) {
    const SectorPreview preview = sector_preview_paint(minimap->terrain, PICTURE_SIDE, false);
    g_clear_pointer(&minimap->picture, SDL_DestroyTexture);
    minimap->picture = texture_from_rgba(renderer, preview.rgba, preview.width, preview.height);
    minimap->revision = revision_of(minimap->terrain);
    minimap->picture_age_seconds = 0;
    g_free(preview.rgba);
}

Minimap *minimap_new(SDL_Renderer *renderer, const Terrain *terrain) {
    Minimap *minimap = g_new(Minimap, 1);
    *minimap = (Minimap){
        .sector = {0, 0, terrain_width(terrain), terrain_height(terrain)},
        .terrain = terrain,
        .fog = fog_new(renderer, DARKNESS),
        .dots = g_array_new(false, false, sizeof(Dot)),
        .age_seconds = REFRESH_SECONDS,
    };
    paint_picture(minimap, renderer);
    return minimap;
}

void minimap_free(Minimap *minimap) {
    SDL_DestroyTexture(minimap->picture);
    fog_free(minimap->fog);
    g_array_unref(minimap->dots);
    g_free(minimap);
}

static Vec2 share_of_sector(const Minimap *minimap, float x_m, float y_m) {
    return (Vec2){stage_share(x_m / (float)minimap->sector.right), stage_share(y_m / (float)minimap->sector.bottom)};
}

// Small units of one colony that would cover each other share a dot.
static void gather_dots(Minimap *minimap, const Stage *stage) {
    uint16_t colonies_shown[DOT_GRID_SIDE + 1][DOT_GRID_SIDE + 1];
    memset(colonies_shown, 0, sizeof colonies_shown);
    g_array_set_size(minimap->dots, 0);
    size_t count = 0;
    const ViewObject *objects = view_objects(stage->view, &count);
    for (const ViewObject *object = objects; object < objects + count; object++) {
        const ObjectRecord *record = &object->record;
        if (record->flags & (OBJECT_WRECK | OBJECT_CARRIED | OBJECT_HIDDEN))
            continue;
        Dot dot = {.place = share_of_sector(minimap, object->pose.x, object->pose.y),
                   .is_large = record->radius >= LARGE_RADIUS};
        uint16_t *shown = &colonies_shown[(int)(dot.place.y * DOT_GRID_SIDE)][(int)(dot.place.x * DOT_GRID_SIDE)];
        if (*shown >> record->colony & 1 && !dot.is_large)
            continue;
        *shown |= (uint16_t)(1U << record->colony);
        dot.colour = colour_fade(team_colour(colour_slot_of(stage->view, record->colony)),
                                 record->flags & OBJECT_REMEMBERED ? 0.55F : 1);
        g_array_append_val(minimap->dots, dot);
    }
}

void minimap_update(Minimap *minimap, const Stage *stage, float elapsed_seconds) {
    minimap->picture_age_seconds += elapsed_seconds;
    if (minimap->revision != revision_of(minimap->terrain) && minimap->picture_age_seconds >= REPAINT_SECONDS)
        paint_picture(minimap, batch_renderer(stage->batch));
    minimap->age_seconds += elapsed_seconds;
    if (minimap->age_seconds < REFRESH_SECONDS)
        return;
    fog_update(minimap->fog, stage->view, minimap->sector,
               MAX(minimap->sector.right, minimap->sector.bottom) / FOG_SIDE, minimap->age_seconds);
    gather_dots(minimap, stage);
    minimap->age_seconds = 0;
}

static Vec2 place_in(Rect place, Vec2 share) {
    return (Vec2){roundf(place.x + share.x * place.width), roundf(place.y + share.y * place.height)};
}

// Scripts are told the start positions, so a player is too: each is ringed until it has been seen.
static void draw_unseen_starts(const Minimap *minimap, const Stage *stage, Rect place, float radius) {
    for (size_t i = 0; view_match(stage->view)->own_colony >= 0 && i < terrain_start_count(minimap->terrain); i++) {
        const Point start = terrain_start(minimap->terrain, i);
        const TileRecord *tile = view_tile(stage->view, cell_of(start).x / VIEW_TILE_M, cell_of(start).y / VIEW_TILE_M);
        const Vec2 centre = place_in(place, share_of_sector(minimap, stage_metres(start.x), stage_metres(start.y)));
        if (!tile || !(tile->flags & TILE_EXPLORED))
            shape_dashed_ring(stage->batch, centre, radius, 1.5F, 3, COLOUR_ERROR);
    }
}

static void draw_rare_deposits(const Minimap *minimap, const Stage *stage, Rect place, float radius) {
    size_t count = 0;
    const RareDepositRecord *deposits = view_rare_deposits(stage->view, &count);
    for (const RareDepositRecord *deposit = deposits; deposit != deposits + count; deposit++) {
        const Vec2 share = share_of_sector(minimap, stage_metres(deposit->place.x), stage_metres(deposit->place.y));
        crystals_draw_sign(stage->batch, place_in(place, share), radius, (RareResource)deposit->resource);
    }
}

void minimap_draw(const Minimap *minimap, const Stage *stage, const RoadMap *roads, Rect place) {
    const Sprite picture = sprite_of_texture(minimap->picture);
    batch_sprite(stage->batch, &picture, place, COLOUR_WHITE);
    fog_draw(minimap->fog, stage->batch, minimap->sector, place);

    const float dot_side = MAX(2, roundf(MAX(place.width, place.height) / 85));
    draw_unseen_starts(minimap, stage, place, 2.5F * dot_side);
    road_map_trace_sector(roads, stage, place, COLOUR_CARGO);
    draw_rare_deposits(minimap, stage, place, 1.2F * dot_side);
    size_t count = 0;
    const DepositRecord *deposits = view_deposits(stage->view, &count);
    for (size_t i = 0; i < count; i++) {
        const Vec2 share =
            share_of_sector(minimap, stage_metres(deposits[i].centre.x), stage_metres(deposits[i].centre.y));
        if (deposits[i].ore_t > 0)
            ore_draw_sign(stage->batch, place_in(place, share), count > 100 ? dot_side / 2 : dot_side * 1.4F);
    }
    for (guint i = 0; i < minimap->dots->len; i++) {
        const Dot *dot = &g_array_index(minimap->dots, Dot, i);
        const float side = dot->is_large ? 2 * dot_side : dot_side;
        batch_rect(stage->batch, rect_around(place_in(place, dot->place), side, side), dot->colour);
    }
}
