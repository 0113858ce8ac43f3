#include "common/rules/machine/parts.h"

#include "common/rules/rules_figure.h"

enum { PARTS_VERSION = 1, LONGEST_TICKS = 1200 };

const char *const PART_KIND_NAMES[] = {"platform", "cpu", "generator", "armour", "main_weapon", "sub_weapon", NULL};
const char *const PLATFORM_TYPE_NAMES[] = {"biped", "multileg", "tank", NULL};
const char *const WEAPON_TYPE_NAMES[] = {"none",   "assault_gun", "shotgun", "gatling", "cannon", "laser", "claw",
                                         "tackle", "missile",     "mine",    "flare",   "jammer", NULL};

enum {
    GUNS = 1 << WEAPON_ASSAULT_GUN | 1 << WEAPON_SHOTGUN | 1 << WEAPON_GATLING | 1 << WEAPON_CANNON,
    MISSILE = 1 << WEAPON_MISSILE,
    MINE = 1 << WEAPON_MINE,
    FLARE = 1 << WEAPON_FLARE,
    JAMMER = 1 << WEAPON_JAMMER,
    WEAPONS = (1 << WEAPON_TYPE_COUNT) - 2,
};

// The bounds keep what the simulation derives within its integers, and every divisor above zero.
static const struct {
    const char *key;
    size_t offset;
    unsigned types; // a bit for each WeaponType that has it
    double least, greatest;
} WEAPON_FIGURES[] = {
    {"ammunition", offsetof(WeaponPart, ammunition), WEAPONS, 1, 1000},
    {"reload", offsetof(WeaponPart, reload_ticks), WEAPONS, 1, LONGEST_TICKS},
    {"power", offsetof(WeaponPart, power), WEAPONS & ~(FLARE | JAMMER), 0.1, 10000},
    {"range", offsetof(WeaponPart, range_m), WEAPONS & ~MINE, 0.1, 500},
    {"speed", offsetof(WeaponPart, speed), GUNS | MISSILE | FLARE | 1 << WEAPON_TACKLE, 0.1, 16},
    {"pellets", offsetof(WeaponPart, pellets), GUNS, 1, 32},
    {"spread", offsetof(WeaponPart, spread), GUNS, 0, 1},
    {"thrust", offsetof(WeaponPart, thrust), MISSILE, 0.01, 16},
    {"turn", offsetof(WeaponPart, turn), MISSILE, 0, 1},
    {"seeker_angle", offsetof(WeaponPart, seeker_angle), MISSILE, 0, G_PI},
    {"seeker_reach", offsetof(WeaponPart, seeker_reach_m), MISSILE, 0, 500},
    {"trigger", offsetof(WeaponPart, trigger_m), MINE, 0, 50},
    {"blast", offsetof(WeaponPart, blast_m), MINE | MISSILE, 0.1, 50},
    {"arming", offsetof(WeaponPart, arming_ticks), MINE, 0, LONGEST_TICKS},
    {"lure", offsetof(WeaponPart, lure_m), FLARE, 0, 500},
    {"lasts", offsetof(WeaponPart, lasts_ticks), JAMMER, 1, LONGEST_TICKS},
    {"burn_through", offsetof(WeaponPart, burn_through_m), JAMMER, 0, 500},
};

// One part's section of the file.
typedef struct {
    IniFile *ini;
    const char *name;
} Section;

static double figure(Section section, const char *key, double least, double greatest) {
    return read_figure(section.ini, section.name, key, least, greatest);
}

static double whole_figure(Section section, const char *key, int64_t least, int64_t greatest) {
    return (double)ini_file_decimal(section.ini, ini_file_require(section.ini, section.name, key), 1, least, greatest,
                                    least);
}

static int read_type(Section section, const char *const *names, int count) {
    return ini_file_choice(section.ini, ini_file_require(section.ini, section.name, "type"), names, count, 0);
}

static double gait_figure(Section section, const char *gait, const char *name, double greatest) {
    g_autofree char *key = g_strconcat(gait, "_", name, NULL);
    return figure(section, key, 0, greatest);
}

static Gait read_gait(Section section, const char *name) {
    Gait gait = {.speed = gait_figure(section, name, "speed", 4)};
    if (gait.speed == 0)
        return gait;
    gait.walking_fuel = gait_figure(section, name, "walking_fuel", 10);
    gait.jump_ticks = gait_figure(section, name, "jump", LONGEST_TICKS);
    if (gait.jump_ticks == 0)
        return gait;
    gait.landing_ticks = gait_figure(section, name, "landing", LONGEST_TICKS);
    gait.jumping_fuel = gait_figure(section, name, "jumping_fuel", 10);
    return gait;
}

static void read_platform(Section section, PlatformPart *platform) {
    static const char *const GAIT_NAMES[GAIT_COUNT] = {"forward", "back", "sideways"};
    platform->type = (PlatformType)read_type(section, PLATFORM_TYPE_NAMES, PLATFORM_TYPE_COUNT);
    platform->hit_points = figure(section, "hit_points", 1, 100000);
    platform->radius_m = figure(section, "radius", 0.75, 10);
    platform->turn = figure(section, "turn", 0.001, 1);
    platform->turning_fuel = figure(section, "turning_fuel", 0, 10);
    platform->arc = figure(section, "arc", 0, G_PI);
    platform->greatest_fuel = whole_figure(section, "fuel", 1, 100000);
    platform->armour_weight = figure(section, "armour_weight", 0, 10000);
    platform->sub_weapon_slots = whole_figure(section, "sub_weapons", 0, SUB_WEAPON_SLOTS);
    for (int gait = 0; gait < GAIT_COUNT; gait++)
        platform->gaits[gait] = read_gait(section, GAIT_NAMES[gait]);
}

static void read_cpu(Section section, CpuPart *cpu) {
    static const char *const SPEEDS[] = {"fast", "medium", "slow"};
    cpu->side = whole_figure(section, "grid", 1, MAX_GRID_SIDE);
    cpu->chip_ticks = 1 << ini_file_choice(section.ini, ini_file_require(section.ini, section.name, "speed"), SPEEDS,
                                           G_N_ELEMENTS(SPEEDS), 0);
}

static void read_weapon(Section section, PartKind kind, WeaponPart *weapon) {
    weapon->type = (WeaponType)read_type(section, WEAPON_TYPE_NAMES, WEAPON_TYPE_COUNT);
    const bool is_main = weapon->type != WEAPON_NONE && weapon->type < WEAPON_MISSILE;
    if (is_main != (kind == PART_MAIN_WEAPON))
        ini_file_fail(section.ini, ini_file_find(section.ini, section.name, "type"), "this is not a type of %s",
                      PART_KIND_NAMES[kind]);
    for (size_t i = 0; i < G_N_ELEMENTS(WEAPON_FIGURES); i++) {
        if (WEAPON_FIGURES[i].types >> weapon->type & 1)
            G_STRUCT_MEMBER(double, weapon, WEAPON_FIGURES[i].offset) =
                figure(section, WEAPON_FIGURES[i].key, WEAPON_FIGURES[i].least, WEAPON_FIGURES[i].greatest);
    }
}

static void read_part(Section section, PartKind kind, Part *part) {
    if (kind != PART_ARMOUR)
        part->weight = figure(section, "weight", kind == PART_PLATFORM ? 1 : 0, 10000);
    switch (kind) {
    case PART_PLATFORM:
        read_platform(section, &part->platform);
        break;
    case PART_CPU:
        read_cpu(section, &part->cpu);
        break;
    case PART_GENERATOR:
        part->generator.output = figure(section, "output", 1, 100000);
        part->generator.efficiency = figure(section, "efficiency", 0.1, 1000);
        break;
    case PART_ARMOUR:
        part->armour.takes_off = figure(section, "takes_off", 0, 10000);
        part->armour.weight_factor = figure(section, "weight_factor", 0, 10);
        break;
    default:
        read_weapon(section, kind, &part->weapon);
    }
}

// They are numbered from 00, with no gaps.
static void read_kind(IniFile *ini, PartKind kind, Parts *parts) {
    for (int32_t number = 0; number < MAX_PARTS_OF_A_KIND; number++) {
        g_autofree char *section = g_strdup_printf("%s %02d", PART_KIND_NAMES[kind], number);
        const IniEntry *name = (number == 0 ? ini_file_require : ini_file_find)(ini, section, "name");
        if (!name)
            return;
        Part *part = &parts->parts[kind][parts->counts[kind]++];
        g_utf8_strncpy(part->name, name->value, MAX_NAME_CHARACTERS);
        read_part((Section){ini, section}, kind, part);
    }
}

Parts *parts_parse(const char *file, const char *text, GError **error) {
    g_autoptr(IniFile) ini = ini_file_parse(file, text);
    if (!ini_file_check_version(ini, ini_file_require(ini, "parts", "version"), PARTS_VERSION, "these parts are",
                                error))
        return NULL;
    g_autofree Parts *parts = g_new0(Parts, 1);
    const Section scale = {ini, "scale"};
    parts->scale.metres = figure(scale, "metres", 0.05, 1);
    parts->scale.tonnes = figure(scale, "tonnes", 0.001, 0.1);
    parts->scale.fuel_weight = figure(scale, "fuel_weight", 0, 1);
    parts->scale.jump_speed = figure(scale, "jump_speed", 1, 10);
    parts->scale.least_damage = figure(scale, "least_damage", 0, 100);
    for (PartKind kind = 0; kind < PART_KIND_COUNT; kind++)
        read_kind(ini, kind, parts);
    if (parts->parts[PART_SUB_WEAPON][0].weapon.type != WEAPON_NONE)
        ini_file_fail(ini, ini_file_find(ini, "sub_weapon 00", "type"), "part 00 is the empty slot; write type = none");
    return ini_file_finish(ini, error) ? g_steal_pointer(&parts) : NULL;
}
