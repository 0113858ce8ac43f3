// A server's address, and its rooms.
#include "client/screens/connection.h"
#include "client/screens/page.h"
#include "client/screens/screens.h"
#include "client/ui/field.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { SIDE_WIDTH = 380, HOST_WIDTH = 150, SECTOR_WIDTH = 130, SLOTS_WIDTH = 80, ACTIONS_WIDTH = 220 };

typedef struct {
    App *app;
    GString *address, *player_name, *room_name;
} Servers;

static void *open_servers(App *app) {
    Servers *servers = g_new(Servers, 1);
    *servers = (Servers){app, g_string_new(app->settings->last_server), g_string_new(app_player_name(app)),
                         g_string_new(NULL)};
    return servers;
}

static void close_servers(void *state) {
    Servers *servers = state;
    g_string_free(servers->address, true);
    g_string_free(servers->player_name, true);
    g_string_free(servers->room_name, true);
    g_free(servers);
}

static bool is_online(const App *app) {
    return app->session != NULL && session_status(app->session) == SESSION_ONLINE;
}

static void build_login(Servers *servers) {
    App *app = servers->app;
    Ui *ui = app->ui;
    UI_LABEL(ui, _("Your name"), .font = FONT_LABEL, .colour = COLOUR_DIM);
    page_name_field(app, servers->player_name, 0, TALL_CONTROL_HEIGHT);
    UI_LABEL(ui, _("Address or invite link"), .font = FONT_LABEL, .colour = COLOUR_DIM);
    const bool is_submitted = UI_FIELD(ui, servers->address, .name = "address", .placeholder = "example.org:24444",
                                       .height = TALL_CONTROL_HEIGHT, .max_characters = MAX_ADDRESS_CHARACTERS)
                                  .submitted;
    g_autofree char *address = g_strstrip(g_strdup(servers->address->str));
    const bool is_clicked = UI_BUTTON(ui, .name = "connect", .text = _("Connect"), .look = LOOK_PRIMARY,
                                      .height = TALL_CONTROL_HEIGHT, .disabled = address[0] == '\0');
    if ((is_clicked || is_submitted) && address[0] != '\0') {
        app_connect(app, address);
    }
    UI_LABEL(ui, _("Anyone can host: run mirror44-server, and give the others that machine's address."),
             .font = FONT_LABEL, .colour = COLOUR_FAINT, .wraps = true);
}

static void build_link(App *app) {
    Ui *ui = app->ui;
    UI_ROW (ui, .name = "link", .look = LOOK_WELL, .height = TALL_CONTROL_HEIGHT, .padding = {11, 0}, .gap = 10) {
        ui_icon(ui, ICON_GLOBE, 16, is_online(app) ? COLOUR_GOOD : COLOUR_WARNING);
        UI_LABEL(ui, app->settings->last_server, .font = FONT_CONTROL, .elides = true);
    }
    if (is_online(app)) {
        UI_LABEL(ui, _("The server's key"), .font = FONT_LABEL, .colour = COLOUR_DIM);
        UI_LABEL(ui, session_server(app->session)->fingerprint.text, .font = FONT_MONO, .colour = COLOUR_FAINT);
    }
    if (UI_BUTTON(ui, .name = "disconnect", .text = is_online(app) ? _("Disconnect") : _("Cancel"),
                  .height = TALL_CONTROL_HEIGHT)) {
        app_disconnect(app);
    }
}

static void build_new_room(Servers *servers) {
    App *app = servers->app;
    Ui *ui = app->ui;
    const char *usual_name = ui_format(ui, _("%s's room"), app_player_name(app));
    const char *suggestion = g_utf8_strlen(usual_name, -1) <= MAX_NAME_CHARACTERS ? usual_name : app_player_name(app);
    page_heading(ui, _("New room"), NULL);
    const bool is_submitted = UI_FIELD(ui, servers->room_name, .name = "room-name", .placeholder = suggestion,
                                       .height = TALL_CONTROL_HEIGHT, .max_characters = MAX_NAME_CHARACTERS)
                                  .submitted;
    if (UI_BUTTON(ui, .name = "create", .text = _("Create a room"), .icon = ICON_PLUS, .look = LOOK_PRIMARY,
                  .height = TALL_CONTROL_HEIGHT) ||
        is_submitted) {
        g_autofree char *name = g_strstrip(g_strdup(servers->room_name->str));
        const RoomOptions options = room_default_options(random_sector_number());
        session_create_room(app->session, name[0] != '\0' ? name : suggestion, &options, false);
    }
}

static const char *why_not_join(const RoomSummary *room) {
    if (room->phase != ROOM_OPEN) {
        return _("The match has begun");
    }
    return room->slot_count >= room->options.slot_limit ? _("Every slot is taken") : NULL;
}

static void build_room_actions(App *app, const RoomSummary *room) {
    Ui *ui = app->ui;
    const char *obstacle = why_not_join(room);
    const bool may_watch = room->options.allow_spectators;
    UI_ROW (ui, .width = ACTIONS_WIDTH, .gap = 8) {
        if (UI_BUTTON(ui, .name = "watch", .text = _("Watch"), .grow = 1, .disabled = !may_watch,
                      .tooltip = may_watch ? NULL : _("The host allows no spectators"))) {
            session_join_room(app->session, room->id, true);
        }
        if (UI_BUTTON(ui, .name = "join", .text = _("Join"), .look = LOOK_PRIMARY, .grow = 1,
                      .disabled = obstacle != NULL, .tooltip = obstacle)) {
            session_join_room(app->session, room->id, false);
        }
    }
}

static void build_room(App *app, const RoomSummary *room) {
    Ui *ui = app->ui;
    const RoomOptions *options = &room->options;
    UI_ROW (ui, .name = ui_format(ui, "room-%u", room->id), .look = LOOK_CARD, .height = 50, .padding = {14, 0},
            .gap = 12) {
        UI_ROW (ui, .grow = 1, .gap = 10) {
            UI_LABEL(ui, room->name, .font = FONT_NAME, .elides = true);
            if (room->phase != ROOM_OPEN) {
                ui_chip(ui, _("Playing"), COLOUR_WARNING);
            }
        }
        UI_LABEL(ui, room->host_name, .colour = COLOUR_DIM, .width = HOST_WIDTH, .elides = true);
        UI_COLUMN (ui, .width = SECTOR_WIDTH) {
            UI_LABEL(ui, ui_format(ui, "%" G_GUINT64_FORMAT, options->sector), .font = FONT_MONO, .elides = true);
            UI_LABEL(ui, ui_format(ui, _("%u × %u m"), options->width_m, options->height_m), .font = FONT_LABEL,
                     .colour = COLOUR_FAINT);
        }
        UI_LABEL(ui, ui_format(ui, "%u / %u", room->slot_count, options->slot_limit), .font = FONT_MONO,
                 .width = SLOTS_WIDTH);
        build_room_actions(app, room);
    }
}

static void build_rooms(App *app) {
    Ui *ui = app->ui;
    size_t count = 0;
    const RoomSummary *rooms = is_online(app) ? session_rooms(app->session, &count) : NULL;
    page_heading(ui, _("Rooms"), NULL);
    if (app->session == NULL) {
        page_empty_note(ui, ICON_GLOBE, _("Not connected"), _("Connect to a server to see its rooms."));
    } else if (!is_online(app)) {
        page_empty_note(ui, ICON_GLOBE, _("Connecting…"), _("Waiting for the server to answer."));
    } else if (count == 0) {
        page_empty_note(ui, ICON_FLAG, _("No rooms yet"), _("Create one, and the others will see it here."));
    } else {
        UI_ROW (ui, .padding = {14, 0}, .gap = 12) {
            UI_LABEL(ui, _("Room"), .font = FONT_HEADING, .colour = COLOUR_FAINT, .grow = 1);
            UI_LABEL(ui, _("Host"), .font = FONT_HEADING, .colour = COLOUR_FAINT, .width = HOST_WIDTH);
            UI_LABEL(ui, _("Sector"), .font = FONT_HEADING, .colour = COLOUR_FAINT, .width = SECTOR_WIDTH);
            UI_LABEL(ui, _("Slots"), .font = FONT_HEADING, .colour = COLOUR_FAINT, .width = SLOTS_WIDTH);
            UI_LEAF(ui, .width = ACTIONS_WIDTH);
        }
        UI_COLUMN (ui, .name = "rooms", .grow = 1, .gap = 4, .scrolls = true) {
            for (size_t i = 0; i < count; i++) {
                build_room(app, &rooms[i]);
            }
        }
    }
}

static void build_side(Servers *servers) {
    Ui *ui = servers->app->ui;
    UI_COLUMN (ui, .look = LOOK_PANEL, .padding = {16, 16}, .gap = 10) {
        page_heading(ui, _("Server"), NULL);
        if (servers->app->session == NULL) {
            build_login(servers);
        } else {
            build_link(servers->app);
        }
    }
    if (is_online(servers->app)) {
        UI_COLUMN (ui, .look = LOOK_PANEL, .padding = {16, 16}, .gap = 10) {
            build_new_room(servers);
        }
    }
}

static void build_servers(void *state) {
    Servers *servers = state;
    App *app = servers->app;
    Ui *ui = app->ui;
    PAGE (app) {
        UI_ROW (ui, .gap = 8) {
            if (page_title(ui, _("Multiplayer"), true)) {
                app_disconnect(app);
                app->next_screen = SCREEN_MENU;
            }
        }
        UI_ROW (ui, .grow = 1, .gap = PAGE_GAP, .align = ALIGN_STRETCH) {
            UI_COLUMN (ui, .width = SIDE_WIDTH, .gap = PAGE_GAP) {
                build_side(servers);
            }
            UI_COLUMN (ui, .look = LOOK_PANEL, .grow = 1, .padding = {16, 16}, .gap = 12) {
                build_rooms(app);
            }
        }
    }
}

const ScreenType servers_screen = {
    .name = "servers", .open = open_servers, .close = close_servers, .build = build_servers};
