// A room's fight, or the replay of one.
#include "client/screens/arena/fight/field.h"
#include "client/screens/arena/fight/fight_view.h"
#include "client/screens/arena/model/hangar.h"
#include "client/screens/connection.h"
#include "client/screens/replays.h"
#include "client/screens/screens.h"
#include "client/ui/overlays.h"
#include "client/ui/translate.h"

typedef struct {
    App *app;
    Fight *fight; // NULL once it has been dismissed
    bool asks_to_leave;
} FightScreen;

// On this computer every machine is the player's own or the game's, so none has secrets.
static void reveal_logic(const App *app, Fight *fight) {
    const RoomState *room = session_room(app->session);
    g_autoptr(Hangar) hangar = app->is_single_player ? hangar_new(app->home, NULL) : NULL;
    for (int32_t slot = 0; hangar != NULL && slot < MIN(fight->fighter_count, (int32_t)room->slot_count); slot++) {
        const Berth *berth = hangar_find(hangar, room->slots[slot].colony);
        if (berth != NULL) {
            fight_reveal_logic(fight, slot, &berth->machine.grid);
        }
    }
    if (fight->own_slot >= 0 && app->brought_machine != NULL) {
        fight_reveal_logic(fight, fight->own_slot, &app->brought_machine->grid);
    }
}

static void *open_fight(App *app) {
    FightScreen *screen = g_new(FightScreen, 1);
    *screen = (FightScreen){.app = app, .fight = fight_open(app, app->session, app->playback)};
    if (app->playback == NULL) {
        reveal_logic(app, screen->fight);
    }
    return screen;
}

static void close_fight(void *state) {
    FightScreen *screen = state;
    g_clear_pointer(&screen->fight, fight_close);
    g_free(screen);
}

static void update_fight(void *state, float elapsed_seconds) {
    const FightScreen *screen = state;
    if (screen->fight != NULL) {
        fight_update(screen->fight, elapsed_seconds);
    }
}

static void draw_fight(void *state) {
    const FightScreen *screen = state;
    if (screen->fight != NULL) {
        field_draw(screen->fight);
    }
}

static void leave(FightScreen *screen) {
    App *app = screen->app;
    const bool is_resigning =
        screen->fight->own_slot >= 0 && !app->is_single_player && session_result(app->session) == NULL;
    const Answer answer = is_resigning ? ui_question(app->ui, "confirm", _("Leave the fight?"),
                                                     _("Your machine gives up."), _("Leave"), _("Cancel"))
                                       : ANSWER_YES;
    app->wants_to_leave |= answer == ANSWER_YES;
    screen->asks_to_leave = answer == ANSWER_NONE;
}

// Or a rematch would be the same fight again.
static void reseed(Session *session) {
    const RoomState *room = session_room(session);
    RoomOptions options = room->options;
    options.sector = random_sector_number();
    if (room->host == session_server(session)->player) {
        session_set_options(session, &options);
    }
}

static void build_fight(void *state) {
    FightScreen *screen = state;
    App *app = screen->app;
    if (screen->fight == NULL) {
        return;
    }
    const bool is_replay = screen->fight->pace.playback != NULL;
    const FightOffers offers = {.leave = _("Leave"),
                                .again = is_replay ? _("Watch again") : _("Rematch"),
                                .has_replay = !is_replay && session_recorded_match(app->session) != 0};
    const FightWish wish = fight_build(screen->fight, &offers);
    if (wish == FIGHT_LEAVE || screen->asks_to_leave) {
        leave(screen);
    } else if (wish == FIGHT_REPLAY && app->playback == NULL) {
        app_fetch_last_match(app, true);
    } else if (wish == FIGHT_AGAIN && is_replay) {
        pace_set_paused(&screen->fight->pace, false);
    } else if (wish == FIGHT_AGAIN) {
        g_clear_pointer(&screen->fight, fight_close);
        session_dismiss_match(app->session);
        reseed(app->session);
    }
}

const ScreenType fight_screen = {.name = "fight",
                                 .open = open_fight,
                                 .close = close_fight,
                                 .update = update_fight,
                                 .build = build_fight,
                                 .draw = draw_fight,
                                 .animates = true};
