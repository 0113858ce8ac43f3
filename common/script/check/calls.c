#include "common/script/check/flow.h"
#include "common/script/check/grammar.h"
#include "common/script/check/nodes.h"
#include "common/script/check/symbols.h"
#include "common/script/check/types.h"

// Looks for errors in the arguments of a call that has failed already.
static const Node *abandon_call(Checker *checker, const Expression *arguments, ScriptSpan span) {
    for (const Expression *argument = arguments; argument; argument = argument->next)
        if (argument->kind != EXPRESSION_LAMBDA)
            check_value(checker, argument, checker->types.invalid);
    return node_invalid(checker, span);
}

static void report_count(Checker *checker, ScriptSpan span, const char *name, uint32_t wanted, size_t given) {
    report_error(checker->reporter, span, "%s takes %u argument%s, but has %zu here", name, wanted,
                 wanted == 1 ? "" : "s", given);
}

void check_arguments(Checker *checker, Node *call, const char *name, ScriptVariables parameters,
                     const Expression *arguments) {
    const size_t count = count_expressions(arguments);
    if (count != parameters.count) {
        report_count(checker, call->span, name, parameters.count, count);
        report_help(checker->reporter, "it is %s", signature_text(checker, name, parameters, NULL));
        abandon_call(checker, arguments, call->span);
        return;
    }
    charge_for_copying(checker, count);
    const ScriptVariable *parameter = parameters.items;
    for (const Expression *argument = arguments; argument; argument = argument->next, parameter++)
        node_add(call, check_as(checker, argument, parameter->type));
}

// The number of arguments that fit; -1 if there are too few or too many.
static int64_t count_fitting(const Arguments *arguments, ScriptVariables parameters) {
    if (arguments->count != parameters.count)
        return -1;
    int64_t count = 0;
    for (uint32_t i = 0; i < arguments->count; i++)
        count += type_fits(arguments->values[i]->type, parameters.items[i].type);
    return count;
}

static void list_overloads(Checker *checker, const Target *target, ParametersOf parameters_of) {
    g_autoptr(GString) forms = g_string_new(NULL);
    for (const Symbol *form = target->symbol; form; form = form->overload)
        g_string_append_printf(forms, "%s%s", forms->len > 0 ? " or " : "",
                               signature_text(checker, form->name, parameters_of(checker, target, form), NULL));
    report_help(checker->reporter, "it is %s", forms->str);
}

const Symbol *choose_overload(Checker *checker, const Target *target, ParametersOf parameters_of,
                              const Expression *expressions, ScriptSpan span, Arguments *arguments) {
    const Symbol *best = target->symbol;
    ScriptVariables parameters = parameters_of(checker, target, best);
    *arguments = (Arguments){.values = ARENA_NEW(checker->arena, const Node *, count_expressions(expressions))};
    for (const Expression *argument = expressions; argument; argument = argument->next, arguments->count++) {
        const ScriptType *hint = arguments->count < parameters.count ? parameters.items[arguments->count].type : NULL;
        arguments->values[arguments->count] =
            check_value(checker, argument, hint && !type_is_invalid(hint) ? hint : NULL);
    }
    int64_t most = count_fitting(arguments, parameters);
    for (const Symbol *other = best->overload; other && most < arguments->count; other = other->overload) {
        const ScriptVariables others = parameters_of(checker, target, other);
        if (count_fitting(arguments, others) > most) {
            best = other;
            parameters = others;
            most = count_fitting(arguments, others);
        }
    }
    if (most < 0)
        report_count(checker, span, best->name, parameters.count, arguments->count);
    for (uint32_t i = 0; i < arguments->count && most >= 0; i++)
        arguments->values[i] = coerce(checker, arguments->values[i], parameters.items[i].type);
    if (most == arguments->count)
        return best;
    list_overloads(checker, target, parameters_of);
    return NULL;
}

static ScriptVariables native_parameters(Checker *checker G_GNUC_UNUSED, const Target *target, const Symbol *overload) {
    ScriptVariables parameters = overload->native->arguments;
    if (target->receiver) {
        parameters.items++;
        parameters.count--;
    }
    return parameters;
}

const Node *call_native(Checker *checker, const Target *target, const Expression *arguments, ScriptSpan span) {
    Arguments values;
    const Symbol *symbol = choose_overload(checker, target, native_parameters, arguments, span, &values);
    if (!symbol)
        return node_invalid(checker, span);
    Node *call = node_service(checker, OP_NATIVE, symbol->native->result, span, values.count + 1);
    call->with.native = symbol->native;
    if (target->receiver)
        node_add(call, target->receiver);
    for (uint32_t i = 0; i < values.count; i++)
        node_add(call, values.values[i]);
    return call;
}

static const Node *call_function(Checker *checker, const Target *target, const Expression *expression, Use use) {
    const ScriptFunction *function = target->symbol->function;
    if (function->kind == SCRIPT_FUNCTION_ALGORITHM && use == USE_CALL) {
        refuse(checker, expression->span, "'%s' is an algorithm, so it cannot be called like a function",
               function->name);
        report_help(checker->reporter, is_inside(checker, SCRIPT_FUNCTION_ALGORITHM)
                                           ? "did you forget 'await'? Or write 'start' to replace the running one"
                                           : "write 'start' or 'interrupt' before it");
    }
    if (target->is_on_self)
        require_whole_self(checker, target->name.span);
    Node *call = node_new(checker, NODE_CALL, function->result, expression->span, function->parameters.count + 1);
    call->call.function = function;
    call->call.is_virtual = target->receiver && !target->is_super;
    if (target->receiver)
        node_add(call, current_receiver(checker, target));
    check_arguments(checker, call, function->name, function->parameters, expression->items);
    call->stop = next_stop(checker);
    return call;
}

Node *parent_init_call(Checker *checker, ScriptSpan span) {
    const ScriptFunction *init = checker->context.owner->parent->definition->init;
    note_parent_init(checker, span);
    if (!init)
        return node_new(checker, NODE_BLOCK, checker->types.nothing, span, 0);
    Node *call = node_new(checker, NODE_CALL, checker->types.nothing, span, init->parameters.count + 1);
    call->call.function = init;
    call->stop = next_stop(checker);
    node_add(call, node_variable(checker, checker->context.self, span));
    return call;
}

const Node *check_parent_init(Checker *checker, const Statement *statement) {
    const Expression *expression = statement->value;
    if (!is_inside(checker, SCRIPT_FUNCTION_INIT) || !checker->context.owner->parent)
        return refuse(checker, expression->span, "super.init belongs in the init of a class that has a parent");
    if (checker->body.flow.has_parent_init_run || checker->body.after_loop) {
        checker->body.flow.has_parent_init_run = true;
        return refuse(checker, expression->span, "super.init must run only once");
    }
    Node *call = parent_init_call(checker, expression->span);
    const ScriptVariables parameters = call->kind == NODE_CALL ? call->call.function->parameters : (ScriptVariables){0};
    checker->body.flow.has_parent_init_run = false;
    check_arguments(checker, call, "super.init", parameters, expression->items);
    checker->body.flow.has_parent_init_run = true;
    return call;
}

static const Node *construct_vec(Checker *checker, const Expression *expression) {
    const ScriptVariable parts[] = {{"x", checker->types.number, 0}, {"y", checker->types.number, 1}};
    Node *call = node_new(checker, NODE_PACK, checker->types.vec, expression->span, 2);
    check_arguments(checker, call, "Vec", (ScriptVariables){parts, 2, 2}, expression->items);
    return call->count == 2 ? node_pack(checker, call->type, call->span, call->operands[0], call->operands[1]) : call;
}

static const Node *refuse_construction(Checker *checker, const ScriptType *type, const Expression *expression) {
    refuse(checker, expression->left->span, "a script cannot make %s this way", type->name);
    if (type->kind == SCRIPT_TYPE_LIST || type->kind == SCRIPT_TYPE_MAP)
        report_help(checker->reporter, "give its types, as in List<int>() or Map<string, int>()");
    else if (type->definition && type->definition->root == SCRIPT_ROOT_UNIT)
        report_help(checker->reporter, "units come from factories: await produce(\"Miner\")");
    else if (type_is_number(type) || type->kind == SCRIPT_TYPE_STRING)
        report_help(checker->reporter, "floor(x) makes an int, x * 1.0 a num, and \"{x}\" a string");
    return abandon_call(checker, expression->items, expression->span);
}

static const Node *construct(Checker *checker, const ScriptType *type, const Expression *expression) {
    const ScriptClass *definition = type->definition;
    if (type->kind == SCRIPT_TYPE_VEC)
        return construct_vec(checker, expression);
    if (!definition || (definition->root != SCRIPT_ROOT_NONE && definition->root != SCRIPT_ROOT_FORMATION))
        return refuse_construction(checker, type, expression);
    const ScriptFunction *init = definition->init;
    if (init && init->is_private && class_info(checker, init->owner->type) != checker->context.owner)
        refuse(checker, expression->left->span, "the init of %s is private", type->name);
    const ScriptVariables parameters = init ? init->parameters : (ScriptVariables){0};
    Node *creation = node_new(checker, NODE_NEW, type, expression->span, parameters.count);
    check_arguments(checker, creation, type->name, parameters, expression->items);
    creation->call.function = init;
    creation->stop = init ? next_stop(checker) : 0;
    return creation;
}

const Node *check_new(Checker *checker, const Expression *expression) {
    const ScriptType *type = resolve_type(checker, expression->type);
    if (type_is_invalid(type))
        return abandon_call(checker, expression->items, expression->span);
    if (type->kind != SCRIPT_TYPE_LIST && type->kind != SCRIPT_TYPE_MAP)
        return refuse(checker, expression->span, "a script cannot make %s this way", type->name);
    const bool is_filled = type->kind == SCRIPT_TYPE_LIST && expression->items;
    const Opcode of_list = is_filled ? OP_NEW_FILLED_LIST : OP_NEW_LIST;
    Node *creation = node_service(checker, type->key ? OP_NEW_MAP : of_list, type, expression->span, 2);
    const ScriptVariable filling[] = {{"count", checker->types.integer, 0}, {"fill", type->element, 1}};
    check_arguments(checker, creation, type->name, (ScriptVariables){.items = filling, .count = is_filled ? 2 : 0},
                    expression->items);
    return creation;
}

static const Node *refuse_call(Checker *checker, const Target *target, const Expression *call) {
    const Symbol *symbol = target->symbol;
    if (symbol && symbol->kind == SYMBOL_EVENT) {
        refuse(checker, call->span, "'%s' is an event, not a function", symbol->name);
        report_help(checker->reporter, "write: send %s(...) to army", symbol->name);
    } else if (symbol || target->variable) {
        refuse(checker, target->name.span, "'%s' is a value, not a function", target->name.text);
        if (!call->items)
            report_help(checker->reporter, "leave out the ( )");
    }
    return abandon_call(checker, call->items, call->span);
}

const Node *check_call(Checker *checker, const Expression *call, const ScriptType *hint, Use use) {
    const Expression *callee = call->left;
    if (callee->kind != EXPRESSION_NAME && callee->kind != EXPRESSION_MEMBER)
        return refuse(checker, callee->span, "only a function can be called");
    if (checker->context.lambda && callee->kind == EXPRESSION_NAME &&
        callee->name.text == checker->context.lambda->name)
        return call_lambda(checker, call);
    Target target = resolve_target(checker, callee, use);
    const Symbol *symbol = target.symbol;
    if (symbol && symbol->kind == SYMBOL_TYPE)
        return construct(checker, symbol->type, call);
    if (symbol && symbol->kind == SYMBOL_FUNCTION)
        return call_function(checker, &target, call, use);
    if (!symbol || symbol->declaration == NULL || symbol->declaration->kind != DECLARATION_FN)
        return refuse_call(checker, &target, call);
    if (symbol->native)
        return call_native(checker, &target, call->items, call->span);
    // Where nil is being tested for, an empty list gives that rather than a fault.
    if (symbol->built_in->op == OP_LIST_POP && hint == checker->types.nil)
        target.symbol = symbol->overload;
    return call_built_in(checker, &target, call->items, call->span);
}

static void require_algorithm(Checker *checker, const Expression *await) {
    if (is_inside(checker, SCRIPT_FUNCTION_ALGORITHM))
        return;
    const bool in_handler = is_inside(checker, SCRIPT_FUNCTION_HANDLER);
    report_error(checker->reporter, await->token->span, "%s cannot wait; only an algorithm can",
                 in_handler                                  ? "a handler"
                 : is_inside(checker, SCRIPT_FUNCTION_PLAIN) ? "a fn"
                                                             : "an init");
    report_help(checker->reporter, in_handler ? "move this into an algorithm, and 'start' or 'interrupt' with that"
                                              : "make it an algorithm of a module; or drop 'await', and the action "
                                                "goes on by itself");
}

const Node *check_await(Checker *checker, const Expression *expression) {
    require_algorithm(checker, expression);
    const Expression *operand = expression->left;
    const Node *awaited = operand->kind == EXPRESSION_CALL ? check_call(checker, operand, NULL, USE_AWAIT)
                                                           : check_value(checker, operand, NULL);
    const Node *seconds = expression->right ? check_as(checker, expression->right, checker->types.number) : NULL;
    const bool is_algorithm = operand->kind == EXPRESSION_CALL && awaited->kind == NODE_CALL &&
                              awaited->call.function->kind == SCRIPT_FUNCTION_ALGORITHM;
    if (is_algorithm && seconds) {
        refuse(checker, expression->right->span, "'within' limits the wait for an action, not an algorithm");
        report_help(checker->reporter, "give the algorithm a deadline, and compare it with 'time'");
    }
    if (is_algorithm || type_is_invalid(awaited->type))
        return awaited;
    if (awaited->type->kind != SCRIPT_TYPE_ACTION) {
        const Node *invalid = refuse(checker, operand->span, "'await' needs an action or an algorithm, but this is %s",
                                     awaited->type->name);
        explain_wrapper(checker, awaited->type);
        report_help(checker->reporter, "it is ready at once: leave out 'await'");
        return invalid;
    }
    Node *wait =
        node_service(checker, seconds ? OP_AWAIT_WITHIN : OP_AWAIT, awaited->type->element, expression->span, 2);
    node_add(wait, awaited);
    if (seconds)
        node_add(wait, seconds);
    wait->stop = next_stop(checker);
    return wait;
}
