#include "client/render/terrain/ore.h"

#include "client/render/pen.h"
#include "client/render/shapes.h"
#include "client/render/terrain/ore_picture.h"
#include "common/base/random.h"

#define LEAST_PICTURE_ZOOM 1.2F
#define REPAINT_SHARE 0.015F // of the ore that a picture shows

enum {
    FIELD_MARGIN = 2,
    MOST_RADIUS_M = 32,
    MOST_PICTURES = 32,
    HEAP_SHAPES = 4,
    HEAP_SPRITE_SIDE = 128,
    HEAP_GRAINS = 420
};

typedef struct {
    SDL_Texture *texture;
    WorldRect area;
    int32_t ore_t, pixels_per_cell;
    bool was_drawn; // in this frame
} Picture;

struct Ore {
    SDL_Renderer *renderer;
    const Terrain *terrain;
    GHashTable *pictures; // a deposit's id -> Picture
    GHashTable *heaps;    // the ids of the tiles that hold concentrate
    Atlas *atlas;
    Sprite heap_sprites[HEAP_SHAPES];
};

static void picture_free(void *picture) {
    g_clear_pointer(&((Picture *)picture)->texture, SDL_DestroyTexture);
    g_free(picture);
}

// Three steps of density, each with a grainy edge.
static void paint_heap(cairo_t *cairo, const void *subject) {
    Random random = {*(const uint64_t *)subject};
    const double lobes = random_fraction(&random) * 2 * M_PI;
    cairo_scale(cairo, HEAP_SPRITE_SIDE / 2.0, HEAP_SPRITE_SIDE / 2.0);
    cairo_translate(cairo, 1, 1);
    for (int step = 0; step < 3; step++) {
        for (int grain = 0; grain < HEAP_GRAINS >> step; grain++) {
            const double angle = random_fraction(&random) * 2 * M_PI;
            const double reach =
                (0.78 - 0.23 * step) * (1 + 0.1 * sin(3 * angle + lobes + step)) * pow(random_fraction(&random), 0.6);
            cairo_new_sub_path(cairo);
            cairo_arc(cairo, reach * cos(angle), reach * sin(angle), 0.125 - 0.115 * reach, 0, 2 * M_PI);
        }
        pen_fill_path(cairo, pen_tint(0xA6ABAE, 0.25 + 0.19 * step));
    }
}

static void note_tile(Ore *ore, uint32_t id, const TileRecord *tile) {
    if (tile && tile->concentrate > 0)
        g_hash_table_add(ore->heaps, GUINT_TO_POINTER(id));
    else
        g_hash_table_remove(ore->heaps, GUINT_TO_POINTER(id));
}

Ore *ore_new(SDL_Renderer *renderer, const Terrain *terrain, const View *view) {
    Ore *ore = g_new(Ore, 1);
    ore->renderer = renderer;
    ore->terrain = terrain;
    ore->pictures = g_hash_table_new_full(NULL, NULL, NULL, picture_free);
    ore->heaps = g_hash_table_new(NULL, NULL);
    ore->atlas = atlas_new(renderer);
    for (uint64_t shape = 0; shape < HEAP_SHAPES; shape++)
        ore->heap_sprites[shape] = atlas_bake(ore->atlas, HEAP_SPRITE_SIDE, HEAP_SPRITE_SIDE, paint_heap, &shape);
    size_t count = 0;
    const TileRecord *tiles = view_tiles(view, &count);
    for (size_t i = 0; i < count; i++)
        note_tile(ore, tiles[i].id, &tiles[i]);
    return ore;
}

void ore_free(Ore *ore) {
    g_hash_table_unref(ore->pictures);
    g_hash_table_unref(ore->heaps);
    atlas_free(ore->atlas);
    g_free(ore);
}

void ore_update(Ore *ore, const View *view) {
    size_t count = 0;
    const uint32_t *ids = view_changed_tiles(view, &count);
    for (size_t i = 0; i < count; i++)
        note_tile(ore, ids[i], view_tile(view, tile_of_id(ids[i]).x, tile_of_id(ids[i]).y));
}

// The view tells of whole tiles; their cells are taken to have been dug alike. Negative if it is not surveyed.
static float share_left_in_tile(const Ore *ore, const View *view, Cell tile) {
    const TileRecord *record = tile.x >= 0 && tile.y >= 0 ? view_tile(view, tile.x, tile.y) : NULL;
    if (!record || !(record->flags & TILE_SURVEYED))
        return -1;
    int64_t first_g = 1;
    for (int32_t i = 0; i < VIEW_TILE_M * VIEW_TILE_M; i++)
        first_g += terrain_first_ore_g(ore->terrain, tile.x * VIEW_TILE_M + i % VIEW_TILE_M,
                                       tile.y * VIEW_TILE_M + i / VIEW_TILE_M);
    return stage_share((float)record->ore_t * (float)TONNE / (float)first_g);
}

static OreField measure(const Ore *ore, const View *view, const DepositRecord *deposit) {
    const Cell centre = cell_of(deposit->centre);
    const int32_t reach = CLAMP(deposit->radius_m, 1, MOST_RADIUS_M) + FIELD_MARGIN;
    OreField field = {{centre.x - reach, centre.y - reach}, 2 * reach + 1, NULL};
    field.tonnes = g_new0(float, (size_t)(field.side * field.side));
    const int32_t index = terrain_deposit_at(ore->terrain, centre.x, centre.y);
    const float share_left =
        stage_share((float)deposit->ore_t * (float)TONNE / (float)terrain_deposit(ore->terrain, (size_t)index)->ore_g);
    for (int32_t y = 1; y < field.side - 1; y++) {
        int32_t tile_x = INT32_MIN;
        float share = 0;
        for (int32_t x = 1; x < field.side - 1; x++) {
            const Cell cell = {field.corner.x + x, field.corner.y + y};
            if (terrain_deposit_at(ore->terrain, cell.x, cell.y) != index)
                continue;
            if (tile_x != cell.x >> VIEW_TILE_SHIFT) {
                tile_x = cell.x >> VIEW_TILE_SHIFT;
                share = share_left_in_tile(ore, view, (Cell){tile_x, cell.y >> VIEW_TILE_SHIFT});
            }
            field.tonnes[y * field.side + x] = (float)terrain_first_ore_g(ore->terrain, cell.x, cell.y) / (float)TONNE *
                                               (share < 0 ? share_left : share);
        }
    }
    return field;
}

static void repaint(const Ore *ore, const Stage *stage, const DepositRecord *deposit, int32_t pixels_per_cell,
                    Picture *picture) {
    const OreField field = measure(ore, stage->view, deposit);
    g_autofree uint8_t *pixels = ore_picture_paint(&field, pixels_per_cell);
    g_free(field.tonnes);
    g_clear_pointer(&picture->texture, SDL_DestroyTexture);
    picture->texture =
        texture_from_rgba(ore->renderer, pixels, field.side * pixels_per_cell, field.side * pixels_per_cell);
    picture->area =
        (WorldRect){field.corner.x, field.corner.y, field.corner.x + field.side, field.corner.y + field.side};
    picture->ore_t = deposit->ore_t;
    picture->pixels_per_cell = pixels_per_cell;
}

static Picture *picture_of(const Ore *ore, const DepositRecord *deposit) {
    Picture *picture = g_hash_table_lookup(ore->pictures, GUINT_TO_POINTER(deposit->id));
    if (!picture) {
        picture = g_new0(Picture, 1);
        g_hash_table_insert(ore->pictures, GUINT_TO_POINTER(deposit->id), picture);
    }
    return picture;
}

static gboolean was_not_drawn(void *key G_GNUC_UNUSED, void *value, void *context G_GNUC_UNUSED) {
    Picture *picture = value;
    const bool was_drawn = picture->was_drawn;
    picture->was_drawn = false;
    return !was_drawn;
}

void ore_draw_sign(Batch *batch, Vec2 centre, float radius) {
    const Vec2 corners[] = {{centre.x, centre.y - radius},
                            {centre.x + radius, centre.y},
                            {centre.x, centre.y + radius},
                            {centre.x - radius, centre.y}};
    shape_polygon(batch, corners, G_N_ELEMENTS(corners), COLOUR_ORE);
}

// One picture at most is painted in a frame.
static void draw_deposits(Ore *ore, const Stage *stage) {
    if (g_hash_table_size(ore->pictures) > MOST_PICTURES)
        g_hash_table_foreach_remove(ore->pictures, was_not_drawn, NULL);
    const int32_t pixels_per_cell = (int32_t)CLAMP(exp2f(ceilf(log2f(stage->zoom / 1.2F))), 2, 32);
    bool may_paint = true;
    size_t count = 0;
    const DepositRecord *deposits = view_deposits(stage->view, &count);
    for (const DepositRecord *deposit = deposits; deposit < deposits + count; deposit++) {
        const Vec2 centre = {stage_metres(deposit->centre.x), stage_metres(deposit->centre.y)};
        if (deposit->ore_t <= 0 || !stage_shows(stage, centre.x, centre.y, deposit->radius_m + FIELD_MARGIN))
            continue;
        // In an unknown sector, its cells may come a moment after its record.
        const Cell cell = cell_of(deposit->centre);
        if (stage->zoom < LEAST_PICTURE_ZOOM || terrain_deposit_at(ore->terrain, cell.x, cell.y) < 0) {
            ore_draw_sign(stage->batch, stage_place(stage, centre.x, centre.y),
                          CLAMP(stage->zoom * (float)deposit->radius_m, 2, 6));
            continue;
        }
        Picture *picture = picture_of(ore, deposit);
        const bool is_stale =
            picture->pixels_per_cell != pixels_per_cell ||
            fabsf((float)picture->ore_t - (float)deposit->ore_t) > (float)picture->ore_t * REPAINT_SHARE;
        if (is_stale && may_paint) {
            repaint(ore, stage, deposit, pixels_per_cell, picture);
            may_paint = false;
        }
        picture->was_drawn = true;
        if (picture->texture) {
            const Sprite sprite = sprite_of_texture(picture->texture);
            batch_sprite(
                stage->batch, &sprite,
                stage_rect(stage, stage_shifted(picture->area, camera_image_x(&stage->camera, centre.x) - centre.x)),
                COLOUR_WHITE);
        }
    }
}

static void draw_heaps(const Ore *ore, const Stage *stage) {
    GHashTableIter walk;
    g_hash_table_iter_init(&walk, ore->heaps);
    for (void *key; g_hash_table_iter_next(&walk, &key, NULL);) {
        const Cell tile = tile_of_id(GPOINTER_TO_UINT(key));
        const WorldPoint centre = {(tile.x + 0.5) * VIEW_TILE_M, (tile.y + 0.5) * VIEW_TILE_M};
        const TileRecord *record =
            stage_shows(stage, centre.x, centre.y, VIEW_TILE_M) ? view_tile(stage->view, tile.x, tile.y) : NULL;
        if (!record)
            continue;
        const float fullness = stage_share(log10f(1 + (float)record->concentrate / GAUGE_UNIT) / 2.7F); // 1 at 500 t
        const float side = (4 + 8 * fullness) * stage->zoom;
        batch_sprite(stage->batch, &ore->heap_sprites[random_mix(record->id) % HEAP_SHAPES],
                     rect_around(stage_place(stage, centre.x, centre.y), side, side),
                     colour_fade(COLOUR_WHITE, 0.4F + 0.6F * fullness));
    }
}

void ore_draw(Ore *ore, const Stage *stage) {
    draw_deposits(ore, stage);
    draw_heaps(ore, stage);
}
