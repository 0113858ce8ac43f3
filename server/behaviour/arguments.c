#include "server/behaviour/arguments.h"

#include "common/base/limits.h"
#include "common/script/model/object.h"
#include "server/behaviour/roster.h"
#include "server/behaviour/values.h"
#include "server/sim/knowledge.h"

#include <string.h>

// -1 if the argument is none of the enum's cases.
static int64_t find_case(const ScriptType *type, const OrderArgument *argument) {
    for (uint32_t i = 0; i < type->case_count; i++)
        if ((argument->kind == ARGUMENT_INTEGER && argument->integer == i) ||
            (argument->kind == ARGUMENT_TEXT && strcmp(argument->text, type->cases[i]) == 0))
            return i;
    return -1;
}

static bool unit_fits(const Runtime *runtime, const ScriptType *type, ObjectId id) {
    if (!world_unit(runtime->world, runtime->side, id))
        return false;
    const Instance *own = roster_find(runtime, LEVEL_UNIT, id);
    return script_class_descends(own ? own->module : script_root_module(runtime->program, SCRIPT_ROOT_UNIT),
                                 type->definition);
}

static bool contact_fits(const Runtime *runtime, const ScriptType *type, ObjectId id) {
    Contact contact;
    return world_contact(runtime->world, runtime->side, id, &contact) &&
           strcmp(type->name, contact.kind == CONTACT_ENEMY ? "Contact" : "Wreck") == 0;
}

static bool fits(const Runtime *runtime, const ScriptType *type, const OrderArgument *argument) {
    const OrderArgumentKind kind = argument->kind;
    switch (type->kind) {
    case SCRIPT_TYPE_VEC:
        return kind == ARGUMENT_POINT;
    case SCRIPT_TYPE_INT:
        return kind == ARGUMENT_INTEGER;
    case SCRIPT_TYPE_NUM:
        return kind == ARGUMENT_INTEGER || (kind == ARGUMENT_NUMBER && isfinite(argument->number));
    case SCRIPT_TYPE_BOOL:
        return kind == ARGUMENT_BOOLEAN;
    case SCRIPT_TYPE_STRING:
        return kind == ARGUMENT_TEXT && g_utf8_validate(argument->text, -1, NULL) &&
               g_utf8_strlen(argument->text, -1) <= MAX_CHAT_CHARACTERS;
    case SCRIPT_TYPE_ENUM:
        return find_case(type, argument) >= 0;
    case SCRIPT_TYPE_HANDLE:
        return kind == ARGUMENT_CONTACT && contact_fits(runtime, type, argument->id);
    case SCRIPT_TYPE_CLASS:
        return kind == ARGUMENT_UNIT && unit_fits(runtime, type, argument->id);
    default:
        return false;
    }
}

bool arguments_check(const Runtime *runtime, const ScriptFunction *algorithm, const Order *order, GError **error) {
    const ScriptVariables *parameters = &algorithm->parameters;
    if (order->argument_count != parameters->count)
        return error_set(error, "%s takes %u arguments, not %zu", algorithm->name, parameters->count,
                         order->argument_count);
    if (parameters->count > ORDER_ARGUMENT_LIMIT)
        return error_set(error, "an order has %d arguments at most", ORDER_ARGUMENT_LIMIT);
    for (uint32_t i = 0; i < parameters->count; i++) {
        // A player always gives a value, so an optional parameter takes what its plain type does.
        const ScriptType *type = type_unwrapped(parameters->items[i].type);
        if (!fits(runtime, type, &order->arguments[i]))
            return error_set(error, "`%s` of %s needs a %s%s", parameters->items[i].name, algorithm->name, type->name,
                             type->kind == SCRIPT_TYPE_HANDLE || type->kind == SCRIPT_TYPE_CLASS
                                 ? " that your side knows to be there"
                                 : "");
    }
    return true;
}

static void convert(Runtime *runtime, const ScriptType *type, const OrderArgument *argument, ScriptValue *value) {
    switch (type->kind) {
    case SCRIPT_TYPE_VEC:
        values_set_point(value, values_inside_sector(runtime, argument->point));
        break;
    case SCRIPT_TYPE_INT:
        value->integer = argument->integer;
        break;
    case SCRIPT_TYPE_NUM:
        value->number = argument->kind == ARGUMENT_INTEGER ? (double)argument->integer : argument->number;
        break;
    case SCRIPT_TYPE_BOOL:
        value->integer = argument->boolean;
        break;
    case SCRIPT_TYPE_STRING:
        value->object = script_string_new(runtime->vm, argument->text);
        break;
    case SCRIPT_TYPE_ENUM:
        value->integer = find_case(type, argument);
        break;
    case SCRIPT_TYPE_HANDLE:
        value->handle = argument->id;
        break;
    default:
        value->object = values_unit(runtime, argument->id);
    }
}

void arguments_convert(Runtime *runtime, const ScriptFunction *algorithm, const Order *order, ScriptValue *values) {
    for (uint32_t i = 0; i < algorithm->parameters.count; i++) {
        const ScriptVariable *parameter = &algorithm->parameters.items[i];
        const ScriptType *type = type_unwrapped(parameter->type);
        convert(runtime, type, &order->arguments[i], &values[parameter->slot]);
        if (parameter->type->slots > type->slots)
            values[parameter->slot + type->slots].integer = 1;
    }
}
