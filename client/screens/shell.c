#include "client/screens/shell.h"

#include "client/audio/audio.h"
#include "client/screens/display.h"
#include "client/screens/missions/library.h"
#include "client/screens/replays.h"
#include "client/screens/route.h"
#include "client/ui/input.h"
#include "client/ui/listing_file.h"
#include "client/ui/overlays.h"
#include "client/ui/paint.h"
#include "client/ui/pass.h"
#include "client/ui/translate.h"

#include <SDL.h>

static const double settle_period_seconds = 0.05;
static const double poll_period_seconds = 0.01; // of a session, on a screen that does not animate
static const double longest_step_seconds = 1;
static const double store_delay_seconds = 0.5; // so that a dragged slider writes the file once

typedef struct {
    App app;
    Route route;
    ListingFile listing;
    char *language; // in use
    double turn_seconds, drawn_seconds;
    double store_seconds; // when the settings are to be written; 0 if they have not changed
    bool is_unsettled;    // the last pass asked for another
} Shell;

static double clock_seconds(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static AudioVolumes volumes_of(const Settings *settings) {
    return (AudioVolumes){(float)settings->volume_percent / 100, (float)settings->effects_percent / 100,
                          (float)settings->interface_percent / 100};
}

static void apply_language(Shell *shell) {
    if (g_strcmp0(shell->language, shell->app.settings->language) != 0) {
        settings_set_text(&shell->language, shell->app.settings->language);
        language_use(shell->language);
    }
}

static void store_settings(Shell *shell) {
    g_autoptr(GError) error = NULL;
    shell->store_seconds = 0;
    if (!settings_save(shell->app.settings, &error)) {
        shell->app.settings->is_read_only = true;
        app_show_message(&shell->app, _("Cannot store the settings"), error->message);
    }
}

static void serve_requests(Shell *shell) {
    App *app = &shell->app;
    if (app->settings_changed) {
        app->settings_changed = false;
        app->needs_frame = true;
        shell->store_seconds = app->seconds + store_delay_seconds;
        apply_language(shell);
        audio_set_volumes(app->audio, volumes_of(app->settings));
        display_set_full_screen(app, app->settings->full_screen);
    }
    if (route_follow(&shell->route) && shell->route.type->update != NULL) {
        shell->route.type->update(shell->route.state, 0);
    }
}

static void build_message(App *app) {
    if (app->message != NULL &&
        ui_question(app->ui, "message", app->message_title, app->message, _("OK"), NULL) != ANSWER_NONE) {
        g_clear_pointer(&app->message_title, g_free);
        g_clear_pointer(&app->message, g_free);
    }
}

static void run_pass(Shell *shell) {
    App *app = &shell->app;
    const ScreenType *type = shell->route.type;
    ui_begin(app->ui, type->name, app->size, ui_scale_for(app->size, app->settings->scale_percent), app->seconds);
    if (shell->route.id != SCREEN_MATCH && ui_has_click(app->ui)) {
        audio_play(app->audio, SOUND_CLICK);
    }
    type->build(shell->route.state);
    build_message(app);
    shell->is_unsettled = ui_end(app->ui);
}

static void write_listing(Shell *shell) {
    g_autoptr(GError) error = NULL;
    if (!listing_file_write(&shell->listing, shell->app.ui, &error)) {
        app_show_message(&shell->app, _("Cannot write the list of widgets"), error->message);
    }
}

// Returns whether the event was the shell's own.
static bool handle_own_event(App *app, const SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        app->wants_to_quit = true;
    } else if (event->type == SDL_WINDOWEVENT) {
        display_measure(app);
    } else if (event->type == SDL_DROPTEXT) {
        SDL_free(event->drop.file);
        return true;
    } else if (event->type == SDL_DROPFILE) {
        settings_set_text(&app->dropped_path, event->drop.file);
        SDL_free(event->drop.file);
        // That screen installs it.
        if (app->session == NULL && app->playback == NULL && pack_is_named_by(app->dropped_path)) {
            app_go_to_mission(app, CAMPAIGN_PACK, WISH_TO_READ);
        }
        return true;
    } else if (event->type == SDL_KEYDOWN && event->key.repeat == 0 && !ui_has_keyboard(app->ui) &&
               key_chord_equal(key_chord_of(&event->key), app->settings->keys.actions[KEY_FULL_SCREEN])) {
        app->settings->full_screen = !app->settings->full_screen;
        app->settings_changed = true;
        return true;
    }
    return false;
}

static void handle_event(Shell *shell, SDL_Event *event) {
    App *app = &shell->app;
    const ScreenType *type = shell->route.type;
    app->seconds = clock_seconds();
    if (listing_file_take_event(&shell->listing, event)) {
        run_pass(shell);
        write_listing(shell);
        return;
    }
    app->needs_frame = true;
    display_convert_to_pixels(app, event);
    if (handle_own_event(app, event)) {
        return;
    }
    const bool is_taken = ui_feed(app->ui, event, type->handle_event == NULL);
    if (is_taken) {
        run_pass(shell);
    }
    if (type->handle_event != NULL && (!is_taken || event->type == SDL_MOUSEBUTTONUP)) {
        type->handle_event(shell->route.state, event);
    }
    serve_requests(shell);
    // The next event must meet the boxes as this one has left them, even if no frame comes between.
    if (is_taken || event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONUP) {
        run_pass(shell);
    }
}

static void draw_frame(Shell *shell) {
    App *app = &shell->app;
    app->needs_frame = false;
    shell->drawn_seconds = app->seconds;
    run_pass(shell);
    if (!display_is_hidden(app)) {
        SDL_SetRenderDrawColor(app->renderer, COLOUR_VOID.r, COLOUR_VOID.g, COLOUR_VOID.b, SDL_ALPHA_OPAQUE);
        SDL_RenderClear(app->renderer);
        if (shell->route.type->draw != NULL) {
            shell->route.type->draw(shell->route.state);
        }
        ui_draw(app->ui);
        batch_flush(app->batch);
        SDL_RenderPresent(app->renderer);
    }
    write_listing(shell);
}

static void take_turn(Shell *shell) {
    App *app = &shell->app;
    const double elapsed = fmin(app->seconds - shell->turn_seconds, longest_step_seconds);
    shell->turn_seconds = app->seconds;
    app->wake_seconds = 0;
    route_poll(&shell->route);
    const bool is_new = route_follow(&shell->route);
    const ScreenType *type = shell->route.type;
    if (type->update != NULL) {
        type->update(shell->route.state, is_new ? 0 : (float)elapsed);
    }
    const bool is_settling = shell->is_unsettled && app->seconds >= shell->drawn_seconds + settle_period_seconds;
    if (type->animates || app->needs_frame || is_settling || app->seconds >= ui_pass_due_seconds(app->ui)) {
        draw_frame(shell);
    }
    g_clear_pointer(&app->dropped_path, g_free);
    serve_requests(shell);
    if (shell->store_seconds > 0 && app->seconds >= shell->store_seconds) {
        store_settings(shell);
    }
}

// Infinite while only the player can change anything.
static double next_turn_seconds(const Shell *shell) {
    const App *app = &shell->app;
    if (listing_file_holds_screen(&shell->listing)) {
        return INFINITY;
    }
    if (shell->route.type->animates || app->needs_frame) {
        return shell->drawn_seconds + display_frame_seconds(app);
    }
    const bool polls = app->session != NULL || shell->is_unsettled || shell->store_seconds > 0;
    return fmin(polls ? shell->turn_seconds + poll_period_seconds : INFINITY,
                fmin(app->wake_seconds > 0 ? app->wake_seconds : INFINITY, ui_pass_due_seconds(app->ui)));
}

static bool is_quitting(Shell *shell) {
    const Route *route = &shell->route;
    if (shell->app.wants_to_quit && route->type->may_quit != NULL) {
        shell->app.wants_to_quit = route->type->may_quit(route->state);
    }
    return shell->app.wants_to_quit;
}

static void run_loop(Shell *shell) {
    App *app = &shell->app;
    while (!is_quitting(shell)) {
        app->seconds = clock_seconds();
        if (app->seconds >= next_turn_seconds(shell)) {
            take_turn(shell);
        }
        const double wait = next_turn_seconds(shell) - clock_seconds();
        SDL_Event event;
        bool has_event = SDL_WaitEventTimeout(&event, isinf(wait) ? -1 : (int)ceil(fmax(0, wait) * 1000)) != 0;
        for (; has_event; has_event = SDL_PollEvent(&event) != 0) {
            // Of files that are dropped together, each has a turn.
            if (event.type == SDL_DROPFILE && app->dropped_path != NULL) {
                take_turn(shell);
            }
            handle_event(shell, &event);
        }
    }
}

static void start(Shell *shell, const Launch *launch) {
    App *app = &shell->app;
    app->batch = batch_new(app->renderer);
    app->ui = ui_new(app->batch, launch->listing_path != NULL);
    app->audio = audio_open(volumes_of(app->settings));
    display_set_full_screen(app, app->settings->full_screen);
    if (launch->address != NULL) {
        app->next_screen = SCREEN_SERVERS;
        app_connect(app, launch->address);
    } else if (launch->skirmish != NULL) {
        app_open_skirmish(app, launch->skirmish);
    } else if (launch->mission != NULL) {
        app_open_mission(app, launch->mission);
    }
    app->seconds = clock_seconds();
    serve_requests(shell);
}

static bool stop(Shell *shell, GError **error) {
    App *app = &shell->app;
    route_close(&shell->route);
    const bool is_saved = app_autosave(app, error);
    app_disconnect(app);
    if (shell->store_seconds > 0 || app->settings_changed) {
        store_settings(shell);
    }
    audio_close(app->audio);
    ui_free(app->ui);
    batch_free(app->batch);
    return is_saved;
}

static void explain_settings(App *app, const GError *problem) {
    const char *copy = app->settings->damaged_copy;
    g_autofree char *text =
        copy != NULL
            ? g_strdup_printf(_("%s\n\nThe other settings are kept. The damaged file is now %s."), problem->message,
                              copy)
            : g_strdup_printf(
                  _("%s\n\nThe file is left as it is, so changes to the settings will last only until you quit."),
                  problem->message);
    app_show_message(app, _("Some settings could not be read"), text);
}

bool shell_run(const Launch *launch, GError **error) {
    Shell shell = {.app = {.home = launch->home, .name_for_now = launch->name, .playback = launch->playback},
                   .listing.path = launch->listing_path};
    App *app = &shell.app;
    shell.route.app = app;
    g_autoptr(GError) problem = NULL;
    app->settings = settings_load(launch->home, &problem);
    apply_language(&shell);
    if (problem != NULL) {
        explain_settings(app, problem);
    }
    bool is_sound = display_open(app, launch->width, launch->height, error);
    if (is_sound) {
        start(&shell, launch);
        run_loop(&shell);
        is_sound = stop(&shell, error);
    }
    display_close(app);
    g_clear_pointer(&app->playback, playback_free);
    settings_free(app->settings);
    g_free(app->message_title);
    g_free(app->message);
    g_free(app->dropped_path);
    g_free(app->brought_machine);
    g_free(app->workshop.folder);
    g_free(app->workshop.file);
    g_free(app->workshop.design);
    g_free(app->missions.id);
    listing_file_clear(&shell.listing);
    g_free(app->arcade_run.next_id);
    g_free(shell.language);
    return is_sound;
}
