#include "client/screens/match/control/wording.h"

#include "client/ui/translate.h"

// In a context of their own, since the buttons are narrow, and "Load" on one is not "Load" in the menu.
static const char *const STOCK_NAMES[] = {
    NC_("stock", "Move"),       NC_("stock", "Patrol"),   NC_("stock", "Guard"),      NC_("stock", "Recharge"),
    NC_("stock", "Attack"),     NC_("stock", "Stop"),     NC_("stock", "Hold"),       NC_("stock", "Produce"),
    NC_("stock", "Research"),   NC_("stock", "Mine"),     NC_("stock", "Repair"),     NC_("stock", "Shield"),
    NC_("stock", "Load"),       NC_("stock", "Unload"),   NC_("stock", "Scout"),      NC_("stock", "Teleport"),
    NC_("stock", "Work"),       NC_("stock", "Haul"),     NC_("stock", "Deploy"),     NC_("stock", "Send"),
    NC_("stock", "Hunt"),       NC_("stock", "Main"),     NC_("stock", "Economy"),    NC_("stock", "Expand"),
    NC_("stock", "Explore"),    NC_("stock", "Defend"),   NC_("stock", "Assault"),    NC_("stock", "Regroup"),
    NC_("stock", "Base"),       NC_("stock", "Miner"),    NC_("stock", "Hauler"),     NC_("stock", "Prospector"),
    NC_("stock", "Tanker"),     NC_("stock", "Tank"),     NC_("stock", "Rocketeer"),  NC_("stock", "Brawler"),
    NC_("stock", "Helicopter"), NC_("stock", "Repairer"), NC_("stock", "Laboratory"), NC_("stock", "Outpost"),
    NC_("stock", "Factory"),    NC_("stock", "Gate"),     NC_("stock", "true"),       NC_("stock", "false"),
    NC_("stock", "Road"),       NC_("stock", "Railway"),  NC_("stock", "Blockade"),   NC_("stock", "Cross"),
    NC_("stock", "Depot"),      NC_("stock", "Grader"),   NC_("stock", "Harbour"),    NC_("stock", "Port"),
    NC_("stock", "Ferry"),      NC_("stock", "Gunboat"),  NC_("stock", "Beacon"),     NC_("stock", "Airfield"),
};

const char *stock_label(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(STOCK_NAMES); i++) {
        if (g_str_equal(name, STOCK_NAMES[i]))
            return g_dpgettext2(NULL, "stock", STOCK_NAMES[i]);
    }
    return name;
}

const char *design_label(const Design *design) {
    return design ? stock_label(design->name) : _("Unit");
}

const char *variant_label(const char *algorithm, const char *variant) {
    static const struct {
        const char *algorithm, *label;
    } VARIANTS[] = {
        {"Attack_Move", N_("on the way")},        {"Attack_Ground", N_("the ground")},
        {"Guard_Place", N_("a place")},           {"Load_Ground", N_("from the ground")},
        {"Unload_Ground", N_("onto the ground")}, {"Recharge_From", N_("from a unit")},
        {"Scout_Place", N_("a place")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(VARIANTS); i++) {
        if (g_str_equal(algorithm, VARIANTS[i].algorithm))
            return _(VARIANTS[i].label);
    }
    return variant;
}

static const struct {
    const char *label, *effect;
} TECHS[TECH_COUNT] = {
    [TECH_REACTOR] = {NC_("technology", "Reactors"), N_("Reactors make more energy.")},
    [TECH_ACCUMULATOR] = {NC_("technology", "Storage"), N_("Accumulators hold more energy.")},
    [TECH_RADAR] = {NC_("technology", "Radar"), N_("Radars see further.")},
    [TECH_SHIELD_CAPACITY] = {NC_("technology", "Shields"), N_("Shields absorb more damage.")},
    [TECH_SHIELD_RECHARGE] = {NC_("technology", "Recovery"), N_("Shields recover faster.")},
    [TECH_ARMOUR] = {NC_("technology", "Armour"), N_("Armour absorbs more damage.")},
    [TECH_SPEED] = {NC_("technology", "Speed"), N_("Units move faster.")},
    [TECH_LOAD] = {NC_("technology", "Load"), N_("Chassis carry more.")},
    [TECH_CANNON] = {NC_("technology", "Cannons"), N_("Cannons hit harder.")},
    [TECH_ROCKETS] = {NC_("technology", "Rockets"), N_("Rockets hit harder.")},
    [TECH_DISCHARGER] = {NC_("technology", "Discharge"), N_("Dischargers hit harder.")},
    [TECH_DRILLING] = {NC_("technology", "Drilling"), N_("Drills dig faster.")},
    [TECH_TRANSFER] = {NC_("technology", "Transfer"), N_("Cargo is handed over faster.")},
    [TECH_REPAIR] = {NC_("technology", "Repair"), N_("Armour is mended faster.")},
    [TECH_REFINING] = {NC_("technology", "Refining"), N_("Refineries work faster.")},
    [TECH_PRODUCTION] = {NC_("technology", "Assembly"), N_("Factories build faster.")},
    [TECH_RELOAD] = {NC_("technology", "Reload"), N_("Weapons reload sooner.")},
    [TECH_MOVEMENT] = {NC_("technology", "Mileage"), N_("Moving takes less energy.")},
    [TECH_TELEPORT] = {NC_("technology", "Teleport"), N_("Teleporting takes less energy.")},
    [TECH_BOATS] = {NC_("technology", "Boats"), N_("Boats and harbours can be built.")},
    [TECH_SHALLOW_WATER] = {NC_("technology", "Shallows"), N_("Supply crosses shallow water.")},
    [TECH_DEEP_WATER] = {NC_("technology", "Deep sea"), N_("Supply crosses deep water.")},
    [TECH_RAILWAYS] = {NC_("technology", "Railways"), N_("Graders can lay railways.")},
    [TECH_METALLURGY] = {NC_("technology", "Metallurgy"), N_("Deposits of titanium count.")},
    [TECH_OPTICS] = {NC_("technology", "Optics"), N_("Deposits of quartz count.")},
    [TECH_FISSION] = {NC_("technology", "Fission"), N_("Deposits of uranium count.")},
};

const char *tech_label(Tech tech) {
    return g_dpgettext2(NULL, "technology", TECHS[tech].label);
}

const char *tech_effect(Tech tech) {
    return _(TECHS[tech].effect);
}

const char *chassis_label(Chassis chassis) {
    static const char *const LABELS[CHASSIS_COUNT] = {
        [CHASSIS_WHEELED] = N_("Wheeled"),    [CHASSIS_TRACKED] = N_("Tracked"), [CHASSIS_BIPED] = N_("Biped"),
        [CHASSIS_MULTILEG] = N_("Multi-leg"), [CHASSIS_ROTOR] = N_("Rotor"),     [CHASSIS_BOAT] = N_("Boat"),
    };
    return _(LABELS[chassis]);
}

const char *block_label(BlockKind kind) {
    static const char *const LABELS[BLOCK_KIND_COUNT] = {
        [BLOCK_REACTOR] = N_("reactor"),
        [BLOCK_ACCUMULATOR] = N_("accumulator"),
        [BLOCK_RADAR] = N_("radar"),
        [BLOCK_ANALYSER] = N_("mass analyser"),
        [BLOCK_SHIELD] = N_("shield generator"),
        [BLOCK_CANNON] = N_("cannon"),
        [BLOCK_ROCKETS] = N_("rocket launcher"),
        [BLOCK_DISCHARGER] = N_("discharger"),
        [BLOCK_DRILL] = N_("drill"),
        [BLOCK_HOLD] = N_("hold"),
        [BLOCK_REPAIR] = N_("repair block"),
        [BLOCK_TELEPORT] = N_("teleport"),
        [BLOCK_REFINERY] = N_("refinery"),
        [BLOCK_FACTORY] = N_("factory"),
        [BLOCK_LABORATORY] = N_("laboratory"),
        [BLOCK_DEPOT] = N_("depot"),
        [BLOCK_GRADER] = N_("grader"),
        [BLOCK_HARBOUR] = N_("harbour"),
        [BLOCK_AIRFIELD] = N_("airfield"),
        [BLOCK_BEACON] = N_("beacon"),
    };
    return _(LABELS[kind]);
}

const char *ordered_by_label(OrderedBy ordered_by) {
    switch (ordered_by) {
    case ORDERED_BY_MODULE:
        return _("its module");
    case ORDERED_BY_PLAYER:
        return _("you");
    case ORDERED_BY_FORMATION:
        return _("its formation");
    case ORDERED_BY_ARMY:
        return _("the army");
    default:
        return _("nobody");
    }
}
