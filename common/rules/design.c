#include "common/rules/design.h"

#include "common/base/error.h"
#include "common/rules/amounts.h"

enum { MEND_STEP_G = 10000 }; // a suggested mass is rounded up to this

void design_free(Design *design) {
    if (!design)
        return;
    g_free(design->name);
    g_free(design->module);
    g_free(design->blocks);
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

typedef struct {
    const Design *design;
    const Rules *rules;
    const char *file;
    GError **error;
} Check;

static bool check_parameter(const Check *check, const Block *block, const char *name, double value, double least,
                            double greatest) {
    if (value >= least && value <= greatest)
        return true;
    return error_at(check->error, check->file, block->line, 1, "%s: %s must be from %s to %s, not %s; write %s=%s",
                    BLOCK_NAMES[block->kind], name, numeral(least).text, numeral(greatest).text, numeral(value).text,
                    name, numeral(value < least ? least : greatest).text);
}

static bool check_shield(const Check *check, const Block *block) {
    if (!check_parameter(check, block, "recharge", block->recharge, 0.01, 0.99))
        return false;
    const double hull_m = in_metres(design_radius(check->design, check->rules));
    if (block->radius_m > 0 && block->radius_m < hull_m)
        return error_at(check->error, check->file, block->line, 1,
                        "shield: a field's radius is measured from the unit's centre, and %s m is inside the hull; "
                        "write radius=%s or more, or leave it out to hug the hull",
                        numeral(block->radius_m).text, numeral((double)(int64_t)(hull_m * 100 + 1) / 100).text);
    return check_parameter(check, block, "radius", block->radius_m, 0, check->rules->shield.greatest_radius_m);
}

static bool check_block_mass(const Check *check, const Block *block) {
    const char *name = BLOCK_NAMES[block->kind];
    const int64_t fixed_g = grams_of(check->rules->fixed_mass_t[block->kind]);
    const int64_t least_g = grams_of(check->rules->hull.least_block_mass_t);
    if (fixed_g > 0 && block->mass_g != fixed_g)
        return error_at(check->error, check->file, block->line, 1,
                        "%s: this block always weighs %s t, not %s; write %s = %s%s", name, tonnes(fixed_g).text,
                        tonnes(block->mass_g).text, name, tonnes(fixed_g).text,
                        block_is_repeatable(block->kind) ? ", on a line for each" : "");
    if (fixed_g == 0 && block->mass_g < least_g)
        return error_at(check->error, check->file, block->line, 1,
                        "%s: a block weighs %s t or more, not %s; write %s = %s", name, tonnes(least_g).text,
                        tonnes(block->mass_g).text, name, tonnes(least_g).text);
    return true;
}

static bool check_block(const Check *check, const Block *block) {
    const Rules *rules = check->rules;
    if (!check_block_mass(check, block))
        return false;
    if (block_is_weapon(block->kind) &&
        !check_parameter(check, block, "reload", block->reload_s, rules->weapons.least_reload_s,
                         rules->weapons.greatest_reload_s))
        return false;
    if (block->kind == BLOCK_CANNON)
        return check_parameter(check, block, "range", block->range_m, rules->cannon.least_range_m,
                               rules->cannon.greatest_range_m);
    if (block->kind == BLOCK_ANALYSER && !block_set_has(design_blocks(check->design), BLOCK_RADAR))
        return error_at(check->error, check->file, block->line, 1,
                        "analyser: this block needs a radar; add the line radar = %s",
                        numeral(rules->hull.least_block_mass_t).text);
    return block->kind != BLOCK_SHIELD || check_shield(check, block);
}

static bool check_blocks(const Check *check) {
    const Block *earlier[BLOCK_KIND_COUNT] = {0};
    for (size_t i = 0; i < check->design->block_count; i++) {
        const Block *block = &check->design->blocks[i];
        if (earlier[block->kind] && !block_is_repeatable(block->kind))
            return error_at(check->error, check->file, block->line, 1,
                            "%s: a unit may have only 1, and line %d gives it one; remove this line",
                            BLOCK_NAMES[block->kind], earlier[block->kind]->line);
        earlier[block->kind] = block;
        if (!check_block(check, block))
            return false;
    }
    return true;
}

static bool check_mass(const Check *check) {
    const Design *design = check->design;
    const int64_t mass_g = design_mass_g(design);
    const int64_t least_g = grams_of(check->rules->hull.least_mass_t);
    const int64_t greatest_g = grams_of(check->rules->hull.greatest_mass_t);
    if (mass_g < least_g)
        return error_at(check->error, check->file, design->chassis_mass_line, 1,
                        "a unit weighs %s t or more, and this one %s t; add %s t, as by chassis_mass = %s",
                        tonnes(least_g).text, tonnes(mass_g).text, tonnes(least_g - mass_g).text,
                        tonnes(design->chassis_g + least_g - mass_g).text);
    if (mass_g > greatest_g)
        return error_at(check->error, check->file, design->chassis_mass_line, 1,
                        "a unit weighs %s t at most, and this one %s t; take %s t off", tonnes(greatest_g).text,
                        tonnes(mass_g).text, tonnes(mass_g - greatest_g).text);
    return true;
}

static bool check_load(const Check *check) {
    const Design *design = check->design;
    const double load_per_t = check->rules->chassis[design->chassis].load_per_t;
    const int64_t capacity_g = times(design->chassis_g, load_per_t);
    const int64_t load_g = design_load_g(design, check->rules);
    if (load_g <= capacity_g)
        return true;
    int64_t enough_g = times(load_g, 1 / load_per_t) / MEND_STEP_G * MEND_STEP_G;
    while (times(enough_g, load_per_t) < load_g)
        enough_g += MEND_STEP_G;
    return error_at(check->error, check->file, design->chassis_mass_line, 1,
                    "the chassis must carry engine, armour, blocks and full holds, which weigh %s t, but %s t of %s "
                    "chassis carry %s t; write chassis_mass = %s, or take %s t off",
                    tonnes(load_g).text, tonnes(design->chassis_g).text, CHASSIS_NAMES[design->chassis],
                    tonnes(capacity_g).text, tonnes(enough_g).text, tonnes(load_g - capacity_g).text);
}

bool design_check(const Design *design, const Rules *rules, const char *file, GError **error) {
    const Check check = {design, rules, file, error};
    return check_blocks(&check) && check_mass(&check) && check_load(&check);
}
