#include "client/screens/arena/logic/inspector.h"

#include "client/screens/arena/hardware/part_words.h"
#include "client/screens/arena/logic/chip_words.h"
#include "client/screens/arena/model/grid_edit.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum {
    CHOICE_WIDTH = 204,
    SLIDER_WIDTH = 104,
    AMOUNT_WIDTH = 48,
    STEP_SIDE = 22,
    ROW_HEIGHT = 28,
    MOST_CHOICES = 32,
    MOST_SEGMENTS = 4,
    USUAL_NUMBERS = 200
};

static void build_label(Ui *ui, const char *text, Colour colour) {
    UI_LABEL(ui, text, .font = FONT_LABEL, .colour = colour, .grow = 1);
}

static void build_choice(Ui *ui, Chip *chip, int index) {
    const ChipOption *option = &CHIP_TYPES[chip->kind].options[index];
    const int count = MIN(MOST_CHOICES, option->greatest + 1);
    UiOption choices[MOST_CHOICES];
    float text_width = 0;
    for (int i = 0; i < count; i++) {
        choices[i] = (UiOption){.name = option->choices[i], .text = chip_word(option->choices[i])};
        text_width += ui_text_width(ui, choices[i].text, FONT_STRONG) + 18;
    }
    const UiChoice choice = {
        .name = "choice", .options = choices, .count = count, .width = CHOICE_WIDTH, .height = ROW_HEIGHT};
    int chosen = chip->options[index];
    if (count <= MOST_SEGMENTS && text_width <= CHOICE_WIDTH) {
        ui_segments(ui, &chosen, &choice);
    } else {
        ui_dropdown(ui, &chosen, &choice);
    }
    chip->options[index] = chosen;
}

static void build_slot(Ui *ui, const Inspector *inspector, const Hardware *hardware, int32_t *slot) {
    UiOption choices[SUB_WEAPON_SLOTS];
    for (int i = 0; i < SUB_WEAPON_SLOTS; i++) {
        const Part *part = &inspector->parts->parts[PART_SUB_WEAPON][hardware->weapons[SLOT_FIRST_SUB_WEAPON + i]];
        choices[i] =
            (UiOption){.name = ui_format(ui, "%d", i + 1), .text = ui_format(ui, "#%d  %s", i + 1, part_name(part))};
    }
    int chosen = *slot - 1;
    UI_DROPDOWN(ui, &chosen, .name = "choice", .options = choices, .count = SUB_WEAPON_SLOTS, .width = CHOICE_WIDTH,
                .height = ROW_HEIGHT);
    *slot = chosen + 1;
}

// Where the bounds are wide, the slider covers the usual numbers, and the buttons reach the rest.
static void build_number(Ui *ui, const ChipOption *option, int32_t *value) {
    const bool is_wide = option->greatest - option->least > 4 * USUAL_NUMBERS;
    const int32_t least = is_wide ? MIN(0, *value) : option->least;
    const int32_t span = (is_wide ? MAX(USUAL_NUMBERS, *value) : option->greatest) - least;
    const int32_t step = g_str_equal(option->unit, "degrees") ? 5 : 1;
    float share = (float)(*value - least) / (float)span;
    if (ui_slider(ui, "slider", &share, SLIDER_WIDTH)) {
        *value = step * (int32_t)lroundf(((float)least + share * (float)span) / (float)step);
    }
    *value -= UI_BUTTON(ui, .name = "less", .icon = ICON_MINUS, .look = LOOK_QUIET, .colour = COLOUR_DIM,
                        .height = STEP_SIDE);
    UI_LABEL(ui, chip_amount(ui, option, *value), .name = "amount", .font = FONT_MONO, .width = AMOUNT_WIDTH,
             .align = ALIGN_CENTRE);
    *value +=
        UI_BUTTON(ui, .name = "more", .icon = ICON_PLUS, .look = LOOK_QUIET, .colour = COLOUR_DIM, .height = STEP_SIDE);
    *value = CLAMP(*value, option->least, option->greatest);
}

static void build_options(const Inspector *inspector, Ui *ui, const Hardware *hardware, Chip *chip) {
    for (int i = 0; i < CHIP_TYPES[chip->kind].option_count; i++) {
        const ChipOption *option = &CHIP_TYPES[chip->kind].options[i];
        UI_ROW (ui, .name = option->name, .height = ROW_HEIGHT, .gap = 2) {
            build_label(ui, chip_word(option->name), COLOUR_DIM);
            if (option->choices != NULL) {
                build_choice(ui, chip, i);
            } else if (chip->kind == CHIP_SUB_WEAPON && i == 0) {
                build_slot(ui, inspector, hardware, &chip->options[i]);
            } else {
                build_number(ui, option, &chip->options[i]);
            }
        }
    }
}

static void build_exit(Ui *ui, const char *name, const char *label, Colour colour, ChipExit *exit) {
    static const struct {
        const char *name;
        Icon icon;
    } WAYS[CHIP_EXIT_COUNT] = {
        {"start", ICON_REPEAT}, {"up", ICON_UP}, {"right", ICON_RIGHT}, {"down", ICON_DOWN}, {"left", ICON_LEFT}};
    UI_ROW (ui, .name = name, .height = ROW_HEIGHT, .gap = 4) {
        build_label(ui, label, colour);
        for (int i = 1; i <= CHIP_EXIT_COUNT; i++) {
            const ChipExit way = (ChipExit)(i % CHIP_EXIT_COUNT);
            if (UI_BUTTON(ui, .name = WAYS[way].name, .icon = WAYS[way].icon, .width = 37.5F, .height = ROW_HEIGHT - 2,
                          .active = *exit == way, .tooltip = way == CHIP_EXIT_NONE ? _("Back to the start") : NULL)) {
                *exit = way;
            }
        }
    }
}

// Why the chip will do nothing; or NULL.
static const char *warning_for(const Machine *machine, const MachineFigures *figures, int32_t cell) {
    const Chip *chip = &machine->grid.chips[cell];
    const GaitKind gait = (GaitKind)MIN(chip->options[0], GAIT_SIDEWAYS);
    if (!(chip_grid_reachable(&machine->grid) & cells_of(cell))) {
        return _("No exit leads here, so this chip never runs.");
    }
    if ((chip->kind == CHIP_MOVE && figures->speeds[gait] <= 0) ||
        (chip->kind == CHIP_JUMP && figures->platform->gaits[gait].jump_ticks <= 0)) {
        return _("This platform cannot do that.");
    }
    const bool is_unarmed = chip->kind == CHIP_SUB_WEAPON &&
                            figures->weapons[SLOT_FIRST_SUB_WEAPON + chip->options[0] - 1]->type == WEAPON_NONE;
    return is_unarmed ? _("There is no sub-weapon in that slot.") : NULL;
}

void inspector_build(Inspector *inspector, Ui *ui, Machine *machine, int32_t cell) {
    Chip *chip = &machine->grid.chips[cell];
    const MachineFigures figures = hardware_figures(&machine->hardware, inspector->parts);
    UI_ROW (ui, .gap = 10) {
        ui_icon(ui, chip_icon(chip), 20, chip_colour(chip->kind));
        UI_LABEL(ui, chip_title(chip), .name = "title", .font = FONT_SUBTITLE, .grow = 1);
        ui_chip(ui, chip_grid_cell_name(&machine->grid, cell).text, COLOUR_DIM);
    }
    UI_LABEL(ui, chip_help(chip->kind), .font = FONT_LABEL, .colour = COLOUR_DIM, .wraps = true);
    const char *warning = warning_for(machine, &figures, cell);
    if (warning != NULL) {
        UI_LABEL(ui, warning, .name = "warning", .font = FONT_LABEL, .colour = COLOUR_WARNING, .wraps = true);
    }
    if (CHIP_TYPES[chip->kind].has_fan) {
        fan_picture_build(&inspector->fan, ui, chip,
                          portrait_of(inspector->wardrobe, &machine->hardware, inspector->parts, 0), &figures);
    }
    UI_COLUMN (ui, .gap = CHIP_TYPES[chip->kind].has_fan ? 0 : 6) {
        build_options(inspector, ui, &machine->hardware, chip);
    }
    ui_divider(ui);
    UI_COLUMN (ui, .gap = 2) {
        if (CHIP_TYPES[chip->kind].group == CHIP_GROUP_BRANCH) {
            build_exit(ui, "if-yes", _("If yes"), COLOUR_GOOD, &chip->branch_exit);
            build_exit(ui, "if-no", _("If no"), COLOUR_ERROR, &chip->exit);
        } else {
            build_exit(ui, "then", _("Then"), COLOUR_DIM, &chip->exit);
        }
    }
}
