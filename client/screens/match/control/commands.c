#include "client/screens/match/control/commands.h"

#include "common/base/arena.h"

static ProtobufCBinaryData encode_text(Arena *arena, const char *text) {
    return (ProtobufCBinaryData){.len = strlen(text), .data = arena_copy(arena, text, strlen(text) + 1)};
}

static M44__Position *encode_point(Arena *arena, Point point) {
    M44__Position *position = ARENA_NEW(arena, M44__Position, 1);
    m44__position__init(position);
    position->x = point.x;
    position->y = point.y;
    return position;
}

static M44__Argument *encode_argument(Arena *arena, const Argument *argument) {
    M44__Argument *encoded = ARENA_NEW(arena, M44__Argument, 1);
    m44__argument__init(encoded);
    const ViewParameterType type = argument->type;
    encoded->point = type == ASK_POINT ? encode_point(arena, argument->point) : NULL;
    encoded->has_unit = type == ASK_UNIT;
    encoded->has_contact = type == ASK_CONTACT;
    encoded->unit = encoded->contact = argument->object;
    encoded->has_integer = type == ASK_INTEGER || type == ASK_CASE;
    encoded->integer = argument->integer;
    encoded->has_number = type == ASK_NUMBER;
    encoded->number = argument->number;
    encoded->has_boolean = type == ASK_BOOLEAN;
    encoded->boolean = argument->integer != 0;
    encoded->has_text = type == ASK_TEXT;
    encoded->text = encode_text(arena, type == ASK_TEXT ? argument->text : "");
    return encoded;
}

static M44__Terms *encode_terms(Arena *arena, const CommandTerms *terms) {
    M44__Terms *encoded = ARENA_NEW(arena, M44__Terms, 1);
    m44__terms__init(encoded);
    encoded->has_colony = encoded->has_resource = encoded->has_price_t = encoded->has_treaty = true;
    encoded->colony = terms->colony;
    encoded->resource = terms->resource;
    encoded->price_t = terms->price_t;
    encoded->treaty = terms->treaty;
    return encoded;
}

static size_t encode_ids(const GArray *ids, uint32_t **encoded) {
    if (!ids || ids->len == 0)
        return 0;
    *encoded = &g_array_index(ids, uint32_t, 0);
    return ids->len;
}

void command_send(const CommandSink *sink, const Command *command) {
    g_auto(Arena) arena = {0};
    M44__Command encoded = M44__COMMAND__INIT;
    encoded.kind = command->kind;
    encoded.n_units = encode_ids(command->units, &encoded.units);
    encoded.n_formations = encode_ids(command->formations, &encoded.formations);
    encoded.has_army = encoded.army = command->army;
    encoded.has_name = command->name != NULL;
    encoded.name = encode_text(&arena, command->name ? command->name : "");
    encoded.n_arguments = command->argument_count;
    encoded.arguments = ARENA_NEW(&arena, M44__Argument *, command->argument_count);
    for (size_t i = 0; i < command->argument_count; i++)
        encoded.arguments[i] = encode_argument(&arena, &command->arguments[i]);
    encoded.has_flag = encoded.flag = command->flag;
    encoded.point = command->point ? encode_point(&arena, *command->point) : NULL;
    encoded.has_queue_entry = command->queue_entry != 0;
    encoded.queue_entry = command->queue_entry;
    encoded.terms = command->terms ? encode_terms(&arena, command->terms) : NULL;
    sink->send(sink->context, &encoded);
}
