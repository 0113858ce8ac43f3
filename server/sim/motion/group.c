#include "server/sim/motion/group.h"

#include "server/sim/motion/journey.h"

#include <stdlib.h>

enum {
    ELBOW_ROOM = METRE * 3 / 4, // between neighbours' outlines
    STRAGGLE = 24 * METRE,      // a member this far outside the group neither waits nor is waited for
    // A program that orders hundreds of units runs out of fuel part way, and goes on in the next tick.
    JOINING_TICKS = TICKS_PER_SECOND,
    SLOWEST_SHARE = 3, // nobody is held below a third of its own speed
};

typedef struct {
    uint64_t group; // goal and layer
    int64_t key;    // what it is being sorted by
    uint32_t serial;
    BodyId id;
    Point position; // the image from which it sees the goal within the sector
    int32_t width;
    bool is_new;
} Member;

static int compare_members(const void *left, const void *right) {
    const Member *a = left;
    const Member *b = right;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return a->serial < b->serial ? -1 : a->serial > b->serial;
}

static void sort_along(Member *members, size_t count, Point direction) {
    for (size_t i = 0; i < count; i++)
        members[i].key = point_dot(members[i].position, direction);
    qsort(members, count, sizeof *members, compare_members);
}

// Places the front members in a row of at most `length`, `depth` ahead of the goal. Returns how many it took.
static size_t fill_row(Motion *motion, Member *members, size_t count, Point forward, int32_t length, int32_t *depth) {
    size_t taken = 0;
    int32_t filled = 0;
    int32_t widest = 0;
    for (; taken < count && (taken == 0 || filled + members[taken].width / 2 <= length); taken++) {
        filled += members[taken].width;
        widest = MAX(widest, members[taken].width);
    }
    const Point right = {-forward.y, forward.x};
    sort_along(members, taken, right);
    const Point row = point_scale(forward, *depth - widest / 2, METRE);
    for (int32_t i = 0, across = -filled / 2; i < (int32_t)taken; across += members[i++].width)
        motion->journeys[members[i].id].offset =
            point_add(row, point_scale(right, across + members[i].width / 2, METRE));
    *depth -= widest;
    return taken;
}

// Fills a disc in rows, the far side first and from those in front, so that nobody need pass anybody. Returns its
// radius.
static int32_t assign_places(Motion *motion, Member *members, size_t count, Point forward) {
    int64_t area = 0;
    for (size_t i = 0; i < count; i++)
        area += square(members[i].width);
    const int32_t radius = (int32_t)integer_sqrt(area * 113 / 355);
    sort_along(members, count, (Point){-forward.x, -forward.y});
    int32_t depth = radius;
    for (size_t placed = 0; placed < count;) {
        // Rows are as deep as their widest member, so those of a mixed group run past the disc: they keep some length.
        const int32_t middle = MAX(depth - members[placed].width / 2, -radius * 7 / 8);
        const int32_t length = 2 * (int32_t)integer_sqrt(MAX(square(radius) - square(middle), 0));
        placed += fill_row(motion, &members[placed], count - placed, forward, length, &depth);
    }
    const Point off_centre = point_scale(forward, (radius + depth) / 2, METRE);
    for (size_t i = 0; i < count; i++)
        motion->journeys[members[i].id].offset = point_sub(motion->journeys[members[i].id].offset, off_centre);
    return radius;
}

static void set_pace(Motion *motion, const Member *members, size_t count, Point centre, int32_t reach) {
    int32_t slowest = BODY_MAX_SPEED;
    for (size_t i = 0; i < count; i++) {
        const int32_t speed = motion->movers[members[i].id].speed;
        if (speed > 0 && point_distance(members[i].position, centre) <= reach)
            slowest = MIN(slowest, speed);
    }
    for (size_t i = 0; i < count; i++) {
        const int32_t speed = motion->movers[members[i].id].speed;
        if (speed > slowest && point_distance(members[i].position, centre) <= reach)
            motion->journeys[members[i].id].pace = MAX(slowest, speed / SLOWEST_SHARE);
    }
}

static void form_group(Motion *motion, Roster *roster, Member *members, size_t count) {
    bool any_new = false;
    for (size_t i = 0; i < count; i++)
        any_new |= members[i].is_new;
    if (count < 2 || !any_new)
        return;
    roster->joinable_until = motion->tick + JOINING_TICKS;
    int64_t sum_x = 0;
    int64_t sum_y = 0;
    for (size_t i = 0; i < count; i++) {
        sum_x += members[i].position.x;
        sum_y += members[i].position.y;
        motion->journeys[members[i].id].pace = BODY_MAX_SPEED;
        journey_request_route(motion, members[i].id);
    }
    const Point centre = {(int32_t)(sum_x / (int64_t)count), (int32_t)(sum_y / (int64_t)count)};
    const Point way = point_sub(point_wrapped(motion->journeys[members[0].id].goal, motion->girth), centre);
    const Point forward = point_length(way) < METRE ? (Point){METRE, 0} : point_with_length(way, METRE);
    const int32_t radius = assign_places(motion, members, count, forward);
    set_pace(motion, members, count, centre, 2 * radius + STRAGGLE);
}

static bool is_in_young_group(const Motion *motion, BodyId id) {
    const Journey *journey = &motion->journeys[id];
    return body_has(&motion->bodies[id], BODY_TRAVELLING) && !point_is_zero(journey->offset) &&
           motion->tick - journey->order_tick < JOINING_TICKS;
}

static void list_members(Motion *motion, const Roster *roster) {
    if (motion->members == NULL)
        motion->members = g_array_new(false, false, sizeof(Member));
    g_array_set_size(motion->members, 0);
    for (guint i = 0; i < roster->ids->len; i++) {
        const BodyId id = roster_at(roster, i);
        Body *body = &motion->bodies[id];
        const bool is_new = body_has(body, BODY_NEW_ORDER);
        if (!is_new && !(motion->tick < roster->joinable_until && is_in_young_group(motion, id)))
            continue;
        body_unset(body, BODY_NEW_ORDER);
        const Point goal = point_wrapped(motion->journeys[id].goal, motion->girth);
        const Member member = {.group = (uint64_t)goal.x << 32 | (uint64_t)goal.y << 1 | body->layer,
                               .serial = motion->serials[id],
                               .id = id,
                               .position = point_add(goal, point_sub(body->position, motion->journeys[id].goal)),
                               .width = 2 * body_outline(body) + ELBOW_ROOM,
                               .is_new = is_new};
        g_array_append_val(motion->members, member);
    }
}

void groups_form(Motion *motion, Roster *roster) {
    if (!roster->has_new_orders)
        return;
    roster->has_new_orders = false;
    list_members(motion, roster);
    g_array_sort(motion->members, compare_members);
    for (guint first = 0, end = 0; first < motion->members->len; first = end) {
        Member *members = &g_array_index(motion->members, Member, first);
        while (end < motion->members->len && members[end - first].group == members->group)
            end++;
        form_group(motion, roster, members, end - first);
    }
}
