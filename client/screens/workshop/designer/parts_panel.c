#include "client/screens/match/control/wording.h"
#include "client/screens/page.h"
#include "client/screens/workshop/designer/dials.h"
#include "client/screens/workshop/designer/part_wording.h"
#include "client/screens/workshop/designer/remarks.h"
#include "client/ui/translate.h"
#include "common/rules/amounts.h"
#include "common/rules/design_edit.h"

typedef struct {
    int part;
    const char *name, *title, *effect;
    Exhibit exhibit;
    int64_t *mass_g;
} Card;

// What would move the blocks while they are being listed.
typedef struct {
    const DesignFault *mended;
    int removed, pointed;
} Requests;

static void build_heading(const Designer *designer, const Card *card, Requests *requests) {
    Ui *ui = designer->ui;
    UI_ROW (ui, .height = 22, .gap = 6) {
        UI_LABEL(ui, card->title, .font = FONT_NAME);
        UI_LABEL(ui, card->effect, .name = "effect", .font = FONT_LABEL, .colour = COLOUR_FAINT, .align = ALIGN_END,
                 .grow = 1, .elides = true);
        if (card->part >= 0 && UI_BUTTON(ui, .name = "remove", .icon = ICON_CLOSE, .look = LOOK_QUIET, .height = 20,
                                         .colour = COLOUR_FAINT, .tooltip = _("Remove"))) {
            requests->removed = card->part;
        }
    }
}

static void build_dials(Designer *designer, const Card *card, bool is_at_fault) {
    if (card->part < 0) {
        mass_dial_build(designer, card->part, card->mass_g, 0, is_at_fault);
        return;
    }
    const BlockKind kind = designer->design->blocks[card->part].kind;
    if (designer->rules->fixed_mass_t[kind] > 0) {
        UI_LABEL(designer->ui,
                 ui_format(designer->ui, _("It always weighs %s"),
                           tonnes_text(designer->ui, grams_of(designer->rules->fixed_mass_t[kind]))),
                 .font = FONT_LABEL, .colour = COLOUR_DIM);
    } else {
        mass_dial_build(designer, card->part, card->mass_g, grams_of(designer->rules->hull.least_block_mass_t), false);
    }
    for (BlockParameter parameter = 0; parameter < PARAMETER_COUNT; parameter++) {
        if (block_has_parameter(kind, parameter)) {
            parameter_dial_build(designer, card->part, parameter);
        }
    }
}

static void build_card(Designer *designer, const Card *card, Requests *requests) {
    Ui *ui = designer->ui;
    const bool is_at_fault = part_has_fault(designer, card->part);
    const Colour calm = colour_fade(COLOUR_ACCENT, designer->pointed_part == card->part ? 0.7F : 0);
    UI_COLUMN (ui, .name = card->name, .look = LOOK_CARD, .padding = {8, 8}, .gap = 8,
               .border = is_at_fault ? COLOUR_ERROR : calm) {
        requests->pointed = ui_response(ui).hovered ? card->part : requests->pointed;
        UI_ROW (ui, .gap = 10, .align = ALIGN_START) {
            gallery_build(designer->workshop->gallery, ui, &card->exhibit, ui_size(ui).x < 1500 ? 52 : 62, LOOK_WELL);
            UI_COLUMN (ui, .grow = 1, .gap = 3) {
                build_heading(designer, card, requests);
                build_dials(designer, card, is_at_fault);
            }
        }
        const DesignFault *mended = part_faults_build(designer, card->part);
        requests->mended = mended != NULL ? mended : requests->mended;
    }
}

static void build_chassis(Designer *designer, Requests *requests) {
    Ui *ui = designer->ui;
    Design *design = designer->design;
    build_card(designer,
               &(Card){HULL_CHASSIS, "chassis", ui_format(ui, _("Chassis: %s"), chassis_label(design->chassis)),
                       ui_format(ui, _("carries %s"), tonnes_text(ui, designer->figures.capacity_g)),
                       exhibit_of_chassis(design->chassis), &design->chassis_g},
               requests);
}

static void build_cards(Designer *designer, Requests *requests) {
    Ui *ui = designer->ui;
    Design *design = designer->design;
    const char *speed = ui_format(ui, _("%s m/s"), number_text(ui, figures_speed_mps(&designer->figures, 0)));
    const char *armour = ui_format(ui, _("%s MJ"), number_text(ui, in_megajoules(designer->figures.armour_j)));
    build_card(designer,
               &(Card){HULL_ENGINE, "engine", _("Engine"), speed, {.kind = EXHIBIT_ENGINE}, &design->engine_g},
               requests);
    build_card(designer,
               &(Card){HULL_ARMOUR, "armour", _("Armour"), armour, {.kind = EXHIBIT_ARMOUR}, &design->armour_g},
               requests);
    int counts[BLOCK_KIND_COUNT] = {0};
    for (size_t i = 0; i < design->block_count; i++) {
        Block *block = &design->blocks[i];
        build_card(designer,
                   &(Card){(int)i, ui_format(ui, "%s-%d", BLOCK_NAMES[block->kind], ++counts[block->kind]),
                           block_title(ui, block->kind),
                           block_effect(ui, block, designer->figures.mass_g, designer->rules),
                           exhibit_of_block(block->kind), &block->mass_g},
                   requests);
    }
}

// The chassis stays in sight, since any block can overload it.
void parts_panel_build(Designer *designer) {
    Ui *ui = designer->ui;
    Design *design = designer->design;
    Requests requests = {.removed = NO_PART, .pointed = NO_PART};
    UI_COLUMN (ui, .name = "parts", .look = LOOK_PANEL, .grow = 4.6F, .min_width = 372, .max_width = 560,
               .padding = {12, 14}, .gap = 6) {
        const char *blocks =
            ui_format(ui, ngettext("%zu block", "%zu blocks", design->block_count), design->block_count);
        page_heading(ui, _("In this design"),
                     ui_format(ui, "%s · %s", blocks, tonnes_text(ui, designer->figures.mass_g)));
        UI_LEAF(ui, .height = 1);
        build_chassis(designer, &requests);
        UI_COLUMN (ui, .name = "list", .grow = 1, .gap = 6, .scrolls = true) {
            if (designer->has_new_block) {
                designer->has_new_block = false;
                ui_scroll_to_end(ui);
            }
            build_cards(designer, &requests);
        }
        oversight_build(designer);
    }
    if (requests.mended != NULL) {
        design_mend(design, designer->rules, requests.mended);
    } else if (requests.removed != NO_PART) {
        design_remove_block(design, (size_t)requests.removed);
    }
    designer->is_edited |= requests.mended != NULL || requests.removed != NO_PART;
    if (requests.pointed != designer->pointed_part) {
        designer->pointed_part = requests.pointed;
        ui_ask_for_pass(ui);
    }
}
