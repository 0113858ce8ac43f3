#include "common/base/text.h"
#include "server/match/match_state.h"
#include "server/sim/diplomacy.h"
#include "server/sim/industry.h"
#include "server/sim/supply.h"

enum { MAX_ARGUMENTS = 32 };

// A command whose values have been checked. Who may be commanded is checked as each is.
typedef struct {
    Match *match;
    size_t slot;
    const M44__Command *command;
    const char *name; // or NULL
    Point point;
    Order order;
} Request;

static bool read_text(ProtobufCBinaryData bytes, const char *what, Arena *arena, const char **text, GError **error) {
    if (bytes.len > 0 && !text_check_line(what, (const char *)bytes.data, bytes.len, MAX_CHAT_CHARACTERS, error))
        return false;
    *text = arena_text(arena, (const char *)bytes.data, bytes.len);
    return true;
}

// A click past the edge means the edge.
static Point read_point(const Match *match, const M44__Position *position) {
    return (Point){CLAMP(position->x, 0, match->setup.width_m * METRE - 1),
                   CLAMP(position->y, 0, match->setup.height_m * METRE - 1)};
}

static bool read_argument(const Match *match, const M44__Argument *sent, Arena *arena, OrderArgument *argument,
                          GError **error) {
    const int values = (sent->point != NULL) + sent->has_unit + sent->has_contact + sent->has_integer +
                       sent->has_number + sent->has_boolean + sent->has_text;
    if (values != 1)
        return error_set(error, "an argument must have exactly one value");
    if (sent->has_number && !isfinite(sent->number))
        return error_set(error, "a number must be finite");
    if (sent->has_text) {
        argument->kind = ARGUMENT_TEXT;
        return read_text(sent->text, "an argument", arena, &argument->text, error);
    }
    if (sent->point)
        *argument = (OrderArgument){.kind = ARGUMENT_POINT, .point = read_point(match, sent->point)};
    else if (sent->has_unit)
        *argument = (OrderArgument){.kind = ARGUMENT_UNIT, .id = sent->unit};
    else if (sent->has_contact)
        *argument = (OrderArgument){.kind = ARGUMENT_CONTACT, .id = sent->contact};
    else if (sent->has_integer)
        *argument = (OrderArgument){.kind = ARGUMENT_INTEGER, .integer = sent->integer};
    else if (sent->has_number)
        *argument = (OrderArgument){.kind = ARGUMENT_NUMBER, .number = sent->number};
    else
        *argument = (OrderArgument){.kind = ARGUMENT_BOOLEAN, .boolean = sent->boolean};
    return true;
}

static bool read_request(Request *request, Arena *arena, GError **error) {
    const M44__Command *command = request->command;
    if (command->n_units > MAX_MATCH_UNITS || command->n_formations > MAX_MATCH_UNITS)
        return error_set(error, "a command may name %d units at most", MAX_MATCH_UNITS);
    if (command->n_arguments > MAX_ARGUMENTS)
        return error_set(error, "an order may have %d arguments at most", MAX_ARGUMENTS);
    if (command->name.len > 0 && !read_text(command->name, "the name", arena, &request->name, error))
        return false;
    if (command->point)
        request->point = read_point(request->match, command->point);
    OrderArgument *arguments = ARENA_NEW(arena, OrderArgument, command->n_arguments);
    for (size_t i = 0; i < command->n_arguments; i++) {
        if (!read_argument(request->match, command->arguments[i], arena, &arguments[i], error))
            return false;
    }
    request->order = (Order){request->name, arguments, command->n_arguments, command->flag};
    return true;
}

static bool command_one(const Request *request, Addressee addressee, GError **error) {
    const M44__Command *command = request->command;
    Behaviour *behaviour = request->match->behaviour;
    const size_t slot = request->slot;
    switch (command->kind) {
    case M44__COMMAND__KIND__ORDER:
        return behaviour_order(behaviour, slot, addressee, &request->order, error);
    case M44__COMMAND__KIND__SET_MODULE:
        return behaviour_set_module(behaviour, slot, addressee, request->name, error);
    case M44__COMMAND__KIND__JOIN:
        return behaviour_join(behaviour, slot, command->formations[0], addressee.id, error);
    case M44__COMMAND__KIND__DISBAND:
        return behaviour_disband(behaviour, slot, addressee.id, error);
    case M44__COMMAND__KIND__SET_MANUAL:
        return behaviour_set_manual(behaviour, slot, addressee.id, command->flag, error);
    case M44__COMMAND__KIND__SELL:
        return world_sell(request->match->world, slot, addressee.id) ||
               error_set(error, "only with supply lines can a unit be sold, and not the base or one with passengers");
    default:
        return world_set_rally(request->match->world, slot, addressee.id, command->point ? &request->point : NULL) ||
               error_set(error, "only a factory of your own has a rally point");
    }
}

enum { TO_UNITS = 1 << LEVEL_UNIT, TO_FORMATIONS = 1 << LEVEL_FORMATION, TO_ARMY = 1 << LEVEL_ARMY };

// Succeeds if anyone obeys. Otherwise the error is the first refusal.
static bool command_each(const Request *request, int levels, GError **error) {
    const M44__Command *command = request->command;
    const struct {
        const uint32_t *ids;
        size_t count;
    } lists[] = {
        [LEVEL_UNIT] = {command->units, command->n_units},
        [LEVEL_FORMATION] = {command->formations, command->n_formations},
        [LEVEL_ARMY] = {&(const uint32_t){0}, command->army},
    };
    g_autoptr(GError) refusal = NULL;
    bool obeyed = false;
    for (CommandLevel level = LEVEL_UNIT; level <= LEVEL_ARMY; level++) {
        for (size_t i = 0; (levels >> level & 1) && i < lists[level].count; i++)
            obeyed |= command_one(request, (Addressee){level, lists[level].ids[i]}, refusal ? NULL : &refusal);
    }
    return obeyed || error_set(error, "%s", refusal ? refusal->message : "the command names nobody to carry it out");
}

static bool negotiate(World *world, size_t slot, const M44__Command *command, GError **error) {
    const M44__Terms *terms = command->terms;
    if (!terms)
        return error_set(error, "the command must give its terms");
    switch (command->kind) {
    case M44__COMMAND__KIND__DECLARE_WAR:
        return world_declare_war(world, slot, terms->colony, error);
    case M44__COMMAND__KIND__OFFER_PEACE:
        return world_offer_peace(world, slot, terms->colony, error);
    case M44__COMMAND__KIND__OFFER_RESOURCE:
        return world_offer_resource(world, slot, command->flag ? terms->colony : slot,
                                    command->flag ? slot : terms->colony, terms->resource, terms->price_t, error);
    case M44__COMMAND__KIND__ACCEPT_TREATY:
        return world_accept_treaty(world, slot, terms->treaty, terms->price_t, error);
    default:
        return world_cancel_treaty(world, slot, terms->treaty, error);
    }
}

static bool check_entry(bool found, GError **error) {
    return found || error_set(error, "that is no longer in the queue");
}

static bool send_signal(const Request *request, GError **error) {
    const Order *order = &request->order;
    if (!request->match->referee || !request->name)
        return error_set(error, "a signal has a name, and is for a mission's referee");
    const bool has_value = order->argument_count > 0 && order->arguments[0].kind == ARGUMENT_NUMBER;
    referee_signal(request->match->referee, request->slot, request->name, has_value ? order->arguments[0].number : 0);
    return true;
}

static bool is_out_of_hands(const Match *match, const M44__Command *command) {
    const Mission *mission = match->setup.mission;
    return mission && (mission->hands_off || mission->drives) && command->kind != M44__COMMAND__KIND__RESIGN &&
           command->kind != M44__COMMAND__KIND__SIGNAL;
}

bool match_apply_command(Match *match, size_t slot, const M44__Command *command, GError **error) {
    if (match_over(match))
        return error_set(error, "the match is over");
    if (is_out_of_hands(match, command))
        return error_set(error, "in this mission the colony %s",
                         match->setup.mission->hands_off ? "plays by itself" : "takes no orders");
    g_auto(Arena) arena = {0};
    Request request = {.match = match, .slot = slot, .command = command};
    if (!read_request(&request, &arena, error))
        return false;
    switch (command->kind) {
    case M44__COMMAND__KIND__ORDER:
        return request.name ? command_each(&request, TO_UNITS | TO_FORMATIONS | TO_ARMY, error)
                            : error_set(error, "an order must name an algorithm");
    case M44__COMMAND__KIND__SET_MODULE:
        return request.name ? command_each(&request, TO_UNITS | TO_FORMATIONS, error)
                            : error_set(error, "the command must name a module");
    case M44__COMMAND__KIND__FORM:
        return behaviour_form(match->behaviour, slot, request.name, command->units, command->n_units, error) != 0;
    case M44__COMMAND__KIND__JOIN:
        return command->n_formations == 1 ? command_each(&request, TO_UNITS, error)
                                          : error_set(error, "units can join only one formation");
    case M44__COMMAND__KIND__DISBAND:
        return command_each(&request, TO_FORMATIONS, error);
    case M44__COMMAND__KIND__SET_MANUAL:
    case M44__COMMAND__KIND__SET_RALLY:
    case M44__COMMAND__KIND__SELL:
        return command_each(&request, TO_UNITS, error);
    case M44__COMMAND__KIND__SET_REPEAT:
        return check_entry(world_set_repeat(match->world, slot, command->queue_entry, command->flag), error);
    case M44__COMMAND__KIND__CANCEL_ENTRY:
        return check_entry(world_cancel_order(match->world, slot, command->queue_entry), error);
    case M44__COMMAND__KIND__SIGNAL:
        return send_signal(&request, error);
    case M44__COMMAND__KIND__DECLARE_WAR:
    case M44__COMMAND__KIND__OFFER_PEACE:
    case M44__COMMAND__KIND__OFFER_RESOURCE:
    case M44__COMMAND__KIND__ACCEPT_TREATY:
    case M44__COMMAND__KIND__CANCEL_TREATY:
        return negotiate(match->world, slot, command, error);
    case M44__COMMAND__KIND__RESIGN:
        match_resign(match, slot);
        return true;
    default:
        return error_set(error, "this server does not know that kind of command");
    }
}
