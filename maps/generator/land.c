// Each layer is a smooth field of depths. They are worked out every 4 m, and interpolated for the cells between.
#include "maps/generator/land.h"

#include <string.h>

enum {
    STEP_SHIFT = 2,
    STEP = 1 << STEP_SHIFT, // cells between samples
    SAMPLES_ACROSS = TERRAIN_CHUNK_SIDE / STEP + 1,
    TURN_BITS = 20,
    SHALLOWS = 4 * METRE,
    ROUNDING = 10 * METRE, // of the corners that a clearing cuts
    SEAM_BLEND_M = 32,     // on each side of where a sector wraps
};

// The noises that repeat round the middle.
typedef struct {
    int32_t elevation, ridges, moisture, detail;
} Weather;

static Weather weather_in_copy(const SectorPlan *plan, Point offset, int copy) {
    const Point turn = plan->turns[copy];
    const Point point = {(int32_t)(point_dot(turn, offset) >> TURN_BITS),
                         (int32_t)(point_cross(turn, offset) >> TURN_BITS)};
    return (Weather){noise_layered(plan->elevation.noise, point, plan->octaves),
                     noise_layered(plan->ridges.noise, point, plan->octaves - 1),
                     noise_layered(plan->moisture.noise, point, plan->octaves - 1),
                     noise_at(plan->detail.noise, point)};
}

// A point takes its weather from the copy that it lies in, and near a seam from the neighbouring copies too.
static Weather weather_at(const SectorPlan *plan, Point point) {
    const Point offset = point_sub(point, plan->middle);
    int64_t nearness[MAX_SYMMETRY];
    int64_t nearest = INT64_MIN;
    for (int copy = 0; copy < plan->symmetry; copy++) {
        nearness[copy] = point_dot(plan->turns[copy], offset) >> TURN_BITS;
        nearest = MAX(nearest, nearness[copy]);
    }
    Weather sum = {0};
    int64_t weights_squared = 0;
    for (int copy = 0; copy < plan->symmetry; copy++) {
        if (nearest - nearness[copy] >= plan->seam_width)
            continue;
        const int32_t weight = (int32_t)(NOISE_ONE - (nearest - nearness[copy]) * NOISE_ONE / plan->seam_width);
        const Weather part = weather_in_copy(plan, offset, copy);
        sum = (Weather){sum.elevation + part.elevation * weight, sum.ridges + part.ridges * weight,
                        sum.moisture + part.moisture * weight, sum.detail + part.detail * weight};
        weights_squared += square(weight);
    }
    // Dividing by this, and not by the weights' sum, keeps hills on a seam as high as elsewhere.
    int32_t total = (int32_t)integer_sqrt(weights_squared);
    // In the middle all copies agree, which would always heap them into a peak or a pit; it is left to the features.
    const int32_t calm_radius = plan->seam_width / 2;
    if (point_dot(offset, offset) < square(calm_radius))
        total += (int32_t)scale(total, calm_radius - point_length(offset), calm_radius / 2);
    return (Weather){sum.elevation / total, sum.ridges / total, sum.moisture / total, sum.detail / total};
}

static int32_t relief(Landform landform, int32_t value) {
    return (int32_t)((int64_t)value * landform.relief / NOISE_ONE);
}

static int32_t relief_at(Landform landform, Point point) {
    return relief(landform, noise_at(landform.noise, point));
}

static void deepen(Depths *depths, Layer layer, int32_t depth) {
    depths->in[layer] = MAX(depths->in[layer], depth);
}

static void apply_weather(const SectorPlan *plan, Weather weather, bool with_detail, Depths *depths) {
    const Climate *climate = &plan->climate;
    deepen(depths, LAYER_ROCK, relief(plan->elevation, weather.elevation - climate->mountains));
    deepen(depths, LAYER_WATER, relief(plan->elevation, -weather.elevation - climate->seas));
    // One winding line is a ridge on high ground and a river on low, and fades out between them, leaving a pass.
    const int32_t height = CLAMP(weather.elevation * 2, -NOISE_ONE, NOISE_ONE);
    const int32_t off_line = ABS(weather.ridges) + NOISE_ONE / 40;
    deepen(depths, LAYER_ROCK, relief(plan->ridges, climate->ridge_width * height / NOISE_ONE - off_line));
    deepen(depths, LAYER_WATER, relief(plan->ridges, climate->river_width * -height / NOISE_ONE - off_line));
    deepen(depths, LAYER_SWAMP, relief(plan->moisture, weather.moisture - weather.elevation / 3 - climate->swamps));
    deepen(depths, LAYER_SAND, relief(plan->moisture, -weather.moisture - climate->deserts));
    if (with_detail) {
        deepen(depths, LAYER_ROCK, relief(plan->detail, weather.detail + height / 10 - climate->outcrops));
        deepen(depths, LAYER_WATER, relief(plan->detail, -weather.detail - height / 10 - climate->ponds));
    }
}

static Depths natural_depths(const SectorPlan *plan, Point point, Weather weather, bool with_detail) {
    Depths depths = depths_outside();
    const Point warp = {relief(plan->warp_x, noise_layered(plan->warp_x.noise, point, plan->octaves - 2)),
                        relief(plan->warp_y, noise_layered(plan->warp_y.noise, point, plan->octaves - 2))};
    strokes_apply(plan->features, point_add(point, warp), &depths);
    const int32_t drawn_rock = depths.in[LAYER_ROCK];
    apply_weather(plan, weather, with_detail, &depths);
    if (drawn_rock > -STROKE_INFLUENCE)
        depths.in[LAYER_WATER] = MIN(depths.in[LAYER_WATER], -drawn_rock - 2 * METRE);
    const int32_t roughness = relief_at(plan->roughness, point);
    depths.in[LAYER_ROCK] += roughness;
    depths.in[LAYER_WATER] -= roughness / 2;
    depths.in[LAYER_SAND] += roughness;
    depths.in[LAYER_SWAMP] -= roughness;
    return depths;
}

static int32_t coast_height(Weather weather) {
    return weather.elevation / 2 + weather.moisture / 3 + weather.detail / 3;
}

int32_t land_sea_depth(const SectorPlan *plan, Point point) {
    return plan->spec.islands ? sea_depth(&plan->sea, point, coast_height(weather_at(plan, point))) : INT32_MIN;
}

int32_t land_obstacle_depth(const SectorPlan *plan, Point point, bool with_detail) {
    const Depths depths = natural_depths(plan, point, weather_at(plan, point), with_detail);
    return MAX(MAX(depths.in[LAYER_ROCK], depths.in[LAYER_WATER]), land_sea_depth(plan, point));
}

static int32_t smooth_least(int32_t a, int32_t b) {
    return -smooth_greatest(-a, -b, ROUNDING);
}

static void flood(const Sea *sea, Point point, int32_t height, Depths *depths) {
    const int32_t depth = sea_depth(sea, point, height);
    deepen(depths, LAYER_WATER, depth);
    if (depth > -SHALLOWS && sea_is_shoal(sea, point, height))
        depths->in[LAYER_WATER] = MIN(depths->in[LAYER_WATER], SHALLOWS * 3 / 4);
    depths->in[LAYER_CLEARING] = MIN(depths->in[LAYER_CLEARING], -depth);
    // Coasts are beaches, and so have room for harbours.
    depths->in[LAYER_ROCK] = MIN(depths->in[LAYER_ROCK], -depth - 12 * METRE);
    deepen(depths, LAYER_SAND, depth + 4 * METRE);
}

static Depths depths_in_plane(const SectorPlan *plan, Cell cell) {
    const Point point = cell_centre(cell);
    const Weather weather = weather_at(plan, point);
    Depths depths = natural_depths(plan, point, weather, true);
    strokes_apply(plan->clearings, point, &depths);

    const int32_t wobble = relief_at(plan->verge, point);
    const int32_t outside_clearing = -depths.in[LAYER_CLEARING] - MAX(0, plan->verge.relief / 2 + wobble);
    const int32_t uncut_water = depths.in[LAYER_WATER];
    depths.in[LAYER_WATER] = smooth_least(uncut_water, outside_clearing);
    depths.in[LAYER_ROCK] = smooth_least(depths.in[LAYER_ROCK], MIN(outside_clearing, -depths.in[LAYER_WATER] - METRE));

    // Shores are beaches where the weather is dry and marshes where it is wet. A causeway is mostly shore.
    const int32_t shore = MAX(depths.in[LAYER_WATER], MIN(uncut_water, depths.in[LAYER_WATER] + 3 * METRE));
    const int32_t wetness =
        CLAMP(weather.moisture + plan->climate.deserts - plan->climate.swamps, -NOISE_ONE, NOISE_ONE);
    deepen(&depths, LAYER_SAND, shore + 3 * METRE - wobble / 2);
    deepen(&depths, LAYER_SWAMP, shore + 14 * METRE * wetness / NOISE_ONE + wobble);
    // Slow ground keeps off the middle of a road, unless it lies deep there.
    depths.in[LAYER_SWAMP] -= MAX(0, depths.in[LAYER_CLEARING] + 2 * METRE);
    depths.in[LAYER_SAND] -= MAX(0, depths.in[LAYER_CLEARING]) / 2;
    if (plan->spec.islands)
        flood(&plan->sea, point, coast_height(weather), &depths);
    return depths;
}

// Towards the seam of a sector that wraps, each side's land turns into the mean of the two.
static Depths depths_at(const SectorPlan *plan, Cell cell) {
    Depths depths = depths_in_plane(plan, cell);
    const int32_t width = plan->spec.width;
    const int32_t from_seam = MAX(0, MIN(cell.x, width - cell.x));
    if (!plan->spec.wraps || from_seam >= SEAM_BLEND_M)
        return depths;
    const Depths beyond = depths_in_plane(plan, (Cell){cell.x < width / 2 ? cell.x + width : cell.x - width, cell.y});
    for (int layer = 0; layer < LAYER_CLEARING; layer++)
        depths.in[layer] +=
            (int32_t)scale(beyond.in[layer] - depths.in[layer], SEAM_BLEND_M - from_seam, 2 * (int64_t)SEAM_BLEND_M);
    return depths;
}

static TerrainKind kind_of(const Depths *depths) {
    if (depths->in[LAYER_CLEARING] < 0) {
        if (depths->in[LAYER_WATER] > 0)
            return depths->in[LAYER_WATER] > SHALLOWS ? TERRAIN_DEEP_WATER : TERRAIN_SHALLOW_WATER;
        if (depths->in[LAYER_ROCK] > 0)
            return TERRAIN_ROCK;
    }
    if (depths->in[LAYER_SWAMP] > 0)
        return TERRAIN_SWAMP;
    return depths->in[LAYER_SAND] > 0 ? TERRAIN_SAND : TERRAIN_PLAIN;
}

static Depths between(const Depths *from, const Depths *to, int32_t steps) {
    Depths depths;
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        depths.in[layer] = from->in[layer] + ((to->in[layer] - from->in[layer]) * steps >> STEP_SHIFT);
    return depths;
}

// Fills the square of cells between two samples of one row and the two below them.
static void fill_square(const Depths *upper, const Depths *lower, TerrainChunk *chunk, Cell first) {
    const TerrainKind kind = kind_of(upper);
    const bool is_uniform = kind_of(upper + 1) == kind && kind_of(lower) == kind && kind_of(lower + 1) == kind &&
                            terrain_mask_has(TERRAIN_MASK_LAND, kind);
    for (int32_t y = 0; y < STEP; y++) {
        uint8_t *row = &chunk->kinds[first.y + y][first.x];
        if (is_uniform) {
            memset(row, (int)kind, STEP);
            continue;
        }
        const Depths left = between(upper, lower, y);
        const Depths right = between(upper + 1, lower + 1, y);
        for (int32_t x = 0; x < STEP; x++) {
            const Depths depths = between(&left, &right, x);
            row[x] = (uint8_t)kind_of(&depths);
        }
    }
}

void land_fill_chunk(const SectorPlan *plan, Cell corner, TerrainChunk *chunk) {
    Depths samples[SAMPLES_ACROSS][SAMPLES_ACROSS];
    for (int32_t y = 0; y < SAMPLES_ACROSS; y++)
        for (int32_t x = 0; x < SAMPLES_ACROSS; x++)
            samples[y][x] = depths_at(plan, (Cell){corner.x + x * STEP, corner.y + y * STEP});
    for (int32_t y = 0; y + 1 < SAMPLES_ACROSS; y++)
        for (int32_t x = 0; x + 1 < SAMPLES_ACROSS; x++)
            fill_square(&samples[y][x], &samples[y + 1][x], chunk, (Cell){x * STEP, y * STEP});
}

TerrainKind land_sample(const SectorPlan *plan, Cell cell) {
    const Depths depths = depths_at(plan, (Cell){(cell.x + STEP / 2) & -STEP, (cell.y + STEP / 2) & -STEP});
    return kind_of(&depths);
}
