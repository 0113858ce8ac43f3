#include "protocol/view/fields.h"

#include <glib.h>
#include <string.h>

enum {
    PLACE_STEP = METRE / 16,
    SPECTACLE_STEP = METRE / 2,
    VELOCITY_STEP = 4,
    GREATEST_SPEED = 64 * METRE,
    GREATEST_RADIUS = 256 * METRE,
    GREATEST_RANGE_M = 4096,
    GREATEST_STRENGTH = 7,
    GREATEST_SURPRISE = 4 * METRE,
    GREATEST_REACH = 1 << 26,
};

typedef enum { CODING_NUMBER, CODING_BOUNDED, CODING_COLONY, CODING_PLACE, CODING_COURSE, CODING_LAND } Coding;

typedef struct {
    size_t offset;
    size_t size; // a number's coding repeats for each 32 bits
    Coding coding;
    int32_t figure; // a number's usual width in bits; a bounded one's greatest value
} Field;

#define FIELD(Record, member, coding, figure) \
    { offsetof(Record, member), sizeof((Record *)0)->member, CODING_##coding, figure }

static const Field COLONY_FIELDS[] = {
    FIELD(ColonyRecord, metal_t, NUMBER, 9),
    FIELD(ColonyRecord, concentrate_t, NUMBER, 6),
    FIELD(ColonyRecord, script_load_percent, NUMBER, 3),
    FIELD(ColonyRecord, metal_rate, NUMBER, 5),
    FIELD(ColonyRecord, concentrate_rate, NUMBER, 5),
    FIELD(ColonyRecord, unit_count, NUMBER, 6),
    FIELD(ColonyRecord, unit_limit, NUMBER, 11),
    FIELD(ColonyRecord, army, NUMBER, 2),
    FIELD(ColonyRecord, levels, NUMBER, 1),
    FIELD(ColonyRecord, at_peace, NUMBER, 4),
    FIELD(ColonyRecord, water_rights, NUMBER, 5),
    FIELD(ColonyRecord, trade_routes, NUMBER, 4),
};

static const Field OBJECT_FIELDS[] = {
    FIELD(ObjectRecord, course, COURSE, 0),
    FIELD(ObjectRecord, aim, BOUNDED, BEARING_STEPS),
    FIELD(ObjectRecord, heading, BOUNDED, BEARING_STEPS),
    FIELD(ObjectRecord, energy, NUMBER, 10),
    FIELD(ObjectRecord, armour, NUMBER, 9),
    FIELD(ObjectRecord, flags, NUMBER, 8),
    FIELD(ObjectRecord, cargo, NUMBER, 8),
    FIELD(ObjectRecord, work, PLACE, 0),
    FIELD(ObjectRecord, shield, NUMBER, 9),
    FIELD(ObjectRecord, running, NUMBER, 2),
    FIELD(ObjectRecord, formation, NUMBER, 3),
    FIELD(ObjectRecord, colony, COLONY, 0),
    FIELD(ObjectRecord, design, NUMBER, 4),
    FIELD(ObjectRecord, radius, BOUNDED, GREATEST_RADIUS),
    FIELD(ObjectRecord, greatest_armour, NUMBER, 9),
    FIELD(ObjectRecord, greatest_energy, NUMBER, 10),
    FIELD(ObjectRecord, sight_m, BOUNDED, GREATEST_RANGE_M),
    FIELD(ObjectRecord, greatest_cargo, NUMBER, 8),
    FIELD(ObjectRecord, greatest_shield, NUMBER, 9),
    FIELD(ObjectRecord, field_radius, BOUNDED, GREATEST_RADIUS),
    FIELD(ObjectRecord, wreck_mass_t, NUMBER, 5),
    FIELD(ObjectRecord, rally, PLACE, 0),
};

static const Field ROCKET_FIELDS[] = {
    FIELD(RocketRecord, course, COURSE, 0),
    FIELD(RocketRecord, colony, COLONY, 0),
};

static const Field MACHINE_FIELDS[] = {
    FIELD(MachineRecord, chip, NUMBER, 4),
    FIELD(MachineRecord, recent, NUMBER, 8),
    FIELD(MachineRecord, heading, BOUNDED, MACHINE_HEADING_STEPS - 1),
    FIELD(MachineRecord, ammunition, NUMBER, 4),
    FIELD(MachineRecord, flags, NUMBER, 2),
    FIELD(MachineRecord, platform, BOUNDED, PLATFORM_TYPE_COUNT - 1),
    FIELD(MachineRecord, weapons[0], BOUNDED, WEAPON_TYPE_COUNT - 1),
    FIELD(MachineRecord, weapons[1], BOUNDED, WEAPON_TYPE_COUNT - 1),
    FIELD(MachineRecord, weapons[2], BOUNDED, WEAPON_TYPE_COUNT - 1),
    FIELD(MachineRecord, weapons[3], BOUNDED, WEAPON_TYPE_COUNT - 1),
    FIELD(MachineRecord, weapons[4], BOUNDED, WEAPON_TYPE_COUNT - 1),
    FIELD(MachineRecord, weapons[5], BOUNDED, WEAPON_TYPE_COUNT - 1),
};

static const Field ORDNANCE_FIELDS[] = {
    FIELD(OrdnanceRecord, course, COURSE, 0),
    FIELD(OrdnanceRecord, colony, COLONY, 0),
    FIELD(OrdnanceRecord, weapon, BOUNDED, WEAPON_TYPE_COUNT - 1),
};

static const Field FORMATION_FIELDS[] = {
    FIELD(FormationRecord, member_count, NUMBER, 4),
    FIELD(FormationRecord, running, NUMBER, 2),
};

static const Field PRODUCTION_FIELDS[] = {
    FIELD(ProductionRecord, progress_per_mille, BOUNDED, PER_MILLE),
    FIELD(ProductionRecord, state, BOUNDED, ENTRY_NEEDS_RESOURCE),
    FIELD(ProductionRecord, factory, NUMBER, 4),
    FIELD(ProductionRecord, design, NUMBER, 4),
    FIELD(ProductionRecord, repeats, BOUNDED, 1),
};

static const Field RESEARCH_FIELDS[] = {
    FIELD(ResearchRecord, progress_per_mille, BOUNDED, PER_MILLE),
    FIELD(ResearchRecord, tech, BOUNDED, TECH_COUNT - 1),
};

static const Field WAYPOINT_FIELDS[] = {
    FIELD(WaypointRecord, point, PLACE, 0),      FIELD(WaypointRecord, unit, NUMBER, 6),
    FIELD(WaypointRecord, algorithm, NUMBER, 4), FIELD(WaypointRecord, target, NUMBER, 6),
    FIELD(WaypointRecord, formation, NUMBER, 3),
};

static const Field DEPOSIT_FIELDS[] = {
    FIELD(DepositRecord, ore_t, NUMBER, 14),
    FIELD(DepositRecord, centre, PLACE, 0),
    FIELD(DepositRecord, radius_m, BOUNDED, GREATEST_RANGE_M),
};

static const Field TILE_FIELDS[] = {
    FIELD(TileRecord, flags, BOUNDED, TILE_EXPLORED | TILE_SURVEYED),
    FIELD(TileRecord, ore_t, NUMBER, 7),
    FIELD(TileRecord, concentrate, NUMBER, 7),
    FIELD(TileRecord, changes, NUMBER, 2),
    FIELD(TileRecord, road, BOUNDED, ROAD_GRADE_COUNT - 1),
    FIELD(TileRecord, land, LAND, 0),
};

static const Field STATION_FIELDS[] = {
    FIELD(StationRecord, metal_t, NUMBER, 9),
    FIELD(StationRecord, concentrate_t, NUMBER, 6),
    FIELD(StationRecord, network, NUMBER, 4),
    FIELD(StationRecord, land_network, NUMBER, 4),
    FIELD(StationRecord, connection, BOUNDED, CONNECTION_WHOLE),
    FIELD(StationRecord, causes, NUMBER, 4),
    FIELD(StationRecord, flags, NUMBER, 4),
    FIELD(StationRecord, place, PLACE, 0),
    FIELD(StationRecord, colony, COLONY, 0),
    FIELD(StationRecord, site, NUMBER, 4),
    FIELD(StationRecord, resources, NUMBER, 3),
    FIELD(StationRecord, sources, NUMBER, 3),
    FIELD(StationRecord, sea_yield, NUMBER, 6),
    FIELD(StationRecord, harbour, BOUNDED, SERVICE_WORKING),
    FIELD(StationRecord, harbour_unit, NUMBER, 4),
    FIELD(StationRecord, airfield, BOUNDED, SERVICE_WORKING),
    FIELD(StationRecord, beacon, BOUNDED, SERVICE_WORKING),
};

static const Field RARE_DEPOSIT_FIELDS[] = {
    FIELD(RareDepositRecord, flags, NUMBER, 4),
    FIELD(RareDepositRecord, site, NUMBER, 4),
    FIELD(RareDepositRecord, place, PLACE, 0),
    FIELD(RareDepositRecord, resource, BOUNDED, RESOURCE_COUNT - 1),
};

static const Field TREATY_FIELDS[] = {
    FIELD(TreatyRecord, has_route, BOUNDED, 1),
    FIELD(TreatyRecord, in_force, BOUNDED, 1),
    FIELD(TreatyRecord, giver, COLONY, 0),
    FIELD(TreatyRecord, taker, COLONY, 0),
    FIELD(TreatyRecord, proposer, COLONY, 0),
    FIELD(TreatyRecord, is_peace, BOUNDED, 1),
    FIELD(TreatyRecord, resource, BOUNDED, RESOURCE_COUNT - 1),
    FIELD(TreatyRecord, price_t, NUMBER, 6),
};

typedef struct {
    size_t size;
    const Field *fields;
    size_t field_count;
} Layout;

#define LAYOUT(Record, fields) \
    { sizeof(Record), fields, G_N_ELEMENTS(fields) }

static const Layout LAYOUTS[RECORD_KIND_COUNT] = {
    [RECORD_COLONY] = LAYOUT(ColonyRecord, COLONY_FIELDS),
    [RECORD_OBJECT] = LAYOUT(ObjectRecord, OBJECT_FIELDS),
    [RECORD_ROCKET] = LAYOUT(RocketRecord, ROCKET_FIELDS),
    [RECORD_FORMATION] = LAYOUT(FormationRecord, FORMATION_FIELDS),
    [RECORD_PRODUCTION] = LAYOUT(ProductionRecord, PRODUCTION_FIELDS),
    [RECORD_RESEARCH] = LAYOUT(ResearchRecord, RESEARCH_FIELDS),
    [RECORD_WAYPOINT] = LAYOUT(WaypointRecord, WAYPOINT_FIELDS),
    [RECORD_DEPOSIT] = LAYOUT(DepositRecord, DEPOSIT_FIELDS),
    [RECORD_TILE] = LAYOUT(TileRecord, TILE_FIELDS),
    [RECORD_STATION] = LAYOUT(StationRecord, STATION_FIELDS),
    [RECORD_RARE_DEPOSIT] = LAYOUT(RareDepositRecord, RARE_DEPOSIT_FIELDS),
    [RECORD_TREATY] = LAYOUT(TreatyRecord, TREATY_FIELDS),
    [RECORD_MACHINE] = LAYOUT(MachineRecord, MACHINE_FIELDS),
    [RECORD_ORDNANCE] = LAYOUT(OrdnanceRecord, ORDNANCE_FIELDS),
};

size_t record_size(RecordKind kind) {
    return LAYOUTS[kind].size;
}

static void *member(void *record, const Field *field) {
    return (char *)record + field->offset;
}

static const void *const_member(const void *record, const Field *field) {
    return (const char *)record + field->offset;
}

FieldSet record_nonzero_fields(RecordKind kind, const void *record) {
    FieldSet fields = 0;
    for (size_t i = 0; i < LAYOUTS[kind].field_count; i++) {
        const Field *field = &LAYOUTS[kind].fields[i];
        const int32_t *numbers = const_member(record, field);
        for (size_t n = 0; n < field->size / sizeof *numbers; n++)
            fields |= (FieldSet)(numbers[n] != 0) << i;
    }
    return fields;
}

static int32_t in_steps(int32_t value, int32_t step) {
    return (value + (value < 0 ? -step : step) / 2) / step;
}

static Point round_point(Point point, int32_t step) {
    return (Point){in_steps(point.x, step) * step, in_steps(point.y, step) * step};
}

static bool strays(const Course *told, const Course *truth, int32_t tolerance) {
    if (point_is_zero(round_point(truth->velocity, VELOCITY_STEP)) != point_is_zero(told->velocity))
        return true;
    const int64_t ticks = truth->tick - told->tick;
    const int64_t error_x = told->position.x + told->velocity.x * ticks - truth->position.x;
    const int64_t error_y = told->position.y + told->velocity.y * ticks - truth->position.y;
    return square(error_x) + square(error_y) > square(tolerance);
}

static bool update_course(Course *told, const Course *truth, bool is_unsent, int32_t tolerance) {
    if (!is_unsent && !strays(told, truth, tolerance))
        return false;
    *told =
        (Course){round_point(truth->position, PLACE_STEP), round_point(truth->velocity, VELOCITY_STEP), truth->tick};
    return true;
}

FieldSet record_update(RecordKind kind, void *told, const void *truth, FieldSet unsent, int32_t tolerance) {
    const Layout *layout = &LAYOUTS[kind];
    const Field *first = layout->fields;
    const bool moves = first->coding == CODING_COURSE;
    // Most often nothing but the course has changed.
    const size_t rest = moves && first->offset == sizeof(uint32_t) ? first->offset + first->size : 0;
    const bool differs = memcmp((char *)told + rest, (const char *)truth + rest, layout->size - rest) != 0;

    FieldSet changed = 0;
    for (size_t i = moves; differs && i < layout->field_count; i++) {
        int32_t *numbers = member(told, &layout->fields[i]);
        const int32_t *true_numbers = const_member(truth, &layout->fields[i]);
        for (size_t n = 0; n < layout->fields[i].size / sizeof *numbers; n++) {
            changed |= (FieldSet)(numbers[n] != true_numbers[n]) << i;
            numbers[n] = true_numbers[n];
        }
    }
    if (moves && update_course(member(told, first), const_member(truth, first), unsent & COURSE_FIELD, tolerance))
        changed |= COURSE_FIELD;
    return changed;
}

static int32_t code_bounded(Bits *bits, int32_t value, int32_t greatest) {
    const uint32_t coded = bits_fixed(bits, CLAMP(value, 0, greatest), bits_needed(greatest));
    return MIN((int32_t)coded, greatest);
}

static int32_t code_offset(Bits *bits, int32_t value, int32_t step, int order, int32_t greatest) {
    const int32_t steps = bits_signed(bits, in_steps(value, step), order);
    return CLAMP(steps, -greatest / step, greatest / step) * step;
}

static Point code_place(Bits *bits, const FieldContext *context, Point place, int32_t step) {
    const int32_t x = code_bounded(bits, in_steps(place.x, step), context->width_m * (METRE / step) - 1);
    const int32_t y = code_bounded(bits, in_steps(place.y, step), context->height_m * (METRE / step) - 1);
    return (Point){x * step, y * step};
}

static Point code_displacement(Bits *bits, Point displacement, int32_t step, int order, int32_t greatest) {
    if (!bits_fixed(bits, !point_is_zero(displacement), 1))
        return (Point){0, 0};
    const int32_t x = code_offset(bits, displacement.x, step, order, greatest);
    const int32_t y = code_offset(bits, displacement.y, step, order, greatest);
    return (Point){x, y};
}

static Point within_sector(const FieldContext *context, int64_t x, int64_t y) {
    return (Point){(int32_t)CLAMP(x, 0, context->width_m * METRE - PLACE_STEP),
                   (int32_t)CLAMP(y, 0, context->height_m * METRE - PLACE_STEP)};
}

// Where a course leads by the packet's tick.
static Point follow(const FieldContext *context, const Course *course) {
    const int64_t ticks = context->tick - course->tick;
    return round_point(within_sector(context, course->position.x + course->velocity.x * ticks,
                                     course->position.y + course->velocity.y * ticks),
                       PLACE_STEP);
}

static void code_course(Bits *bits, const FieldContext *context, Course *course, const Course *known) {
    const Point expected = follow(context, known ? known : course);
    const Point surprise = point_sub(course->position, expected);
    if (bits_fixed(bits, known && point_length(surprise) < GREATEST_SURPRISE, 1)) {
        const Point correction = code_displacement(bits, surprise, PLACE_STEP, 2, GREATEST_SURPRISE);
        course->position = within_sector(context, expected.x + correction.x, expected.y + correction.y);
    } else {
        course->position = code_place(bits, context, course->position, PLACE_STEP);
    }
    course->velocity = code_displacement(bits, course->velocity, VELOCITY_STEP, 7, GREATEST_SPEED);
    course->tick = context->tick;
}

// A list begins with its length, less any zeros at its end. So a later version can lengthen it.
static void code_numbers(Bits *bits, const Field *field, int32_t *numbers) {
    const uint32_t capacity = (uint32_t)(field->size / sizeof *numbers);
    uint32_t length = capacity;
    while (capacity > 1 && length > 0 && numbers[length - 1] == 0)
        length--;
    if (capacity > 1)
        length = bits_unsigned(bits, length, 1);
    for (uint32_t n = 0; n < capacity; n++)
        numbers[n] = n < length ? (int32_t)(bits_unsigned(bits, (uint32_t)numbers[n], field->figure) & INT32_MAX) : 0;
}

// Each cell is expected to be as the one above it, or in the first row as the one before it.
static int32_t code_land_row(Bits *bits, int32_t row, const int32_t *above) {
    uint32_t coded = 0;
    uint32_t kind = 0;
    for (int32_t column = 0; column < VIEW_TILE_M; column++) {
        const uint32_t expected = above ? tile_row_cell(*above, column) : kind;
        const uint32_t given = tile_row_cell(row, column);
        kind = bits_fixed(bits, given == expected, 1) ? expected : bits_fixed(bits, given, CHANGE_BITS);
        coded |= kind << column * CHANGE_BITS;
    }
    return (int32_t)coded;
}

static void code_land(Bits *bits, int32_t rows[VIEW_TILE_M]) {
    rows[0] = code_land_row(bits, rows[0], NULL);
    for (int32_t y = 1; y < VIEW_TILE_M; y++)
        rows[y] =
            bits_fixed(bits, rows[y] == rows[y - 1], 1) ? rows[y - 1] : code_land_row(bits, rows[y], &rows[y - 1]);
}

static void code_field(Bits *bits, const FieldContext *context, const Field *field, void *value, const Course *known) {
    int32_t *number = value;
    switch (field->coding) {
    case CODING_NUMBER:
        code_numbers(bits, field, value);
        break;
    case CODING_BOUNDED:
        *number = code_bounded(bits, *number, field->figure);
        break;
    case CODING_COLONY:
        *number = code_bounded(bits, *number, context->colony_count - 1);
        break;
    case CODING_PLACE: {
        const Point coded = code_place(bits, context, *(Point *)value, PLACE_STEP);
        // A writer keeps the exact place, which is what it compares with the next one.
        if (bits_reading(bits))
            *(Point *)value = coded;
        break;
    }
    case CODING_COURSE:
        code_course(bits, context, value, known);
        break;
    case CODING_LAND:
        code_land(bits, value);
        break;
    }
}

const Course *record_course(RecordKind kind, const void *record) {
    const Field *first = &LAYOUTS[kind].fields[0];
    return first->coding == CODING_COURSE ? const_member(record, first) : NULL;
}

void record_code(Bits *bits, const FieldContext *context, RecordKind kind, void *record, FieldSet fields,
                 const Course *known) {
    for (size_t i = 0; i < LAYOUTS[kind].field_count && fields >> i != 0; i++) {
        const Field *field = &LAYOUTS[kind].fields[i];
        if (fields >> i & 1)
            code_field(bits, context, field, member(record, field), known);
    }
}

static void code_spectacle_style(Bits *bits, const Spectacle *previous, Spectacle *spectacle) {
    const bool same = spectacle->kind == previous->kind && spectacle->in_air == previous->in_air &&
                      spectacle->strength == previous->strength && spectacle->radius == previous->radius;
    if (bits_fixed(bits, same, 1)) {
        *spectacle = (Spectacle){previous->kind,     spectacle->colony, previous->in_air, previous->radius,
                                 previous->strength, spectacle->from,   spectacle->to};
        return;
    }
    const uint32_t kind = bits_unsigned(bits, spectacle->kind, 0);
    spectacle->kind = (int32_t)MIN(kind, SPECTACLE_KIND_COUNT - 1U);
    spectacle->in_air = code_bounded(bits, spectacle->in_air, 1);
    spectacle->strength = code_bounded(bits, spectacle->strength, GREATEST_STRENGTH);
    const int32_t radius = code_offset(bits, spectacle->radius, SPECTACLE_STEP / 2, 0, GREATEST_RADIUS);
    spectacle->radius = ABS(radius);
}

void spectacle_code(Bits *bits, const FieldContext *context, const Spectacle *previous, Spectacle *spectacle) {
    code_spectacle_style(bits, previous, spectacle);
    spectacle->colony = code_bounded(bits, spectacle->colony, context->colony_count - 1);
    const Point to = round_point(spectacle->to, SPECTACLE_STEP);
    const Point from = round_point(spectacle->from, SPECTACLE_STEP);
    const int32_t x =
        code_bounded(bits, from.x / SPECTACLE_STEP, context->width_m * (METRE / SPECTACLE_STEP)) * SPECTACLE_STEP;
    const int32_t y =
        previous->from.y + code_offset(bits, from.y - previous->from.y, SPECTACLE_STEP, 4, GREATEST_REACH);
    spectacle->from = (Point){x, CLAMP(y, 0, context->height_m * METRE)};
    spectacle->to =
        point_add(spectacle->from, code_displacement(bits, point_sub(to, from), SPECTACLE_STEP, 4, GREATEST_REACH));
}
