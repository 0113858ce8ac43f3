// Who won, each colony's figures, and graphs of economy and army.
#include "client/screens/connection.h"
#include "client/screens/missions/epilogue.h"
#include "client/screens/missions/party_name.h"
#include "client/screens/page.h"
#include "client/screens/replays.h"
#include "client/screens/screens.h"
#include "client/ui/chart.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "common/base/units.h"
#include "protocol/view/view.h"

enum { FIGURE_WIDTH = 112, TEAM_WIDTH = 110, TABLE_MOST_HEIGHT = 190 };

typedef enum { HISTORY_MINED, HISTORY_METAL, HISTORY_MASS, HISTORY_UNITS } History;

typedef struct {
    App *app;
    int economy, army; // which of its two histories each graph shows
    Epilogue epilogue;
} ResultPage;

static void *open_result(App *app) {
    ResultPage *page = g_new0(ResultPage, 1);
    page->app = app;
    page->epilogue = epilogue_of(app, app_view(app));
    return page;
}

static void close_result(void *state) {
    ResultPage *page = state;
    epilogue_clear(&page->epilogue);
    g_free(page);
}

static size_t colony_count(const M44__MatchResult *result) {
    return MIN(result->n_colonies, MAX_COLONIES);
}

static const char *name_of(const App *app, const M44__ColonyResult *colony) {
    const ProtobufCBinaryData *name = &colony->participant->name;
    const ViewParticipant participant = {
        .name =
            name->len > 0 ? ui_format(app->ui, "%.*s", (int)MIN(name->len, NAME_SIZE), (const char *)name->data) : "",
        .is_person = colony->participant->is_person};
    return app_view(app) != NULL ? participant_label(app_view(app), &participant) : participant.name;
}

static const char *describe_winner(const App *app, const M44__MatchResult *result) {
    Ui *ui = app->ui;
    const M44__ColonyResult *winner = NULL;
    size_t winners = 0;
    for (size_t i = 0; i < colony_count(result); i++) {
        if (result->colonies[i]->participant->team == result->winning_team) {
            winner = result->colonies[i];
            winners++;
        }
    }
    return ui_format(ui, _("%s wins"),
                     winners == 1 ? name_of(app, winner) : page_team_name(ui, result->winning_team % MAX_COLONIES));
}

static const char *describe_end(const M44__MatchResult *result) {
    bool all_resigned = true;
    for (size_t i = 0; i < colony_count(result); i++) {
        all_resigned &= result->colonies[i]->resigned || result->colonies[i]->participant->team == result->winning_team;
    }
    switch (result->end) {
    case M44__MATCH_RESULT__END__DESTROYED:
        if (!result->has_winning_team) {
            return _("No side is left.");
        }
        return all_resigned ? _("The losing side resigned.") : _("Every unit of the losing side was destroyed.");
    case M44__MATCH_RESULT__END__TIME:
        return _("Time ran out, and the mass of living units decided.");
    case M44__MATCH_RESULT__END__STALLED:
        return _("Nothing was built or damaged for a long time, and the mass of living units decided.");
    default:
        return _("The match was stopped.");
    }
}

static bool has_won(const M44__MatchResult *result, const ViewMatch *match) {
    return match != NULL && match->own_colony >= 0 && result->has_winning_team &&
           match->participants[match->own_colony].team == result->winning_team;
}

static void build_verdict(const App *app, const M44__MatchResult *result, const ViewMatch *match) {
    Ui *ui = app->ui;
    const char *verdict = result->end == M44__MATCH_RESULT__END__STOPPED ? _("No result") : _("Draw");
    Colour colour = COLOUR_TEXT;
    const bool is_mission = match != NULL && match->mission != NULL;
    const bool is_pack_mission = is_mission && match->mission[0] != '\0'; // which is won or lost, and never drawn
    if ((result->has_winning_team || is_pack_mission) && match != NULL && match->own_colony >= 0) {
        verdict = has_won(result, match) ? _("Victory") : _("Defeat");
        colour = has_won(result, match) ? COLOUR_ACCENT : COLOUR_ERROR;
    } else if (result->has_winning_team) {
        verdict = describe_winner(app, result);
    }
    UI_LABEL(ui, verdict, .name = "verdict", .font = FONT_BANNER, .colour = colour, .elides = true);
    UI_COLUMN (ui, .grow = 1, .min_width = 300, .gap = 4) {
        UI_LABEL(ui, is_mission ? epilogue_verdict(ui, app_view(app), result) : describe_end(result), .name = "end",
                 .font = FONT_LEAD, .wraps = true);
        const char *duration = page_duration(ui, result->ticks / TICKS_PER_SECOND);
        UI_LABEL(
            ui,
            match != NULL && !is_mission
                ? ui_format(ui, _("%s in sector %s"), duration,
                            ui_format(ui, "%" G_GUINT64_FORMAT, result->has_sector ? result->sector : match->sector))
                : duration,
            .colour = COLOUR_DIM);
    }
}

static void build_colony(const App *app, const M44__ColonyResult *colony, size_t index, bool is_own) {
    Ui *ui = app->ui;
    const uint64_t figures[] = {colony->mined_t, colony->built, colony->killed,
                                colony->lost,    colony->alive, colony->faults};
    UI_ROW (ui, .name = ui_format(ui, "colony-%zu", index + 1), .look = LOOK_CARD, .fill = page_card_colour(is_own),
            .height = 36, .padding = {14, 0}, .gap = 10) {
        UI_LEAF(ui, .anchor = ANCHOR_LEFT, .width = 3, .height = 36, .fill = team_colour(colony->participant->colour));
        UI_ROW (ui, .grow = 1, .gap = 10) {
            ui_team_mark(ui, colony->participant->colour, 13);
            UI_LABEL(ui, name_of(app, colony), .font = FONT_NAME, .elides = true);
            if (colony->won || colony->resigned) {
                ui_chip(ui, colony->won ? _("Won") : _("Resigned"), colony->won ? COLOUR_GOOD : COLOUR_DIM);
            }
        }
        UI_LABEL(ui, page_team_name(ui, colony->participant->team % MAX_COLONIES), .colour = COLOUR_DIM,
                 .width = TEAM_WIDTH);
        for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
            UI_LABEL(ui, ui_format_count(ui, figures[i]), .font = FONT_STRONG,
                     .colour = figures[i] > 0 ? COLOUR_TEXT : COLOUR_FAINT, .width = FIGURE_WIDTH, .align = ALIGN_END);
        }
    }
}

static void build_table(const App *app, const M44__MatchResult *result, const ViewMatch *match) {
    Ui *ui = app->ui;
    static const char *const titles[] = {N_("Ore mined, t"), N_("Built"),    N_("Destroyed"),
                                         N_("Lost"),         N_("Survived"), N_("Script faults")};
    UI_COLUMN (ui, .look = LOOK_PANEL, .padding = {14, 14}, .gap = 10) {
        UI_ROW (ui, .padding = {14, 0}, .gap = 10) {
            UI_LABEL(ui, _("Colonies"), .font = FONT_HEADING, .grow = 1);
            page_column_title(ui, _("Team"), TEAM_WIDTH, ALIGN_START);
            for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
                page_column_title(ui, _(titles[i]), FIGURE_WIDTH, ALIGN_END);
            }
        }
        UI_COLUMN (ui, .name = "table", .max_height = TABLE_MOST_HEIGHT, .gap = 4, .scrolls = true) {
            for (size_t i = 0; i < colony_count(result); i++) {
                build_colony(app, result->colonies[i], i, match != NULL && match->own_colony == (int32_t)i);
            }
        }
    }
}

static ChartLine line_of(const M44__ColonyResult *colony, History history) {
    ChartLine lines[] = {
        [HISTORY_MINED] = {.values = colony->mined_history_t, .count = colony->n_mined_history_t},
        [HISTORY_METAL] = {.values = colony->metal_history_t, .count = colony->n_metal_history_t},
        [HISTORY_MASS] = {.values = colony->mass_history_t, .count = colony->n_mass_history_t},
        [HISTORY_UNITS] = {.values = colony->unit_history, .count = colony->n_unit_history},
    };
    lines[history].colour = team_text_colour(colony->participant->colour);
    lines[history].mark = icon_of_team(colony->participant->colour);
    return lines[history];
}

typedef struct {
    const char *name, *heading;
    History first; // and the one after it
    UiOption options[2];
} Graph;

static void build_graph(Ui *ui, const M44__MatchResult *result, const Graph *graph, int *chosen) {
    UI_COLUMN (ui, .name = graph->name, .look = LOOK_PANEL, .grow = 1, .padding = {16, 12}, .gap = 10) {
        UI_ROW (ui, .gap = 12) {
            UI_LABEL(ui, graph->heading, .font = FONT_HEADING, .grow = 1);
            UI_SEGMENTS(ui, chosen, .name = "show", .options = graph->options, .count = G_N_ELEMENTS(graph->options),
                        .width = 340);
        }
        ChartLine lines[MAX_COLONIES];
        for (size_t i = 0; i < colony_count(result); i++) {
            lines[i] = line_of(result->colonies[i], (History)((int)graph->first + *chosen));
        }
        ui_chart(ui, &(Chart){"chart", lines, colony_count(result), (double)result->sample_ticks / TICKS_PER_SECOND,
                              (double)result->ticks / TICKS_PER_SECOND, page_duration});
    }
}

// Returns whether the player has done with the result, and stays in the room.
static bool build_ways_on(App *app, const Epilogue *epilogue) {
    Ui *ui = app->ui;
    app->wants_to_leave |= UI_BUTTON(ui, .name = "leave", .text = _("Leave"), .height = 44, .min_width = 100);
    if (app->playback != NULL) {
        app->wants_result =
            !UI_BUTTON(ui, .name = "replay", .text = _("Replay"), .icon = ICON_EYE, .look = LOOK_PRIMARY, .height = 44);
        return false;
    }
    const bool is_awaited = app->fetched_replay != NULL && app->plays_fetched_replay;
    if (session_recorded_match(app->session) != 0 &&
        UI_BUTTON(ui, .name = "replay", .text = is_awaited ? _("Downloading…") : _("Replay"), .icon = ICON_EYE,
                  .height = 44, .disabled = is_awaited)) {
        app_fetch_last_match(app, true);
    }
    if (epilogue->id != NULL) {
        epilogue_build_buttons(app, epilogue, has_won(app_result(app), view_match(app_view(app))));
        return false;
    }
    return UI_BUTTON(ui, .name = "again", .text = _("Rematch"), .icon = ICON_REPEAT, .look = LOOK_PRIMARY, .height = 44,
                     .tooltip = _("Back to the room, with the same set-up"));
}

static void build_result(void *state) {
    ResultPage *page = state;
    App *app = page->app;
    Ui *ui = app->ui;
    const M44__MatchResult *result = app_result(app);
    const ViewMatch *match = app_view(app) != NULL ? view_match(app_view(app)) : NULL;
    const Graph economy = {
        "economy",
        _("Economy"),
        HISTORY_MINED,
        {{.name = "mined", .text = _("Ore mined, t")}, {.name = "metal", .text = _("Metal in hand, t")}}};
    const Graph army = {"army",
                        _("Army"),
                        HISTORY_MASS,
                        {{.name = "mass", .text = _("Mass, t")}, {.name = "units", .text = _("Units")}}};
    bool is_dismissed = false;
    PAGE (app) {
        UI_ROW (ui, .gap = 24) {
            build_verdict(app, result, match);
            UI_ROW (ui, .gap = 10) {
                is_dismissed = build_ways_on(app, &page->epilogue);
            }
        }
        build_table(app, result, match);
        UI_ROW (ui, .grow = 1, .gap = PAGE_GAP, .align = ALIGN_STRETCH) {
            build_graph(ui, result, &economy, &page->economy);
            build_graph(ui, result, &army, &page->army);
        }
    }
    if (is_dismissed) {
        session_dismiss_match(app->session);
    }
    if (is_dismissed && app->skips_lobby) {
        session_start(app->session);
    }
}

const ScreenType result_screen = {.name = "result", .open = open_result, .close = close_result, .build = build_result};
