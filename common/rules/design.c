#include "common/rules/design.h"

#include "common/base/error.h"
#include "common/base/format.h"
#include "common/rules/amounts.h"

enum { MEND_STEP_G = 10000 }; // a suggested mass is rounded up to this

static const struct {
    const char *name;
    BlockSet blocks; // those that have it
    size_t offset;
} PARAMETERS[PARAMETER_COUNT] = {
    [PARAMETER_RANGE] = {"range", 1U << BLOCK_CANNON, offsetof(Block, range_m)},
    [PARAMETER_RELOAD] = {"reload", BLOCK_SET_WEAPONS, offsetof(Block, reload_s)},
    [PARAMETER_RECHARGE] = {"recharge", 1U << BLOCK_SHIELD, offsetof(Block, recharge)},
    [PARAMETER_RADIUS] = {"radius", 1U << BLOCK_SHIELD, offsetof(Block, radius_m)},
};

const char *block_parameter_name(BlockParameter parameter) {
    return PARAMETERS[parameter].name;
}

bool block_has_parameter(BlockKind kind, BlockParameter parameter) {
    return block_set_has(PARAMETERS[parameter].blocks, kind);
}

double block_parameter(const Block *block, BlockParameter parameter) {
    return G_STRUCT_MEMBER(const double, block, PARAMETERS[parameter].offset);
}

void block_set_parameter(Block *block, BlockParameter parameter, double value) {
    G_STRUCT_MEMBER(double, block, PARAMETERS[parameter].offset) = value;
}

Block block_default(const Rules *rules, BlockKind kind) {
    Block block = {.kind = kind, .mass_g = grams_of(rules->fixed_mass_t[kind])};
    if (kind == BLOCK_CANNON) {
        block.reload_s = rules->cannon.weapon.reload_s;
        block.range_m = rules->cannon.reference_range_m;
    } else if (kind == BLOCK_ROCKETS) {
        block.reload_s = rules->rockets.weapon.reload_s;
    } else if (kind == BLOCK_DISCHARGER) {
        block.reload_s = rules->discharger.weapon.reload_s;
    } else if (kind == BLOCK_SHIELD) {
        block.recharge = rules->shield.recharge_share;
    }
    return block;
}

void design_free(Design *design) {
    if (!design)
        return;
    g_free(design->name);
    g_free(design->module);
    g_free(design->blocks);
    g_free(design->machine);
    g_free(design);
}

int64_t design_mass_g(const Design *design) {
    int64_t mass_g = design->chassis_g + design->engine_g + design->armour_g;
    for (size_t i = 0; i < design->block_count; i++)
        mass_g += design->blocks[i].mass_g;
    return mass_g;
}

BlockSet design_blocks(const Design *design) {
    BlockSet blocks = 0;
    for (size_t i = 0; i < design->block_count; i++)
        blocks |= block_set_of(design->blocks[i].kind);
    return blocks;
}

bool design_is_for_supply_lines(const Design *design) {
    return design->chassis == CHASSIS_BOAT || design_blocks(design) >> FIRST_SUPPLY_BLOCK != 0;
}

// Bisection for the cube root, since the C library's differs between machines.
int32_t design_radius(const Design *design, const Rules *rules) {
    const double factor = rules->hull.radius_factor * METRE;
    const double cube = in_tonnes(design_mass_g(design)) * factor * factor * factor;
    int32_t radius = 0;
    for (int32_t bit = 1 << 20; bit > 0; bit >>= 1) {
        const double trial = radius + bit;
        if (trial * trial * trial <= cube)
            radius += bit;
    }
    return MAX(radius, length_of(rules->hull.least_radius_m));
}

int64_t design_load_g(const Design *design, const Rules *rules) {
    int64_t load_g = design_mass_g(design) - design->chassis_g;
    for (size_t i = 0; i < design->block_count; i++) {
        if (design->blocks[i].kind == BLOCK_HOLD)
            load_g += times(design->blocks[i].mass_g, rules->hold.t_per_t);
    }
    return load_g;
}

// A number for a message, with a decimal point whatever the locale.
typedef struct {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} Numeral;

static Numeral numeral(double value) {
    Numeral result;
    g_ascii_formatd(result.text, sizeof result.text, "%.10g", value);
    return result;
}

static Numeral tonnes(int64_t mass_g) {
    return numeral(in_tonnes(mass_g));
}

Bounds design_parameter_bounds(const Design *design, const Rules *rules, BlockParameter parameter) {
    switch (parameter) {
    case PARAMETER_RANGE:
        return (Bounds){rules->cannon.least_range_m, rules->cannon.greatest_range_m};
    case PARAMETER_RELOAD:
        return (Bounds){rules->weapons.least_reload_s, rules->weapons.greatest_reload_s};
    case PARAMETER_RECHARGE:
        return (Bounds){0.01, 0.99};
    default:
        return (Bounds){in_metres(design_radius(design, rules)), rules->shield.greatest_radius_m};
    }
}

typedef struct {
    const Design *design;
    const Rules *rules;
    GArray *faults;
    int block; // the index of the one in hand, or FAULT_IN_HULL
} Check;

G_GNUC_PRINTF(3, 4) static void report(const Check *check, DesignFault fault, const char *format, ...) {
    fault.block = check->block;
    FORMAT_ARGUMENTS(fault.message, format);
    g_array_append_val(check->faults, fault);
}

static void check_parameter(const Check *check, const Block *block, BlockParameter parameter) {
    if (!block_has_parameter(block->kind, parameter))
        return;
    const double value = block_parameter(block, parameter);
    const Bounds bounds = design_parameter_bounds(check->design, check->rules, parameter);
    const bool is_radius = parameter == PARAMETER_RADIUS;
    if ((value >= bounds.least && value <= bounds.greatest) || (is_radius && value == 0))
        return;
    DesignFault fault = {
        .kind = FAULT_PARAMETER, .parameter = parameter, .value = CLAMP(value, bounds.least, bounds.greatest)};
    const char *name = block_parameter_name(parameter);
    if (is_radius && value < bounds.least) {
        fault.value = (double)(int64_t)(bounds.least * 100 + 1) / 100;
        report(check, fault,
               "shield: a field's radius is measured from the unit's centre, and %s m is inside the hull; "
               "write radius=%s or more, or leave it out to hug the hull",
               numeral(value).text, numeral(fault.value).text);
    } else {
        report(check, fault, "%s: %s must be from %s to %s, not %s; write %s=%s", BLOCK_NAMES[block->kind], name,
               numeral(is_radius ? 0 : bounds.least).text, numeral(bounds.greatest).text, numeral(value).text, name,
               numeral(fault.value).text);
    }
}

static void check_block_mass(const Check *check, const Block *block) {
    const char *name = BLOCK_NAMES[block->kind];
    const int64_t fixed_g = grams_of(check->rules->fixed_mass_t[block->kind]);
    const int64_t least_g = grams_of(check->rules->hull.least_block_mass_t);
    if (fixed_g > 0 && block->mass_g != fixed_g)
        report(check, (DesignFault){.kind = FAULT_BLOCK_MASS, .mass_g = fixed_g},
               "%s: this block always weighs %s t, not %s; write %s = %s%s", name, tonnes(fixed_g).text,
               tonnes(block->mass_g).text, name, tonnes(fixed_g).text,
               block_is_repeatable(block->kind) ? ", on a line for each" : "");
    if (fixed_g == 0 && block->mass_g < least_g)
        report(check, (DesignFault){.kind = FAULT_BLOCK_MASS, .mass_g = least_g},
               "%s: a block weighs %s t or more, not %s; write %s = %s", name, tonnes(least_g).text,
               tonnes(block->mass_g).text, name, tonnes(least_g).text);
}

static void check_block(const Check *check, const Block *block, BlockSet fitted) {
    check_block_mass(check, block);
    for (int parameter = 0; parameter < PARAMETER_COUNT; parameter++)
        check_parameter(check, block, (BlockParameter)parameter);
    if (block->kind == BLOCK_ANALYSER && !block_set_has(fitted, BLOCK_RADAR))
        report(check, (DesignFault){.kind = FAULT_NEEDS_RADAR},
               "analyser: this block needs a radar; add the line radar = %s",
               numeral(check->rules->hull.least_block_mass_t).text);
}

static void check_blocks(Check check) {
    const BlockSet fitted = design_blocks(check.design);
    const Block *first[BLOCK_KIND_COUNT] = {0};
    for (check.block = 0; (size_t)check.block < check.design->block_count; check.block++) {
        const Block *block = &check.design->blocks[check.block];
        if (first[block->kind] && !block_is_repeatable(block->kind)) {
            report(&check, (DesignFault){.kind = FAULT_REPEATED_BLOCK},
                   "%s: a unit may have only 1, and line %d gives it one; remove this line", BLOCK_NAMES[block->kind],
                   first[block->kind]->line);
        } else {
            first[block->kind] = block;
            check_block(&check, block, fitted);
        }
    }
}

static void check_mass(const Check *check) {
    const Design *design = check->design;
    const int64_t mass_g = design_mass_g(design);
    const int64_t least_g = grams_of(check->rules->hull.least_mass_t);
    const int64_t greatest_g = grams_of(check->rules->hull.greatest_mass_t);
    const int64_t enough_g = design->chassis_g + least_g - mass_g;
    if (mass_g < least_g)
        report(check, (DesignFault){.kind = FAULT_TOO_LIGHT, .mass_g = enough_g},
               "a unit weighs %s t or more, and this one %s t; add %s t, as by chassis_mass = %s", tonnes(least_g).text,
               tonnes(mass_g).text, tonnes(least_g - mass_g).text, tonnes(enough_g).text);
    if (mass_g > greatest_g)
        report(check, (DesignFault){.kind = FAULT_TOO_HEAVY, .mass_g = mass_g - greatest_g},
               "a unit weighs %s t at most, and this one %s t; take %s t off", tonnes(greatest_g).text,
               tonnes(mass_g).text, tonnes(mass_g - greatest_g).text);
}

static void check_load(const Check *check) {
    const Design *design = check->design;
    const double load_per_t = check->rules->chassis[design->chassis].load_per_t;
    const int64_t capacity_g = times(design->chassis_g, load_per_t);
    const int64_t load_g = design_load_g(design, check->rules);
    if (load_g <= capacity_g)
        return;
    int64_t enough_g = times(load_g, 1 / load_per_t) / MEND_STEP_G * MEND_STEP_G;
    while (times(enough_g, load_per_t) < load_g)
        enough_g += MEND_STEP_G;
    report(check, (DesignFault){.kind = FAULT_OVERLOADED, .mass_g = enough_g},
           "the chassis must carry engine, armour, blocks and full holds, which weigh %s t, but %s t of %s "
           "chassis carry %s t; write chassis_mass = %s, or take %s t off",
           tonnes(load_g).text, tonnes(design->chassis_g).text, CHASSIS_NAMES[design->chassis], tonnes(capacity_g).text,
           tonnes(enough_g).text, tonnes(load_g - capacity_g).text);
}

static void clear_fault(void *item) {
    const DesignFault *fault = item;
    g_free(fault->message);
}

GArray *design_faults(const Design *design, const Rules *rules) {
    const Check check = {design, rules, g_array_new(FALSE, FALSE, sizeof(DesignFault)), FAULT_IN_HULL};
    g_array_set_clear_func(check.faults, clear_fault);
    check_blocks(check);
    check_mass(&check);
    check_load(&check);
    return check.faults;
}

bool design_check(const Design *design, const Rules *rules, const char *file, GError **error) {
    g_autoptr(GArray) faults = design_faults(design, rules);
    if (faults->len == 0)
        return true;
    const DesignFault *fault = &g_array_index(faults, DesignFault, 0);
    const int line = fault->block == FAULT_IN_HULL ? design->chassis_mass_line : design->blocks[fault->block].line;
    return error_at(error, file, line, 1, "%s", fault->message);
}
