#include "client/render/terrain/roads.h"

#include "client/render/shapes.h"

#define LEAST_DETAILED_ZOOM 4.0F
#define SLEEPER_SPACING_M 0.9F
#define SLEEPER_LENGTH_M 2.5F
#define GAUGE_M 1.5F

enum { EAST, SOUTH, WEST, NORTH, SIDE_COUNT, SMOOTHING_PASSES = 2 };

typedef struct Paving {
    RoadGrade grade;
    WorldPoint point, next_point; // through which the line is drawn
    const struct Paving *neighbours[SIDE_COUNT];
} Paving;

// Between two tiles, or of no length for a tile that is alone. `to` may lie past the seam.
typedef struct {
    WorldPoint from, to;
    RoadGrade grade;
} Stretch;

struct RoadMap {
    GHashTable *pavings; // a tile's id -> Paving
    GArray *stretches;
};

// Returns whether its road has changed.
static bool note_tile(RoadMap *map, uint32_t id, const TileRecord *tile) {
    const RoadGrade grade = tile ? (RoadGrade)CLAMP(tile->road, ROAD_NONE, ROAD_RAILWAY) : ROAD_NONE;
    const Paving *known = g_hash_table_lookup(map->pavings, GUINT_TO_POINTER(id));
    if (grade == (known ? known->grade : ROAD_NONE))
        return false;
    if (grade == ROAD_NONE)
        g_hash_table_remove(map->pavings, GUINT_TO_POINTER(id));
    else
        g_hash_table_insert(map->pavings, GUINT_TO_POINTER(id), g_memdup2(&(Paving){.grade = grade}, sizeof(Paving)));
    return true;
}

static void find_neighbours(const RoadMap *map, const ViewMatch *match, Cell tile, Paving *paving) {
    static const Cell STEPS[SIDE_COUNT] = {[EAST] = {1, 0}, [SOUTH] = {0, 1}, [WEST] = {-1, 0}, [NORTH] = {0, -1}};
    const int32_t columns = (match->width_m + VIEW_TILE_M - 1) / VIEW_TILE_M;
    for (int side = 0; side < SIDE_COUNT; side++) {
        const int32_t x = match->wraps ? (tile.x + STEPS[side].x + columns) % columns : tile.x + STEPS[side].x;
        const int32_t y = tile.y + STEPS[side].y;
        paving->neighbours[side] =
            x < 0 || x >= columns || y < 0 || y > MAX_SECTOR_SIDE_M / VIEW_TILE_M
                ? NULL
                : g_hash_table_lookup(map->pavings, GUINT_TO_POINTER(tile_id((uint32_t)x, (uint32_t)y)));
    }
}

// The neighbour's point, on the paving's own side of the seam.
static WorldPoint point_beside(const ViewMatch *match, const Paving *paving, const Paving *neighbour) {
    const double east_m = neighbour->point.x - paving->point.x;
    return (WorldPoint){paving->point.x + (match->wraps ? remainder(east_m, match->width_m) : east_m),
                        neighbour->point.y};
}

// Ends and junctions stay put, and the rest move toward their neighbours, which makes a staircase a slope.
static WorldPoint smoothed(const ViewMatch *match, const Paving *paving) {
    WorldPoint sum = {2 * paving->point.x, 2 * paving->point.y};
    int count = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (!paving->neighbours[side])
            continue;
        const WorldPoint beside = point_beside(match, paving, paving->neighbours[side]);
        sum = (WorldPoint){sum.x + beside.x, sum.y + beside.y};
        count++;
    }
    return count == 2 ? (WorldPoint){sum.x / 4, sum.y / 4} : paving->point;
}

static void add_stretches(RoadMap *map, const ViewMatch *match, const Paving *paving) {
    bool is_alone = true;
    for (int side = 0; side < SIDE_COUNT; side++) {
        const Paving *neighbour = paving->neighbours[side];
        is_alone &= !neighbour;
        if (neighbour && side <= SOUTH) {
            const Stretch stretch = {paving->point, point_beside(match, paving, neighbour),
                                     MIN(paving->grade, neighbour->grade)};
            g_array_append_val(map->stretches, stretch);
        }
    }
    if (is_alone)
        g_array_append_vals(map->stretches, &(Stretch){paving->point, paving->point, paving->grade}, 1);
}

static void lay_out(RoadMap *map, const ViewMatch *match) {
    g_autoptr(GPtrArray) pavings = g_ptr_array_new();
    GHashTableIter walk;
    g_hash_table_iter_init(&walk, map->pavings);
    for (void *key, *value; g_hash_table_iter_next(&walk, &key, &value);) {
        const Cell tile = tile_of_id(GPOINTER_TO_UINT(key));
        Paving *paving = value;
        paving->point = (WorldPoint){(tile.x + 0.5) * VIEW_TILE_M, (tile.y + 0.5) * VIEW_TILE_M};
        find_neighbours(map, match, tile, paving);
        g_ptr_array_add(pavings, paving);
    }
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++) {
        for (guint i = 0; i < pavings->len; i++) {
            Paving *paving = g_ptr_array_index(pavings, i);
            paving->next_point = smoothed(match, paving);
        }
        for (guint i = 0; i < pavings->len; i++) {
            Paving *paving = g_ptr_array_index(pavings, i);
            paving->point = paving->next_point;
        }
    }
    g_array_set_size(map->stretches, 0);
    for (guint i = 0; i < pavings->len; i++)
        add_stretches(map, match, g_ptr_array_index(pavings, i));
}

RoadMap *road_map_new(const View *view) {
    RoadMap *map = g_new(RoadMap, 1);
    *map = (RoadMap){g_hash_table_new_full(NULL, NULL, NULL, g_free), g_array_new(false, false, sizeof(Stretch))};
    size_t count = 0;
    const TileRecord *tiles = view_tiles(view, &count);
    for (size_t i = 0; i < count; i++)
        note_tile(map, tiles[i].id, &tiles[i]);
    lay_out(map, view_match(view));
    return map;
}

void road_map_free(RoadMap *map) {
    g_hash_table_unref(map->pavings);
    g_array_unref(map->stretches);
    g_free(map);
}

void road_map_update(RoadMap *map, const View *view) {
    bool has_changed = false;
    size_t count = 0;
    const uint32_t *ids = view_changed_tiles(view, &count);
    for (size_t i = 0; i < count; i++)
        has_changed |= note_tile(map, ids[i], view_tile(view, tile_of_id(ids[i]).x, tile_of_id(ids[i]).y));
    if (has_changed)
        lay_out(map, view_match(view));
}

// ---- Drawing

// A stretch on the screen.
typedef struct {
    Vec2 from, to;
    RoadGrade grade;
} Stroke;

static GArray *strokes_shown(const RoadMap *map, const Stage *stage) {
    GArray *strokes = g_array_new(false, false, sizeof(Stroke));
    for (guint i = 0; i < map->stretches->len; i++) {
        const Stretch *stretch = &g_array_index(map->stretches, Stretch, i);
        if (!stage_shows(stage, stretch->from.x, stretch->from.y, 2 * VIEW_TILE_M))
            continue;
        const Vec2 from = camera_to_screen(&stage->camera, stretch->from);
        const Stroke stroke = {from,
                               {from.x + (float)(stretch->to.x - stretch->from.x) * stage->zoom,
                                from.y + (float)(stretch->to.y - stretch->from.y) * stage->zoom},
                               stretch->grade};
        g_array_append_val(strokes, stroke);
    }
    return strokes;
}

static void draw_layer(const Stage *stage, const GArray *strokes, RoadGrade grade, float width_m, uint32_t rgb) {
    const float width = fmaxf(1.5F, width_m * stage->zoom);
    for (guint i = 0; i < strokes->len; i++) {
        const Stroke *stroke = &g_array_index(strokes, Stroke, i);
        if (stroke->grade != grade)
            continue;
        shape_line(stage->batch, stroke->from, stroke->to, width, colour_hex(rgb));
        if (width > 4) {
            shape_disc(stage->batch, stroke->from, width / 2, colour_hex(rgb));
            shape_disc(stage->batch, stroke->to, width / 2, colour_hex(rgb));
        }
    }
}

// The line between two points that are given as a share of the way along the stroke, and metres to its right.
static void draw_marking(const Stage *stage, const Stroke *stroke, Vec2 first, Vec2 last, float width_m, uint32_t rgb) {
    const Vec2 along = {stroke->to.x - stroke->from.x, stroke->to.y - stroke->from.y};
    const float across = stage->zoom / fmaxf(1, hypotf(along.x, along.y));
    const Vec2 from = vec2_along(stroke->from, stroke->to, first.x);
    const Vec2 to = vec2_along(stroke->from, stroke->to, last.x);
    shape_line(stage->batch, (Vec2){from.x - along.y * across * first.y, from.y + along.x * across * first.y},
               (Vec2){to.x - along.y * across * last.y, to.y + along.x * across * last.y},
               fmaxf(1, width_m * stage->zoom), colour_hex(rgb));
}

static void draw_track(const Stage *stage, const Stroke *stroke) {
    const float length_m = hypotf(stroke->to.x - stroke->from.x, stroke->to.y - stroke->from.y) / stage->zoom;
    const int sleepers = (int)roundf(length_m / SLEEPER_SPACING_M);
    for (int i = 0; i < sleepers; i++) {
        const float share = ((float)i + 0.5F) / (float)sleepers;
        draw_marking(stage, stroke, (Vec2){share, -SLEEPER_LENGTH_M / 2}, (Vec2){share, SLEEPER_LENGTH_M / 2}, 0.36F,
                     0x352C2B);
    }
    for (int side = -1; side <= 1; side += 2) {
        const float offset_m = (float)side * GAUGE_M / 2;
        draw_marking(stage, stroke, (Vec2){-0.01F, offset_m}, (Vec2){1.01F, offset_m}, 0.17F, 0xB4BCC8);
    }
}

void road_map_draw(const RoadMap *map, const Stage *stage) {
    g_autoptr(GArray) strokes = strokes_shown(map, stage);
    draw_layer(stage, strokes, ROAD_PAVED, 4.3F, 0x8A7C6E);
    draw_layer(stage, strokes, ROAD_PAVED, 3.6F, 0x403D45);
    draw_layer(stage, strokes, ROAD_RAILWAY, 4.3F, 0x4A4345);
    draw_layer(stage, strokes, ROAD_RAILWAY, 3.6F, 0x7B7573);
    for (guint i = 0; i < strokes->len && stage->zoom >= LEAST_DETAILED_ZOOM; i++) {
        const Stroke *stroke = &g_array_index(strokes, Stroke, i);
        if (stroke->grade == ROAD_RAILWAY) {
            draw_track(stage, stroke);
        } else {
            draw_marking(stage, stroke, (Vec2){0.13F, 0}, (Vec2){0.37F, 0}, 0.16F, 0x9C9178);
            draw_marking(stage, stroke, (Vec2){0.63F, 0}, (Vec2){0.87F, 0}, 0.16F, 0x9C9178);
        }
    }
}

void road_map_trace(const RoadMap *map, const Stage *stage, float width, Colour colour) {
    g_autoptr(GArray) strokes = strokes_shown(map, stage);
    for (guint i = 0; i < strokes->len; i++) {
        const Stroke *stroke = &g_array_index(strokes, Stroke, i);
        shape_line(stage->batch, stroke->from, stroke->to, width, colour);
    }
}

void road_map_trace_sector(const RoadMap *map, const Stage *stage, Rect place, Colour colour) {
    const ViewMatch *match = view_match(stage->view);
    const Vec2 scale = {place.width / (float)match->width_m, place.height / (float)match->height_m};
    for (guint i = 0; i < map->stretches->len; i++) {
        const Stretch *stretch = &g_array_index(map->stretches, Stretch, i);
        shape_line(stage->batch,
                   (Vec2){place.x + (float)stretch->from.x * scale.x, place.y + (float)stretch->from.y * scale.y},
                   (Vec2){place.x + (float)stretch->to.x * scale.x, place.y + (float)stretch->to.y * scale.y}, 1.2F,
                   colour);
    }
}
