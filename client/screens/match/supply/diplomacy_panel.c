// How the player stands with each other colony, and their offers and treaties. The match goes on behind it.
#include "client/render/terrain/crystals.h"
#include "client/screens/match/hud/dialogs.h"
#include "client/screens/match/hud/parts.h"
#include "client/screens/match/supply/signs.h"
#include "client/screens/match/supply/supply.h"
#include "client/screens/page.h"
#include "client/ui/overlays.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { PANEL_WIDTH = 580, PANEL_TOP = 144, ROOM_BELOW = 260, ROW_HEIGHT = 30, BESIDE_ALERTS = 356 };
enum { ANSWER_WAIT_S = 2 }; // for an offer, or what came of it, to show in the view

#define NEGOTIATE(hud, kind, asks, ...) \
    COMMAND_SEND(&(hud)->control.sink, kind, .flag = (asks), .terms = &(CommandTerms){__VA_ARGS__})

static const char *name_of(const Hud *hud, int32_t colony) {
    return view_match(hud->view)->participants[colony].name;
}

static const char *describe_price(Ui *ui, uint32_t price_t) {
    return price_t == 0 ? _("for free") : ui_format(ui, _("for %u t/min"), price_t);
}

static const char *treaty_text(Hud *hud, const TreatyRecord *treaty) {
    Ui *ui = hud->ui;
    if (treaty->is_peace)
        return _("Peace");
    const char *resource = resource_label((RareResource)treaty->resource);
    const char *price = describe_price(ui, (uint32_t)treaty->price_t);
    if (is_spectating(hud->view))
        return ui_format(ui, "%s › %s, %s", resource, name_of(hud, treaty->taker), price);
    return treaty->giver == view_match(hud->view)->own_colony ? ui_format(ui, _("%s from you, %s"), resource, price)
                                                              : ui_format(ui, _("%s to you, %s"), resource, price);
}

static void build_answers(Hud *hud, const TreatyRecord *treaty, int32_t partner) {
    Ui *ui = hud->ui;
    const bool is_theirs = treaty->proposer == partner;
    const bool can_begin = treaty->is_peace || treaty->has_route;
    const char *refusal = is_theirs ? _("Refuse") : _("Withdraw");
    if (is_theirs && !treaty->in_force &&
        UI_BUTTON(ui, .name = "accept", .text = _("Accept"), .look = LOOK_PRIMARY, .height = ROW_HEIGHT,
                  .disabled = !can_begin, .tooltip = can_begin ? NULL : _("No whole route joins the two capitals.")))
        NEGOTIATE(hud, ACCEPT_TREATY, false, .treaty = treaty->id, .price_t = (uint32_t)treaty->price_t);
    if (UI_BUTTON(ui, .name = "cancel", .text = treaty->in_force ? _("End the treaty") : refusal,
                  .height = ROW_HEIGHT)) {
        NEGOTIATE(hud, CANCEL_TREATY, false, .treaty = treaty->id);
        hud->supply.offers[partner].is_open &= is_theirs || treaty->in_force;
    }
}

static void build_treaty(Hud *hud, const TreatyRecord *treaty, int32_t partner) {
    Ui *ui = hud->ui;
    const RareResource resource = (RareResource)treaty->resource;
    const bool is_theirs = treaty->proposer == partner;
    const char *direction = treaty->giver == partner ? "import" : "export";
    const char *offered = is_theirs ? _("They offer") : _("You offer");
    UI_ROW (ui, .name = treaty->is_peace ? "peace" : ui_format(ui, "%s-%s", direction, RESOURCE_NAMES[resource]),
            .height = ROW_HEIGHT, .gap = 8) {
        ui_chip(ui, treaty->in_force ? _("In force") : offered,
                treaty->in_force ? COLOUR_GOOD : (is_theirs ? COLOUR_WARNING : COLOUR_DIM));
        if (!treaty->is_peace)
            ui_icon(ui, icon_of_resource(resource), 15, resource_colour(resource));
        UI_LABEL(ui, treaty_text(hud, treaty), .grow = 1, .elides = true);
        if (!is_spectating(hud->view))
            build_answers(hud, treaty, partner);
    }
}

// A spectator sees each treaty under its giver.
static bool is_listed_under(const View *view, const TreatyRecord *treaty, int32_t colony) {
    if (is_spectating(view))
        return treaty->in_force && treaty->giver == colony;
    return treaty->giver == colony || treaty->taker == colony;
}

static const TreatyRecord *record_of(const View *view, const SentOffer *offer, int32_t partner) {
    size_t count = 0;
    const TreatyRecord *treaties = view_treaties(view, &count);
    for (const TreatyRecord *treaty = treaties; treaty != treaties + count; treaty++) {
        const bool has_terms =
            treaty->resource == offer->terms.resource && (treaty->giver == partner) == (offer->terms.asks != 0);
        if (is_listed_under(view, treaty, partner) &&
            (treaty->is_peace ? offer->is_peace : !offer->is_peace && has_terms))
            return treaty;
    }
    return NULL;
}

static void build_draft(Hud *hud, int32_t partner) {
    static const uint32_t PRICES_T[] = {0, 10, 20, 30, 45, 60, 90, 120, 180, 300};
    Ui *ui = hud->ui;
    TreatyDraft *draft = &hud->supply.drafts[partner];
    const UiOption directions[] = {
        {"give", _("Give"),
         .detail = _("They get one of your capital's sources, and pay you in metal. If it is your "
                     "last, you go without.")},
        {"ask", _("Ask for"), .detail = _("You get one of their capital's sources, and pay them in metal.")}};
    UiOption resources[RESOURCE_COUNT];
    for (RareResource resource = 0; resource < RESOURCE_COUNT; resource++)
        resources[resource] = (UiOption){RESOURCE_NAMES[resource], resource_label(resource),
                                         .icon = icon_of_resource(resource), .icon_colour = resource_colour(resource)};
    UI_ROW (ui, .name = "draft", .gap = 6) {
        UI_SEGMENTS(ui, &draft->asks, .name = "direction", .options = directions, .count = 2, .height = ROW_HEIGHT,
                    .width = 150);
        UI_DROPDOWN(ui, &draft->resource, .name = "resource", .options = resources, .count = RESOURCE_COUNT,
                    .height = ROW_HEIGHT, .grow = 1);
        page_number_choice(ui, &draft->price_t,
                           &(NumberChoice){"price", PRICES_T, G_N_ELEMENTS(PRICES_T), describe_price, .width = 136});
        if (UI_BUTTON(ui, .name = "offer", .text = _("Offer"), .height = ROW_HEIGHT)) {
            NEGOTIATE(hud, OFFER_RESOURCE, draft->asks != 0, .colony = (uint32_t)partner,
                      .resource = (uint32_t)draft->resource, .price_t = draft->price_t);
            hud->supply.offers[partner] = (SentOffer){true, false, *draft, hud->app->seconds};
        }
    }
}

static void build_route(Ui *ui, bool has_route) {
    UI_ROW (ui, .name = "route", .gap = 5,
            .tooltip = _("A resource treaty needs a whole route between the two capitals, by road, sea or air. It ends "
                         "when the route is lost.")) {
        ui_icon(ui, ICON_NETWORK, 14, has_route ? COLOUR_GOOD : COLOUR_FAINT);
        UI_LABEL(ui, has_route ? _("Trade route") : _("No trade route"), .font = FONT_LABEL,
                 .colour = has_route ? COLOUR_GOOD : COLOUR_FAINT);
    }
}

static void build_standing(Hud *hud, const ColonyRecord *own, int32_t other) {
    Ui *ui = hud->ui;
    const bool is_ally = view_is_friendly(hud->view, other);
    const bool is_at_peace = is_at_peace_with(hud->view, other);
    UI_ROW (ui, .name = "standing") {
        if (is_ally || is_at_peace)
            ui_chip(ui, is_ally ? _("Ally") : _("At peace"), COLOUR_GOOD);
        else
            ui_chip(ui, _("At war"), COLOUR_ERROR);
    }
    ui_spacer(ui);
    if (is_ally || is_at_peace)
        build_route(ui, (own->trade_routes >> other & 1) != 0);
    if (is_at_peace &&
        UI_BUTTON(ui, .name = "declare-war", .text = _("Declare war"), .colour = COLOUR_ERROR, .height = ROW_HEIGHT)) {
        hud->supply.foe = other;
        dialog_show(hud, DIALOG_DECLARE_WAR, "");
    }
    if (!is_ally && !is_at_peace && !record_of(hud->view, &(SentOffer){.is_peace = true}, other) &&
        UI_BUTTON(ui, .name = "offer-peace", .text = _("Offer peace"), .height = ROW_HEIGHT,
                  .tooltip = _("At peace, nobody fires or blockades, routes cross each other's land, and you can "
                               "trade. It binds both teams."))) {
        NEGOTIATE(hud, OFFER_PEACE, false, .colony = (uint32_t)other);
        hud->supply.offers[other] = (SentOffer){true, true, .known_seconds = hud->app->seconds};
    }
}

static void build_peaces(Hud *hud, const ColonyRecord *colony) {
    const ViewMatch *match = view_match(hud->view);
    ui_spacer(hud->ui);
    UI_LABEL(hud->ui, colony->at_peace != 0 ? _("At peace with") : _("At war"), .font = FONT_LABEL,
             .colour = COLOUR_DIM);
    for (int32_t i = 0; i < match->participant_count; i++) {
        if (colony->at_peace >> i & 1)
            ui_team_mark(hud->ui, colour_slot_of(hud->view, i), 12);
    }
}

static void build_colony(Hud *hud, int32_t other) {
    Ui *ui = hud->ui;
    const View *view = hud->view;
    const bool is_watching = is_spectating(view);
    const ColonyRecord *record = view_colony(view, is_watching ? other : view_match(view)->own_colony);
    if (!record)
        return;
    UI_COLUMN (ui, .name = numbered(ui, "colony", (size_t)other), .look = LOOK_CARD, .padding = {10, 8}, .gap = 6) {
        UI_ROW (ui, .height = ROW_HEIGHT, .gap = 8) {
            ui_team_mark(ui, colour_slot_of(hud->view, other), 12);
            UI_LABEL(ui, name_of(hud, other), .font = FONT_NAME, .elides = true);
            if (is_watching)
                build_peaces(hud, record);
            else
                build_standing(hud, record, other);
        }
        size_t count = 0;
        const TreatyRecord *treaties = view_treaties(view, &count);
        for (size_t i = 0; i < count; i++) {
            if (is_listed_under(view, &treaties[i], other))
                build_treaty(hud, &treaties[i], other);
        }
        if (!is_watching && (view_is_friendly(view, other) || is_at_peace_with(view, other)))
            build_draft(hud, other);
    }
}

static void ask_about_war(Hud *hud) {
    Ui *ui = hud->ui;
    const Answer answer =
        ui_question(ui, "war", ui_format(ui, _("Declare war on %s?"), name_of(hud, hud->supply.foe)),
                    _("Both teams go to war at once. Their treaties end, and so does every route through the other's "
                      "land."),
                    _("Declare war"), _("Keep the peace"));
    if (answer == ANSWER_YES)
        NEGOTIATE(hud, DECLARE_WAR, false, .colony = (uint32_t)hud->supply.foe);
    if (answer != ANSWER_NONE)
        dialog_show(hud, DIALOG_NONE, "");
}

// A refused offer just vanishes, and a computer refuses so soon that it may never have been listed.
void diplomacy_follow(Hud *hud) {
    for (int32_t i = 0; i < view_match(hud->view)->participant_count; i++) {
        SentOffer *offer = &hud->supply.offers[i];
        if (!offer->is_open)
            continue;
        const TreatyRecord *record = record_of(hud->view, offer, i);
        if (offer->is_peace ? is_at_peace_with(hud->view, i) : record && record->in_force) {
            offer->is_open = false;
        } else if (record) {
            offer->known_seconds = hud->app->seconds;
        } else if (hud->app->seconds > offer->known_seconds + ANSWER_WAIT_S) {
            g_autofree char *text = g_strdup_printf(_("%s did not accept your offer"), name_of(hud, i));
            alerts_add(&hud->alerts, ALERT_PROPOSAL, text, NULL, view_tick(hud->view), NULL);
            offer->is_open = false;
        }
    }
}

void diplomacy_panel_build(Hud *hud) {
    Ui *ui = hud->ui;
    const ViewMatch *match = view_match(hud->view);
    if (hud->dialogs.shown == DIALOG_DECLARE_WAR)
        ask_about_war(hud);
    if (!match->supply_lines || !hud->supply.shows_diplomacy)
        return;
    UI_COLUMN (ui, .name = "diplomacy", .look = LOOK_PANEL, .anchor = ANCHOR_TOP_RIGHT,
               .offset = {BESIDE_ALERTS, PANEL_TOP}, .width = PANEL_WIDTH, .padding = {12, 10}, .gap = 6) {
        UI_ROW (ui, .padding = {4, 0}) {
            UI_LABEL(ui, _("Diplomacy"), .font = FONT_HEADING, .grow = 1);
            hud->supply.shows_diplomacy = !build_icon_button(ui, "close", ICON_CLOSE, 24, false, _("Close"));
        }
        UI_COLUMN (ui, .name = "colonies", .max_height = ui_size(ui).y - PANEL_TOP - ROOM_BELOW - 50, .gap = 6,
                   .scrolls = true) {
            for (int32_t i = 0; i < match->participant_count; i++) {
                if (i != match->own_colony)
                    build_colony(hud, i);
            }
        }
    }
}
