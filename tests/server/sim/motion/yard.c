#include "tests/server/sim/motion/yard.h"

static bool yard_sees(const void *context, int32_t side, Point place) {
    (void)side;
    (void)place;
    const Yard *yard = context;
    return !yard->blind;
}

Yard *yard_new(int32_t width_m, int32_t height_m) {
    return yard_new_shaped(width_m, height_m, false);
}

Yard *yard_new_shaped(int32_t width_m, int32_t height_m, bool wraps) {
    Yard *yard = g_new0(Yard, 1);
    yard->terrain = terrain_new_flat(width_m, height_m);
    ck_assert(!wraps || terrain_join_edges(yard->terrain, NULL));
    yard->motion = motion_new(yard->terrain, yard_sees, yard);
    return yard;
}

void yard_free(Yard *yard) {
    motion_free(yard->motion);
    terrain_free(yard->terrain);
    g_free(yard);
}

void yard_fill(Yard *yard, Cell low, Cell high, TerrainKind kind) {
    const int32_t width = high.x - low.x + 1;
    for (int32_t i = 0; i < width * (high.y - low.y + 1); i++)
        terrain_set(yard->terrain, low.x + i % width, low.y + i / width, kind);
}

Point yard_point(double x, double y) {
    return (Point){(int32_t)(x * METRE), (int32_t)(y * METRE)};
}

BodySpec yard_tank(double x, double y, int32_t side) {
    return (BodySpec){.position = yard_point(x, y),
                      .radius = METRE * 5 / 4,
                      .footing = {TERRAIN_MASK_LAND, PACE_FULL * 3 / 4, PACE_FULL / 2},
                      .speed = YARD_SPEED,
                      .mass_g = 20 * TONNE,
                      .colony = side,
                      .side = side};
}

BodyId yard_add(Yard *yard, BodySpec spec) {
    const BodyId id = motion_add(yard->motion, &spec);
    ck_assert_uint_ne(id, BODY_NONE);
    return id;
}

Point yard_position(const Yard *yard, BodyId id) {
    return motion_body(yard->motion, id)->position;
}

static MotionReport checked_tick(Yard *yard) {
    const MotionReport report = motion_tick(yard->motion);
    yard->ticks++;
    const char *broken = motion_broken_invariant(yard->motion);
    if (broken != NULL)
        ck_abort_msg("at tick %d, %s", yard->ticks, broken);
    return report;
}

void yard_run(Yard *yard, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++)
        checked_tick(yard);
}

MotionEventKind yard_finish(Yard *yard, BodyId id) {
    for (int32_t i = 0; i < 120 * TICKS_PER_SECOND; i++) {
        const MotionReport report = checked_tick(yard);
        for (size_t j = 0; j < report.event_count; j++)
            if (report.events[j].body == id && report.events[j].kind != MOTION_BLOCKED)
                return report.events[j].kind;
    }
    const Cell cell = cell_of(yard_position(yard, id));
    ck_abort_msg("the body is still under way, at %d, %d", cell.x, cell.y);
}
