#include "client/screens/servers/room_list.h"

#include "client/screens/page.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "protocol/session/session.h"

enum { HOST_WIDTH = 140, SECTOR_WIDTH = 120, SLOTS_WIDTH = 70, ACTIONS_WIDTH = 210 };

static const char *why_not_join(const RoomSummary *room) {
    if (room->phase != ROOM_OPEN) {
        return _("The match has begun");
    }
    return room->slot_count >= room->options.slot_limit ? _("Every slot is taken") : NULL;
}

static void enter(RoomList *list, App *app, const RoomSummary *room, bool spectates) {
    if (room->locked) {
        *list = (RoomList){room->id, true, spectates, g_string_truncate(list->password, 0)};
    } else {
        session_join_room(app->session, room->id, spectates);
    }
}

static void build_actions(RoomList *list, App *app, const RoomSummary *room) {
    Ui *ui = app->ui;
    const char *obstacle = why_not_join(room);
    const bool may_watch = room->options.allow_spectators;
    UI_ROW (ui, .width = ACTIONS_WIDTH, .gap = 8) {
        if (UI_BUTTON(ui, .name = "watch", .text = _("Watch"), .grow = 1, .disabled = !may_watch,
                      .tooltip = may_watch ? NULL : _("The host allows no spectators"))) {
            enter(list, app, room, true);
        }
        if (UI_BUTTON(ui, .name = "join", .text = _("Join"), .look = LOOK_PRIMARY, .grow = 1,
                      .disabled = obstacle != NULL, .tooltip = obstacle)) {
            enter(list, app, room, false);
        }
    }
}

static void build_room(RoomList *list, App *app, const RoomSummary *room) {
    Ui *ui = app->ui;
    const RoomOptions *options = &room->options;
    UI_ROW (ui, .name = ui_format(ui, "room-%u", room->id), .look = LOOK_CARD, .height = 50, .padding = {14, 0},
            .gap = 12) {
        UI_ROW (ui, .grow = 1, .gap = 8) {
            if (room->locked) {
                ui_icon(ui, ICON_LOCK, 13, COLOUR_WARNING);
            }
            UI_LABEL(ui, room->name, .font = FONT_NAME, .elides = true);
            if (options->arena != ARENA_NONE) {
                ui_chip(ui, _("Arena"), COLOUR_ORE);
            }
            if (room->phase != ROOM_OPEN) {
                ui_chip(ui, _("Playing"), COLOUR_WARNING);
            }
        }
        UI_LABEL(ui, room->host_name, .colour = COLOUR_DIM, .width = HOST_WIDTH, .elides = true);
        UI_COLUMN (ui, .width = SECTOR_WIDTH) {
            const char *sector =
                options->unknown_sector ? _("Secret") : ui_format(ui, "%" G_GUINT64_FORMAT, options->sector);
            UI_LABEL(ui, options->rated ? _("Rated") : sector, .font = FONT_MONO,
                     .colour = options->rated ? COLOUR_ORE : COLOUR_TEXT, .elides = true);
            UI_LABEL(ui,
                     options->arena != ARENA_NONE ? _("Machines")
                                                  : ui_format(ui, _("%u × %u m"), options->width_m, options->height_m),
                     .font = FONT_LABEL, .colour = COLOUR_FAINT);
        }
        UI_LABEL(ui, ui_format(ui, "%u / %u", room->slot_count, options->slot_limit), .font = FONT_MONO,
                 .width = SLOTS_WIDTH);
        build_actions(list, app, room);
    }
}

static void ask_password(RoomList *list, App *app) {
    const Answer answer = page_ask_password(app->ui, list->password,
                                            _("This room takes a password. Its host can tell you it."), _("Join"));
    if (answer == ANSWER_YES) {
        session_join_locked_room(app->session, list->locked_room, list->spectates, list->password->str);
    }
    list->asks_password = answer == ANSWER_NONE;
}

void room_list_build(RoomList *list, App *app) {
    Ui *ui = app->ui;
    size_t count = 0;
    const RoomSummary *rooms = session_rooms(app->session, &count);
    UI_ROW (ui, .padding = {14, 0}, .gap = 12) {
        UI_LABEL(ui, _("Rooms"), .font = FONT_HEADING, .grow = 1);
        page_column_title(ui, _("Host"), HOST_WIDTH, ALIGN_START);
        page_column_title(ui, _("Sector"), SECTOR_WIDTH, ALIGN_START);
        page_column_title(ui, _("Slots"), SLOTS_WIDTH, ALIGN_START);
        UI_LEAF(ui, .width = ACTIONS_WIDTH);
    }
    UI_COLUMN (ui, .name = "rooms", .grow = 1, .gap = 4, .scrolls = true) {
        for (size_t i = 0; i < count; i++) {
            build_room(list, app, &rooms[i]);
        }
        if (count == 0) {
            page_empty_note(ui, ICON_FLAG, _("No rooms yet"), _("Create one, and the others will see it here."));
        }
    }
    if (list->asks_password) {
        ask_password(list, app);
    }
}
