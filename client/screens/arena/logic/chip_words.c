#include "client/screens/arena/logic/chip_words.h"

#include "client/ui/translate.h"
#include "common/base/units.h"

typedef struct {
    const char *title;
    Icon icon; // where the first option is a way or a side, the first of a run of them
    const char *help;
} ChipWording;

static const ChipWording WORDINGS[CHIP_KIND_COUNT] = {
    [CHIP_MOVE] = {NC_("chip", "Walk"), ICON_GO_FORWARD,
                   NC_("chip", "Sets off that way for a while. The logic goes on meanwhile.")},
    [CHIP_JUMP] = {NC_("chip", "Jump"), ICON_JUMP_FORWARD,
                   NC_("chip", "Fast, but it burns much fuel and landing takes time. Tanks cannot jump.")},
    [CHIP_TURN] = {NC_("chip", "Turn"), ICON_TURN_LEFT,
                   NC_("chip", "Begins to turn on the spot. The logic goes on meanwhile.")},
    [CHIP_MAIN_WEAPON] = {NC_("chip", "Fire"), ICON_BULLETS,
                          NC_("chip", "Fires at the nearest enemy that the arms can aim at. Ammunition is limited.")},
    [CHIP_SUB_WEAPON] = {NC_("chip", "Sub-weapon"), ICON_ROCKET,
                         NC_("chip", "Launches a missile or a flare, lays a mine, or starts the jammer.")},
    [CHIP_ENEMY] = {NC_("chip", "Enemy?"), ICON_ATTACK, NC_("chip", "Is there an enemy in the fan?")},
    [CHIP_SHOT] = {NC_("chip", "Shot?"), ICON_SHOT, NC_("chip", "Is an enemy's bullet or missile in the fan?")},
    [CHIP_ALLY] = {NC_("chip", "Ally?"), ICON_SHIELD, NC_("chip", "Is there an ally in the fan? Ask before you fire.")},
    [CHIP_OBSTACLE] = {NC_("chip", "Obstacle?"), ICON_OBSTACLE,
                       NC_("chip", "Is there a wall or the field's edge in the fan?")},
    [CHIP_HAZARD] = {NC_("chip", "Mine?"), ICON_MINE,
                     NC_("chip", "Is there a mine in the fan? Your own hurt you too.")},
    [CHIP_VARIABLE] = {NC_("chip", "Value?"), ICON_GAUGE,
                       NC_("chip", "Compares one of the machine's own figures, or a counter, with a number.")},
    [CHIP_WAIT] = {NC_("chip", "Wait"), ICON_CLOCK,
                   NC_("chip", "Holds the logic for a while. The action under way goes on.")},
    [CHIP_STOP] = {NC_("chip", "Halt"), ICON_STOP, NC_("chip", "Stops the action under way.")},
    [CHIP_FINISH] = {NC_("chip", "Finish"), ICON_HOURGLASS,
                     NC_("chip", "Holds the logic until the action under way has ended.")},
    [CHIP_COUNTER] = {NC_("chip", "Counter"), ICON_COUNTER,
                      NC_("chip",
                          "Sets a counter, or adds to it. A “Value?” chip reads it, so the machine can remember.")},
};

typedef struct {
    const char *word, *text;
    const char *brief; // for a chip's caption; NULL where the text serves
} Word;

static const Word WORDS[] = {
    {"way", NC_("chip", "Direction"), NULL},
    {"time", NC_("chip", "Time"), NULL},
    {"side", NC_("chip", "Direction"), NULL},
    {"angle", NC_("chip", "Angle"), NULL},
    {"arm", NC_("chip", "Arm"), NULL},
    {"shots", NC_("chip", "Shots"), NULL},
    {"slot", NC_("chip", "Slot"), NULL},
    {"bearing", NC_("chip", "Bearing"), NULL},
    {"width", NC_("chip", "Width"), NULL},
    {"reach", NC_("chip", "Reach"), NULL},
    {"variable", NC_("chip", "Figure"), NULL},
    {"comparison", NC_("chip", "Is"), NULL},
    {"value", NC_("chip", "Number"), NULL},
    {"counter", NC_("chip", "Counter"), NULL},
    {"change", NC_("chip", "Change"), NULL},
    {"forward", NC_("chip", "Forward"), NULL},
    {"back", NC_("chip", "Backward"), NULL},
    {"left", NC_("chip", "Left"), NC_("chip", "L")},
    {"right", NC_("chip", "Right"), NC_("chip", "R")},
    {"both", NC_("chip", "Both"), NC_("chip", "L+R")},
    {"hit_points", NC_("chip", "Hit points, %"), NC_("chip", "HP")},
    {"fuel", NC_("chip", "Fuel, %"), NC_("chip", "Fuel")},
    {"right_ammo", NC_("chip", "Right ammunition"), NC_("chip", "R")},
    {"left_ammo", NC_("chip", "Left ammunition"), NC_("chip", "L")},
    {"sub_1_ammo", NC_("chip", "Sub-weapon 1 ammunition"), "#1"},
    {"sub_2_ammo", NC_("chip", "Sub-weapon 2 ammunition"), "#2"},
    {"sub_3_ammo", NC_("chip", "Sub-weapon 3 ammunition"), "#3"},
    {"sub_4_ammo", NC_("chip", "Sub-weapon 4 ammunition"), "#4"},
    {"seconds", NC_("chip", "Seconds of fighting"), "t"},
    {"random", NC_("chip", "A throw of 0 to 99"), "?"},
    {"counter_a", NC_("chip", "Counter A"), "A"},
    {"counter_b", NC_("chip", "Counter B"), "B"},
    {"counter_c", NC_("chip", "Counter C"), "C"},
    {"counter_d", NC_("chip", "Counter D"), "D"},
    {"less", NC_("chip", "Less"), "<"},
    {"equal", NC_("chip", "Equal"), "="},
    {"more", NC_("chip", "Greater"), ">"},
    {"a", "A", NULL},
    {"b", "B", NULL},
    {"c", "C", NULL},
    {"d", "D", NULL},
    {"set", NC_("chip", "Set to"), "="},
    {"add", NC_("chip", "Add"), "+="},
};

const char *chip_text(const char *text) {
    return g_dpgettext2(NULL, "chip", text);
}

static const char *look_up(const char *word, bool briefly) {
    for (const Word *entry = WORDS; entry < WORDS + G_N_ELEMENTS(WORDS); entry++) {
        if (g_str_equal(entry->word, word)) {
            return chip_text(briefly && entry->brief != NULL ? entry->brief : entry->text);
        }
    }
    return word;
}

const char *chip_word(const char *word) {
    return look_up(word, false);
}

static const char *brief_choice(const Chip *chip, int option) {
    return look_up(CHIP_TYPES[chip->kind].options[option].choices[chip->options[option]], true);
}

const char *chip_title(const Chip *chip) {
    return chip_text(WORDINGS[chip->kind].title);
}

const char *chip_help(ChipKind kind) {
    return chip_text(WORDINGS[kind].help);
}

const char *chip_amount(Ui *ui, const ChipOption *option, int32_t value) {
    if (g_str_equal(option->unit, "ticks")) {
        return ui_format(ui, _("%g s"), (double)value / TICKS_PER_SECOND);
    }
    if (g_str_equal(option->unit, "m")) {
        return ui_format(ui, _("%d m"), value);
    }
    return ui_format(ui, "%d%s", value, g_str_equal(option->unit, "degrees") ? "°" : "");
}

const char *chip_caption(Ui *ui, const Chip *chip) {
    const ChipType *type = &CHIP_TYPES[chip->kind];
    switch (chip->kind) {
    case CHIP_MOVE:
    case CHIP_TURN:
        return chip_amount(ui, &type->options[1], chip->options[1]);
    case CHIP_MAIN_WEAPON:
        return ui_format(ui, "%s ×%d", brief_choice(chip, 0), chip->options[1]);
    case CHIP_SUB_WEAPON:
        return ui_format(ui, "#%d", chip->options[0]);
    case CHIP_VARIABLE:
    case CHIP_COUNTER:
        return ui_format(ui, "%s%s%d", brief_choice(chip, 0), brief_choice(chip, 1), chip->options[2]);
    case CHIP_WAIT:
        return chip_amount(ui, &type->options[0], chip->options[0]);
    default:
        return type->has_fan ? chip_amount(ui, &type->options[FAN_REACH], chip->options[FAN_REACH]) : chip_title(chip);
    }
}

Icon chip_icon(const Chip *chip) {
    const bool has_way = chip->kind == CHIP_MOVE || chip->kind == CHIP_JUMP || chip->kind == CHIP_TURN;
    return (Icon)(WORDINGS[chip->kind].icon + (has_way ? (unsigned)chip->options[0] : 0));
}

Colour chip_colour(ChipKind kind) {
    if (kind == CHIP_MAIN_WEAPON || kind == CHIP_SUB_WEAPON) {
        return colour_hex(0xFF8FB1);
    }
    const ChipGroup group = CHIP_TYPES[kind].group;
    return group == CHIP_GROUP_ACT ? COLOUR_SHIELD : group == CHIP_GROUP_BRANCH ? COLOUR_WARNING : COLOUR_ORE;
}
