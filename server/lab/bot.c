#include "server/lab/bot.h"

#include "common/base/units.h"
#include "common/script/model/program.h"
#include "protocol/codec/envelope.h"
#include "protocol/view/view.h"

enum {
    ORDER_INTERVAL_US = G_USEC_PER_SEC,
    FRAME_US = G_USEC_PER_SEC / 10,
    ENTRY_INTERVAL_US = 2 * G_USEC_PER_SEC,
    STROLL_M = 10,
    SCREEN_M = 60,
    // For restless bots. The longest absence outlasts the server's patience with a silent link.
    LONGEST_WHIM_INTERVAL_US = 16 * G_USEC_PER_SEC,
    LONGEST_ABSENCE_US = 30 * G_USEC_PER_SEC,
    SHORT_MATCH_S = 90,
    SHORT_DELAY_S = 5,
};

#define BOT_COLONY "swarm"

// ---- Getting into a match

static char *name_of(const Bot *bot) {
    return g_strdup_printf("Bot %d", bot->number);
}

static bool connect_bot(Bot *bot, GError **error) {
    g_autofree char *name = name_of(bot);
    bot->session =
        session_open(&(SessionConfig){.server = bot->server, .identity = &bot->identity, .name = name}, error);
    bot->has_started = false;
    bot->acted_on_revision = 0;
    bot->entry_due_us = bot->was_online ? g_get_monotonic_time() + ENTRY_INTERVAL_US : 0; // its old room may follow
    return bot->session != NULL;
}

bool bot_open(Bot *bot, GError **error) {
    bot->identity = identity_generate();
    bot->random = (Random){(uint64_t)bot->number};
    return connect_bot(bot, error);
}

void bot_close(Bot *bot) {
    if (bot->session)
        session_leave_room(bot->session);
    session_close(bot->session);
}

static void found_room(Bot *bot) {
    RoomOptions options = room_default_options((uint64_t)bot->number);
    if (bot->is_restless) {
        options.time_limit_s = SHORT_MATCH_S;
        options.allow_spectators = true;
        options.spectator_delay_s = random_below(&bot->random, 2) ? SHORT_DELAY_S : 0;
        options.rated = random_below(&bot->random, 2);
    }
    g_autofree char *name = name_of(bot);
    session_create_room(bot->session, name, &options, false);
}

static const RoomState *room_of_partner(const Bot *bot) {
    return bot->partner->session ? session_room(bot->partner->session) : NULL;
}

static void enter_room(Bot *bot, int64_t now_us) {
    const RoomState *room = room_of_partner(bot);
    const bool spectates = bot->role == BOT_SPECTATOR;
    if (now_us < bot->entry_due_us || (room ? !spectates && room->phase != ROOM_OPEN : bot->role != BOT_FOUNDER))
        return;
    bot->entry_due_us = now_us + ENTRY_INTERVAL_US;
    bot->acted_on_revision = 0;
    if (room)
        session_join_room(bot->session, room->id, spectates);
    else
        found_room(bot);
    if (!spectates)
        session_choose_colony(bot->session, BOT_COLONY);
}

// Absences can leave a pair in two rooms, or a spectator as the host.
static bool is_astray(const Bot *bot, const RoomState *room) {
    const RoomState *partners = room_of_partner(bot);
    return (bot->role != BOT_FOUNDER && partners && partners->id != room->id) ||
           (bot->role == BOT_SPECTATOR && room->host == session_server(bot->session)->player);
}

static void prepare(Bot *bot, const RoomState *room, int64_t now_us) {
    if (now_us >= bot->entry_due_us && is_astray(bot, room)) {
        bot->entry_due_us = now_us + ENTRY_INTERVAL_US;
        session_leave_room(bot->session);
        return;
    }
    const Slot *own = session_own_slot(bot->session);
    if (!own || room->revision == bot->acted_on_revision || room->slot_count < 2)
        return;
    const Slot *other = &room->slots[own == room->slots];
    const bool hosts = room->host == own->player;
    if (!*own->colony || !*other->colony || (hosts && !other->ready))
        return;
    bot->acted_on_revision = room->revision;
    bot->has_started = hosts;
    bot->is_returning = false;
    if (hosts)
        session_start(bot->session);
    else
        session_set_ready(bot->session, true);
}

// ---- Playing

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
    if (bot->role != BOT_SPECTATOR && bot->awaited_order == 0 && now_us >= bot->order_due_us) {
        // Uneven, so that orders fall at every phase of a tick.
        bot->order_due_us = now_us + ORDER_INTERVAL_US / 2 + (int64_t)random_below(&bot->random, ORDER_INTERVAL_US);
        bot->order_sent_us = now_us;
        bot->awaited_order = give_order(bot, view);
    }
}

static void enter_match(Bot *bot, BotFigures *figures) {
    const bool plays = session_own_slot(bot->session) != NULL;
    figures->matches_started += bot->has_started;
    figures->deeds[BOT_REJOINS] += plays && bot->is_returning;
    figures->deeds[BOT_VIEWINGS] += !plays;
    bot->has_started = bot->is_returning = false;
    bot->awaited_order = 0;
    bot->frame_us = g_get_monotonic_time();
    bot->order_due_us = bot->frame_us + ORDER_INTERVAL_US / 2;
    if (plays)
        session_command(bot->session, ARMY_ORDER(SCRIPT_MAIN));
}

static void read_events(Bot *bot, BotFigures *figures) {
    size_t count = 0;
    const SessionEvent *events = session_events(bot->session, &count);
    for (size_t i = 0; i < count; i++) {
        figures->refusals += events[i].kind == SESSION_EVENT_REFUSED;
        figures->deeds[BOT_RESULTS] += events[i].kind == SESSION_EVENT_MATCH_ENDED;
        if (events[i].kind == SESSION_EVENT_MATCH_ENTERED)
            enter_match(bot, figures);
    }
}

// ---- Whims

static void follow_whim(Bot *bot, int64_t now_us, BotFigures *figures) {
    static const BotDeed WHIMS[] = {BOT_CHATS,    BOT_CHATS,    BOT_CHATS,        BOT_CHATS,     BOT_CHATS,
                                    BOT_CHATS,    BOT_CHATS,    BOT_CHATS,        BOT_LISTINGS,  BOT_LISTINGS,
                                    BOT_HANG_UPS, BOT_HANG_UPS, BOT_RESIGNATIONS, BOT_WALK_OUTS, BOT_VANISHINGS};
    const BotDeed whim = WHIMS[random_below(&bot->random, G_N_ELEMENTS(WHIMS))];
    const bool goes_away = whim == BOT_HANG_UPS || whim == BOT_VANISHINGS;
    bot->whim_due_us =
        now_us + (int64_t)random_below(&bot->random, goes_away ? LONGEST_ABSENCE_US : LONGEST_WHIM_INTERVAL_US);
    if (!session_view(bot->session) || (whim == BOT_RESIGNATIONS && bot->role == BOT_SPECTATOR))
        return;
    figures->deeds[whim]++;
    bot->is_returning = goes_away;
    if (whim == BOT_CHATS) {
        session_say(bot->session, "Good luck!", random_below(&bot->random, 2));
    } else if (whim == BOT_LISTINGS) {
        session_list_ladder(bot->session, LADDER_PLAYERS);
        session_list_replays(bot->session, 0);
    } else if (whim == BOT_RESIGNATIONS) {
        session_command(bot->session, &(M44__Command){MESSAGE_OF(command), .kind = M44__COMMAND__KIND__RESIGN});
    } else if (whim == BOT_WALK_OUTS) {
        session_leave_room(bot->session);
    } else {
        (whim == BOT_HANG_UPS ? session_close : session_abandon)(g_steal_pointer(&bot->session));
    }
}

void bot_play(Bot *bot, BotFigures *figures) {
    const int64_t now_us = g_get_monotonic_time();
    if (!bot->session && (now_us < bot->whim_due_us || !connect_bot(bot, NULL)))
        return;
    session_poll(bot->session);
    const SessionStatus status = session_status(bot->session);
    bot->was_dropped = bot->was_dropped || (bot->was_online && status > SESSION_ONLINE);
    if (status != SESSION_ONLINE)
        return;
    bot->was_online = true;
    read_events(bot, figures);
    session_dismiss_match(bot->session);
    View *view = session_view(bot->session);
    const RoomState *room = session_room(bot->session);
    if (view)
        command_units(bot, view, figures);
    else if (!room)
        enter_room(bot, now_us);
    else if (room->phase == ROOM_OPEN)
        prepare(bot, room, now_us);
    if (bot->is_restless && now_us >= bot->whim_due_us)
        follow_whim(bot, now_us, figures);
}
