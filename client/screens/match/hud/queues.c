// All that the colony is building and researching, along the top, with a way to repeat or cancel each.
#include "client/screens/match/control/wording.h"
#include "client/screens/match/hud/panels.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { CARD_WIDTH = 74, CARD_HEIGHT = 52, GAP = 4, SMALL_BUTTON = 20, ROOM_FOR_ALERTS = 340, MAX_RESEARCH_CARDS = 3 };

static const char *state_text(EntryState state) {
    switch (state) {
    case ENTRY_NEEDS_METAL:
        return _("waiting for metal");
    case ENTRY_AT_UNIT_LIMIT:
        return _("waiting: the unit limit is reached");
    case ENTRY_BUILDING:
        return _("being built");
    case ENTRY_NEEDS_ENERGY:
        return _("waiting for energy");
    case ENTRY_BLOCKED:
        return _("ready, but the factory's door is blocked");
    case ENTRY_NEEDS_TECHNOLOGY:
        return _("waiting for a technology");
    case ENTRY_NEEDS_RESOURCE:
        return _("waiting for a rare resource, or a harbour to launch it");
    default:
        return _("queued");
    }
}

static bool build_cancel(Hud *hud, uint32_t entry) {
    const bool is_clicked = build_icon_button(hud->ui, "cancel", ICON_CLOSE, SMALL_BUTTON, false, _("Cancel"));
    if (is_clicked) {
        COMMAND_SEND(&hud->control.sink, CANCEL_ENTRY, .queue_entry = entry);
        audio_play(hud->app->audio, SOUND_CLICK);
    }
    return is_clicked;
}

static void open_card(Ui *ui, const char *name, const char *value, float width) {
    ui_open(ui, &(UiBox){.name = name,
                         .value = value,
                         .look = LOOK_CARD,
                         .fill = colour_fade(COLOUR_PANEL, 0.92F),
                         .border = COLOUR_LINE,
                         .min_width = width,
                         .height = CARD_HEIGHT,
                         .padding = {4, 3},
                         .gap = 2});
}

// `count` entries in a row that are alike share a card, whose cancel button takes the last.
static void build_production_card(Hud *hud, const ProductionRecord *entry, size_t count, size_t position) {
    Ui *ui = hud->ui;
    const ViewDesign *known = view_design(hud->view, entry->design);
    const Design *design = known ? known->design : NULL;
    const bool is_held_up = entry->state != ENTRY_QUEUED && entry->state != ENTRY_BUILDING;
    open_card(ui, numbered(ui, "entry", position), ui_format(ui, "%s x%zu", design ? design->name : "", count),
              CARD_WIDTH);
    UI_ROW (ui, .grow = 1, .gap = 2) {
        UI_ROW (ui, .name = "design", .grow = 1, .justify = ALIGN_CENTRE,
                .tooltip = ui_format(ui, "%s: %s", design_label(design), state_text((EntryState)entry->state))) {
            build_portrait(hud, design, view_match(hud->view)->own_colony, 38);
            UI_ROW (ui, .anchor = ANCHOR_BOTTOM_LEFT) {
                if (count > 1)
                    ui_key_cap(ui, ui_format(ui, "×%zu", count), COLOUR_TEXT);
                if (is_held_up)
                    ui_icon(ui, ICON_WARNING, 14, COLOUR_WARNING);
            }
        }
        UI_COLUMN (ui, .gap = 0) {
            build_cancel(hud, entry[count - 1].id);
            if (build_icon_button(ui, "repeat", ICON_REPEAT, SMALL_BUTTON, entry->repeats != 0,
                                  _("Build it again and again"))) {
                COMMAND_SEND(&hud->control.sink, SET_REPEAT, .queue_entry = entry->id, .flag = entry->repeats == 0);
                audio_play(hud->app->audio, SOUND_CLICK);
            }
        }
    }
    UI_BAR(ui, .share = gauge_share(entry->progress_per_mille, PER_MILLE), .height = 3,
           .colour = is_held_up ? COLOUR_WARNING : COLOUR_ACCENT);
    ui_close(ui);
}

static void build_research_card(Hud *hud, const ResearchRecord *entry, size_t position) {
    Ui *ui = hud->ui;
    const char *label = tech_label((Tech)entry->tech);
    open_card(ui, numbered(ui, "research", position), label, CARD_WIDTH);
    UI_ROW (ui, .gap = 2) {
        UI_LEAF(ui, .width = 2);
        ui_icon(ui, ICON_RESEARCH, 16, COLOUR_SHIELD);
        ui_spacer(ui);
        build_cancel(hud, entry->id);
    }
    UI_LABEL(ui, label, .font = FONT_SMALL, .grow = 1, .align = ALIGN_CENTRE);
    UI_BAR(ui, .share = gauge_share(entry->progress_per_mille, PER_MILLE), .height = 3, .colour = COLOUR_SHIELD);
    ui_close(ui);
}

static size_t run_length(const ProductionRecord *entries, size_t count) {
    size_t length = 1;
    while (length < count && entries[0].state == ENTRY_QUEUED && entries[length].state == ENTRY_QUEUED &&
           entries[length].design == entries[0].design && entries[length].repeats == entries[0].repeats)
        length++;
    return length;
}

void queues_build(Hud *hud) {
    Ui *ui = hud->ui;
    if (is_spectating(hud->view))
        return;
    size_t entry_count = 0;
    size_t research_count = 0;
    const ProductionRecord *entries = view_production(hud->view, &entry_count);
    const ResearchRecord *research = view_research(hud->view, &research_count);
    const size_t research_cards = MIN(research_count, MAX_RESEARCH_CARDS);
    const size_t room = (size_t)((ui_size(ui).x - BESIDE_ARMY_PALETTE - ROOM_FOR_ALERTS) / (CARD_WIDTH + GAP)) - 1;
    UI_ROW (ui, .name = "queue", .value = ui_format(ui, "%zu", entry_count), .anchor = ANCHOR_TOP_LEFT,
            .offset = {BESIDE_ARMY_PALETTE, BELOW_TOP_BAR}, .gap = GAP) {
        size_t shown = 0;
        for (size_t card = 1; shown < entry_count && card + research_cards <= room; card++) {
            const size_t length = run_length(entries + shown, entry_count - shown);
            build_production_card(hud, entries + shown, length, card);
            shown += length;
        }
        for (size_t i = 0; i < research_cards; i++)
            build_research_card(hud, &research[i], i + 1);
        const size_t hidden = entry_count - shown + research_count - research_cards;
        if (hidden > 0)
            ui_chip(ui, ui_format(ui, "+%zu", hidden), COLOUR_DIM);
    }
}
