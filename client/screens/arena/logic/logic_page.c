#include "client/screens/arena/logic/logic_page.h"

#include "client/screens/arena/logic/chip_words.h"
#include "client/screens/page.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "common/base/units.h"

enum { PALETTE_WIDTH = 262, INSPECTOR_WIDTH = 316, PALETTE_COLUMNS = 3, CARRIED_SIDE = 64, TOOL_SIDE = 28 };

typedef struct {
    const char *name;
    ChipKind kind;
    int32_t way;      // its first option, where it has a `text`
    const char *text; // or NULL for the chip's title
} Offer;

static const Offer OFFERS[] = {
    {"forward", CHIP_MOVE, 0, NC_("chip", "Forward")},
    {"back", CHIP_MOVE, 1, NC_("chip", "Backward")},
    {"jump", CHIP_JUMP, 0, NULL},
    {"step-left", CHIP_MOVE, 2, NC_("chip", "Step left")},
    {"step-right", CHIP_MOVE, 3, NC_("chip", "Step right")},
    {"fire", CHIP_MAIN_WEAPON, 0, NULL},
    {"turn-left", CHIP_TURN, 0, NC_("chip", "Turn left")},
    {"turn-right", CHIP_TURN, 1, NC_("chip", "Turn right")},
    {"sub-weapon", CHIP_SUB_WEAPON, 0, NULL},
    {"enemy", CHIP_ENEMY, 0, NULL},
    {"shot", CHIP_SHOT, 0, NULL},
    {"ally", CHIP_ALLY, 0, NULL},
    {"obstacle", CHIP_OBSTACLE, 0, NULL},
    {"hazard", CHIP_HAZARD, 0, NULL},
    {"variable", CHIP_VARIABLE, 0, NULL},
    {"wait", CHIP_WAIT, 0, NULL},
    {"finish", CHIP_FINISH, 0, NULL},
    {"stop", CHIP_STOP, 0, NULL},
    {"counter", CHIP_COUNTER, 0, NULL},
};

static void build_offer(Gestures *gestures, Ui *ui, const Offer *offer) {
    Chip chip = chip_new(offer->kind);
    chip.options[0] = offer->text != NULL ? offer->way : chip.options[0];
    UI_COLUMN (ui, .name = offer->name, .look = LOOK_BUTTON, .border = COLOUR_RAISED, .width = 76, .gap = 4,
               .align = ALIGN_CENTRE, .justify = ALIGN_CENTRE, .tooltip = chip_help(chip.kind)) {
        if (ui_response(ui).pressed) {
            gestures_take_new_chip(gestures, ui, chip);
        }
        ui_icon(ui, chip_icon(&chip), 19, chip_colour(chip.kind));
        UI_LABEL(ui, offer->text != NULL ? chip_text(offer->text) : chip_title(&chip), .font = FONT_SMALL,
                 .colour = COLOUR_DIM);
    }
}

static void build_palette(Gestures *gestures, Ui *ui) {
    static const char *const HEADINGS[] = {[CHIP_GROUP_ACT] = NC_("chip", "Act"),
                                           [CHIP_GROUP_BRANCH] = NC_("chip", "Ask"),
                                           [CHIP_GROUP_CONTROL] = NC_("chip", "Control")};
    const Offer *const end = OFFERS + G_N_ELEMENTS(OFFERS);
    ChipGroup headed = CHIP_GROUP_NONE;
    UI_COLUMN (ui, .name = "palette", .look = LOOK_PANEL, .width = PALETTE_WIDTH, .padding = {12, 12}, .gap = 5) {
        for (const Offer *offer = OFFERS; offer < end;) {
            const ChipGroup group = CHIP_TYPES[offer->kind].group;
            if (group != headed) {
                UI_ROW (ui, .height = 22, .padding = {2, 0}) {
                    UI_LABEL(ui, chip_text(HEADINGS[group]), .font = FONT_HEADING);
                }
            }
            headed = group;
            UI_ROW (ui, .grow = 1, .max_height = 72, .gap = 5, .align = ALIGN_STRETCH) {
                for (int i = 0; i < PALETTE_COLUMNS && offer < end && CHIP_TYPES[offer->kind].group == group; i++) {
                    build_offer(gestures, ui, offer++);
                }
            }
        }
    }
}

static void build_tools(LogicPage *page, Ui *ui, Machine *machine) {
    static const struct {
        const char *name;
        Icon icon;
        const char *tooltip;
        GridCommand command;
    } TOOLS[] = {
        {"turn", ICON_REPEAT, N_("Turn the exit (R, or a right click)"), EDIT_TURN},
        {"copy", ICON_COPY, N_("Copy (Ctrl+C, or drag with Ctrl)"), EDIT_COPY},
        {"paste", ICON_LOAD, N_("Paste into the selected empty cell (Ctrl+V)"), EDIT_PASTE},
        {"erase", ICON_TRASH, N_("Delete (Del, or drag off the grid)"), EDIT_DELETE},
    };
    ChipGrid *grid = &machine->grid;
    const Cells occupied = grid_occupied(grid);
    const int chip_ticks = hardware_figures(&machine->hardware, page->inspector.parts).chip_ticks;
    UI_ROW (ui, .name = "tools", .gap = 2) {
        UI_LABEL(ui,
                 ui_format(ui, _("%d of %d cells · %g chips a second"), __builtin_popcountll(occupied),
                           grid->side * grid->side, (double)TICKS_PER_SECOND / chip_ticks),
                 .name = "count", .font = FONT_LABEL, .colour = COLOUR_FAINT, .grow = 1);
        for (size_t i = 0; i < G_N_ELEMENTS(TOOLS); i++) {
            const bool applies = TOOLS[i].command == EDIT_PASTE ? page->gestures.clipboard.side > 0
                                                                : (page->gestures.selected & occupied) != 0;
            if (UI_BUTTON(ui, .name = TOOLS[i].name, .icon = TOOLS[i].icon, .look = LOOK_QUIET, .height = TOOL_SIDE,
                          .disabled = !applies, .tooltip = _(TOOLS[i].tooltip))) {
                gestures_command(&page->gestures, grid, TOOLS[i].command);
            }
        }
    }
}

static void build_lesson(Ui *ui, Machine *machine, const Lesson *lesson) {
    UI_ROW (ui, .name = "lesson", .look = LOOK_CARD, .fill = page_card_colour(true), .padding = {12, 10}, .gap = 12) {
        UI_COLUMN (ui, .grow = 1, .gap = 5) {
            UI_LABEL(ui, lesson->idea, .colour = COLOUR_DIM, .wraps = true);
            UI_LABEL(ui, lesson->task, .name = "task", .font = FONT_NAME, .wraps = true);
        }
        UI_COLUMN (ui, .gap = 4) {
            if (UI_BUTTON(ui, .name = "solve", .text = _("Show me"), .height = TOOL_SIDE,
                          .tooltip = _("Lays out a solution. Undo takes it back."))) {
                machine->grid = lesson->solution.grid;
            }
            if (UI_BUTTON(ui, .name = "reset", .text = _("Start over"), .look = LOOK_QUIET, .colour = COLOUR_DIM,
                          .height = TOOL_SIDE)) {
                machine->grid = lesson->opponent.grid;
            }
        }
    }
}

static void build_primer(Ui *ui) {
    static const PageStep STEPS[] = {
        {ICON_PLUS, N_("Drag chips from the left onto the grid.")},
        {ICON_PLAY, N_("The logic starts at the top left, and follows the arrows from chip to chip.")},
        {ICON_RIGHT, N_("Click an arrow to turn it, or drag it to another side.")},
        {ICON_CHECK, N_("A chip that asks has two arrows: a tick for yes, and a cross for no.")},
        {ICON_REPEAT, N_("From the edge or an empty cell, the logic goes back to the start. Such arrows are hollow.")},
        {ICON_GEAR, N_("Click a chip to set it up.")},
    };
    page_steps(ui, _("How logic works"), STEPS, G_N_ELEMENTS(STEPS));
}

void logic_page_build(LogicPage *page, Ui *ui, Machine *machine, const Lesson *lesson) {
    build_palette(&page->gestures, ui);
    UI_COLUMN (ui, .look = LOOK_PANEL, .grow = 1, .padding = {14, 10}, .gap = 6) {
        if (lesson != NULL) {
            build_lesson(ui, machine, lesson);
        }
        build_tools(page, ui, machine);
        UI_COLUMN (ui, .fill = COLOUR_WELL, .grow = 1) {
            UI_COLUMN (ui, .name = "board", .grow = 1, .clickable = true) {
                const Board board = gestures_follow(&page->gestures, ui, &machine->grid);
                board_annotate(ui, &machine->grid, ui_response(ui).place);
                UI_LEAF(ui, .anchor = ANCHOR_FILL, .paint = board_paint, .subject = ui_keep(ui, &board, sizeof board));
            }
        }
    }
    gestures_take_keys(&page->gestures, ui, &machine->grid);
    const Cells chips = page->gestures.selected & grid_occupied(&machine->grid);
    UI_COLUMN (ui, .name = "inspector", .look = LOOK_PANEL, .width = INSPECTOR_WIDTH, .padding = {14, 14}, .gap = 8) {
        if (__builtin_popcountll(chips) == 1) {
            inspector_build(&page->inspector, ui, machine, cells_first(chips));
        } else {
            build_primer(ui);
        }
    }
}

static void paint_carried(Ui *ui, Batch *batch, G_GNUC_UNUSED Rect place, const void *subject) {
    const float side = CARRIED_SIDE * ui_scale(ui);
    chip_draw(ui, batch, rect_around(ui_pointer(ui), side, side), subject, 0.92F, 0.2F);
}

void logic_page_build_carried(const LogicPage *page, Ui *ui, const Machine *machine) {
    const Chip *chip = gestures_carried(&page->gestures, &machine->grid);
    if (chip != NULL) {
        UI_LEAF(ui, .anchor = ANCHOR_FILL, .paint = paint_carried, .subject = ui_keep(ui, chip, sizeof *chip));
    }
}
