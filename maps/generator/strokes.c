#include "maps/generator/strokes.h"

enum { MAX_BUCKETS_ACROSS = 128, LEAST_BUCKET_SHIFT = METRE_SHIFT + 5, SHARE_BITS = 20, SHARE_ONE = 1 << SHARE_BITS };

typedef struct {
    Stroke stroke;
    Point direction; // of length SHARE_ONE
    int32_t length;
    int32_t flare; // the radius gained for each SHARE_ONE of length
} Entry;

// A grid of square buckets, each listing the strokes whose influence reaches it.
struct Strokes {
    int32_t across, down;
    int shift;
    GArray **buckets; // of Entry; NULL while empty
};

Strokes *strokes_new(int32_t width_m, int32_t height_m) {
    Strokes *strokes = g_new(Strokes, 1);
    strokes->shift = LEAST_BUCKET_SHIFT;
    while ((MAX(width_m, height_m) * METRE) >> strokes->shift >= MAX_BUCKETS_ACROSS)
        strokes->shift++;
    strokes->across = ((width_m * METRE) >> strokes->shift) + 1;
    strokes->down = ((height_m * METRE) >> strokes->shift) + 1;
    strokes->buckets = g_new0(GArray *, (size_t)(strokes->across * strokes->down));
    return strokes;
}

void strokes_free(Strokes *strokes) {
    for (int32_t i = 0; i < strokes->across * strokes->down; i++)
        g_clear_pointer(&strokes->buckets[i], g_array_unref);
    g_free(strokes->buckets);
    g_free(strokes);
}

static inline int32_t depth_in(const Entry *entry, Point point) {
    const Point offset = point_sub(point, entry->stroke.from);
    const int64_t ahead = point_dot(offset, entry->direction) >> SHARE_BITS;
    const int64_t aside = point_cross(offset, entry->direction) >> SHARE_BITS;
    const int64_t along = CLAMP(ahead, 0, entry->length);
    const int64_t distance = ahead == along ? ABS(aside) : integer_sqrt(square(ahead - along) + square(aside));
    return (int32_t)(entry->stroke.from_radius + (along * entry->flare >> SHARE_BITS) - distance);
}

static Cell bucket_of(const Strokes *strokes, int32_t x, int32_t y) {
    return (Cell){CLAMP(x >> strokes->shift, 0, strokes->across - 1), CLAMP(y >> strokes->shift, 0, strokes->down - 1)};
}

void strokes_add(Strokes *strokes, Stroke stroke) {
    const Point line = point_sub(stroke.to, stroke.from);
    Entry entry = {stroke, {SHARE_ONE, 0}, 0, 0};
    if (point_length(line) >= METRE) {
        entry.length = point_length(line);
        entry.direction = point_with_length(line, SHARE_ONE);
        entry.flare = (int32_t)((int64_t)(stroke.to_radius - stroke.from_radius) * SHARE_ONE / entry.length);
    }
    const int32_t side = 1 << strokes->shift;
    const int32_t reach = MAX(stroke.from_radius, stroke.to_radius) + STROKE_INFLUENCE;
    const Cell first =
        bucket_of(strokes, MIN(stroke.from.x, stroke.to.x) - reach, MIN(stroke.from.y, stroke.to.y) - reach);
    const Cell last =
        bucket_of(strokes, MAX(stroke.from.x, stroke.to.x) + reach, MAX(stroke.from.y, stroke.to.y) + reach);
    for (int32_t y = first.y; y <= last.y; y++) {
        for (int32_t x = first.x; x <= last.x; x++) {
            if (depth_in(&entry, (Point){x * side + side / 2, y * side + side / 2}) < -STROKE_INFLUENCE - side)
                continue;
            GArray **bucket = &strokes->buckets[y * strokes->across + x];
            if (!*bucket)
                *bucket = g_array_new(false, false, sizeof(Entry));
            g_array_append_val(*bucket, entry);
        }
    }
}

void strokes_apply(const Strokes *strokes, Point point, Depths *depths) {
    const Cell place = bucket_of(strokes, point.x, point.y);
    const GArray *bucket = strokes->buckets[place.y * strokes->across + place.x];
    for (guint i = 0; bucket && i < bucket->len; i++) {
        const Entry *entry = &g_array_index(bucket, Entry, i);
        const int32_t depth = depth_in(entry, point);
        depths->in[entry->stroke.layer] = MAX(depths->in[entry->stroke.layer], depth);
    }
}
