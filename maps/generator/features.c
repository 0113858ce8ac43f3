// Features are drawn round the origin, then stamped in each copy of the land.
#include "maps/generator/steps.h"

enum { MOST_SCATTERED = 900, PLACE_TRIES = 6, CRATER_SIDES = 14, UNIT = 1 << 20 };

// Where a feature goes. Its own +x axis points away from the sector's middle, turned by `turn`.
typedef struct {
    Draft *draft;
    Polar place;
    int32_t turn;
    int32_t copies;
} Stamp;

static Point turned(Point point, Point direction) {
    return (Point){(int32_t)(((int64_t)point.x * direction.x - (int64_t)point.y * direction.y) / UNIT),
                   (int32_t)(((int64_t)point.x * direction.y + (int64_t)point.y * direction.x) / UNIT)};
}

static void stamp_stroke(const Stamp *stamp, Stroke stroke) {
    for (int32_t copy = 0; copy < stamp->copies; copy++) {
        const Point origin = draft_place(stamp->draft, stamp->place, copy, stamp->copies);
        const Angle angle =
            (Angle)(stamp->draft->phase + stamp->place.angle + stamp->turn + copy * FULL_TURN / stamp->copies);
        const Point direction = point_at_angle(angle, UNIT);
        strokes_add(stamp->draft->plan->features,
                    (Stroke){stroke.layer, point_add(origin, turned(stroke.from, direction)),
                             point_add(origin, turned(stroke.to, direction)), stroke.from_radius, stroke.to_radius});
    }
}

static void stamp_disc(const Stamp *stamp, Layer layer, int32_t radius) {
    stamp_stroke(stamp, (Stroke){layer, {0, 0}, {0, 0}, radius, radius});
}

// A winding line of strokes along +x, thin at its ends.
static void stamp_chain(const Stamp *stamp, Layer layer, int32_t length, int32_t radius) {
    enum { LINKS = 5 };
    Stroke stroke = {.layer = layer, .to_radius = radius / 3};
    int32_t heading = 0;
    for (int link = 1; link <= LINKS; link++) {
        heading = heading / 2 + draft_roll(stamp->draft, -FULL_TURN / 10, FULL_TURN / 10);
        stroke.from = stroke.to;
        stroke.from_radius = stroke.to_radius;
        stroke.to = point_add(stroke.from, point_at_angle((Angle)heading, length / LINKS));
        stroke.to_radius = link == LINKS ? radius / 3 : draft_roll_share(stamp->draft, radius, 600, 1300);
        stamp_stroke(stamp, stroke);
    }
}

// Lobes that spread from the origin.
static void stamp_blob(const Stamp *stamp, Layer layer, int32_t radius) {
    for (int lobe = 0; lobe < 3; lobe++) {
        const Angle angle = (Angle)draft_roll(stamp->draft, 0, FULL_TURN - 1);
        const Point tip = point_at_angle(angle, draft_roll_share(stamp->draft, radius, 400, 900));
        stamp_stroke(stamp,
                     (Stroke){layer, {0, 0}, tip, radius * 3 / 5, draft_roll_share(stamp->draft, radius, 250, 550)});
    }
}

// A rim with its first `gap` sides left out.
static void stamp_rim(const Stamp *stamp, Layer layer, int32_t radius, int32_t thickness, int gap) {
    for (int side = gap; side < CRATER_SIDES; side++) {
        const Point from = point_at_angle((Angle)(side * FULL_TURN / CRATER_SIDES), radius);
        const Point to = point_at_angle((Angle)((side + 1) * FULL_TURN / CRATER_SIDES), radius);
        const bool is_first = gap > 0 && side == gap;
        const bool is_last = gap > 0 && side == CRATER_SIDES - 1;
        stamp_stroke(stamp, (Stroke){layer, from, to, is_first ? thickness / 2 : thickness,
                                     is_last ? thickness / 2 : thickness});
    }
}

static void stamp_crater(const Stamp *stamp, int32_t radius) {
    const bool is_flooded = draft_roll(stamp->draft, 0, WHOLE) < stamp->draft->mix.lakes * 2;
    stamp_rim(stamp, LAYER_ROCK, radius, radius / 8 + 4 * METRE, draft_roll(stamp->draft, 2, 5));
    stamp_disc(stamp, LAYER_SAND, radius * 4 / 5);
    if (is_flooded)
        stamp_disc(stamp, LAYER_WATER, radius / 2);
}

static Layer slow_ground(const Draft *draft) {
    return draft->plan->climate.swamps < draft->plan->climate.deserts ? LAYER_SWAMP : LAYER_SAND;
}

static void lay_heart(Draft *draft) {
    const int32_t radius = share_of(MIN(draft->ring.x, draft->ring.y), draft->heart_size);
    const Stamp once = {draft, {0, 0}, 0, 1};
    const Stamp repeated = {draft, {0, 0}, 0, draft->plan->symmetry};
    switch (draft->heart) {
    case HEART_CRATER:
        stamp_rim(&once, LAYER_ROCK, radius, radius / 6, 0);
        stamp_disc(&once, LAYER_SAND, radius * 4 / 5);
        break;
    case HEART_ISLAND:
        stamp_rim(&once, LAYER_WATER, radius * 9 / 10, radius / 3, 0);
        break;
    case HEART_LAKE:
    case HEART_MASSIF: {
        const Layer layer = draft->heart == HEART_LAKE ? LAYER_WATER : LAYER_ROCK;
        stamp_disc(&once, layer, radius * 3 / 4);
        stamp_blob(&repeated, layer, radius);
        break;
    }
    default:
        break;
    }
}

// A ridge, a river or a marsh between each two neighbours. The ring road makes a pass through it.
static void lay_borders(Draft *draft) {
    const int32_t ring = MIN(draft->ring.x, draft->ring.y);
    const int32_t starts = draft->plan->spec.start_count;
    const int32_t gap = (int32_t)((int64_t)ring * 6 / starts);
    for (int32_t border = 0; border < starts / draft->plan->symmetry; border++) {
        const int32_t angle = border * draft->wedge + draft_roll_share(draft, draft->wedge, 430, 570);
        const Stamp stamp = {
            draft, {angle, draft_roll_share(draft, RING_DISTANCE, 480, 700)}, 0, draft->plan->symmetry};
        const int32_t choice = draft_roll(draft, 0, draft->mix.ridges + draft->mix.lakes + 150);
        const int32_t length = draft_roll_share(draft, ring, 600, 1100);
        const int32_t radius = MIN(draft->scale / 3 + ring / 80, gap / 8);
        if (choice < draft->mix.ridges)
            stamp_chain(&stamp, LAYER_ROCK, length, radius);
        else if (choice < draft->mix.ridges + draft->mix.lakes)
            stamp_chain(&stamp, LAYER_WATER, length, radius);
        else
            stamp_chain(&stamp, slow_ground(draft), length, radius * 2);
    }
}

// The best of a few places: the one farthest from roads and from other features, where a feature stays whole.
static Polar roomy_place(Draft *draft) {
    Polar best = {0};
    int32_t least_crowding = INT32_MAX;
    for (int try = 0; try < PLACE_TRIES; try++) {
        const Polar place = draft_roll_place(draft);
        const Point point = draft_place(draft, place, 0, 1);
        Depths depths = depths_outside();
        strokes_apply(draft->plan->clearings, point, &depths);
        strokes_apply(draft->plan->features, point, &depths);
        const int32_t crowding = MAX(depths.in[LAYER_CLEARING], MAX(depths.in[LAYER_ROCK], depths.in[LAYER_WATER]));
        // Any room beyond this is no better, or features would all flee to the corners.
        if (crowding < -draft->scale / 3 || crowding == -STROKE_INFLUENCE)
            return place;
        if (crowding < least_crowding) {
            least_crowding = crowding;
            best = place;
        }
    }
    return best;
}

static void scatter_one(Draft *draft) {
    const Polar place = roomy_place(draft);
    const Stamp stamp = {draft, place, draft_roll(draft, 0, FULL_TURN - 1), draft->plan->symmetry};
    const int32_t size = draft_roll_share(draft, draft->scale, 500, 1100);
    const int32_t choice = draft_roll(draft, 0, WHOLE - 1);
    if (draft->heart != HEART_PLAIN && place.distance < share_of(RING_DISTANCE, draft->heart_size + 150))
        return;
    if (choice < draft->mix.ridges)
        stamp_chain(&stamp, LAYER_ROCK, size * 3, size / 3);
    else if (choice < draft->mix.ridges + draft->mix.lakes)
        stamp_blob(&stamp, LAYER_WATER, size * 3 / 4);
    else if (choice < draft->mix.ridges + draft->mix.lakes + draft->mix.craters)
        stamp_crater(&stamp, size * 2 / 3 + 5 * METRE);
    else
        stamp_blob(&stamp, slow_ground(draft), size);
}

void lay_features(Draft *draft) {
    const SectorSpec *spec = &draft->plan->spec;
    lay_heart(draft);
    lay_borders(draft);
    const int64_t usual = (int64_t)spec->width * spec->height / square(draft->scale * 9 / 4 / METRE);
    const int32_t count = draft_roll_share(draft, (int32_t)MIN(usual, MOST_SCATTERED), 800, 1200);
    for (int32_t laid = 0; laid < count; laid += draft->plan->symmetry)
        scatter_one(draft);
}
