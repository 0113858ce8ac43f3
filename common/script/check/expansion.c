// Uses of the built-ins: most become one instruction, and the rest are checked anew from their source at each use.
#include "common/script/check/grammar.h"
#include "common/script/check/nodes.h"
#include "common/script/check/symbols.h"
#include "common/script/check/types.h"

// `argument_type` is what R stands for; until that is known it is the invalid type, which takes anything.
static Context enter_built_in(Checker *checker, const Target *target, const ScriptType *argument_type,
                              const ScriptSpan *use) {
    const ScriptType *receiver = target->receiver ? target->receiver->type : checker->types.nothing;
    return context_enter(checker, (Context){.layer = SCRIPT_LAYER_BUILT_IN,
                                            .item_type = receiver->element,
                                            .key_type = receiver->key,
                                            .argument_type = argument_type,
                                            .use = checker->context.use ? checker->context.use : use});
}

static ScriptVariables built_in_parameters(Checker *checker, const Target *target, const Symbol *overload) {
    const Context outer = enter_built_in(checker, target, checker->types.invalid, &target->name.span);
    const ScriptVariables parameters = resolve_parameters(checker, NULL, overload->declaration->parameters);
    context_leave(checker, outer);
    return parameters;
}

static const Node *apply_opcode(Checker *checker, const Target *target, const BuiltIn *built_in,
                                const Arguments *arguments, ScriptSpan span) {
    const Node *receiver = target->receiver;
    const ScriptType *result = checker->context.result;
    if (built_in->op == OP_COUNT && node_is_table(receiver))
        return node_constant(checker, result, span, (ScriptValue){.integer = receiver->with.table->count});
    Node *call = node_service(checker, built_in->op, result, span, arguments->count + 1);
    if (receiver)
        node_add(call, receiver);
    for (uint32_t i = 0; i < arguments->count; i++)
        node_add(call, arguments->values[i]);
    if (built_in->op == OP_PRINT)
        call->with.type = call->operands[0]->type;
    if (opcode_is_service(built_in->op))
        return call;
    return node_operation(checker, call->op, result, span, call->operands[0],
                          call->count > 1 ? call->operands[1] : NULL);
}

static const Node *expand(Checker *checker, const Target *target, const Declaration *declaration,
                          const Arguments *arguments, ScriptSpan span) {
    const ScriptType *result = checker->context.result;
    Node *block = node_new(checker, NODE_BLOCK, checker->types.nothing, span, arguments->count + 2);
    if (target->receiver) {
        checker->context.self = hidden_variable(checker, target->receiver->type);
        node_add(block, node_store(checker, NODE_DECLARE, checker->context.self, target->receiver));
    }
    const Parameter *parameter = declaration->parameters;
    for (uint32_t i = 0; i < arguments->count; i++, parameter = parameter->next) {
        Variable *variable = declare_variable(checker, parameter->name, resolve_type(checker, parameter->type), false);
        node_add(block, node_store(checker, NODE_DECLARE, variable, arguments->values[i]));
    }
    if (declaration->value) {
        block->type = result;
        node_add(block, check_as(checker, declaration->value, result));
        return block;
    }
    const Flow flow = checker->body.flow;
    node_add(block, check_block(checker, declaration->body, span));
    checker->body.flow = flow;
    return node_of(checker, NODE_EXPANSION, result, span, block, NULL);
}

const Node *call_lambda(Checker *checker, const Expression *call) {
    const Lambda *lambda = checker->context.lambda;
    const Node *item = check_value(checker, call->items, NULL);
    charge(checker, lambda->price);
    return node_of(checker, NODE_BLOCK, lambda->value->type, call->span,
                   node_store(checker, NODE_DECLARE, lambda->parameter, item), lambda->value);
}

static bool check_lambda(Checker *checker, const Target *target, const Expression *argument, ScriptSpan span,
                         Lambda *lambda) {
    if (!argument || argument->kind != EXPRESSION_LAMBDA || argument->next) {
        refuse(checker, span, "%s takes one argument of the form 'x => ...'", target->name.text);
        report_help(checker->reporter, "for example: enemies().filter(e => e.visible).minBy(e => e.armour)");
        return false;
    }
    const ScriptVariable *declared = built_in_parameters(checker, target, target->symbol).items;
    const uint32_t outer_price = checker->body.price;
    const guint scope = scope_open(checker);
    lambda->name = declared->name;
    lambda->parameter = declare_variable(checker, argument->name, target->receiver->type->element, false);
    lambda->value = type_is_invalid(declared->type) ? check_self_typed(checker, argument->left)
                                                    : check_as(checker, argument->left, declared->type);
    scope_close(checker, scope);
    lambda->price = checker->body.price - outer_price;
    checker->body.price = outer_price;
    return !type_is_invalid(lambda->value->type);
}

static bool meets_demand(Checker *checker, const Target *target, const Node *key) {
    const Demand demand = target->symbol->built_in->demand;
    if (demand == DEMAND_NOTHING)
        return true;
    const ScriptType *type = key ? key->type : target->receiver->type->element;
    if (demand == DEMAND_ORDER ? type_is_ordered(type) : type_is_number(type))
        return true;
    refuse(checker, key ? key->span : target->name.span, "%s needs %s, not %s", target->name.text,
           demand == DEMAND_ORDER ? "numbers, strings or enums" : "numbers", type->name);
    explain_wrapper(checker, type);
    if (!key)
        report_help(checker->reporter, "list.sortBy(x => ...) gives a copy, sorted by any key");
    return false;
}

const Node *call_built_in(Checker *checker, const Target *target, const Expression *expressions, ScriptSpan span) {
    const Symbol *symbol = target->symbol;
    Arguments arguments = {0};
    Lambda lambda = {0};
    if (symbol->built_in->kind != BUILT_IN_LAMBDA)
        symbol = choose_overload(checker, target, built_in_parameters, expressions, span, &arguments);
    else if (!check_lambda(checker, target, expressions, span, &lambda))
        symbol = NULL;
    if (!symbol || !meets_demand(checker, target, lambda.value) ||
        (symbol->built_in->changes_receiver && !require_changeable(checker, target->receiver)))
        return node_invalid(checker, span);

    const BuiltIn *built_in = symbol->built_in;
    const Context outer = enter_built_in(checker, target, lambda.value ? lambda.value->type : NULL, &span);
    const ScriptType *result = checker->context.result = resolve_type(checker, symbol->declaration->type);
    checker->context.lambda = lambda.value ? &lambda : NULL;
    charge(checker, built_in->extra_fuel);
    const Node *node = NULL;
    if (built_in->kind == BUILT_IN_SLOT)
        node = node_part(checker, result, span, target->receiver, built_in->slot);
    else if (built_in->kind == BUILT_IN_OPCODE)
        node = apply_opcode(checker, target, built_in, &arguments, span);
    else
        node = expand(checker, target, symbol->declaration, &arguments, span);
    context_leave(checker, outer);
    return node;
}
