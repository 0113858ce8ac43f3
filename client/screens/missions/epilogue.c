#include "client/screens/missions/epilogue.h"

#include "client/screens/missions/library.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { BUTTON_HEIGHT = 44 };

Epilogue epilogue_of(const App *app, const View *view) {
    const char *id = view && app->is_single_player && !app->playback ? view_match(view)->mission : NULL;
    if (!id || *id == '\0')
        return (Epilogue){0};
    g_autoptr(GPtrArray) packs = app_list_packs(app, false);
    const PackPlace place = packs_find(packs, id);
    if (!place.pack)
        return (Epilogue){0};
    return (Epilogue){g_strdup(id), pack_place_next_id(place), pack_place_has_starter(place)};
}

void epilogue_clear(Epilogue *epilogue) {
    g_free(epilogue->id);
    g_free(epilogue->next_id);
}

const char *epilogue_verdict(Ui *ui, const View *view, const M44__MatchResult *result) {
    const Bulletin *bulletin = view_bulletin(view);
    const Posting *verdict = bulletin_find(bulletin, POSTING_VERDICT, NULL);
    const char *reason = _("The mission was given up.");
    if (result->end == M44__MATCH_RESULT__END__TIME)
        reason = _("Time ran out.");
    else if (verdict)
        reason = view_phrase(view, language_in_use(), verdict->key);
    g_autofree char *line = g_strdelimit(g_strdup(reason), "\n", ' ');
    if (bulletin->score == 0)
        return ui_format(ui, "%s", line);
    return ui_format(ui, "%s %s: %" G_GINT64_FORMAT, line, _("Score"), bulletin->score);
}

void epilogue_build_buttons(App *app, const Epilogue *epilogue, bool has_won) {
    Ui *ui = app->ui;
    if (!has_won && epilogue->has_starter &&
        UI_BUTTON(ui, .name = "workshop", .text = _("Workshop"), .icon = ICON_REPAIR, .height = BUTTON_HEIGHT))
        app_go_to_mission(app, epilogue->id, WISH_TO_EDIT);
    const bool goes_on = has_won && epilogue->next_id;
    if (goes_on && UI_BUTTON(ui, .name = "next", .text = _("Next mission"), .icon = ICON_PLAY, .look = LOOK_PRIMARY,
                             .height = BUTTON_HEIGHT))
        app_go_to_mission(app, epilogue->next_id, WISH_TO_READ);
    if (!goes_on && UI_BUTTON(ui, .name = "again", .text = _("Play again"), .icon = ICON_REPEAT, .look = LOOK_PRIMARY,
                              .height = BUTTON_HEIGHT))
        app_go_to_mission(app, epilogue->id, WISH_TO_PLAY);
}
