#include "common/script/check/grammar.h"
#include "common/script/check/nodes.h"
#include "common/script/check/symbols.h"
#include "common/script/check/types.h"

// The parser limits one expression's depth, but a constant or a field may lead into another's.
enum { MAX_CHECKING_DEPTH = 1000 };

static const Node *check_literal(Checker *checker, const Token *token) {
    const BasicTypes *types = &checker->types;
    switch (token->kind) {
    case TOKEN_INTEGER:
        return node_constant(checker, types->integer, token->span, (ScriptValue){.integer = token->integer});
    case TOKEN_NUMBER:
        return node_constant(checker, types->number, token->span, (ScriptValue){.number = token->number});
    case TOKEN_TRUE:
    case TOKEN_FALSE:
        return node_constant(checker, types->boolean, token->span, (ScriptValue){.integer = token->kind == TOKEN_TRUE});
    case TOKEN_NIL:
        return node_constant(checker, types->nil, token->span, (ScriptValue){0});
    default:
        return node_constant(checker, types->string, token->span,
                             (ScriptValue){.object = program_literal(checker->program, token->text)});
    }
}

static const Node *check_text(Checker *checker, const Expression *expression) {
    Node *text =
        node_service(checker, OP_TEXT, checker->types.string, expression->span, count_expressions(expression->items));
    for (const Expression *item = expression->items; item; item = item->next) {
        const Node *part = check_value(checker, item, NULL);
        if (part->kind != NODE_CONSTANT || part->type != checker->types.string || part->value[0].object->count > 0)
            node_add(text, part);
    }
    charge_for_copying(checker, text->count);
    return finish_text(checker, text);
}

// The type of a list's items or of a conditional's branches, given those so far and one more.
static const ScriptType *widen_for(Checker *checker, const ScriptType *so_far, const Node *next, const char *what) {
    if (!so_far)
        return next->type;
    const ScriptType *common = common_type(checker, so_far, next->type);
    if (common)
        return common;
    return refuse(checker, next->span, "this is %s, but %s %s", next->type->name, what, so_far->name)->type;
}

static const Node *check_list(Checker *checker, const Expression *expression, const ScriptType *hint) {
    const ScriptType *wanted = hint && type_unwrapped(hint)->kind == SCRIPT_TYPE_LIST ? type_unwrapped(hint) : NULL;
    Node *list = node_new(checker, NODE_LIST, wanted, expression->span, count_expressions(expression->items));
    const ScriptType *item_type = wanted ? wanted->element : NULL;
    for (const Expression *item = expression->items; item; item = item->next) {
        const Node *value = check_value(checker, item, item_type);
        if (!wanted)
            item_type = widen_for(checker, item_type, value, "the items before it are");
        node_add(list, value);
    }
    if (hint && type_is_invalid(hint))
        return node_invalid(checker, expression->span);
    if (!item_type || item_type->kind == SCRIPT_TYPE_NIL) {
        const Node *invalid = refuse(checker, expression->span, "nothing says what this list will hold");
        report_help(checker->reporter, "give its type, as in List<int>()");
        return invalid;
    }
    list->type = list_of(checker, item_type, expression->span);
    if (type_is_invalid(list->type))
        return node_invalid(checker, expression->span);
    for (uint32_t i = 0; i < list->count; i++)
        list->operands[i] = coerce(checker, list->operands[i], item_type);
    charge(checker, list->count);
    return finish_list(checker, list);
}

static const Node *check_chain(Checker *checker, const Expression *expression, const ScriptType *hint) {
    const Node *optional = check_value(checker, expression->left, checker->types.nil);
    Variable *variable = hidden_variable(checker, type_unwrapped(optional->type));
    checker->context.chained = variable;
    const Node *rest = check_expression(checker, expression->right, hint);
    if (optional->type->kind == SCRIPT_TYPE_OPTIONAL)
        return node_chain(checker, variable, optional, rest);
    // a?.b?.c is harmless where b is not optional.
    return node_of(checker, NODE_BLOCK, rest->type, expression->span,
                   node_store(checker, NODE_DECLARE, variable, optional), rest);
}

const Node *check_indexed(Checker *checker, const Expression *expression, const ScriptType **index_type) {
    const Node *receiver = check_value(checker, expression->left, NULL);
    const ScriptType *type = receiver->type;
    *index_type = type->kind == SCRIPT_TYPE_LIST ? checker->types.integer : type->key;
    if (*index_type)
        return receiver;
    *index_type = checker->types.invalid;
    if (!type_is_invalid(type)) {
        refuse(checker, receiver->span, "only a list or a map takes [ ], and this is %s", type->name);
        explain_wrapper(checker, type);
        if (type->kind == SCRIPT_TYPE_STRING)
            report_help(checker->reporter, "text.slice(i, i + 1) gives one character");
    }
    return node_invalid(checker, receiver->span);
}

static const Node *check_index(Checker *checker, const Expression *expression) {
    const ScriptType *index_type = NULL;
    const Node *receiver = check_indexed(checker, expression, &index_type);
    const Node *index = check_as(checker, expression->right, index_type);
    const ScriptType *type = receiver->type;
    if (type_is_invalid(type))
        return receiver;
    if (type->kind == SCRIPT_TYPE_MAP)
        return node_operation(checker, OP_GET_ENTRY, optional_of(checker, type->element), expression->span, receiver,
                              index);
    if (!node_is_table(receiver))
        return node_operation(checker, OP_GET_ITEM, type->element, expression->span, receiver, index);
    Node *item = node_service(checker, OP_GET_TABLE_ITEM, type->element, expression->span, 1);
    item->with = receiver->with;
    node_add(item, index);
    return item;
}

static const Node *check_binding(Checker *checker, const Expression *binding) {
    const Node *value = check_value(checker, binding->left, checker->types.nil);
    if (value->type->kind != SCRIPT_TYPE_OPTIONAL && !type_is_invalid(value->type)) {
        refuse(checker, value->span, "'let' in a condition needs an optional, but this is %s", value->type->name);
        explain_wrapper(checker, value->type);
        report_help(checker->reporter, "it is never nil, so use it as it is");
    }
    const ScriptType *type = value->type->kind == SCRIPT_TYPE_ACTION ? checker->types.invalid : value->type;
    return node_store(checker, NODE_BIND, declare_variable(checker, binding->name, type_unwrapped(type), false), value);
}

const Node *check_conditions(Checker *checker, const Expression *conditions) {
    Node *all = node_new(checker, NODE_ALL, checker->types.boolean, conditions->span, count_expressions(conditions));
    for (const Expression *condition = conditions; condition; condition = condition->next)
        node_add(all, check_as(checker, condition, checker->types.boolean));
    return all->count == 1 ? all->operands[0] : all;
}

static const Node *check_conditional(Checker *checker, const Expression *expression, const ScriptType *hint) {
    const guint scope = scope_open(checker);
    const Node *condition = check_conditions(checker, expression->items);
    const Node *first = check_value(checker, expression->left, hint);
    scope_close(checker, scope);
    const Node *second = check_value(checker, expression->right, hint);
    const ScriptType *type = widen_for(checker, first->type, second, "the other branch is");
    Node *choice = node_new(checker, NODE_IF, type, expression->span, 3);
    node_add(choice, condition);
    node_add(choice, coerce(checker, first, type));
    node_add(choice, coerce(checker, second, type));
    return condition->kind == NODE_CONSTANT && first->kind == NODE_CONSTANT && second->kind == NODE_CONSTANT
               ? keep_optional(checker, choice->operands[condition->value[0].integer ? 1 : 2], type)
               : choice;
}

static const Node *check_operation(Checker *checker, const Expression *expression, const ScriptType *hint) {
    charge(checker, 1);
    switch (expression->kind) {
    case EXPRESSION_TEXT:
        return check_text(checker, expression);
    case EXPRESSION_LIST:
        return check_list(checker, expression, hint);
    case EXPRESSION_NEW:
        return check_new(checker, expression);
    case EXPRESSION_CHAIN:
        return check_chain(checker, expression, hint);
    case EXPRESSION_CALL:
        return check_call(checker, expression, hint, USE_CALL);
    case EXPRESSION_INDEX:
        return check_index(checker, expression);
    case EXPRESSION_UNARY:
        return check_unary(checker, expression);
    case EXPRESSION_BINARY:
        return check_binary(checker, expression);
    case EXPRESSION_CAST:
        return check_cast(checker, expression);
    case EXPRESSION_AWAIT:
        return check_await(checker, expression);
    case EXPRESSION_CONDITIONAL:
        return check_conditional(checker, expression, hint);
    case EXPRESSION_BINDING:
        return check_binding(checker, expression);
    default:
        return refuse(checker, expression->span, "'x => ...' can only be given to a list's method, such as filter");
    }
}

static const Node *check_any_kind(Checker *checker, const Expression *expression, const ScriptType *hint) {
    switch (expression->kind) {
    case EXPRESSION_LITERAL:
        return check_literal(checker, expression->token);
    case EXPRESSION_NAME:
    case EXPRESSION_MEMBER: {
        charge(checker, expression->kind == EXPRESSION_MEMBER);
        const Target target = resolve_target(checker, expression, USE_VALUE);
        return read_target(checker, &target, expression->span);
    }
    case EXPRESSION_SELF:
        return check_self(checker, expression->span);
    case EXPRESSION_SUPER:
        return refuse(checker, expression->span, "'super' must be followed by a call, as in super.init()");
    case EXPRESSION_CHAINED:
        return node_variable(checker, checker->context.chained, expression->span);
    default:
        return check_operation(checker, expression, hint);
    }
}

const Node *check_expression(Checker *checker, const Expression *expression, const ScriptType *hint) {
    if (is_too_large(checker, expression->span))
        return node_invalid(checker, expression->span);
    if (checker->depth >= MAX_CHECKING_DEPTH) {
        const Node *invalid = refuse(checker, expression->span, "too many constants or fields depend on one another");
        report_help(checker->reporter, "declare each before those that use it");
        return invalid;
    }
    checker->depth++;
    const Node *node = check_any_kind(checker, expression, hint);
    checker->depth--;
    return node;
}

const Node *check_value(Checker *checker, const Expression *expression, const ScriptType *hint) {
    const Node *node = check_expression(checker, expression, hint);
    if (node->type->kind != SCRIPT_TYPE_VOID)
        return node;
    const Node *invalid = refuse(checker, expression->span, "this gives no value");
    if (node->kind == NODE_CALL)
        report_help(checker->reporter, "to give one, declare %s with a result, as in '-> int'",
                    node->call.function->name);
    return invalid;
}

const Node *check_as(Checker *checker, const Expression *expression, const ScriptType *type) {
    return coerce(checker, check_value(checker, expression, type), type);
}

const Node *check_self_typed(Checker *checker, const Expression *expression) {
    const Node *node = check_value(checker, expression, NULL);
    if (node->type->kind != SCRIPT_TYPE_NIL)
        return node;
    const Node *invalid = refuse(checker, expression->span, "nil alone has no type");
    report_help(checker->reporter, "say what it may hold, as in: var target: Contact? = nil");
    return invalid;
}
