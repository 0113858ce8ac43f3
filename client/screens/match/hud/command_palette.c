// The grid at the bottom right: the selection's buttons, or the designs, technologies or cases that one asks for.
#include "client/screens/match/control/network.h"
#include "client/screens/match/control/request.h"
#include "client/screens/match/control/wording.h"
#include "client/screens/match/hud/command_button.h"
#include "client/screens/match/hud/lessons.h"
#include "client/screens/match/hud/panels.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/overlays.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "common/rules/amounts.h"
#include "common/rules/figures.h"

enum { COLUMNS = 4, TILE_WIDTH = 75, TILE_HEIGHT = 61, GAP = 4, HEADER_HEIGHT = 22 };

// With supply lines, a factory has only what its own network has.
static const StationRecord *selected_station(const Hud *hud) {
    const ViewObject *leader = selection_leader(&hud->control.selection);
    return leader && object_is_own(hud->view, leader) && !hud->control.request.is_for_army
               ? view_station(hud->view, leader->record.id)
               : NULL;
}

static Needs design_needs(const Hud *hud, const Design *design) {
    return view_match(hud->view)->supply_lines
               ? supply_needs_of(network_rules(hud->view), design->chassis, design_blocks(design))
               : (Needs){0};
}

static void build_needs(Hud *hud, const Design *design) {
    const Needs needs = design_needs(hud, design);
    const Needs lacking = needs_lacking(hud->view, needs, selected_station(hud));
    if (!needs_any(needs))
        return;
    g_autofree char *text = needs_text(needs_any(lacking) ? lacking : needs);
    UI_LABEL(hud->ui, text, .name = "needs", .font = FONT_LABEL,
             .colour = needs_any(lacking) ? COLOUR_ERROR : COLOUR_GOOD, .wraps = true);
    if (design->chassis == CHASSIS_BOAT)
        UI_LABEL(hud->ui, _("It is launched from a factory on the coast, or a harbour of its network."),
                 .font = FONT_LABEL, .colour = COLOUR_DIM, .wraps = true);
}

static void build_design_tooltip(Hud *hud, const Design *design, const Figures *figures) {
    Ui *ui = hud->ui;
    const ViewModule *module = view_find_module(hud->view, design->module);
    UI_LABEL(ui, design_label(design), .font = FONT_STRONG, .elides = true);
    if (module && module->parent && module->description[0] != '\0')
        UI_LABEL(ui, translate_if_any(module->description), .font = FONT_LABEL, .wraps = true);
    UI_LABEL(ui, ui_format(ui, "%s: %s", chassis_label(design->chassis), blocks_text(ui, design)), .font = FONT_LABEL,
             .colour = COLOUR_DIM, .wraps = true);
    UI_LABEL(ui,
             ui_format(ui, _("%.0f t of metal · armour %.0f MJ · %.1f m/s"), in_tonnes(figures->cost_g),
                       in_megajoules(figures->armour_j), figures_speed_mps(figures, 0)),
             .font = FONT_LABEL, .colour = COLOUR_DIM, .wraps = true);
    if (figures->weapon_count > 0)
        UI_LABEL(ui,
                 ui_format(ui, _("Deals %.1f MJ/s at up to %.0f m"),
                           in_megajoules(figures->firepower_j) * TICKS_PER_SECOND, in_metres(figures->range)),
                 .font = FONT_LABEL, .colour = COLOUR_DIM, .wraps = true);
    build_needs(hud, design);
    UI_LABEL(ui, _("Shift-click queues five."), .font = FONT_SMALL, .colour = COLOUR_FAINT);
}

static void fill_design_tile(Hud *hud, const Design *design) {
    Ui *ui = hud->ui;
    const ViewMatch *match = view_match(hud->view);
    const ColonyRecord *colony = view_colony(hud->view, match->own_colony);
    const TechLevels levels = own_levels(hud->view);
    g_auto(Figures) figures = {0};
    figures_derive(&figures, design, &match->rules, &levels);
    const double cost_t = in_tonnes(figures.cost_g);
    const StationRecord *station = selected_station(hud);
    const bool is_dear = station ? station->metal_t < cost_t : colony && colony->metal_t < cost_t;
    const bool is_locked = needs_any(needs_lacking(hud->view, design_needs(hud, design), station));
    build_portrait(hud, design, match->own_colony, 38);
    UI_LABEL(ui, design_label(design), .font = FONT_SMALL, .colour = is_locked ? COLOUR_FAINT : COLOUR_TEXT,
             .elides = true);
    if (is_locked) {
        UI_ROW (ui, .name = "lock", .anchor = ANCHOR_RIGHT, .offset = {5, 0})
            ui_icon(ui, ICON_LOCK, 12, COLOUR_WARNING);
    }
    UI_ROW (ui, .anchor = ANCHOR_TOP_RIGHT, .offset = {4, 2})
        UI_LABEL(ui, ui_format(ui, "%.0f", cost_t), .font = FONT_MONO_SMALL,
                 .colour = is_dear ? COLOUR_ERROR : COLOUR_DIM);
    UI_TOOLTIP (ui)
        build_design_tooltip(hud, design, &figures);
}

static const char *research_text(Hud *hud, Tech tech, int32_t level) {
    Ui *ui = hud->ui;
    const char *time = clock_text(ui, figures_research_ticks(&view_match(hud->view)->rules, level));
    if (tech >= FIRST_SUPPLY_TECH)
        return level > 0 ? _("It is known, and has no further levels.")
                         : ui_format(ui, _("One laboratory takes %s."), time);
    return ui_format(ui, _("Level %d: from ×%.2f to ×%.2f. One laboratory takes %s."), level + 1,
                     tech_factor(tech, level), tech_factor(tech, level + 1), time);
}

static void fill_tech_tile(Hud *hud, Tech tech) {
    static const Icon ICONS[TECH_COUNT] = {
        [TECH_REACTOR] = ICON_BOLT,
        [TECH_ACCUMULATOR] = ICON_BOLT,
        [TECH_RADAR] = ICON_RADAR,
        [TECH_SHIELD_CAPACITY] = ICON_SHIELD,
        [TECH_SHIELD_RECHARGE] = ICON_SHIELD,
        [TECH_ARMOUR] = ICON_ARMOUR,
        [TECH_SPEED] = ICON_FASTER,
        [TECH_LOAD] = ICON_CARGO,
        [TECH_CANNON] = ICON_ATTACK,
        [TECH_ROCKETS] = ICON_ROCKET,
        [TECH_DISCHARGER] = ICON_BOLT,
        [TECH_DRILLING] = ICON_DIG,
        [TECH_TRANSFER] = ICON_UNLOAD,
        [TECH_REPAIR] = ICON_REPAIR,
        [TECH_REFINING] = ICON_METAL,
        [TECH_PRODUCTION] = ICON_FACTORY,
        [TECH_RELOAD] = ICON_CLOCK,
        [TECH_MOVEMENT] = ICON_MOVE,
        [TECH_TELEPORT] = ICON_TELEPORT,
        [TECH_BOATS] = ICON_BOAT,
        [TECH_SHALLOW_WATER] = ICON_WAVES,
        [TECH_DEEP_WATER] = ICON_GLOBE,
        [TECH_RAILWAYS] = ICON_RAILWAY,
        [TECH_METALLURGY] = ICON_GIRDER,
        [TECH_OPTICS] = ICON_CRYSTAL,
        [TECH_FISSION] = ICON_TREFOIL,
    };
    Ui *ui = hud->ui;
    const int32_t level = own_levels(hud->view).level[tech];
    ui_icon(ui, ICONS[tech], 22, COLOUR_TEXT);
    UI_LEAF(ui, .height = 5);
    UI_LABEL(ui, tech_label(tech), .font = FONT_SMALL);
    UI_ROW (ui, .anchor = ANCHOR_TOP_RIGHT, .offset = {5, 2}) {
        if (tech < FIRST_SUPPLY_TECH)
            UI_LABEL(ui, ui_format(ui, "%d", level), .name = "level", .font = FONT_MONO_SMALL,
                     .colour = level > 0 ? COLOUR_ACCENT : COLOUR_FAINT);
        else if (level > 0)
            ui_icon(ui, ICON_CHECK, 13, COLOUR_ACCENT);
    }
    UI_TOOLTIP (ui) {
        UI_LABEL(ui, tech_effect(tech), .font = FONT_STRONG, .wraps = true);
        UI_LABEL(ui, research_text(hud, tech, level), .font = FONT_LABEL, .colour = COLOUR_DIM, .wraps = true);
    }
}

static bool build_option(Hud *hud, const Option *option, KeyAction key) {
    const bool is_known =
        option->is_tech && option->value >= FIRST_SUPPLY_TECH && own_levels(hud->view).level[option->value] > 0;
    const UiResponse response = command_tile_open(
        hud, &(CommandTile){option->name, key_text(hud, key), TILE_WIDTH, TILE_HEIGHT, .disabled = is_known,
                            .is_hinted = g_strcmp0(lesson_design(hud), option->name) == 0});
    if (option->design) {
        fill_design_tile(hud, option->design);
    } else if (option->is_tech) {
        fill_tech_tile(hud, (Tech)option->value);
    } else {
        UI_LABEL(hud->ui, stock_label(option->name), .font = FONT_CONTROL, .elides = true);
        UI_LEAF(hud->ui, .height = 14);
    }
    ui_close(hud->ui);
    return response.clicked;
}

static const char *title_of(const Hud *hud) {
    const Palette *palette = &hud->control.palette;
    const bool is_formation = palette->parties->len > 0 && palette_party(palette, 0)->level == VIEW_LEVEL_FORMATION;
    return is_formation ? _("Formation orders") : _("Orders");
}

static void build_header(Hud *hud, bool shows_options) {
    Ui *ui = hud->ui;
    Controls *control = &hud->control;
    const size_t pages = request_page_count(control);
    control->page %= pages;
    UI_ROW (ui, .height = HEADER_HEIGHT, .gap = 4) {
        UI_LEAF(ui, .width = 2);
        UI_LABEL(ui, shows_options ? algorithm_text(ui, control->request.algorithm->name) : title_of(hud),
                 .name = "title", .font = FONT_HEADING, .grow = 1, .elides = true);
        if (shows_options && UI_BUTTON(ui, .name = "back", .text = _("Orders"), .icon = ICON_LEFT, .look = LOOK_QUIET,
                                       .height = HEADER_HEIGHT, .colour = COLOUR_DIM, .tooltip = _("Back (Esc)")))
            control_end_request(control);
        if (pages > 1 && UI_BUTTON(ui, .name = "next-page", .text = ui_format(ui, "%zu/%zu", control->page + 1, pages),
                                   .icon = ICON_RIGHT, .look = LOOK_QUIET, .height = HEADER_HEIGHT,
                                   .colour = COLOUR_DIM, .tooltip = with_key(hud, _("Next page"), KEY_NEXT_PAGE)))
            request_turn_page(control);
    }
}

static void build_slot(Hud *hud, const GArray *options, size_t index, KeyAction key) {
    Controls *control = &hud->control;
    if (options && index < options->len) {
        if (build_option(hud, &g_array_index(options, Option, index), key))
            request_give_option(control, &g_array_index(options, Option, index), hud->held.shift);
    } else if (!options && index < control->palette.buttons->len) {
        command_button_build(hud, palette_button(&control->palette, index), false, key,
                             (Vec2){TILE_WIDTH, TILE_HEIGHT});
    } else {
        UI_LEAF(hud->ui, .look = LOOK_CARD, .fill = colour_fade(COLOUR_WELL, 0.6F), .width = TILE_WIDTH,
                .height = TILE_HEIGHT);
    }
}

void command_palette_build(Hud *hud) {
    Ui *ui = hud->ui;
    Controls *control = &hud->control;
    UI_COLUMN (ui, .name = "palette", .look = LOOK_PANEL, .anchor = ANCHOR_BOTTOM_RIGHT,
               .offset = {HUD_MARGIN, HUD_MARGIN}, .width = PALETTE_WIDTH, .height = PALETTE_HEIGHT, .padding = {10, 8},
               .gap = GAP, .lifts_tooltips = true) {
        build_header(hud, request_question(control) == QUESTION_OPTION);
        g_autoptr(GArray) options = request_question(control) == QUESTION_OPTION ? request_options(control) : NULL;
        const size_t first = control->page * PALETTE_PAGE_SIZE;
        for (size_t row = 0; row < PALETTE_PAGE_SIZE; row += COLUMNS) {
            UI_ROW (ui, .gap = GAP) {
                for (size_t slot = row; slot < row + COLUMNS; slot++)
                    build_slot(hud, options, first + slot, (KeyAction)(KEY_PALETTE_1 + slot));
            }
        }
    }
}
