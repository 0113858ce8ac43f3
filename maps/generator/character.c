#include "maps/generator/steps.h"

typedef struct {
    const char *name;
    Climate climate; // in thousandths of NOISE_ONE
    FeatureMix mix;
} Country;

static const Country COUNTRIES[] = {
    {"highlands", {430, 950, 900, 600, 660, 950, 190, 60}, {650, 100, 100}},
    {"lake country", {850, 430, 620, 750, 800, 680, 80, 150}, {150, 650, 50}},
    {"desert", {640, 1300, 1500, 20, 720, 1200, 130, 0}, {350, 50, 250}},
    {"fens", {850, 600, 270, 1000, 900, 620, 0, 170}, {80, 400, 0}},
    {"canyons", {700, 1000, 1000, 420, 740, 1100, 330, 130}, {750, 50, 50}},
    {"crater fields", {640, 800, 900, 480, 680, 950, 110, 0}, {120, 80, 700}},
    {"river valleys", {640, 760, 520, 650, 780, 820, 150, 260}, {300, 400, 50}},
    {"steppe", {660, 640, 640, 480, 720, 820, 120, 120}, {300, 250, 150}},
};

static const char *const HEARTS[HEART_COUNT] = {
    [HEART_PLAIN] = "an open plain", [HEART_CRATER] = "a great crater", [HEART_ISLAND] = "an island",
    [HEART_LAKE] = "a great lake",   [HEART_MASSIF] = "a massif",
};

enum {
    LEAST_START_MARGIN = 6 * METRE, // from the sector's edge: a base's radius, and a little
    ROOMY_START_GAP = 36 * METRE,
    MOST_CONVERGING_ROADS = 6, // more would wear away a crater's rim or an island's moat
};

static int32_t vary(Draft *draft, int32_t level) {
    return draft_roll_share(draft, share_of(NOISE_ONE, level), 880, 1120);
}

static void choose_climate(Draft *draft, const Climate *usual) {
    Climate *climate = &draft->plan->climate;
    climate->mountains = vary(draft, usual->mountains);
    climate->seas = vary(draft, usual->seas);
    climate->swamps = vary(draft, usual->swamps);
    climate->deserts = vary(draft, usual->deserts);
    climate->outcrops = vary(draft, usual->outcrops);
    climate->ponds = vary(draft, usual->ponds);
    climate->ridge_width = vary(draft, usual->ridge_width);
    climate->river_width = vary(draft, usual->river_width);
}

static Landform landform(Draft *draft, int32_t wavelength, int32_t relief_share) {
    return (Landform){noise_make(random_next(&draft->random), wavelength), share_of(wavelength, relief_share)};
}

static void choose_landforms(Draft *draft, int32_t side) {
    SectorPlan *plan = draft->plan;
    const int32_t wavelength = draft_roll_share(draft, draft->scale * 2 + side / 9, 850, 1250);
    // The finest layer has a wavelength of some tens of metres, or of some hundreds in the largest sectors.
    plan->octaves = 3;
    for (int32_t coarser = wavelength; coarser > 400 * METRE && plan->octaves < 5; coarser /= 3)
        plan->octaves++;
    plan->seam_width = wavelength;
    plan->elevation = landform(draft, wavelength, 400);
    plan->ridges = landform(draft, wavelength * 3 / 2, 450);
    plan->moisture = landform(draft, wavelength * 3 / 4, 400);
    plan->detail = landform(draft, MIN(draft->scale, 70 * METRE), 600);
    plan->warp_x = landform(draft, MAX(draft->scale, side / 12), 200);
    plan->warp_y = landform(draft, MAX(draft->scale, side / 12), 200);
    plan->roughness = landform(draft, 15 * METRE, 220);
    plan->verge = landform(draft, 26 * METRE, 150);
}

// With many starts, land that repeated for each would look like a wheel; then only the roads and the ore do.
static void choose_symmetry(Draft *draft) {
    SectorPlan *plan = draft->plan;
    const int32_t starts = plan->spec.start_count;
    plan->symmetry = 1;
    for (int copies = MAX_SYMMETRY; copies >= 2; copies--)
        if (starts % copies == 0 && plan->symmetry != starts)
            plan->symmetry = copies;
    for (int copy = 0; copy < plan->symmetry; copy++)
        plan->turns[copy] = point_at_angle((Angle)(draft->phase + copy * FULL_TURN / plan->symmetry), 1 << 20);
}

// The area within a start's known range that lies inside the sector, in square metres.
static int32_t land_near(const Draft *draft, Cell start) {
    const SectorSpec *spec = &draft->plan->spec;
    int32_t area = 0;
    for (int32_t y = MAX(0, start.y - KNOWN_DEPOSIT_RANGE_M); y < MIN(spec->height, start.y + KNOWN_DEPOSIT_RANGE_M);
         y++) {
        const int32_t reach = (int32_t)integer_sqrt(square(KNOWN_DEPOSIT_RANGE_M) - square(y - start.y));
        area += MIN(spec->width, start.x + reach) - MAX(0, start.x - reach);
    }
    return area;
}

// Every cell holds some ore, so a start by the sector's edge has less than one towards a corner.
static bool is_edge_unfair(const Draft *draft) {
    const int32_t starts = draft->plan->spec.start_count;
    int32_t least = INT32_MAX;
    int32_t most = 0;
    for (int32_t i = 0; i < starts; i++) {
        const int32_t area = land_near(draft, cell_of(draft_place(draft, (Polar){0, RING_DISTANCE}, i, starts)));
        least = MIN(least, area);
        most = MAX(most, area);
    }
    return most - least > most / 9;
}

static void choose_ring(Draft *draft) {
    const Point half = draft->plan->middle;
    const int32_t starts = draft->plan->spec.start_count;
    const int32_t shorter = MIN(half.x, half.y);
    const int32_t usual = draft_roll_share(draft, shorter, starts > 4 ? 700 : 640, 780);
    const int32_t roomy = starts * ROOMY_START_GAP / 6;
    const int32_t radius = MIN(MAX(usual, roomy), shorter - LEAST_START_MARGIN);
    draft->ring = (Point){radius, radius};
    draft->wedge = FULL_TURN / starts;
    draft->phase = (Angle)draft_roll(draft, 0, FULL_TURN - 1);
    while (is_edge_unfair(draft) && draft->ring.x > MAX(roomy, shorter * 3 / 5))
        draft->ring = point_sub(draft->ring, (Point){METRE, METRE});
    if (starts == 2 && half.x != half.y) {
        // Two colonies face each other along the longer side.
        draft->ring = point_scale(half, radius, shorter);
        draft->phase =
            (Angle)(draft_roll(draft, -FULL_TURN / 10, FULL_TURN / 10) + (half.y > half.x ? FULL_TURN / 4 : 0));
    }
}

static void choose_heart(Draft *draft) {
    const int32_t radius = MIN(draft->ring.x, draft->ring.y);
    draft->heart = (Heart)draft_roll(draft, 0, HEART_COUNT - 1);
    draft->heart_size = draft_roll(draft, 300, 430);
    if (draft->plan->spec.start_count > MOST_CONVERGING_ROADS || radius < 120 * METRE) {
        if (draft->heart == HEART_CRATER)
            draft->heart = HEART_MASSIF;
        if (draft->heart == HEART_ISLAND)
            draft->heart = HEART_LAKE;
    }
    if (radius < 45 * METRE)
        draft->heart = HEART_PLAIN;
}

void choose_character(Draft *draft) {
    SectorPlan *plan = draft->plan;
    const Country *country = &COUNTRIES[draft_roll(draft, 0, G_N_ELEMENTS(COUNTRIES) - 1)];
    const int32_t side_m = MIN(plan->spec.width, plan->spec.height);
    draft->mix = country->mix;
    draft->scale = 2 * (int32_t)integer_sqrt(side_m) * METRE;
    choose_climate(draft, &country->climate);
    choose_landforms(draft, side_m * METRE);
    choose_ring(draft);
    choose_symmetry(draft);
    choose_heart(draft);
    if (plan->spec.islands)
        draft->heart = HEART_PLAIN;
    g_snprintf(plan->description, sizeof plan->description, "%s round %s", country->name,
               plan->spec.islands ? "a sea" : HEARTS[draft->heart]);
}
