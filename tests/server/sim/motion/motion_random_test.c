// Seeded crowds of every kind of body, given every kind of order, while the ground changes.
#include "common/base/archive.h"
#include "common/base/random.h"
#include "tests/server/sim/motion/yard.h"

enum { SIDE = 80, SLOTS = 90, TICKS = 400 };

static Point random_point(Random *random) {
    const int32_t x = random_between(random, -2 * METRE, (SIDE + 2) * METRE);
    return (Point){x, random_between(random, -2 * METRE, (SIDE + 2) * METRE)};
}

static void add_body(Motion *motion, Random *random) {
    BodySpec spec = yard_tank(0, 0, random_between(random, 0, 2));
    spec.side = spec.colony / 2;
    spec.position = random_point(random);
    spec.radius = random_between(random, BODY_MIN_RADIUS, random_below(random, 12) == 0 ? 5 * METRE : 2 * METRE);
    spec.layer = random_below(random, 5) == 0 ? BODY_LAYER_AIR : BODY_LAYER_GROUND;
    spec.speed = random_between(random, 0, METRE * 3 / 2);
    spec.mass_g = random_between(random, 3, 200) * TONNE;
    if (motion_find_room(motion, &spec, 4 * METRE, &spec.position))
        ck_assert_uint_ne(motion_add(motion, &spec), BODY_NONE);
}

static void give_order(Motion *motion, Random *random, BodyId id) {
    const Point point = random_point(random);
    const BodyId other = (BodyId)random_below(random, SLOTS);
    const int32_t length = random_between(random, 0, 7 * METRE);
    const uint64_t kind = random_below(random, 16);
    if (kind < 4)
        motion_travel(motion, id, point, kind == 0 ? length : 0);
    else if (kind < 6 && motion_exists(motion, other))
        motion_approach(motion, id, other, length);
    else if (kind < 7)
        motion_drive(motion, id, point_sub(point, motion_body(motion, id)->position));
    else if (kind < 11)
        motion_set_field(motion, id, kind == 7 ? 0 : length);
    else if (kind == 11)
        motion_place(motion, id, point, (BodyLayer)(other % BODY_LAYER_COUNT));
    else if (kind == 12)
        motion_set_stance(motion, id, (BodyStance)(other % STANCE_COUNT));
    else if (kind == 13)
        motion_clear_area(motion, point, length, BODY_LAYER_GROUND, 0);
    else if (kind == 14 && other % 2 == 0)
        motion_make_wreck(motion, id, 0);
    else if (kind == 15)
        motion_remove(motion, id);
}

static void send_group(Motion *motion, Random *random) {
    const Point goal = random_point(random);
    for (BodyId id = (BodyId)random_below(random, 3); id < SLOTS; id += 3)
        if (motion_exists(motion, id))
            motion_travel(motion, id, goal, 0);
}

// Gives a tick's orders, which depend on the seed and on the state alone.
static void meddle(Motion *motion, Random random) {
    for (int32_t i = 0; i < 3; i++) {
        const BodyId id = (BodyId)random_below(&random, SLOTS);
        if (motion_exists(motion, id))
            give_order(motion, &random, id);
        else if (!motion_exists(motion, SLOTS - 1))
            add_body(motion, &random);
    }
    if (random_below(&random, 60) == 0)
        send_group(motion, &random);
}

static void change_ground(Yard *yard, Random *random) {
    const Point place = random_point(random);
    const TerrainKind kind = (TerrainKind)random_below(random, TERRAIN_KIND_COUNT);
    const Cell cell = cell_of(place);
    if (motion_nearest(yard->motion, place, 4 * METRE, (BodyFilter){BODY_LAYERS_ALL, BODY_SIDES_ALL}) == BODY_NONE)
        yard_fill(yard, cell, (Cell){cell.x + 1, cell.y + 1}, kind);
}

// That of every second run wraps.
static Yard *crowded_yard(Random *random, int run) {
    Yard *yard = yard_new_shaped(SIDE, SIDE, run % 2 != 0);
    for (int32_t i = 0; i < 120; i++)
        change_ground(yard, random);
    for (int32_t i = 0; i < SLOTS - 20; i++)
        add_body(yard->motion, random);
    return yard;
}

// By the rules' own words, with no help from the grid. Returns NULL, or the rule that is broken.
static const char *check_cover(const Yard *yard, const Body *body, bool covered[BODY_LAYER_COUNT][SIDE][SIDE]) {
    const int32_t reach = body->radius / METRE + 1;
    for (int32_t i = 0; i < square(2 * reach + 1); i++) {
        Cell cell = {cell_of(body->position).x - reach + i % (2 * reach + 1),
                     cell_of(body->position).y - reach + i / (2 * reach + 1)};
        if (point_distance_squared(cell_centre(cell), body->position) > square(body->radius))
            continue;
        if (body->layer == BODY_LAYER_GROUND &&
            !terrain_mask_has(TERRAIN_MASK_LAND, terrain_at(yard->terrain, cell.x, cell.y)))
            return "a hull covers impassable ground";
        cell = cell_of(point_wrapped(cell_centre(cell), terrain_girth(yard->terrain)));
        if (cell.x < 0 || cell.y < 0 || cell.x >= SIDE || cell.y >= SIDE)
            continue;
        if (covered[body->layer][cell.y][cell.x])
            return "a cell is covered twice";
        covered[body->layer][cell.y][cell.x] = true;
    }
    return NULL;
}

static const char *check_fields(const Yard *yard, BodyId id) {
    const Body *body = motion_body(yard->motion, id);
    for (BodyId other_id = 0; other_id < SLOTS && body->field_radius > 0; other_id++) {
        if (other_id == id || !motion_exists(yard->motion, other_id))
            continue;
        const Body *other = motion_body(yard->motion, other_id);
        const bool hostile = other->side != body->side && other->side != BODY_SIDE_NONE;
        if (other->layer == body->layer && (hostile || other->field_radius > 0) &&
            point_distance_squared(body->position,
                                   point_image_near(other->position, body->position, terrain_girth(yard->terrain))) <=
                square(body->field_radius + body_outline(other)))
            return "a field overlaps another, or a hostile hull";
    }
    return NULL;
}

TEST_LOOP(no_cell_is_covered_twice_no_fields_overlap_and_nothing_outruns_its_speed, 8) {
    Random random = {(uint64_t)run};
    g_autoptr(Yard) yard = crowded_yard(&random, run);
    size_t steps = 0;
    for (int32_t tick = 0; tick < TICKS; tick++) {
        meddle(yard->motion, (Random){random_next(&random)});
        change_ground(yard, &random);
        motion_tick(yard->motion);
        const char *broken = NULL;
        for (BodyId id = 0; id < SLOTS; id++) {
            const int32_t step =
                motion_exists(yard->motion, id) ? point_length(body_velocity(motion_body(yard->motion, id))) : 0;
            if (step > 0 && step > motion_spec(yard->motion, id).speed + 2)
                broken = "a body outruns its speed";
            steps += step > 0;
        }
        bool covered[BODY_LAYER_COUNT][SIDE][SIDE] = {0};
        for (BodyId id = 0; id < SLOTS && broken == NULL; id++) {
            if (motion_exists(yard->motion, id))
                broken = check_cover(yard, motion_body(yard->motion, id), covered);
            if (motion_exists(yard->motion, id) && broken == NULL)
                broken = check_fields(yard, id);
        }
        ck_assert_msg(broken == NULL, "at tick %d, %s", tick, broken);
    }
    ck_assert_uint_gt(steps, 10 * TICKS);
}

TEST_LOOP(every_journey_comes_to_an_end, 4) {
    Random random = {(uint64_t)run + 20};
    g_autoptr(Yard) yard = crowded_yard(&random, run);
    for (int32_t tick = 0; tick < TICKS; tick++) {
        meddle(yard->motion, (Random){random_next(&random)});
        change_ground(yard, &random);
        motion_tick(yard->motion);
    }
    const Point meeting = random_point(&random);
    for (BodyId id = 0; id < SLOTS; id++)
        if (motion_exists(yard->motion, id) && motion_spec(yard->motion, id).speed < METRE / 8)
            motion_stop(yard->motion, id);
        else if (motion_exists(yard->motion, id))
            motion_travel(yard->motion, id, id % 2 == 0 ? meeting : random_point(&random), id % 3 == 0 ? METRE : 0);
    for (BodyId id = 0; id < SLOTS; id++) {
        for (; motion_exists(yard->motion, id) && motion_has_order(yard->motion, id); yard->ticks++) {
            if (yard->ticks == 600 * TICKS_PER_SECOND)
                ck_abort_msg("body %u is still under way", id);
            motion_tick(yard->motion);
        }
    }
}

static uint64_t hash_of(Motion *motion) {
    g_autoptr(Archive) hasher = archive_new_hasher();
    motion_archive(motion, hasher);
    return archive_hash(hasher);
}

static GBytes *save(Motion *motion) {
    g_autoptr(Archive) saver = archive_new_saver();
    motion_archive(motion, saver);
    return archive_pack(saver, "motion", 1);
}

// Sees the west of the yard, and the rest too now and then.
static bool sees_in_part(const void *context, int32_t side, Point place) {
    const Yard *yard = context;
    return place.x < SIDE * METRE / 2 || (yard->ticks / 50 + side) % 3 == 0;
}

static Motion *load(const Yard *yard, GBytes *file, GError **error) {
    g_autoptr(Archive) loader = archive_new_loader(file, "motion", 1, error);
    g_autoptr(Motion) motion = motion_new(yard->terrain, sees_in_part, yard);
    motion_archive(motion, loader);
    return archive_finish(loader, error) ? g_steal_pointer(&motion) : NULL;
}

static Motion *reload(const Yard *yard, Motion *motion) {
    g_autoptr(GBytes) file = save(motion);
    g_autoptr(GError) error = NULL;
    Motion *loaded = load(yard, file, &error);
    ASSERT_NO_ERROR(error);
    motion_free(motion);
    return loaded;
}

TEST_LOOP(a_crowd_that_is_reloaded_again_and_again_goes_as_an_unbroken_one, 4) {
    Random random = {(uint64_t)run + 50};
    g_autoptr(Yard) yard = crowded_yard(&random, run);
    g_autoptr(GBytes) first = save(yard->motion);
    g_autoptr(Motion) unbroken = load(yard, first, NULL);
    yard->motion = reload(yard, yard->motion);
    for (; yard->ticks < TICKS; yard->ticks++) {
        const Random orders = {random_next(&random)};
        meddle(unbroken, orders);
        meddle(yard->motion, orders);
        change_ground(yard, &random);
        if (yard->ticks % 13 == run)
            yard->motion = reload(yard, yard->motion);
        ck_assert_uint_eq(motion_tick(yard->motion).event_count, motion_tick(unbroken).event_count);
        ck_assert_msg(hash_of(yard->motion) == hash_of(unbroken), "they differ at tick %d", yard->ticks);
    }
}

TEST(a_save_whose_bodies_lie_outside_the_sector_is_refused) {
    g_autoptr(Yard) wide = yard_new(200, 200);
    g_autoptr(Yard) narrow = yard_new(64, 64);
    yard_add(wide, yard_tank(150, 20, 0));
    g_autoptr(GBytes) file = save(wide->motion);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(load(narrow, file, &error));
    ASSERT_ERROR(error, "body.position.x");
}

static bool counts(const Motion *motion, BodyId id, BodyFilter filter) {
    return motion_exists(motion, id) && (filter.layers >> motion_body(motion, id)->layer & 1) != 0 &&
           (filter.sides >> motion_body(motion, id)->side & 1) != 0;
}

static void check_disc(const Yard *yard, Point centre, int32_t radius, BodyFilter filter) {
    const Motion *motion = yard->motion;
    g_auto(BodyList) found = {0};
    motion_find(motion, centre, radius, filter, &found);
    int32_t times_found[SLOTS] = {0};
    for (size_t i = 0; i < found.count; i++)
        times_found[found.ids[i]]++;
    BodyId nearest = BODY_NONE;
    int64_t least = INT64_MAX;
    for (BodyId id = 0; id < SLOTS; id++) {
        const int64_t distance_squared =
            counts(motion, id, filter)
                ? point_distance_squared(
                      point_image_near(motion_body(motion, id)->position, centre, terrain_girth(yard->terrain)), centre)
                : -1;
        const bool within =
            distance_squared >= 0 && distance_squared <= square(radius + body_outline(motion_body(motion, id)));
        if (times_found[id] != within)
            ck_abort_msg("body %u was found %d times", id, times_found[id]);
        if (within && distance_squared < least) {
            least = distance_squared;
            nearest = id;
        }
    }
    ck_assert_uint_eq(motion_nearest(motion, centre, radius, filter), nearest);
}

static void check_ray(const Yard *yard, Point from, Point to, BodyFilter filter) {
    enum { ROUNDING = 8 };
    const Motion *motion = yard->motion;
    const Girth girth = terrain_girth(yard->terrain);
    to = point_image_near(to, from, girth);
    const RayHit hit = motion_cast_ray(motion, from, to, filter);
    if (hit.body != BODY_NONE)
        ck_assert_int_le(point_length(point_way(hit.point, motion_body(motion, hit.body)->position, girth)),
                         body_outline(motion_body(motion, hit.body)) + ROUNDING);
    for (int32_t along = 0; along < hit.distance; along += METRE) {
        const Point place = point_add(from, point_with_length(point_sub(to, from), along));
        for (BodyId id = 0; id < SLOTS; id++)
            if (counts(motion, id, filter) && point_length(point_way(place, motion_body(motion, id)->position, girth)) <
                                                  body_outline(motion_body(motion, id)) - ROUNDING)
                ck_abort_msg("the ray passed through body %u", id);
    }
}

TEST_LOOP(queries_agree_with_a_look_at_every_body, 2) {
    Random random = {9};
    g_autoptr(Yard) yard = crowded_yard(&random, run);
    for (int32_t tick = 0; tick < TICKS; tick++) {
        meddle(yard->motion, (Random){random_next(&random)});
        motion_tick(yard->motion);
        const uint32_t layers = (uint32_t)random_between(&random, 1, BODY_LAYERS_ALL);
        const BodyFilter filter = {layers, (uint32_t)random_next(&random)};
        const Point from = random_point(&random);
        check_disc(yard, from, random_between(&random, 0, tick % 2 == 0 ? 3 * METRE : 60 * METRE), filter);
        check_ray(yard, from, random_point(&random), filter);
    }
}

TEST(bodies_that_share_a_list_of_the_grid_are_told_apart_and_found_once) {
    g_autoptr(Yard) yard = yard_new(65535, 65535);
    for (int32_t i = 0; i < 15; i++)
        yard_add(yard, yard_tank(100 + 4096 * i, 100 + 4096 * (i % 2), 0));
    const BodyFilter all = {BODY_LAYERS_ALL, BODY_SIDES_ALL};
    check_disc(yard, yard_point(100, 100), 50 * METRE, all);
    check_disc(yard, yard_point(30000, 100), 20000 * METRE, all);
}
