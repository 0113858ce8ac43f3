// The leader of the selection in full, and a tile for each of the rest.
#include "client/screens/match/control/wording.h"
#include "client/screens/match/hud/panels.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "common/rules/amounts.h"

enum {
    PADDING = 12,
    GAP = 12,
    PORTRAIT_SIDE = 136,
    TILE_SIDE = 42,
    TILE_GAP = 4,
    TILE_ROWS = 3,
    LEAST_FIGURES_WIDTH = 500, // the gauges and the program's column, with their gaps
};

typedef struct {
    const char *name;
    Icon icon;
    Colour colour;
    const char *label;
    int32_t amount, greatest;
} Gauge;

static void build_gauge(Ui *ui, const Gauge *gauge) {
    if (gauge->greatest <= 0)
        return;
    const int decimals = gauge->greatest < 10 * GAUGE_UNIT ? 1 : 0;
    UI_ROW (ui, .height = 20, .gap = 7) {
        ui_icon(ui, gauge->icon, 14, gauge->colour);
        UI_LABEL(ui, gauge->label, .font = FONT_LABEL, .colour = COLOUR_DIM, .width = 52);
        UI_BAR(ui, .share = gauge_share(gauge->amount, gauge->greatest), .colour = gauge->colour, .grow = 1,
               .segments = 10);
        UI_ROW (ui, .min_width = 62, .justify = ALIGN_END)
            UI_LABEL(ui,
                     ui_format(ui, "%.*f/%.*f", decimals, (double)gauge->amount / GAUGE_UNIT, decimals,
                               (double)gauge->greatest / GAUGE_UNIT),
                     .name = gauge->name, .font = FONT_MONO);
    }
}

static const char *subtitle_of(const Hud *hud, const ViewObject *object, const Design *design) {
    if (object_has(object, OBJECT_WRECK))
        return ui_format(hud->ui, _("Wreck · %d t"), object->record.wreck_mass_t);
    if (!design)
        return "";
    return ui_format(hud->ui, _("%s · %.0f t"), chassis_label(design->chassis), in_tonnes(design_mass_g(design)));
}

static void build_figures(Hud *hud, const ViewObject *object) {
    Ui *ui = hud->ui;
    const ObjectRecord *record = &object->record;
    const Design *design = object_design(hud->view, object);
    const bool is_own = object_is_own(hud->view, object);
    UI_COLUMN (ui, .grow = 1, .gap = 6) {
        UI_ROW (ui, .height = 28, .gap = 10) {
            UI_LABEL(ui, is_own ? ui_format(ui, "%s %u", design_label(design), record->id) : design_label(design),
                     .name = "name", .font = FONT_SUBTITLE, .elides = true);
            UI_LABEL(ui, subtitle_of(hud, object, design), .font = FONT_LABEL, .colour = COLOUR_DIM, .elides = true);
        }
        if (object_has(object, OBJECT_WRECK)) {
            UI_LABEL(ui, _("A unit with a large enough hold can haul it to a refinery, for its mass in metal."),
                     .colour = COLOUR_DIM, .wraps = true);
        } else {
            build_gauge(ui, &(Gauge){"armour", ICON_ARMOUR,
                                     colour_of_health(gauge_share(record->armour, record->greatest_armour)),
                                     _("Armour"), record->armour, record->greatest_armour});
            build_gauge(ui, &(Gauge){"shield", ICON_SHIELD, COLOUR_SHIELD, _("Shield"), record->shield,
                                     record->greatest_shield});
            build_gauge(ui, &(Gauge){"energy", ICON_BOLT, COLOUR_WARNING, _("Energy"), record->energy,
                                     record->greatest_energy});
            build_gauge(ui,
                        &(Gauge){"cargo", ICON_CARGO, COLOUR_CARGO, _("Cargo"), record->cargo, record->greatest_cargo});
            if (design && (record->greatest_shield == 0 || record->greatest_cargo == 0))
                UI_LABEL(ui, blocks_text(ui, design), .font = FONT_LABEL, .colour = COLOUR_FAINT, .elides = true);
        }
    }
}

static void build_owner(Hud *hud, const ViewObject *object) {
    Ui *ui = hud->ui;
    const ViewParticipant *owner = &view_match(hud->view)->participants[object->record.colony];
    UI_COLUMN (ui, .name = "owner", .width = 200, .padding = {0, 6}, .gap = 10) {
        UI_ROW (ui, .gap = 8) {
            ui_team_mark(ui, owner->colour, 12);
            UI_LABEL(ui, owner->name, .font = FONT_NAME, .elides = true);
        }
        UI_ROW (ui, .gap = 6) {
            if (is_at_peace_with(hud->view, object->record.colony)) {
                ui_chip(ui, _("At peace"), COLOUR_WARNING);
            } else if (!is_spectating(hud->view) && !object_has(object, OBJECT_WRECK)) {
                const bool is_hostile = object_is_hostile(hud->view, object);
                ui_chip(ui, is_hostile ? _("Enemy") : _("Ally"), is_hostile ? COLOUR_ERROR : COLOUR_GOOD);
            }
            if (object_has(object, OBJECT_REMEMBERED))
                ui_chip(ui, _("Last seen here"), COLOUR_DIM);
        }
    }
}

// One unit, or all those of its design.
typedef struct {
    const ViewObject *first;
    size_t count;
    float health; // summed
} Tile;

static GArray *gather_tiles(const Hud *hud, bool by_design) {
    const Selection *selection = &hud->control.selection;
    GArray *tiles = g_array_new(false, true, sizeof(Tile));
    for (size_t i = 0; i < selection_count(selection); i++) {
        const ViewObject *unit = selection_object(selection, i);
        guint index = by_design ? 0 : tiles->len;
        while (index < tiles->len && g_array_index(tiles, Tile, index).first->record.design != unit->record.design)
            index++;
        if (index == tiles->len)
            g_array_append_vals(tiles, &(Tile){.first = unit}, 1);
        g_array_index(tiles, Tile, index).count++;
        g_array_index(tiles, Tile, index).health += gauge_share(unit->record.armour, unit->record.greatest_armour);
    }
    return tiles;
}

static void build_tile(Hud *hud, const Tile *tile, bool by_design, bool is_leader) {
    Ui *ui = hud->ui;
    const ViewObject *unit = tile->first;
    const Design *design = object_design(hud->view, unit);
    const float health = tile->health / (float)tile->count;
    UI_COLUMN (ui, .name = numbered(ui, "tile", unit->record.id), .look = LOOK_WELL, .clickable = true,
               .border = is_leader ? COLOUR_ACCENT : COLOUR_LINE, .width = TILE_SIDE, .height = TILE_SIDE, .gap = 2,
               .align = ALIGN_CENTRE, .justify = ALIGN_CENTRE,
               .tooltip = ui_format(ui, _("%s. Click: only this. Ctrl: all of its design. Shift: leave out."),
                                    design_label(design))) {
        build_portrait(hud, design, unit->record.colony, 30);
        UI_BAR(ui, .share = health, .colour = colour_of_health(health), .width = 32, .height = 2);
        UI_ROW (ui, .anchor = ANCHOR_TOP_RIGHT, .offset = {1, 1}) {
            if (by_design)
                ui_key_cap(ui, ui_format(ui, "%zu", tile->count), COLOUR_TEXT);
            else if (object_has(unit, OBJECT_MANUAL) && unit->record.formation != 0)
                ui_icon(ui, ICON_USER, 11, COLOUR_WARNING);
        }
        if (ui_response(ui).clicked)
            pick_within(&hud->control.selection, hud->view, unit, by_design || hud->held.ctrl, hud->held.shift);
    }
}

static void build_tiles(Hud *hud, const GArray *tiles, bool by_design, size_t columns) {
    Ui *ui = hud->ui;
    const size_t count = selection_count(&hud->control.selection);
    columns = CLAMP((tiles->len + TILE_ROWS - 1) / TILE_ROWS, 2, columns);
    UI_COLUMN (ui, .name = "tiles", .value = ui_format(ui, "%zu", count), .gap = TILE_GAP, .scrolls = true) {
        for (size_t row = 0; row < tiles->len; row += columns) {
            UI_ROW (ui, .gap = TILE_GAP) {
                for (size_t i = row; i < MIN(row + columns, tiles->len); i++)
                    build_tile(hud, &g_array_index(tiles, Tile, i), by_design, i == 0);
            }
        }
    }
}

static size_t columns_within(float width) {
    return (size_t)fmaxf(0, width / (TILE_SIDE + TILE_GAP));
}

void selection_panel_build(Hud *hud, float width) {
    Ui *ui = hud->ui;
    const ViewObject *leader = selection_leader(&hud->control.selection);
    if (!leader)
        return;
    // The portrait gives way to the tiles when they need its room.
    const size_t count = selection_count(&hud->control.selection);
    const float spare = width - 2 * PADDING - LEAST_FIGURES_WIDTH - GAP;
    const size_t columns = MAX(2, columns_within(spare));
    const bool by_design = count > columns * TILE_ROWS;
    g_autoptr(GArray) tiles = gather_tiles(hud, by_design);
    const size_t columns_beside_portrait = columns_within(spare - PORTRAIT_SIDE - GAP);
    const bool has_portrait =
        count == 1 || (columns_beside_portrait >= 2 && tiles->len <= columns_beside_portrait * TILE_ROWS);
    UI_ROW (ui, .name = "selection", .look = LOOK_PANEL, .width = width, .height = SELECTION_PANEL_HEIGHT,
            .padding = {PADDING, PADDING}, .gap = GAP, .align = ALIGN_STRETCH) {
        if (has_portrait) {
            UI_COLUMN (ui, .name = "portrait", .look = LOOK_WELL, .clickable = true, .width = PORTRAIT_SIDE,
                       .align = ALIGN_CENTRE, .justify = ALIGN_CENTRE, .tooltip = _("Look at it")) {
                build_portrait(hud, object_design(hud->view, leader), leader->record.colony, PORTRAIT_SIDE - 16);
                if (ui_response(ui).held)
                    viewpoint_centre_on(&hud->viewpoint, object_place(leader));
            }
        }
        build_figures(hud, leader);
        ui_divider(ui);
        if (hud->control.selection.is_foreign)
            build_owner(hud, leader);
        else
            program_column_build(hud, leader);
        if (count > 1) {
            ui_divider(ui);
            build_tiles(hud, tiles, by_design, columns);
        }
    }
}
