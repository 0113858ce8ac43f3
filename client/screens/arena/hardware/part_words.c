#include "client/screens/arena/hardware/part_words.h"

#include "client/ui/translate.h"
#include "common/base/units.h"

const char *part_name(const Part *part) {
    return g_dpgettext2(NULL, "part", part->name);
}

const char *socket_title(Ui *ui, Socket socket) {
    static const char *const TITLES[] = {N_("Platform"), N_("CPU"),       N_("Generator"),
                                         N_("Armour"),   N_("Right arm"), N_("Left arm")};
    return socket < G_N_ELEMENTS(TITLES) ? _(TITLES[socket])
                                         : ui_format(ui, _("Sub-weapon %d"), (int)(socket - G_N_ELEMENTS(TITLES)) + 1);
}

const char *part_kind_help(PartKind kind) {
    static const char *const HELP[PART_KIND_COUNT] = {
        [PART_PLATFORM] =
            N_("Legs carry as much weight as the generator's output. A tank carries any, but slows down."),
        [PART_CPU] = N_("A larger grid holds more chips. A faster CPU reacts sooner."),
        [PART_GENERATOR] = N_("More output carries more weight, and burns more fuel."),
        [PART_ARMOUR] = N_("It takes the same amount off every hit, so it is best against many small ones."),
        [PART_MAIN_WEAPON] = N_("A “Fire” chip uses the arms."),
        [PART_SUB_WEAPON] = N_("A “Sub-weapon” chip uses it, by its number."),
    };
    return _(HELP[kind]);
}

static const char *weapon_headline(Ui *ui, const WeaponPart *weapon) {
    if (weapon->type == WEAPON_NONE) {
        return "";
    }
    if (weapon->power == 0) {
        return ui_format(ui, _("Charges: %g"), weapon->ammunition);
    }
    const char *damage = weapon->pellets > 1 ? ui_format(ui, "%g × %g", weapon->pellets, weapon->power)
                                             : ui_format(ui, "%g", weapon->power);
    return weapon->range_m > 0 ? ui_format(ui, _("%s damage · %g m"), damage, weapon->range_m)
                               : ui_format(ui, _("%s damage"), damage);
}

const char *part_headline(Ui *ui, PartKind kind, const Part *part) {
    static const char *const PLATFORMS[PLATFORM_TYPE_COUNT] = {N_("Biped"), N_("Multi-leg"), N_("Tank")};
    switch (kind) {
    case PART_PLATFORM:
        return ui_format(ui, _("%s · %g HP"), _(PLATFORMS[part->platform.type]), part->platform.hit_points);
    case PART_CPU:
        return ui_format(ui, _("%g × %g cells · %g chips a second"), part->cpu.side, part->cpu.side,
                         TICKS_PER_SECOND / part->cpu.chip_ticks);
    case PART_GENERATOR:
        return ui_format(ui, _("Output %g"), part->generator.output);
    case PART_ARMOUR:
        return ui_format(ui, _("Takes %g off each hit"), part->armour.takes_off);
    default:
        return weapon_headline(ui, &part->weapon);
    }
}

static const char *weapon_details(Ui *ui, const WeaponPart *weapon) {
    static const char *const CHARACTERS[WEAPON_TYPE_COUNT] = {
        [WEAPON_NONE] = N_("Saves weight."),
        [WEAPON_ASSAULT_GUN] = N_("Light, and fair at any range."),
        [WEAPON_SHOTGUN] = N_("Brutal from close by."),
        [WEAPON_GATLING] = N_("A hail that thick armour shrugs off."),
        [WEAPON_CANNON] = N_("Hits hard from afar, but can be dodged."),
        [WEAPON_LASER] = N_("Hits at once, so it cannot be dodged."),
        [WEAPON_CLAW] = N_("Tears whatever is within reach."),
        [WEAPON_TACKLE] = N_("Charges forward, and rams."),
        [WEAPON_MISSILE] = N_("Homes on the nearest enemy."),
        [WEAPON_MINE] = N_("Lies in wait for friend and foe alike."),
        [WEAPON_FLARE] = N_("May lure a missile away."),
        [WEAPON_JAMMER] = N_("Hides you from distant enemies for a while."),
    };
    const char *character = _(CHARACTERS[weapon->type]);
    return weapon->power > 0 ? ui_format(ui, _("%s Ammunition %g, reload %g s."), character, weapon->ammunition,
                                         weapon->reload_ticks / TICKS_PER_SECOND)
                             : character;
}

const char *part_details(Ui *ui, PartKind kind, const Part *part, const Parts *parts) {
    const double degrees = 180 / M_PI;
    if (kind == PART_PLATFORM) {
        const PlatformPart *platform = &part->platform;
        const char *handling =
            ui_format(ui, _("Turns %.0f°/s, aims ±%.0f°. Sub-weapons: %g."),
                      platform->turn * TICKS_PER_SECOND * degrees, platform->arc * degrees, platform->sub_weapon_slots);
        const double mps = parts->scale.metres * TICKS_PER_SECOND;
        return platform->type == PLATFORM_TANK
                   ? ui_format(ui, _("No sidesteps or jumps. %s"), handling)
                   : ui_format(ui, _("%.1f m/s, sideways %.1f. %s"), platform->gaits[GAIT_FORWARD].speed * mps,
                               platform->gaits[GAIT_SIDEWAYS].speed * mps, handling);
    }
    if (kind == PART_GENERATOR) {
        return ui_format(ui, _("Efficiency %g"), part->generator.efficiency);
    }
    return kind == PART_MAIN_WEAPON || kind == PART_SUB_WEAPON ? weapon_details(ui, &part->weapon) : "";
}
