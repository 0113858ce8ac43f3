// Finding or hosting a server, and then its rooms.
#include "client/screens/connection.h"
#include "client/screens/page.h"
#include "client/screens/screens.h"
#include "client/screens/servers/room_list.h"
#include "client/screens/servers/server_list.h"
#include "client/ui/field.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { SIDE_WIDTH = 380 };

typedef struct {
    App *app;
    GString *address, *listen_address, *player_name, *room_name;
    ServerList *servers;
    RoomList rooms;
    bool wants_out; // of the server; a host is asked first
    bool wants_menu;
} Servers;

static void *open_servers(App *app) {
    Servers *servers = g_new(Servers, 1);
    *servers = (Servers){.app = app,
                         .address = g_string_new(app->settings->last_server),
                         .listen_address = g_string_new(app->settings->listen_address),
                         .player_name = g_string_new(app_player_name(app)),
                         .room_name = g_string_new(NULL),
                         .servers = server_list_new(app),
                         .rooms.password = g_string_new(NULL)};
    return servers;
}

static void close_servers(void *state) {
    Servers *servers = state;
    g_string_free(servers->address, true);
    g_string_free(servers->listen_address, true);
    g_string_free(servers->player_name, true);
    g_string_free(servers->room_name, true);
    g_string_free(servers->rooms.password, true);
    server_list_free(servers->servers);
    g_free(servers);
}

static void update_servers(void *state, G_GNUC_UNUSED float elapsed_seconds) {
    const Servers *servers = state;
    if (servers->app->session == NULL) {
        server_list_update(servers->servers);
    }
}

static void build_caption(Ui *ui, const char *text) {
    UI_LABEL(ui, text, .font = FONT_LABEL, .colour = COLOUR_DIM, .wraps = true);
}

static void build_login(Servers *servers) {
    App *app = servers->app;
    Ui *ui = app->ui;
    page_heading(ui, _("Join a server"), NULL);
    build_caption(ui, _("Your name"));
    page_name_field(app, servers->player_name, 0, TALL_CONTROL_HEIGHT);
    build_caption(ui, _("Address or invite link"));
    const bool is_submitted = UI_FIELD(ui, servers->address, .name = "address", .placeholder = "example.org:24444",
                                       .height = TALL_CONTROL_HEIGHT, .max_characters = MAX_ADDRESS_CHARACTERS)
                                  .submitted;
    const char *address = page_trimmed(ui, servers->address);
    const bool is_clicked = UI_BUTTON(ui, .name = "connect", .text = _("Connect"), .look = LOOK_PRIMARY,
                                      .height = TALL_CONTROL_HEIGHT, .disabled = address[0] == '\0');
    if ((is_clicked || is_submitted) && address[0] != '\0') {
        app_connect(app, address);
    }
}

static void build_hosting(Servers *servers) {
    App *app = servers->app;
    Ui *ui = app->ui;
    page_heading(ui, _("Host a game"), NULL);
    build_caption(ui, _("Runs a server on this computer while you stay on it. Friends outside your network need its "
                        "UDP port forwarded."));
    UI_ROW (ui, .gap = 12) {
        build_caption(ui, _("Listen on"));
        UI_FIELD(ui, servers->listen_address, .name = "listen", .placeholder = EVERY_ADDRESS ":24444", .grow = 1,
                 .max_characters = MAX_ADDRESS_CHARACTERS);
    }
    if (UI_BUTTON(ui, .name = "host", .text = _("Start hosting"), .icon = ICON_HOME, .height = TALL_CONTROL_HEIGHT)) {
        settings_set_text(&app->settings->listen_address, page_trimmed(ui, servers->listen_address));
        app->settings_changed = true;
        app_host(app);
    }
}

static void build_link(Servers *servers) {
    App *app = servers->app;
    Ui *ui = app->ui;
    const bool is_online = app_is_on_public_server(app);
    page_heading(ui, _("Server"), app_is_hosting(app) ? _("On this computer") : NULL);
    UI_ROW (ui, .name = "link", .gap = 10, .min_height = CONTROL_HEIGHT) {
        ui_icon(ui, ICON_GLOBE, 22, is_online ? COLOUR_GOOD : COLOUR_WARNING);
        UI_COLUMN (ui, .grow = 1, .gap = 1) {
            UI_LABEL(ui, page_short_address(ui, app_invite(app)), .font = FONT_NAME, .elides = true);
            UI_LABEL(ui, is_online ? session_server(app->session)->name : _("Connecting…"), .font = FONT_LABEL,
                     .colour = COLOUR_DIM, .elides = true);
        }
        if (is_online && !app_is_hosting(app)) {
            page_favourite_button(app, app_invite(app));
        }
    }
    if (is_online) {
        build_caption(ui, _("The server's key"));
        UI_LABEL(ui, session_server(app->session)->fingerprint.text, .font = FONT_MONO, .colour = COLOUR_FAINT);
        page_invite_button(app);
    }
    const char *leaving = app_is_hosting(app) ? _("Stop hosting") : _("Disconnect");
    servers->wants_out |= UI_BUTTON(ui, .name = "disconnect", .text = is_online ? leaving : _("Cancel"));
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
    const bool is_clicked = UI_BUTTON(ui, .name = "create", .text = _("Create a room"), .icon = ICON_PLUS,
                                      .look = LOOK_PRIMARY, .height = TALL_CONTROL_HEIGHT);
    const bool is_arena = UI_BUTTON(ui, .name = "create-arena", .text = _("Create an arena room"), .icon = ICON_ATTACK,
                                    .height = TALL_CONTROL_HEIGHT);
    if (is_clicked || is_submitted || is_arena) {
        const char *name = page_trimmed(ui, servers->room_name);
        const RoomOptions options = is_arena ? room_arena_options(random_sector_number(), ARENA_FACING)
                                             : room_default_options(random_sector_number());
        session_create_room(app->session, name[0] != '\0' ? name : suggestion, &options, false);
    }
}

static void build_side_panel(Servers *servers, void (*build)(Servers *)) {
    UI_COLUMN (servers->app->ui, .look = LOOK_PANEL, .padding = {16, 16}, .gap = 10) {
        build(servers);
    }
}

static void build_side(Servers *servers) {
    const App *app = servers->app;
    build_side_panel(servers, app->session == NULL ? build_login : build_link);
    if (app->session == NULL) {
        build_side_panel(servers, build_hosting);
    } else if (app_is_on_public_server(app)) {
        build_side_panel(servers, build_new_room);
    }
}

static void build_lists(Servers *servers) {
    App *app = servers->app;
    if (app_is_on_public_server(app)) {
        room_list_build(&servers->rooms, app);
    } else if (app->session != NULL) {
        page_empty_note(app->ui, ICON_GLOBE, _("Connecting…"), _("Waiting for the server to answer."));
    } else {
        const char *chosen = server_list_build(servers->servers);
        if (chosen != NULL) {
            g_string_assign(servers->address, chosen);
            app_connect(app, chosen);
        }
    }
}

static void get_out(Servers *servers) {
    App *app = servers->app;
    const Answer answer = app_is_hosting(app) ? ui_question(app->ui, "confirm", _("Stop hosting?"),
                                                            _("Everyone on your server will be disconnected."),
                                                            _("Stop hosting"), _("Cancel"))
                                              : ANSWER_YES;
    if (answer == ANSWER_YES) {
        app_disconnect(app);
        app->next_screen = servers->wants_menu ? SCREEN_MENU : SCREEN_SERVERS;
    }
    servers->wants_out &= answer == ANSWER_NONE;
    servers->wants_menu &= answer == ANSWER_NONE;
}

static void build_servers(void *state) {
    Servers *servers = state;
    Ui *ui = servers->app->ui;
    PAGE (servers->app) {
        UI_ROW (ui, .gap = 8) {
            servers->wants_menu |= page_title(ui, _("Multiplayer"), true);
        }
        UI_ROW (ui, .grow = 1, .gap = PAGE_GAP, .align = ALIGN_STRETCH) {
            UI_COLUMN (ui, .width = SIDE_WIDTH, .gap = PAGE_GAP) {
                build_side(servers);
            }
            UI_COLUMN (ui, .look = LOOK_PANEL, .grow = 1, .padding = {16, 16}, .gap = 12) {
                build_lists(servers);
            }
        }
    }
    if (servers->wants_out || servers->wants_menu) {
        get_out(servers);
    }
}

const ScreenType servers_screen = {
    .name = "servers", .open = open_servers, .close = close_servers, .update = update_servers, .build = build_servers};
