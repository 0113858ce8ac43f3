#include "client/screens/servers/server_list.h"

#include "client/screens/page.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "protocol/channel/discovery.h"

static const double ask_period_seconds = 2;
static const double listening_seconds = 0.4; // after asking, answers are read often, so that their times are true
static const double quick_poll_seconds = 0.005;

struct ServerList {
    App *app;
    Discovery *discovery; // NULL where no socket could be made
    const FoundServer *found;
    size_t found_count;
    bool is_searching; // nothing is broadcast until the player asks
    double asked_seconds;
    int64_t news; // changes with any answer
};

ServerList *server_list_new(App *app) {
    ServerList *list = g_new(ServerList, 1);
    *list = (ServerList){.app = app, .discovery = discovery_new(NULL)};
    return list;
}

void server_list_free(ServerList *list) {
    discovery_free(list->discovery);
    g_free(list);
}

static void ask(const ServerList *list) {
    const GPtrArray *favourites = list->app->settings->favourites;
    Invite address;
    for (unsigned i = 0; i < favourites->len; i++) {
        if (invite_parse(&address, favourites->pdata[i], NULL)) {
            discovery_ask(list->discovery, &address);
        }
    }
    if (list->is_searching) {
        discovery_ask(list->discovery, &(Invite){.host = BROADCAST_HOST, .port = DEFAULT_PORT});
    }
}

void server_list_update(ServerList *list) {
    App *app = list->app;
    if (list->discovery == NULL || (app->settings->favourites->len == 0 && !list->is_searching)) {
        list->found_count = 0;
        return;
    }
    if (app->seconds >= list->asked_seconds + ask_period_seconds) {
        list->asked_seconds = app->seconds;
        ask(list);
    }
    list->found = discovery_poll(list->discovery, &list->found_count);
    int64_t news = 0;
    for (size_t i = 0; i < list->found_count; i++) {
        news ^= list->found[i].answered_us;
    }
    app->needs_frame |= news != list->news;
    list->news = news;
    const bool is_listening = app->seconds < list->asked_seconds + listening_seconds;
    app->wake_seconds = is_listening ? app->seconds + quick_poll_seconds : list->asked_seconds + ask_period_seconds;
}

static const FoundServer *answer_of(const ServerList *list, const char *favourite) {
    Invite address;
    const bool is_valid = invite_parse(&address, favourite, NULL);
    for (size_t i = 0; i < list->found_count && is_valid; i++) {
        if (list->found[i].address.port == address.port &&
            g_ascii_strcasecmp(list->found[i].address.host, address.host) == 0) {
            return &list->found[i];
        }
    }
    return NULL;
}

static void build_figures(Ui *ui, const FoundServer *found) {
    if (found == NULL) {
        UI_LABEL(ui, _("No answer"), .font = FONT_LABEL, .colour = COLOUR_FAINT);
    } else if (!found->compatible) {
        ui_chip(ui, _("Another version"), COLOUR_WARNING);
    } else {
        UI_LABEL(ui, ui_format(ui, _("Players: %u · Rooms: %u"), found->card.players, found->card.rooms),
                 .font = FONT_LABEL, .colour = COLOUR_DIM);
        UI_ROW (ui, .width = 90, .gap = 8, .justify = ALIGN_END) {
            page_ping(ui, found->round_trip_ms);
        }
    }
}

// `found` is NULL for a server that has not answered.
static bool build_server(App *app, const char *name, const char *address, const FoundServer *found) {
    Ui *ui = app->ui;
    bool is_chosen = false;
    UI_ROW (ui, .name = name, .look = LOOK_CARD, .height = 52, .padding = {10, 0}, .gap = 12) {
        page_favourite_button(app, address);
        UI_COLUMN (ui, .grow = 1, .gap = 1) {
            const bool is_named = found != NULL && found->card.name[0] != '\0';
            UI_LABEL(ui, is_named ? found->card.name : page_short_address(ui, address), .font = FONT_NAME,
                     .elides = true);
            if (is_named) {
                UI_LABEL(ui, page_short_address(ui, address), .font = FONT_LABEL, .colour = COLOUR_DIM, .elides = true);
            }
        }
        build_figures(ui, found);
        is_chosen =
            UI_BUTTON(ui, .name = "connect", .text = _("Connect"), .look = found != NULL ? LOOK_PRIMARY : LOOK_BUTTON);
    }
    return is_chosen;
}

static const char *build_servers(const ServerList *list) {
    Ui *ui = list->app->ui;
    const GPtrArray *favourites = list->app->settings->favourites;
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    const char *chosen = NULL;
    for (unsigned i = 0; i < favourites->len; i++) {
        const char *address = ui_format(ui, "%s", (const char *)favourites->pdata[i]);
        const FoundServer *found = answer_of(list, address);
        g_ptr_array_add(listed, (void *)found);
        chosen = build_server(list->app, ui_format(ui, "favourite-%u", i + 1), address, found) ? address : chosen;
    }
    for (size_t i = 0; i < list->found_count && list->is_searching; i++) {
        const FoundServer *found = &list->found[i];
        const char *address = ui_format(ui, "%s:%u", found->address.host, found->address.port);
        if (!g_ptr_array_find(listed, found, NULL)) {
            g_ptr_array_add(listed, (void *)found);
            chosen = build_server(list->app, address, address, found) ? address : chosen;
        }
    }
    if (listed->len == 0 && list->is_searching) {
        page_empty_note(ui, ICON_SEARCH, _("Searching…"), _("No server on the local network has answered yet."));
    } else if (listed->len == 0) {
        page_empty_note(ui, ICON_GLOBE, _("No servers yet"),
                        _("Type an address, search the local network, or host a game yourself."));
    }
    return chosen;
}

const char *server_list_build(ServerList *list) {
    Ui *ui = list->app->ui;
    const char *chosen = NULL;
    UI_ROW (ui, .gap = 12) {
        UI_LABEL(ui, _("Servers"), .font = FONT_HEADING, .grow = 1);
        if (UI_BUTTON(ui, .name = "search", .text = _("Search the local network"), .icon = ICON_SEARCH,
                      .active = list->is_searching, .disabled = list->discovery == NULL)) {
            list->is_searching = !list->is_searching;
            list->asked_seconds = 0;
        }
    }
    UI_COLUMN (ui, .name = "list", .grow = 1, .gap = 4, .scrolls = true) {
        chosen = build_servers(list);
    }
    return chosen;
}
