#include "client/render/shapes.h"
#include "client/screens/match/control/wording.h"
#include "client/screens/page.h"
#include "client/screens/workshop/designer/panels.h"
#include "client/screens/workshop/designer/part_wording.h"
#include "client/ui/field.h"
#include "client/ui/translate.h"
#include "common/rules/amounts.h"
#include "common/rules/design_edit.h"

enum {
    COLUMNS = 3,
    BEFORE_SUPPLY = (1 << FIRST_SUPPLY_BLOCK) - 1,
    SYSTEMS = 1 << BLOCK_REACTOR | 1 << BLOCK_ACCUMULATOR | 1 << BLOCK_RADAR | 1 << BLOCK_SHIELD,
};

typedef struct {
    const char *name, *title, *tooltip;
    Exhibit exhibit;
    bool is_fitted, is_full; // is_full: the design can take no more of it
} Tile;

static void paint_dot(G_GNUC_UNUSED Ui *ui, Batch *batch, Rect place, G_GNUC_UNUSED const void *subject) {
    shape_disc(batch, rect_centre(place), place.width / 2, COLOUR_ACCENT);
}

static void choose(Designer *designer, const Exhibit *exhibit) {
    if (exhibit->kind == EXHIBIT_CHASSIS) {
        designer->design->chassis = exhibit->chassis;
    } else {
        design_add_block(designer->design, designer->rules, exhibit->block);
        designer->has_new_block = true;
    }
    designer->is_edited = true;
}

static void build_tile(Designer *designer, const Tile *tile) {
    Ui *ui = designer->ui;
    UI_COLUMN (ui, .name = tile->name, .value = tile->is_fitted ? "fitted" : "", .look = LOOK_BUTTON, .grow = 1,
               .min_height = 78, .padding = {2, 5}, .align = ALIGN_CENTRE, .tooltip = tile->tooltip,
               .border = tile->is_fitted ? colour_mix(COLOUR_RAISED, COLOUR_ACCENT, 0.6F) : COLOUR_RAISED) {
        if (ui_response(ui).clicked && !tile->is_full) {
            choose(designer, &tile->exhibit);
        }
        gallery_build(designer->workshop->gallery, ui, &tile->exhibit, 52, LOOK_PLAIN);
        UI_ROW (ui, .grow = 1) {
            UI_LABEL(ui, tile->title, .font = FONT_SMALL, .colour = tile->is_fitted ? COLOUR_TEXT : COLOUR_DIM,
                     .align = ALIGN_CENTRE, .wraps = true);
        }
        if (tile->is_fitted) {
            UI_LEAF(ui, .anchor = ANCHOR_TOP_RIGHT, .offset = {6, 6}, .width = 6, .height = 6, .paint = paint_dot);
        }
    }
}

static void offer(const Designer *designer, GArray *tiles, const Tile *tile) {
    g_autofree char *sought = g_strstrip(g_utf8_casefold(designer->search->str, -1));
    g_autofree char *words =
        g_utf8_casefold(ui_format(designer->ui, "%s %s %s", tile->name, tile->title, tile->tooltip), -1);
    if (strstr(words, sought) != NULL) {
        g_array_append_vals(tiles, tile, 1);
    }
}

// Returns how many tiles it had, and empties them.
static unsigned build_group(Designer *designer, const char *heading, GArray *tiles) {
    Ui *ui = designer->ui;
    const unsigned count = tiles->len;
    if (count > 0) {
        UI_ROW (ui, .height = 24, .gap = 8) {
            UI_LABEL(ui, heading, .font = FONT_HEADING, .colour = COLOUR_FAINT);
            UI_LEAF(ui, .grow = 1, .height = 1, .fill = colour_fade(COLOUR_LINE, 0.6F));
        }
    }
    for (unsigned first = 0; first < count; first += COLUMNS) {
        UI_ROW (ui, .gap = 6, .align = ALIGN_STRETCH) {
            for (unsigned i = first; i < first + COLUMNS; i++) {
                if (i < count) {
                    build_tile(designer, &g_array_index(tiles, Tile, i));
                } else {
                    ui_spacer(ui);
                }
            }
        }
    }
    g_array_set_size(tiles, 0);
    return count;
}

static Tile tile_of_block(const Designer *designer, BlockKind kind) {
    Ui *ui = designer->ui;
    const bool is_fitted = block_set_has(design_blocks(designer->design), kind);
    const double fixed_t = designer->rules->fixed_mass_t[kind];
    g_autoptr(GString) tooltip =
        g_string_new(block_purpose(kind) != NULL ? block_purpose(kind) : block_title(ui, kind));
    if (fixed_t > 0) {
        g_string_append_printf(tooltip, "\n%s",
                               ui_format(ui, _("It always weighs %s"), tonnes_text(ui, grams_of(fixed_t))));
    }
    if (!block_is_repeatable(kind)) {
        g_string_append_printf(tooltip, "\n%s", _("A unit may have only one"));
    }
    return (Tile){BLOCK_NAMES[kind],
                  block_title(ui, kind),
                  ui_format(ui, "%s", tooltip->str),
                  exhibit_of_block(kind),
                  is_fitted,
                  (is_fitted && !block_is_repeatable(kind)) || designer->design->block_count >= MAX_DESIGN_BLOCKS};
}

static void build_groups(Designer *designer) {
    static const struct {
        const char *heading;
        BlockSet blocks;
    } groups[] = {{N_("Weapons"), BLOCK_SET_WEAPONS},
                  {N_("Systems"), SYSTEMS},
                  {N_("Industry"), BEFORE_SUPPLY & ~(BLOCK_SET_WEAPONS | SYSTEMS)},
                  {N_("With supply lines"), ~(BlockSet)BEFORE_SUPPLY}};
    g_autoptr(GArray) tiles = g_array_new(false, false, sizeof(Tile));
    for (Chassis chassis = 0; chassis < CHASSIS_COUNT; chassis++) {
        offer(designer, tiles,
              &(Tile){.name = CHASSIS_NAMES[chassis],
                      .title = chassis_label(chassis),
                      .tooltip = chassis_purpose(designer->ui, chassis, designer->rules),
                      .exhibit = exhibit_of_chassis(chassis),
                      .is_fitted = designer->design->chassis == chassis});
    }
    unsigned count = build_group(designer, _("Chassis"), tiles);
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        for (BlockKind kind = 0; kind < BLOCK_KIND_COUNT; kind++) {
            if (block_set_has(groups[i].blocks, kind)) {
                const Tile tile = tile_of_block(designer, kind);
                offer(designer, tiles, &tile);
            }
        }
        count += build_group(designer, _(groups[i].heading), tiles);
    }
    if (count == 0) {
        page_empty_note(designer->ui, ICON_SEARCH, _("No such block"), _("Try another word."));
    }
}

void catalogue_panel_build(Designer *designer) {
    Ui *ui = designer->ui;
    UI_COLUMN (ui, .name = "catalogue", .look = LOOK_PANEL, .grow = 3, .min_width = 290, .max_width = 340,
               .padding = {12, 14}, .gap = 8) {
        page_heading(ui, _("Block catalogue"), NULL);
        UI_FIELD(ui, designer->search, .name = "search", .placeholder = _("Search blocks"), .max_characters = 40);
        UI_COLUMN (ui, .name = "tiles", .grow = 1, .gap = 5, .scrolls = true) {
            build_groups(designer);
        }
    }
}
