// Units, contacts, wrecks and rockets, as records.
#include "protocol/view/packet.h"
#include "server/match/viewer_state.h"
#include "server/sim/industry.h"
#include "server/sim/knowledge.h"
#include "server/sim/unit.h"

enum {
    SCREEN_MARGIN_M = 32,
    DISTANT_SCREEN_M = 900, // on a wider one, a pixel is most of a metre, and units are icons with no bearings
    COARSE_GAUGE_STEPS = 32,
    STRAIGHT_AHEAD = FULL_TURN / 48, // a bearing this near the implied one is not worth sending
    ACTIVITIES_WITH_A_PLACE = OBJECT_DIGGING | OBJECT_TRANSFERRING | OBJECT_REPAIRING,
};

_Static_assert((int)ACTIVITY_DIGGING == (int)OBJECT_DIGGING && (int)ACTIVITY_JUMPING == (int)OBJECT_JUMPING,
               "an object's first flags are its activities");
_Static_assert(TONNE == MEGAJOULE, "one gauge serves both");

bool viewer_has_on_screen(const Viewer *viewer, Point point) {
    const Focus *focus = sender_focus(viewer->sender);
    const Cell cell = cell_of(point);
    const int32_t west = focus->screen_min.x - SCREEN_MARGIN_M;
    const int32_t width = viewer->girth / METRE;
    const int32_t across = focus->screen_max.x - focus->screen_min.x + 2 * SCREEN_MARGIN_M;
    const int32_t along = width > 0 ? floor_modulo(cell.x - west, width) : cell.x - west;
    return along >= 0 && along <= across && cell.y >= focus->screen_min.y - SCREEN_MARGIN_M &&
           cell.y <= focus->screen_max.y + SCREEN_MARGIN_M;
}

static Urgency urgency_of(const Viewer *viewer, uint32_t id, Point position) {
    if (viewer->shows_machines)
        return URGENCY_IN_FOCUS; // they are few, and every hit point counts
    const Focus *focus = sender_focus(viewer->sender);
    for (size_t i = 0; i < MAX_FOCUS && focus->objects[i] != 0; i++) {
        if (focus->objects[i] == id)
            return URGENCY_IN_FOCUS;
    }
    if (!viewer_has_on_screen(viewer, position))
        return URGENCY_OFF_SCREEN;
    const bool has_screen = focus->screen_max.x != focus_whole_sector().screen_max.x;
    return has_screen && focus->screen_max.x - focus->screen_min.x > DISTANT_SCREEN_M ? URGENCY_DISTANT
                                                                                      : URGENCY_ON_SCREEN;
}

static int32_t exact_gauge(int64_t amount) {
    const int64_t step = MEGAJOULE / GAUGE_UNIT;
    return (int32_t)MIN((amount + step - 1) / step, INT32_MAX);
}

// Rounds up, so that only what is empty looks empty.
static int32_t gauge(int64_t amount, int64_t capacity, Urgency urgency) {
    if (urgency == URGENCY_IN_FOCUS || amount <= 0 || amount >= capacity)
        return exact_gauge(MAX(amount, 0));
    const int64_t steps = (amount * COARSE_GAUGE_STEPS + capacity - 1) / capacity;
    return exact_gauge(capacity * steps / COARSE_GAUGE_STEPS);
}

static int32_t bearing(Angle angle) {
    return 1 + (angle * BEARING_STEPS + FULL_TURN / 2) / FULL_TURN % BEARING_STEPS;
}

static bool nearly_equal(Angle a, Angle b) {
    return (Angle)(a - b + STRAIGHT_AHEAD) <= 2 * STRAIGHT_AHEAD;
}

// What anyone who sees it can tell.
static ObjectRecord describe(Viewer *viewer, const Contact *contact, Urgency urgency) {
    const Point velocity = contact->visible ? contact->velocity : (Point){0, 0};
    ObjectRecord record = {
        .id = contact->id,
        .course = {contact->position, velocity, (int32_t)world_now(viewer->world)},
        .flags = (contact->visible ? contact->activity : OBJECT_REMEMBERED) | (contact->flying ? OBJECT_FLYING : 0) |
                 (contact->field_radius > 0 ? OBJECT_FIELD_UP : 0),
        .colony = contact->colony,
        .design = news_design(viewer->news, contact->colony, contact->design),
        .radius = contact->radius,
        .field_radius = contact->field_radius,
        .armour = gauge(contact->armour_j, contact->greatest_armour_j, urgency),
        .greatest_armour = exact_gauge(contact->greatest_armour_j),
        .shield = gauge(contact->shield_j, contact->greatest_shield_j, urgency),
        .greatest_shield = exact_gauge(contact->greatest_shield_j),
    };
    if (contact->kind == CONTACT_WRECK) {
        record.flags |= OBJECT_WRECK;
        record.wreck_mass_t = (int32_t)((contact->mass_g + TONNE - 1) / TONNE);
    }
    if (urgency >= URGENCY_ON_SCREEN) {
        const bool follows_course = !point_is_zero(velocity) && nearly_equal(contact->heading, point_angle(velocity));
        record.heading = follows_course ? 0 : bearing(contact->heading);
        record.aim = nearly_equal(contact->aim, contact->heading) ? 0 : bearing(contact->aim);
    }
    return record;
}

Running viewer_running(Viewer *viewer, const BehaviourStatus *status) {
    static const OrderedBy ORDERED_BY[] = {
        [CONTROL_NOBODY] = ORDERED_BY_NOBODY, [CONTROL_MODULE] = ORDERED_BY_MODULE,
        [CONTROL_PLAYER] = ORDERED_BY_PLAYER, [CONTROL_FORMATION] = ORDERED_BY_FORMATION,
        [CONTROL_ARMY] = ORDERED_BY_ARMY,
    };
    // Names are numbered as they are asked for, so the order must not be the compiler's choice.
    Running running = {.ordered_by = ORDERED_BY[status->control]};
    running.module = news_name(viewer->news, status->module);
    running.algorithm = news_name(viewer->news, status->algorithm);
    running.interruption = news_name(viewer->news, status->interruption);
    return running;
}

static void add_owners_knowledge(Viewer *viewer, const Figures *figures, ObjectRecord *record) {
    BehaviourStatus status;
    if (behaviour_status(viewer->behaviour, viewer->slot, (Addressee){LEVEL_UNIT, record->id}, &status)) {
        record->running = viewer_running(viewer, &status);
        record->formation = (int32_t)status.formation;
        record->flags |= (status.idle ? OBJECT_IDLE : 0) | (status.manual ? OBJECT_MANUAL : 0);
    }
    if (block_set_has(figures->blocks, BLOCK_FACTORY) &&
        world_rally(viewer->world, viewer->slot, record->id, &record->rally))
        record->flags |= OBJECT_HAS_RALLY;
}

static void show_unit(Viewer *viewer, const Unit *unit) {
    const UnitStatus status = unit_status(viewer->world, unit);
    const Figures *figures = unit_figures(unit);
    const Contact appearance = {
        .id = viewer_is_spectator(viewer) ? unit_serial(unit) : unit_id(unit),
        .colony = (uint8_t)unit_colony(unit),
        .design = (uint16_t)unit_design(unit),
        .position = status.position,
        .velocity = status.velocity,
        .heading = status.heading,
        .aim = status.aim,
        .radius = figures->radius,
        .armour_j = status.armour_j,
        .greatest_armour_j = figures->armour_j,
        .shield_j = status.shield_j,
        .greatest_shield_j = figures->shield_j,
        .field_radius = status.field_up ? figures->field_radius : 0,
        .activity = status.activity,
        .flying = status.place == UNIT_IN_AIR,
        .visible = true,
    };
    const Urgency urgency = urgency_of(viewer, appearance.id, status.position);
    ObjectRecord record = describe(viewer, &appearance, urgency);
    record.flags |= status.place == UNIT_IN_HOLD ? OBJECT_CARRIED : 0;
    record.energy = gauge(status.energy_j, figures->energy_j, urgency);
    record.greatest_energy = exact_gauge(figures->energy_j);
    record.cargo = gauge(status.cargo_g, figures->hold_g, urgency);
    record.greatest_cargo = exact_gauge(figures->hold_g);
    record.sight_m = status.sight / METRE;
    if ((record.flags & ACTIVITIES_WITH_A_PLACE) && !unit_work_point(unit, &record.work))
        record.work = status.position;
    if (unit_colony(unit) == viewer->slot)
        add_owners_knowledge(viewer, figures, &record);
    sender_show(viewer->sender, RECORD_OBJECT, &record, urgency);
}

static void show_units(Viewer *viewer, size_t colony) {
    const size_t limit = world_unit_index_limit(viewer->world, colony);
    for (size_t index = 0; index < limit; index++) {
        const Unit *unit = world_unit_at(viewer->world, colony, index);
        if (unit)
            show_unit(viewer, unit);
    }
}

static void show_contacts(Viewer *viewer, ContactKind kind) {
    const size_t count = world_contact_count(viewer->world, viewer->side, kind);
    for (size_t index = 0; index < count; index++) {
        const Contact contact = world_contact_at(viewer->world, viewer->side, kind, index);
        const Urgency urgency = urgency_of(viewer, contact.id, contact.position);
        const ObjectRecord record = describe(viewer, &contact, urgency);
        sender_show(viewer->sender, RECORD_OBJECT, &record, urgency);
    }
}

static void show_rockets(Viewer *viewer) {
    world_rockets(viewer->world, viewer->side, g_array_set_size(viewer->rockets, 0));
    for (guint i = 0; i < viewer->rockets->len; i++) {
        const KnownRocket *rocket = &g_array_index(viewer->rockets, KnownRocket, i);
        const RocketRecord record = {
            rocket->id, {rocket->position, rocket->velocity, (int32_t)world_now(viewer->world)}, rocket->colony};
        if (viewer_has_on_screen(viewer, rocket->position))
            sender_show(viewer->sender, RECORD_ROCKET, &record, URGENCY_ON_SCREEN);
    }
}

void viewer_show_objects(Viewer *viewer) {
    for (size_t colony = 0; colony < world_colony_count(viewer->world); colony++) {
        if (viewer_is_spectator(viewer) || world_side_of(viewer->world, colony) == viewer->side)
            show_units(viewer, colony);
    }
    if (!viewer_is_spectator(viewer))
        show_contacts(viewer, CONTACT_ENEMY);
    show_contacts(viewer, CONTACT_WRECK);
    show_rockets(viewer);
}
