// A match through 200 ms of delay, 10% loss, duplicates and reordering.
#include "common/base/units.h"
#include "tests/e2e/support/stage.h"

#include <stdlib.h>

static Point position_at(const ObjectRecord *object, int32_t tick) {
    const Course *course = &object->course;
    return (Point){course->position.x + course->velocity.x * (tick - course->tick),
                   course->position.y + course->velocity.y * (tick - course->tick)};
}

// Each view is within a quarter of a metre of the truth.
static bool has_counterpart(const View *view, const ObjectRecord *object, int32_t tick) {
    size_t count = 0;
    const ViewObject *objects = view_objects(view, &count);
    const Point there = position_at(object, tick);
    for (size_t i = 0; i < count; i++) {
        const ObjectRecord *candidate = &objects[i].record;
        const Point here = position_at(candidate, tick);
        if (candidate->colony == object->colony && candidate->radius == object->radius &&
            abs(here.x - there.x) <= METRE / 2 && abs(here.y - there.y) <= METRE / 2)
            return true;
    }
    return false;
}

static size_t object_count(const View *view) {
    size_t count = 0;
    view_objects(view, &count);
    return count;
}

static bool views_agree(const View *one, const View *other) {
    size_t count = 0, other_count = 0;
    const TileRecord *tiles = view_tiles(one, &count);
    view_tiles(other, &other_count);
    bool agree = count == other_count && object_count(one) == object_count(other) && view_tick(one) == view_tick(other);
    for (size_t i = 0; agree && i < count; i++) {
        const Cell tile = tile_of_id(tiles[i].id);
        const TileRecord *same = view_tile(other, tile.x, tile.y);
        agree = same && same->flags == tiles[i].flags;
    }
    const ViewObject *objects = view_objects(one, &count);
    for (size_t i = 0; agree && i < count; i++)
        agree = has_counterpart(other, &objects[i].record, view_tick(one));
    return agree;
}

// Allies know the same, so the one with a clean link shows what the server holds.
TEST(a_far_player_plays_to_the_end_and_sees_what_a_near_ally_does) {
    g_autoptr(Stage) stage = stage_new();
    Player *near = stage_connect(stage, "Near", NULL);
    Player *far = stage_connect_relayed(stage, "Far");
    stage->relay->delay_us = 100000;
    stage->relay->jitter_us = 60000;
    stage->relay->loss_percent = stage->relay->duplicate_percent = 10;
    stage_host(stage, near);
    stage_join(stage, far, near);
    session_configure_slot(near->session, session_own_slot(far->session)->id, &(SlotSettings){0, 1, ROOM_NORMAL});
    session_add_computer(near->session, "idle", OWN_TEAM, ROOM_NORMAL);
    AWAIT(stage, session_room(near->session)->slot_count == 3);
    stage_start(stage, near, far);

    stage_move_base(stage, far);
    player_order_army(near, "Main");
    player_order_army(far, "Main");
    AWAIT(stage, object_count(session_view(near->session)) >= 6);
    const int32_t built_at = player_tick(near);
    AWAIT(stage, player_tick(near) > built_at + 3 * TICKS_PER_SECOND);

    session_set_pace(far->session, true, NORMAL_SPEED_PERCENT);
    AWAIT(stage,
          session_room(near->session)->paused && views_agree(session_view(near->session), session_view(far->session)));
    player_resign(near);
    player_resign(far);
    AWAIT(stage, session_result(near->session) && session_result(far->session));
    ck_assert_uint_eq(session_result(far->session)->ticks, session_result(near->session)->ticks);
    ck_assert_int_eq(far->events[SESSION_EVENT_MATCH_ENTERED], 1);
    ck_assert_str_eq(far->refusals->str, "");
}
