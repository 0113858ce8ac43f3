#include "server/lab/bot.h"

#include "common/base/units.h"
#include "common/script/model/program.h"
#include "protocol/codec/envelope.h"
#include "protocol/view/view.h"

enum { ORDER_INTERVAL_US = G_USEC_PER_SEC, FRAME_US = G_USEC_PER_SEC / 10, STROLL_M = 10, SCREEN_M = 60 };

#define BOT_COLONY "swarm"

bool bot_open(Bot *bot, const Invite *server, int number, const Bot *host, GError **error) {
    const Identity identity = identity_generate();
    g_autofree char *name = g_strdup_printf("Bot %d", number);
    const SessionConfig config = {.server = *server, .identity = &identity, .name = name};
    *bot = (Bot){.session = session_open(&config, error), .host = host, .random = {(uint64_t)number}};
    if (bot->session && !host) {
        const RoomOptions options = room_default_options((uint64_t)number);
        session_create_room(bot->session, name, &options, false);
        session_choose_colony(bot->session, BOT_COLONY);
    }
    return bot->session != NULL;
}

void bot_close(Bot *bot) {
    if (bot->session)
        session_leave_room(bot->session);
    session_close(bot->session);
}

static void prepare(Bot *bot) {
    const RoomState *room = session_room(bot->host ? bot->host->session : bot->session);
    if (!room || room->phase != ROOM_OPEN)
        return;
    if (bot->host && !bot->asked_to_join) {
        bot->asked_to_join = true;
        session_join_room(bot->session, room->id, false);
        session_choose_colony(bot->session, BOT_COLONY);
    }
    room = session_room(bot->session);
    if (!room || room->phase != ROOM_OPEN || room->revision == bot->acted_on_revision || room->slot_count < 2 ||
        !*room->slots[0].colony || !*room->slots[1].colony || (!bot->host && !room->slots[1].ready))
        return;
    bot->acted_on_revision = room->revision;
    if (bot->host)
        session_set_ready(bot->session, true);
    else
        session_start(bot->session);
}

// A formation's members would refuse.
static const ViewObject *pick_lone_unit(Bot *bot, const View *view) {
    size_t count = 0;
    const ViewObject *objects = view_objects(view, &count);
    const ViewObject *picked = NULL;
    uint64_t candidates = 0;
    for (size_t i = 0; i < count; i++) {
        const ObjectRecord *record = &objects[i].record;
        if (record->colony == view_match(view)->own_colony && !(record->flags & (OBJECT_WRECK | OBJECT_CARRIED)) &&
            record->formation == 0 && random_below(&bot->random, ++candidates) == 0)
            picked = &objects[i];
    }
    return picked;
}

// Looks at a unit, and sends it a few steps.
static uint32_t give_order(Bot *bot, View *view) {
    const ViewObject *unit = pick_lone_unit(bot, view);
    if (!unit)
        return 0;
    uint32_t id = unit->record.id;
    const Cell at = {(int32_t)unit->pose.x, (int32_t)unit->pose.y};
    view_set_focus(view, &(Focus){{at.x - SCREEN_M, at.y - SCREEN_M}, {at.x + SCREEN_M, at.y + SCREEN_M}, {id}, 0});
    const int32_t x_m = at.x + random_between(&bot->random, -STROLL_M, STROLL_M);
    const int32_t y_m = at.y + random_between(&bot->random, -STROLL_M, STROLL_M);
    M44__Position point = {MESSAGE_OF(position), .x = CLAMP(x_m, 0, view_match(view)->width_m - 1) * METRE,
                           .y = CLAMP(y_m, 0, view_match(view)->height_m - 1) * METRE};
    M44__Argument *argument = &(M44__Argument){MESSAGE_OF(argument), .point = &point};
    const M44__Command command = {
        MESSAGE_OF(command), .kind = M44__COMMAND__KIND__ORDER, .n_units = 1,     .units = &id,
        .has_name = true,    .name = field_of_text("Move"),     .n_arguments = 1, .arguments = &argument};
    return session_command(bot->session, &command);
}

static void command_units(Bot *bot, View *view, BotFigures *figures) {
    const int64_t now_us = g_get_monotonic_time();
    if (bot->awaited_order != 0 && session_commands_done(bot->session) >= bot->awaited_order) {
        const double latency_ms = (double)(now_us - bot->order_sent_us) / 1000;
        g_array_append_val(figures->latencies_ms, latency_ms);
        bot->awaited_order = 0;
    }
    if (now_us - bot->frame_us >= FRAME_US) {
        view_advance(view, (double)(now_us - bot->frame_us) / G_USEC_PER_SEC, TICKS_PER_SECOND);
        bot->frame_us = now_us;
    }
    if (bot->awaited_order == 0 && now_us >= bot->order_due_us) {
        // Uneven, so that orders fall at every phase of a tick.
        bot->order_due_us = now_us + ORDER_INTERVAL_US / 2 + (int64_t)random_below(&bot->random, ORDER_INTERVAL_US);
        bot->order_sent_us = now_us;
        bot->awaited_order = give_order(bot, view);
    }
}

static void read_events(Bot *bot, BotFigures *figures) {
    size_t count = 0;
    const SessionEvent *events = session_events(bot->session, &count);
    for (size_t i = 0; i < count; i++) {
        figures->refusals += events[i].kind == SESSION_EVENT_REFUSED;
        if (events[i].kind == SESSION_EVENT_MATCH_ENTERED) {
            figures->matches_started += !bot->host && !bot->was_dropped;
            bot->awaited_order = 0;
            bot->frame_us = g_get_monotonic_time();
            bot->order_due_us = bot->frame_us + ORDER_INTERVAL_US / 2;
            session_command(bot->session, ARMY_ORDER(SCRIPT_MAIN));
        }
    }
}

void bot_play(Bot *bot, BotFigures *figures) {
    session_poll(bot->session);
    const bool online = session_status(bot->session) == SESSION_ONLINE;
    bot->was_dropped = bot->was_dropped || (bot->was_online && !online);
    bot->was_online = bot->was_online || online;
    if (!online)
        return;
    read_events(bot, figures);
    session_dismiss_match(bot->session);
    View *view = session_view(bot->session);
    if (view)
        command_units(bot, view, figures);
    else
        prepare(bot);
}
