#include "maps/generator/land.h"
#include "maps/generator/steps.h"

enum {
    LEAST_CELL_T = 50,
    SMALLEST_RADIUS_M = 2,
    TRIES_AT_EACH_RADIUS = 60,
    MOST_FIELD_SITES = 160,
    LAND_PER_FIELD_M2 = 190 * 190,
    WILD_SHAPES = 8,
    WILD_DISTANCE = 700 * METRE, // from any start
    WORKING_ROOM = 7 * METRE,    // open land round a deposit
};

typedef struct {
    int32_t radius_m;
    int32_t peak_t;            // in the middle cell
    int32_t nearest, farthest; // from the nearest start
    int32_t spacing;           // from other deposits, edge to edge
} Wish;

// A blob round cell (0, 0) that is richest in the middle.
static OrePatch shape_deposit(Draft *draft, int32_t radius_m, int32_t peak_t) {
    const int32_t side = 2 * radius_m + 1;
    const OrePatch patch = ore_patch_new((Cell){-radius_m, -radius_m}, side, side);
    const int32_t oval_phase = draft_roll(draft, 0, FULL_TURN - 1);
    const int32_t lobe_phase = draft_roll(draft, 0, FULL_TURN - 1);
    for (int32_t i = 0; i < side * side; i++) {
        const Point offset = {(i % side - radius_m) * METRE, (i / side - radius_m) * METRE};
        const int32_t angle = point_angle(offset);
        const int32_t reach = 830 + point_at_angle((Angle)(2 * angle + oval_phase), 110).x +
                              point_at_angle((Angle)(3 * angle + lobe_phase), 60).x;
        const int64_t edge_squared = square(share_of(radius_m * METRE, reach));
        const int64_t inside = edge_squared - point_dot(offset, offset);
        if (inside >= 0)
            patch.ore_kg[i] =
                (uint32_t)(LEAST_CELL_T * 1000 + (int64_t)(peak_t - LEAST_CELL_T) * 1000 * inside / edge_squared);
    }
    return patch;
}

static bool is_clear_of_deposits(const Draft *draft, Point centre, int32_t room) {
    for (size_t i = 0; i < deposits_count(draft->deposits); i++) {
        const TerrainDeposit *other = deposits_get(draft->deposits, i);
        if (point_distance_squared(centre, other->centre) < square(room + other->radius_m * METRE))
            return false;
    }
    return true;
}

static int32_t distance_to_starts(const Draft *draft, Point point) {
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < draft->plan->spec.start_count; i++)
        least = MIN(least, point_distance(point, draft_site(draft, i)));
    return least;
}

// Copies are rounded to cells differently, so one that lay across the edge of a start's known range would be unfair.
static bool straddles_known_range(const Draft *draft, Point centre, int32_t radius) {
    for (int32_t i = 0; i < draft->plan->spec.start_count; i++)
        if (ABS(point_distance(centre, draft_site(draft, i)) - KNOWN_DEPOSIT_RANGE_M * METRE) < radius + METRE)
            return true;
    return false;
}

// Whether the disc is in the sector, and clear of the sea.
static bool is_on_land(const Draft *draft, Point centre, int32_t radius) {
    enum { BEARINGS = 8 };
    for (int i = 0; draft->plan->spec.islands && i < BEARINGS; i++)
        if (land_sea_depth(draft->plan, point_add(centre, point_at_angle((Angle)(i * FULL_TURN / BEARINGS), radius))) >
            0)
            return false;
    return draft_is_inside(draft, centre, radius);
}

static bool suits(const Draft *draft, Polar place, const Wish *wish) {
    const int32_t copies = draft->plan->spec.start_count;
    const int32_t radius = wish->radius_m * METRE;
    const Point first = draft_place(draft, place, 0, copies);
    const int32_t distance = distance_to_starts(draft, first);
    if (distance < wish->nearest || distance > wish->farthest || straddles_known_range(draft, first, radius) ||
        point_distance(first, draft_place(draft, place, 1, copies)) < 2 * radius + wish->spacing ||
        !is_clear_of_deposits(draft, first, radius + wish->spacing))
        return false;
    const bool is_heart_solid = draft->heart != HEART_PLAIN;
    if (draft->plan->spec.islands && point_distance(first, draft->plan->middle) < 2 * draft->plan->sea.islet)
        return false;
    if (is_heart_solid && place.distance < share_of(RING_DISTANCE, draft->heart_size + 130))
        return false;
    for (int32_t copy = 0; copy < copies; copy++)
        if (!is_on_land(draft, draft_place(draft, place, copy, copies), radius + WORKING_ROOM))
            return false;
    return true;
}

// Somewhere near the first start, or anywhere if the wish allows that.
static Polar propose(Draft *draft, const Wish *wish) {
    if (wish->farthest == INT32_MAX)
        return draft_roll_place(draft);
    const Angle direction = (Angle)draft_roll(draft, 0, FULL_TURN - 1);
    const Point near =
        point_add(draft_site(draft, 0), point_at_angle(direction, draft_roll(draft, wish->nearest, wish->farthest)));
    return draft_polar(draft, near);
}

static void add_copies(Draft *draft, Polar place, const Wish *wish) {
    const int32_t copies = draft->plan->spec.start_count;
    const int32_t orbit = draft_add_orbit(draft, place, wish->radius_m * METRE + WORKING_ROOM);
    // The sea may cut any road but the one from the island's own start.
    const int32_t junctions = draft->plan->spec.islands ? copies : orbit;
    int32_t nearest = 0;
    for (int32_t site = 1; site < junctions; site++)
        if (point_distance_squared(draft_site(draft, site), draft_site(draft, orbit)) <
            point_distance_squared(draft_site(draft, nearest), draft_site(draft, orbit)))
            nearest = site;
    draft_join_orbits(draft, orbit, nearest - nearest % copies, nearest % copies, 0);
    g_auto(OrePatch) patch = shape_deposit(draft, wish->radius_m, wish->peak_t);
    for (int32_t copy = 0; copy < copies; copy++)
        deposits_add(draft->deposits, &patch, cell_of(draft_site(draft, orbit + copy)));
}

// Tries smaller deposits, down to `smallest_m`, where the wish finds no room.
static bool lay_orbit(Draft *draft, Wish wish, int32_t smallest_m) {
    for (; wish.radius_m >= smallest_m; wish.radius_m--) {
        for (int try = 0; try < TRIES_AT_EACH_RADIUS; try++) {
            const Polar place = propose(draft, &wish);
            if (suits(draft, place, &wish)) {
                add_copies(draft, place, &wish);
                return true;
            }
        }
    }
    return false;
}

static void lay_middle_deposit(Draft *draft, int32_t radius_m) {
    const Point middle = draft->plan->middle;
    if (!is_clear_of_deposits(draft, middle, (radius_m + 2) * METRE) ||
        straddles_known_range(draft, middle, radius_m * METRE))
        return;
    g_auto(OrePatch) patch = shape_deposit(draft, radius_m, 300);
    deposits_add(draft->deposits, &patch, cell_of(middle));
    draft_clear(draft, middle, radius_m * METRE + WORKING_ROOM);
}

void lay_deposits(Draft *draft) {
    const SectorSpec *spec = &draft->plan->spec;
    if (!lay_orbit(draft, (Wish){8, 200, 21 * METRE, 28 * METRE, 8 * METRE}, 5))
        lay_orbit(draft, (Wish){5, 300, 11 * METRE, 30 * METRE, 2 * METRE}, SMALLEST_RADIUS_M);
    lay_orbit(draft, (Wish){8, 200, 52 * METRE, 85 * METRE, 22 * METRE}, 5);

    const int64_t fields = (int64_t)spec->width * spec->height / LAND_PER_FIELD_M2;
    for (int64_t laid = 0; laid < CLAMP(fields, 1, MOST_FIELD_SITES); laid += spec->start_count) {
        const int32_t radius_m = draft_roll(draft, 8, 11);
        lay_orbit(draft, (Wish){radius_m, draft_roll(draft, 160, 280), 108 * METRE, INT32_MAX, 3 * draft->scale / 2},
                  7);
    }
    if (draft->heart != HEART_LAKE && draft->heart != HEART_MASSIF && (!spec->islands || draft->plan->sea.islet > 0))
        lay_middle_deposit(draft, CLAMP(draft->scale / METRE / 4, 4, 12));
}

void lay_wild_deposits(Draft *draft, int32_t first_site) {
    OrePatch shapes[WILD_SHAPES] = {0};
    for (int32_t site = first_site; site < (int32_t)draft->sites->len; site++) {
        const Point centre = draft_site(draft, site);
        const int32_t shape = draft_roll(draft, 0, WILD_SHAPES - 1);
        const int32_t radius_m = 7 + shape / 2;
        if (distance_to_starts(draft, centre) < WILD_DISTANCE || !is_on_land(draft, centre, (radius_m + 1) * METRE) ||
            !is_clear_of_deposits(draft, centre, 300 * METRE))
            continue;
        if (!shapes[shape].ore_kg)
            shapes[shape] = shape_deposit(draft, radius_m, 160 + 20 * shape);
        deposits_add(draft->deposits, &shapes[shape], cell_of(centre));
        draft_clear(draft, centre, radius_m * METRE + WORKING_ROOM);
    }
    for (int shape = 0; shape < WILD_SHAPES; shape++)
        ore_patch_clear(&shapes[shape]);
}
