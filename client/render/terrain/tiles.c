#include "client/render/terrain/tiles.h"

#include "client/render/terrain/tile_baker.h"
#include "common/base/compare.h"
#include "maps/palette.h"
#include "maps/picture/relief.h"

#define MOST_STRETCH 1.15 // beyond it the next finer level is used

enum { UPLOADS_PER_FRAME = 8, FITS_PER_FRAME = 6, SPARE_TILES = 120, STAND_IN_LEVELS = 2, MOST_STAND_IN_LEVELS = 8 };

typedef struct {
    uint64_t key; // packed
    TileKey place;
    bool is_outdated;    // it is drawn until its successor is ready
    size_t change_count; // of the terrain, that it shows
    size_t learnt_count; // likewise
    SDL_Texture *texture;
    SDL_Texture *fitted; // a copy at the size shown, if any
    int fitted_side;
    uint64_t last_frame; // in which it was needed
} Tile;

struct Tiles {
    SDL_Renderer *renderer;
    TileBaker *baker;
    const Terrain *terrain;
    size_t changes_taken;
    size_t learnt_taken;
    WorldRect sector;
    GHashTable *cache; // &Tile.key -> Tile
    GArray *wanted;    // TileKey
    uint64_t frame;
    guint needed; // tiles in the last frame
    int32_t shown_level;
    int shown_side; // of a tile, in pixels, rounded up
    int fits_left;  // in this frame
};

typedef struct {
    int32_t level;
    Cell first, last;
} TileRange;

static void tile_free(void *item) {
    Tile *tile = item;
    g_clear_pointer(&tile->fitted, SDL_DestroyTexture);
    SDL_DestroyTexture(tile->texture);
    g_free(tile);
}

Tiles *tiles_new(SDL_Renderer *renderer, const Terrain *terrain, Terrain *unchanged) {
    Tiles *tiles = g_new0(Tiles, 1);
    tiles->renderer = renderer;
    tiles->sector = (WorldRect){0, 0, terrain_width(terrain), terrain_height(terrain)};
    tiles->terrain = terrain;
    tiles->baker = tile_baker_new(unchanged);
    tiles->cache = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, tile_free);
    tiles->wanted = g_array_new(false, false, sizeof(TileKey));
    return tiles;
}

void tiles_free(Tiles *tiles) {
    tile_baker_free(tiles->baker);
    g_hash_table_unref(tiles->cache);
    g_array_unref(tiles->wanted);
    g_free(tiles);
}

static uint64_t pack(TileKey key) {
    return (uint64_t)key.y << 19 | (uint64_t)key.x << 5 | (uint64_t)key.level;
}

static Tile *use(const Tiles *tiles, TileKey key) {
    Tile *tile = g_hash_table_lookup(tiles->cache, &(uint64_t){pack(key)});
    if (tile)
        tile->last_frame = tiles->frame;
    return tile;
}

static void forget_stalest(Tiles *tiles) {
    GHashTableIter walk;
    const Tile *stalest = NULL;
    g_hash_table_iter_init(&walk, tiles->cache);
    for (void *value; g_hash_table_iter_next(&walk, NULL, &value);)
        if (!stalest || ((const Tile *)value)->last_frame < stalest->last_frame)
            stalest = value;
    if (stalest)
        g_hash_table_remove(tiles->cache, &stalest->key);
}

static bool is_within_reach(const Terrain *terrain, TileKey key, Cell cell, int32_t reach) {
    const int32_t wraps = terrain_wraps(terrain);
    if ((cell.y - reach) >> key.level > key.y || key.y > (cell.y + reach) >> key.level)
        return false;
    for (int32_t image = -wraps; image <= wraps; image++) {
        const int32_t x = cell.x + image * terrain_width(terrain);
        if ((x - reach) >> key.level <= key.x && key.x <= (x + reach) >> key.level)
            return true;
    }
    return false;
}

// Whether any of the pieces that the terrain has learnt, from `first` on, would show on the tile.
static bool has_new_land(const Terrain *terrain, TileKey key, size_t first) {
    const int32_t reach = relief_influence_m(ldexp(TILE_SIDE, -key.level)) + LAND_PIECE_SIDE / 2;
    for (size_t i = first; i < terrain_learnt_count(terrain); i++) {
        const Cell corner = terrain_learnt_corner(terrain, i);
        if (is_within_reach(terrain, key, (Cell){corner.x + LAND_PIECE_SIDE / 2, corner.y + LAND_PIECE_SIDE / 2},
                            reach))
            return true;
    }
    return false;
}

// Whether any of the terrain's changes, from `first` on, would show on the tile.
static bool is_touched(const Terrain *terrain, TileKey key, size_t first) {
    enum { SHARP_EDGED = TERRAIN_MASK_WALL | 1 << TERRAIN_PLAIN, WALL_REACH_M = 2 };
    for (size_t i = first; i < terrain_change_count(terrain); i++) {
        const Cell cell = terrain_changed_cell(terrain, i);
        const bool is_sharp = terrain_mask_has(SHARP_EDGED, terrain_changed_from(terrain, i)) &&
                              terrain_mask_has(SHARP_EDGED, terrain_changed_to(terrain, i));
        if (is_within_reach(terrain, key, cell, is_sharp ? WALL_REACH_M : RELIEF_REACH))
            return true;
    }
    return false;
}

static void take_changes(Tiles *tiles) {
    const Terrain *terrain = tiles->terrain;
    if (tiles->changes_taken == terrain_change_count(terrain) && tiles->learnt_taken == terrain_learnt_count(terrain))
        return;
    GHashTableIter walk;
    g_hash_table_iter_init(&walk, tiles->cache);
    for (void *value; g_hash_table_iter_next(&walk, NULL, &value);) {
        Tile *tile = value;
        tile->is_outdated = tile->is_outdated || is_touched(terrain, tile->place, tiles->changes_taken) ||
                            has_new_land(terrain, tile->place, tiles->learnt_taken);
    }
    for (; tiles->learnt_taken < terrain_learnt_count(terrain); tiles->learnt_taken++) {
        const LandPiece piece = terrain_piece(terrain, terrain_learnt_corner(terrain, tiles->learnt_taken));
        tile_baker_learn(tiles->baker, &piece);
    }
    for (; tiles->changes_taken < terrain_change_count(terrain); tiles->changes_taken++)
        tile_baker_change(tiles->baker, terrain_changed_cell(terrain, tiles->changes_taken),
                          terrain_changed_to(terrain, tiles->changes_taken));
}

static void take_baked(Tiles *tiles) {
    BakedTile baked;
    for (int i = 0; i < UPLOADS_PER_FRAME && tile_baker_take(tiles->baker, &baked); i++) {
        while (g_hash_table_size(tiles->cache) > tiles->needed + SPARE_TILES)
            forget_stalest(tiles);
        Tile *tile = g_new(Tile, 1);
        *tile = (Tile){.key = pack(baked.key),
                       .place = baked.key,
                       .is_outdated = is_touched(tiles->terrain, baked.key, baked.change_count) ||
                                      has_new_land(tiles->terrain, baked.key, baked.learnt_count),
                       .change_count = baked.change_count,
                       .learnt_count = baked.learnt_count,
                       .texture = SDL_CreateTexture(tiles->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                                                    TILE_PICTURE_SIDE, TILE_PICTURE_SIDE),
                       .last_frame = tiles->frame};
        SDL_SetTextureScaleMode(tile->texture, SDL_ScaleModeLinear);
        SDL_UpdateTexture(tile->texture, NULL, baked.pixels, TILE_PICTURE_SIDE * sizeof *baked.pixels);
        g_free(baked.pixels);
        g_hash_table_replace(tiles->cache, &tile->key, tile);
    }
}

// The tiles on screen, and `margin` more on each side, that lie in the sector.
static TileRange range_of(const Tiles *tiles, const Stage *stage, int32_t level, int32_t margin) {
    const double side_m = ldexp(1, level);
    const WorldRect *shown = &stage->shown;
    return (TileRange){
        level,
        {(int32_t)MAX(0, floor(shown->left / side_m) - margin), (int32_t)MAX(0, floor(shown->top / side_m) - margin)},
        {(int32_t)MIN(floor((tiles->sector.right - 1) / side_m), floor(shown->right / side_m) + margin),
         (int32_t)MIN(floor((tiles->sector.bottom - 1) / side_m), floor(shown->bottom / side_m) + margin)},
    };
}

// From the middle outwards, ring by ring.
static void want_range(Tiles *tiles, TileRange range) {
    const Cell middle = {(range.first.x + range.last.x) / 2, (range.first.y + range.last.y) / 2};
    for (int32_t ring = 0; ring <= MAX(range.last.x - middle.x, range.last.y - middle.y); ring++) {
        for (int32_t y = range.first.y; y <= range.last.y; y++) {
            for (int32_t x = range.first.x; x <= range.last.x; x++) {
                if (MAX(ABS(x - middle.x), ABS(y - middle.y)) != ring)
                    continue;
                const TileKey key = {range.level, x, y};
                tiles->needed++;
                const Tile *tile = use(tiles, key);
                // A stand-in can do without a change, which would keep the tile that is shown waiting; not without
                // land.
                const bool must_be_new = range.level == tiles->shown_level || terrain_is_unknown(tiles->terrain);
                if (!tile || (tile->is_outdated && must_be_new))
                    g_array_append_val(tiles->wanted, key);
            }
        }
    }
}

static size_t land_shown(const Tiles *tiles, const TileKey *key) {
    const Tile *tile = g_hash_table_lookup(tiles->cache, &(uint64_t){pack(*key)});
    return tile ? tile->learnt_count : 0;
}

// While land keeps coming, the tiles in the middle would otherwise keep the rest waiting for ever.
static int by_land_shown(const void *a, const void *b, void *tiles) {
    const size_t first = land_shown(tiles, a);
    const size_t second = land_shown(tiles, b);
    return COMPARE(first, second);
}

// With no GPU, filtering nearly doubles the cost of a pixel. So it is done once, into a copy that needs none.
static void fit(Tiles *tiles, Tile *tile) {
    g_clear_pointer(&tile->fitted, SDL_DestroyTexture);
    tiles->fits_left--;
    tile->fitted_side = tiles->shown_side;
    tile->fitted = SDL_CreateTexture(tiles->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET,
                                     tile->fitted_side, tile->fitted_side);
    if (!tile->fitted)
        return;
    SDL_SetTextureScaleMode(tile->fitted, SDL_ScaleModeNearest);
    SDL_SetRenderTarget(tiles->renderer, tile->fitted);
    SDL_RenderCopy(tiles->renderer, tile->texture, &(SDL_Rect){TILE_GUTTER, TILE_GUTTER, TILE_SIDE, TILE_SIDE}, NULL);
    SDL_SetRenderTarget(tiles->renderer, NULL);
}

static bool draw_fitted(Tiles *tiles, const Stage *stage, Tile *tile, Rect place) {
    if (tile->fitted_side != tiles->shown_side && tiles->fits_left > 0)
        fit(tiles, tile);
    if (tile->fitted_side != tiles->shown_side || !tile->fitted)
        return false;
    const Sprite sprite = sprite_of_part(tile->fitted, (SDL_Rect){0, 0, MIN((int)place.width, tile->fitted_side),
                                                                  MIN((int)place.height, tile->fitted_side)});
    batch_sprite(stage->batch, &sprite, place, COLOUR_WHITE);
    return true;
}

// Returns whether it was the tile itself that was drawn.
static bool draw_tile(Tiles *tiles, const Stage *stage, TileKey key) {
    const double side_m = ldexp(1, key.level);
    const Rect place =
        stage_rect(stage, (WorldRect){key.x * side_m, key.y * side_m, (key.x + 1) * side_m, (key.y + 1) * side_m});
    for (int32_t up = 0; up <= MOST_STAND_IN_LEVELS; up++) {
        Tile *tile = use(tiles, (TileKey){key.level + up, key.x >> up, key.y >> up});
        if (!tile)
            continue;
        if (up == 0 && draw_fitted(tiles, stage, tile, place))
            return !tile->is_outdated;
        const int32_t side = TILE_SIDE >> up;
        const SDL_Rect part = {TILE_GUTTER + key.x * side % TILE_SIDE, TILE_GUTTER + key.y * side % TILE_SIDE, side,
                               side};
        const Sprite sprite = sprite_of_part(tile->texture, part);
        batch_sprite(stage->batch, &sprite, place, COLOUR_WHITE);
        return up == 0 && !tile->is_outdated;
    }
    batch_rect(stage->batch, place, colour_hex(terrain_kind_rgb(TERRAIN_PLAIN)));
    return false;
}

static void draw_beyond_edges(const Stage *stage) {
    const Rect window = {0, 0, (float)stage->camera.width, (float)stage->camera.height};
    const Rect land = rect_intersection(stage_rect(stage, stage_land(stage)), window);
    const Rect bands[] = {
        {0, 0, window.width, land.y},
        {0, land.y + land.height, window.width, window.height - land.y - land.height},
        {0, land.y, land.x, land.height},
        {land.x + land.width, land.y, window.width - land.x - land.width, land.height},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(bands); i++)
        if (!rect_is_empty(bands[i]))
            batch_rect(stage->batch, bands[i], COLOUR_VOID);
}

// What the stage shows of each image of the sector, as a stage of its own, from west to east. So each covers the part
// of its neighbour's last tile that lies past the seam.
static size_t split_at_seam(const Stage *stage, Stage parts[2]) {
    const double girth_m = stage->camera.girth_m;
    const size_t count = girth_m == 0 ? 1 : 2;
    for (size_t i = 0; i < count; i++) {
        const double east_m = girth_m * ((stage->camera.centre.x < girth_m / 2) - (int)i);
        parts[i] = *stage;
        parts[i].camera.centre.x += east_m;
        parts[i].shown = stage_shifted(stage->shown, east_m);
    }
    return count;
}

static void want_parts(Tiles *tiles, const Stage *parts, size_t count, int32_t level, int32_t margin) {
    for (size_t i = 0; i < count; i++)
        want_range(tiles, range_of(tiles, &parts[i], level, margin));
}

// A wall is seen to fall in the same frame, by a flat patch that lasts until its tile has been painted anew.
static void patch_tile(const Tiles *tiles, const Stage *stage, TileKey key) {
    const Tile *tile = use(tiles, key);
    for (size_t i = tile ? tile->change_count : 0; tile && tile->is_outdated && i < tiles->changes_taken; i++) {
        const Cell cell = terrain_changed_cell(tiles->terrain, i);
        if (cell.x >> key.level == key.x && cell.y >> key.level == key.y)
            batch_rect(stage->batch, stage_rect(stage, (WorldRect){cell.x, cell.y, cell.x + 1, cell.y + 1}),
                       colour_hex(terrain_kind_rgb(terrain_changed_to(tiles->terrain, i))));
    }
}

static bool draw_part(Tiles *tiles, const Stage *part, int32_t level) {
    const TileRange shown = range_of(tiles, part, level, 0);
    bool is_sharp = true;
    for (int32_t y = shown.first.y; y <= shown.last.y; y++) {
        for (int32_t x = shown.first.x; x <= shown.last.x; x++) {
            is_sharp &= draw_tile(tiles, part, (TileKey){level, x, y});
            patch_tile(tiles, part, (TileKey){level, x, y});
        }
    }
    return is_sharp;
}

bool tiles_draw(Tiles *tiles, const Stage *stage) {
    const double exact_level = log2(TILE_SIDE * MOST_STRETCH / stage->camera.pixels_per_metre);
    const int32_t level = (int32_t)CLAMP(floor(exact_level), TILE_FINEST_LEVEL, TILE_COARSEST_LEVEL);
    tiles->frame++;
    tiles->shown_level = level;
    take_changes(tiles);
    take_baked(tiles);
    const int shown_side = (int)ceil(ldexp(stage->camera.pixels_per_metre, level));
    tiles->fits_left = shown_side == tiles->shown_side ? FITS_PER_FRAME : 0; // none while zooming
    tiles->shown_side = shown_side;

    Stage parts[2];
    const size_t count = split_at_seam(stage, parts);
    const int32_t stand_in_level = MIN(level + STAND_IN_LEVELS, TILE_COARSEST_LEVEL);
    g_array_set_size(tiles->wanted, 0);
    tiles->needed = 0;
    if (stand_in_level != level)
        want_parts(tiles, parts, count, stand_in_level, 0);
    want_parts(tiles, parts, count, level, 0);
    // What scrolling or zooming out will show next.
    if (tiles->wanted->len == 0) {
        tiles->needed = 0;
        want_parts(tiles, parts, count, level, 1);
        want_parts(tiles, parts, count, stand_in_level, 1);
    }
    g_array_sort_with_data(tiles->wanted, by_land_shown, tiles);
    tile_baker_want(tiles->baker, (const TileKey *)tiles->wanted->data, tiles->wanted->len);

    batch_set_blend(stage->batch, BLEND_OPAQUE);
    bool is_sharp = true;
    for (size_t i = 0; i < count; i++)
        is_sharp &= draw_part(tiles, &parts[i], level);
    draw_beyond_edges(stage);
    batch_set_blend(stage->batch, BLEND_ALPHA);
    return is_sharp;
}
