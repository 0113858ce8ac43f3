#include "maps/picture/relief.h"

#include "maps/unknown_land.h"

#include <math.h>
#include <string.h>

#define LEAST_PIXELS_PER_PACE 0.9
#define PIXELS_PER_SAMPLE 2.0
#define DIAGONAL 1.4142F

enum { APRON = RELIEF_REACH + 8, LEAST_SPARSE_STRIDE = 4, UNKNOWN = UINT8_MAX };

// Beaches run on under the water and marsh, so that their bands do not close along the shore.
static const TerrainMask LAYER_KINDS[RELIEF_LAYER_COUNT] = {
    [RELIEF_SAND] = 1 << TERRAIN_SAND | TERRAIN_MASK_WATER,
    [RELIEF_SWAMP] = 1 << TERRAIN_SWAMP,
    [RELIEF_WATER] = TERRAIN_MASK_WATER,
    [RELIEF_DEEP] = 1 << TERRAIN_DEEP_WATER,
    [RELIEF_ROCK] = 1 << TERRAIN_ROCK,
};

// The sector's outermost cells are carried on past its edges.
static uint8_t read_sample(const Relief *relief, const Terrain *terrain, int32_t column, int32_t row) {
    const int32_t width = terrain_width(terrain);
    const int32_t onward_x = relief->first.x + column * relief->stride;
    const Cell cell = {terrain_wraps(terrain) ? floor_modulo(onward_x, width) : CLAMP(onward_x, 0, width - 1),
                       CLAMP(relief->first.y + row * relief->stride, 0, terrain_height(terrain) - 1)};
    if (!terrain_knows(terrain, cell))
        return UNKNOWN;
    return (uint8_t)(relief->stride < LEAST_SPARSE_STRIDE ? terrain_at(terrain, cell.x, cell.y)
                                                          : terrain_sample(terrain, cell.x, cell.y));
}

// Known land is carried on into the unknown, or a lake would have a shore wherever sight ended. It goes only so far
// that neighbouring pictures still agree; the rest is plain.
static void guess_unknown(Relief *relief) {
    const ptrdiff_t across = relief->across;
    const ptrdiff_t count = across * relief->down;
    const ptrdiff_t neighbours[] = {-1, 1, -across, across};
    g_autofree uint8_t *before = g_malloc((size_t)count);
    for (int step = 0; step < APRON - RELIEF_REACH; step++) {
        memcpy(before, relief->kinds, (size_t)count);
        for (size_t side = 0; side < G_N_ELEMENTS(neighbours); side++)
            for (ptrdiff_t i = across; i < count - across; i++)
                relief->kinds[i] = relief->kinds[i] == UNKNOWN ? before[i + neighbours[side]] : relief->kinds[i];
    }
    for (ptrdiff_t i = 0; i < count; i++)
        relief->kinds[i] = relief->kinds[i] == UNKNOWN ? TERRAIN_PLAIN : relief->kinds[i];
}

static void read_kinds(Relief *relief, const Terrain *terrain) {
    const size_t count = (size_t)relief->across * (size_t)relief->down;
    relief->kinds = g_malloc(count);
    for (int32_t row = 0; row < relief->down; row++)
        for (int32_t column = 0; column < relief->across; column++)
            relief->kinds[(ptrdiff_t)row * relief->across + column] = read_sample(relief, terrain, column, row);
    if (memchr(relief->kinds, UNKNOWN, count))
        guess_unknown(relief);
    for (size_t i = 0; i < count; i++)
        relief->present |= (TerrainMask)(1U << relief->kinds[i]);
}

static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

// Carries distances from the neighbours that come before a sample, going forwards (1) or backwards (-1).
static void sweep(float *distances, ptrdiff_t across, ptrdiff_t down, ptrdiff_t way) {
    const ptrdiff_t count = across * (down - 1) - 1;
    float *at = way > 0 ? distances + across + 1 : distances + count - 1;
    for (ptrdiff_t i = 0; i < count; i++, at += way) {
        const float *before = at - way * across;
        *at = lesser(lesser(*at, lesser(before[-1], before[1]) + DIAGONAL), lesser(before[0], at[-way]) + 1);
    }
}

static void smooth(float *values, ptrdiff_t count, ptrdiff_t step) {
    g_autofree float *source = g_memdup2(values, (size_t)count * sizeof *values);
    for (ptrdiff_t i = step; i < count - step; i++)
        values[i] = (source[i - step] + source[i + step]) * 0.22F + source[i] * 0.56F;
}

// The grid is treated as one long row; what leaks from one side to the other stays within the apron.
static float *measure_layer(const Relief *relief, TerrainMask mask, float paces_per_sample) {
    const ptrdiff_t across = relief->across;
    const ptrdiff_t count = across * relief->down;
    float *depths = g_new(float, (size_t)count);
    for (ptrdiff_t i = 0; i < count; i++)
        depths[i] = RELIEF_REACH;
    for (ptrdiff_t i = 0; i < count - across; i++) {
        const bool inside = terrain_mask_has(mask, relief->kinds[i]);
        if (inside != terrain_mask_has(mask, relief->kinds[i + 1]))
            depths[i] = depths[i + 1] = 0.5F;
        if (inside != terrain_mask_has(mask, relief->kinds[i + across]))
            depths[i] = depths[i + across] = 0.5F;
    }
    sweep(depths, across, relief->down, 1);
    sweep(depths, across, relief->down, -1);
    for (ptrdiff_t i = 0; i < count; i++) {
        const float distance =
            depths[i] >= RELIEF_REACH ? RELIEF_REACH : lesser(depths[i] * paces_per_sample, RELIEF_REACH);
        depths[i] = terrain_mask_has(mask, relief->kinds[i]) ? distance : -distance;
    }
    smooth(depths, count, 1);
    smooth(depths, count, across);
    return depths;
}

static int32_t stride_at(double pixels_per_metre) {
    return MAX(1, (int32_t)(PIXELS_PER_SAMPLE / pixels_per_metre));
}

int32_t relief_influence_m(double pixels_per_metre) {
    return (APRON + 2) * stride_at(pixels_per_metre);
}

Relief relief_measure(const Terrain *terrain, PictureFrame frame) {
    Relief relief = {
        .frame = frame,
        .pixels_per_pace = (float)MAX(frame.pixels_per_metre, LEAST_PIXELS_PER_PACE),
        .girth_m = terrain_girth(terrain) / METRE,
        .stride = stride_at(frame.pixels_per_metre),
    };
    const double pixels_per_sample = frame.pixels_per_metre * relief.stride;
    relief.first = (Cell){((int32_t)floor(frame.left_m / relief.stride) - APRON) * relief.stride,
                          ((int32_t)floor(frame.top_m / relief.stride) - APRON) * relief.stride};
    relief.across = (int32_t)(frame.width / pixels_per_sample) + 2 * APRON + 2;
    relief.down = (int32_t)(frame.height / pixels_per_sample) + 2 * APRON + 2;
    read_kinds(&relief, terrain);
    for (int layer = 0; layer < RELIEF_LAYER_COUNT; layer++)
        if (relief.present & LAYER_KINDS[layer])
            relief.depths[layer] =
                measure_layer(&relief, LAYER_KINDS[layer], (float)pixels_per_sample / relief.pixels_per_pace);
    return relief;
}

void relief_clear(Relief *relief) {
    g_free(relief->kinds);
    for (int layer = 0; layer < RELIEF_LAYER_COUNT; layer++)
        g_free(relief->depths[layer]);
}

void relief_depths_at(const Relief *relief, double x_m, double y_m, float depths[RELIEF_LAYER_COUNT]) {
    const double x = CLAMP((x_m - 0.5 - relief->first.x) / relief->stride, 0, relief->across - 2);
    const double y = CLAMP((y_m - 0.5 - relief->first.y) / relief->stride, 0, relief->down - 2);
    const float right = (float)(x - (int32_t)x);
    const float below = (float)(y - (int32_t)y);
    for (int layer = 0; layer < RELIEF_LAYER_COUNT; layer++) {
        if (!relief->depths[layer]) {
            depths[layer] = -RELIEF_REACH;
            continue;
        }
        const float *upper = relief->depths[layer] + (ptrdiff_t)y * relief->across + (ptrdiff_t)x;
        const float *lower = upper + relief->across;
        depths[layer] = (upper[0] + (upper[1] - upper[0]) * right) * (1 - below) +
                        (lower[0] + (lower[1] - lower[0]) * right) * below;
    }
}
