#include "protocol/view/view_state.h"

#define DRAWN_LAG_TICKS 0.5     // behind the newest packet, so that most motion is known before it is drawn
#define GREATEST_LEAD_TICKS 6.0 // how far things run on when packets stop
#define CLOCK_SLIP_TICKS 10.0   // past this the clock jumps instead of easing
#define CLOCK_EASING_PER_S 4.0
#define DRIFT_EASING_PER_S 10.0
#define TURN_EASING_PER_S 12.0
#define DRIVING_BRISKNESS 4.0 // times those two, where the hand expects an answer at once
#define GREATEST_DRIFT_M 8.0F // a longer correction is a teleport, and is not smoothed
#define LONGEST_FRAME_S 0.5   // a client that stalls longer must not blame the server
#define TURN (2 * (float)M_PI)

static Pose pose_on_course(const Course *course, double tick) {
    const double ticks = tick - course->tick;
    return (Pose){.x = (float)((course->position.x + course->velocity.x * ticks) / METRE),
                  .y = (float)((course->position.y + course->velocity.y * ticks) / METRE)};
}

static float bearing_radians(int32_t bearing, float straight_ahead) {
    return bearing == 0 ? straight_ahead : (float)(bearing - 1) * TURN / BEARING_STEPS;
}

static float direction_of(Point velocity) {
    return atan2f((float)velocity.y, (float)velocity.x);
}

static float turn_towards(float angle, float goal, float share) {
    const float gap = goal - angle;
    const float turned = angle + (gap - TURN * rintf(gap / TURN)) * share;
    return turned - TURN * rintf(turned / TURN);
}

// `turn_share` is how much of the way to its true bearings it turns.
static void place_object(const View *view, ViewObject *object, float turn_share) {
    const ObjectRecord *record = &object->record;
    const Pose on_course = pose_on_course(&record->course, view->drawn_tick);
    float heading = bearing_radians(record->heading, object->course_heading);
    if (view->match.drives) // a bearing's steps miss three of the four directions
        heading = rintf(heading / (TURN / 4)) * (TURN / 4);
    object->pose = (Pose){
        .x = on_course.x + object->drift_x,
        .y = on_course.y + object->drift_y,
        .heading = turn_towards(object->pose.heading, heading, turn_share),
        .aim = turn_towards(object->pose.aim, bearing_radians(record->aim, heading), turn_share),
    };
}

void view_settle_pose(const View *view, ViewObject *object, const Course *old_course) {
    if (!point_is_zero(object->record.course.velocity))
        object->course_heading = direction_of(object->record.course.velocity);
    if (old_course) {
        const Pose before = pose_on_course(old_course, view->drawn_tick);
        const Pose after = pose_on_course(&object->record.course, view->drawn_tick);
        object->drift_x +=
            view->match.wraps ? remainderf(before.x - after.x, (float)view->match.width_m) : before.x - after.x;
        object->drift_y += before.y - after.y;
        if (hypotf(object->drift_x, object->drift_y) > GREATEST_DRIFT_M)
            object->drift_x = object->drift_y = 0;
    } else {
        object->drift_x = object->drift_y = 0;
    }
    place_object(view, object, old_course ? 0 : 1);
}

Pose view_rocket_pose(const View *view, const RocketRecord *rocket) {
    Pose pose = pose_on_course(&rocket->course, view->drawn_tick);
    pose.heading = pose.aim = direction_of(rocket->course.velocity);
    return pose;
}

Pose view_ordnance_pose(const View *view, const OrdnanceRecord *ordnance) {
    return view_rocket_pose(view, &(RocketRecord){.course = ordnance->course});
}

double view_drawn_tick(const View *view) {
    return view->drawn_tick;
}

double view_silence_s(const View *view) {
    return view->silence_s;
}

static double easing(double per_second, double elapsed_s) {
    return 1 - exp(-per_second * elapsed_s);
}

static void run_clock(View *view, double elapsed_s, double ticks_per_second) {
    const double pace = MAX(1, ticks_per_second / TICKS_PER_SECOND);
    const double newest = view->context.tick;
    const double latest = newest + GREATEST_LEAD_TICKS * pace;
    // On average, a packet that came during this frame came halfway through it.
    const double elapsed_ticks = elapsed_s * ticks_per_second;
    const double goal = MIN(newest + view->ticks_since_packet + elapsed_ticks / 2 - DRAWN_LAG_TICKS * pace, latest);
    view->ticks_since_packet += elapsed_ticks;

    const double running = view->drawn_tick + elapsed_ticks;
    if (fabs(goal - running) > CLOCK_SLIP_TICKS * pace)
        view->drawn_tick = goal;
    else
        view->drawn_tick =
            MAX(view->drawn_tick, MIN(running + (goal - running) * easing(CLOCK_EASING_PER_S, elapsed_s), latest));
}

static void show_arrivals(Inbox *inbox) {
    GArray *emptied = g_array_set_size(inbox->shown, 0);
    *inbox = (Inbox){.arriving = emptied, .shown = inbox->arriving};
}

void view_advance(View *view, double elapsed_s, double ticks_per_second) {
    view->silence_s += MIN(elapsed_s, LONGEST_FRAME_S);
    run_clock(view, elapsed_s, ticks_per_second);
    const double eased_s = view->match.drives ? elapsed_s * DRIVING_BRISKNESS : elapsed_s;
    const float drift_left = (float)(1 - easing(DRIFT_EASING_PER_S, eased_s));
    const float turn_share = (float)easing(TURN_EASING_PER_S, eased_s);
    GArray *objects = view->tables[RECORD_OBJECT].items;
    for (guint i = 0; i < objects->len; i++) {
        ViewObject *object = &g_array_index(objects, ViewObject, i);
        const bool settled = fabsf(object->drift_x) + fabsf(object->drift_y) < 1.0F / METRE;
        object->drift_x *= settled ? 0 : drift_left;
        object->drift_y *= settled ? 0 : drift_left;
        place_object(view, object, turn_share);
    }
    view_hide_unseen(view);
    show_arrivals(&view->notices);
    show_arrivals(&view->spectacles);
    show_arrivals(&view->changed_tiles);
}
