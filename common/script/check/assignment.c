#include "common/script/check/flow.h"
#include "common/script/check/grammar.h"
#include "common/script/check/nodes.h"
#include "common/script/check/symbols.h"

static bool is_compound(const Statement *statement) {
    return statement->token->kind != TOKEN_ASSIGN;
}

// The value to store. `old` is needed only by += and its like.
static const Node *check_new_value(Checker *checker, const Statement *statement, const Node *old,
                                   const ScriptType *type) {
    static const TokenKind operators[] = {[TOKEN_PLUS_ASSIGN] = TOKEN_PLUS,
                                          [TOKEN_MINUS_ASSIGN] = TOKEN_MINUS,
                                          [TOKEN_STAR_ASSIGN] = TOKEN_STAR,
                                          [TOKEN_SLASH_ASSIGN] = TOKEN_SLASH};
    if (!is_compound(statement))
        return check_as(checker, statement->value, type);
    const Node *operand = check_value(checker, statement->value, NULL);
    ScriptSpan span = statement->target->span;
    span.length = statement->value->span.offset + statement->value->span.length - span.offset;
    return coerce(checker, apply_arithmetic(checker, operators[statement->token->kind], span, old, operand), type);
}

// A compound assignment uses its receiver and index twice, but must compute them once.
static const Node *keep(Checker *checker, const Statement *statement, Node *block, const Node *value) {
    if (!is_compound(statement) || value->kind == NODE_VARIABLE || value->kind == NODE_CONSTANT)
        return value;
    Variable *variable = hidden_variable(checker, value->type);
    node_add(block, node_store(checker, NODE_DECLARE, variable, value));
    return node_variable(checker, variable, value->span);
}

static const Node *assign_item(Checker *checker, const Statement *statement) {
    const ScriptSpan span = statement->target->span;
    Node *block = node_new(checker, NODE_BLOCK, checker->types.nothing, span, 3);
    const ScriptType *index_type = NULL;
    const Node *receiver = check_indexed(checker, statement->target, &index_type);
    if (type_is_invalid(receiver->type) || !require_changeable(checker, receiver))
        return block;
    const ScriptType *type = receiver->type;
    if (type->kind == SCRIPT_TYPE_MAP && is_compound(statement)) {
        refuse(checker, span, "this may be nil, since the map may not have the key");
        report_help(checker->reporter, "give a default: map[key] = (map[key] ?\? 0) + 1");
        return block;
    }
    receiver = keep(checker, statement, block, receiver);
    const Node *index = keep(checker, statement, block, check_as(checker, statement->target->right, index_type));
    const Node *old = node_operation(checker, OP_GET_ITEM, type->element, span, receiver, index);
    Node *store = node_new(checker, NODE_OPERATION, checker->types.nothing, span, 3);
    store->op = type->kind == SCRIPT_TYPE_MAP ? OP_SET_ENTRY : OP_SET_ITEM;
    node_add(store, receiver);
    node_add(store, index);
    node_add(store, check_new_value(checker, statement, old, type->element));
    node_add(block, store);
    return block;
}

static const Node *refuse_constant(Checker *checker, Name name, ScriptSpan declared, const char *remedy) {
    const Node *invalid = refuse(checker, name.span, "'%s' is bound once, and cannot be assigned", name.text);
    report_help(checker->reporter, "it is declared on line %u; %s", declared.line, remedy);
    return invalid;
}

static const Node *assign_field(Checker *checker, const Statement *statement, const Target *target) {
    Symbol *field = target->symbol;
    const ScriptSpan span = statement->target->span;
    const bool sets_up =
        target->is_on_self && is_inside(checker, SCRIPT_FUNCTION_INIT) && field->owner == checker->context.owner;
    const bool is_first_value =
        sets_up && (!flow_has_field(checker, field) ||
                    (!field->declaration->value && field->field.type->kind == SCRIPT_TYPE_OPTIONAL));
    if (field->declaration->kind == DECLARATION_LET && !is_first_value)
        return refuse_constant(checker, target->name, field->declaration->name.span, "make it a 'var'");
    if (target->is_on_self && (!sets_up || is_compound(statement)))
        require_field_set(checker, field, span);
    Node *block = node_new(checker, NODE_BLOCK, checker->types.nothing, span, 2);
    const Node *receiver = keep(checker, statement, block, current_receiver(checker, target));
    Node *old = node_of(checker, NODE_FIELD, field->field.type, span, receiver, NULL);
    const Node *value = check_new_value(checker, statement, old, old->type);
    Node *store = node_of(checker, NODE_SET_FIELD, checker->types.nothing, span, receiver, value);
    old->field = store->field = &field->field;
    node_add(block, store);
    if (sets_up)
        flow_set_field(checker, field);
    return block;
}

static const Node *assign_variable(Checker *checker, const Statement *statement, const Target *target) {
    Variable *variable = target->variable;
    if (!variable->is_mutable) {
        const ClassInfo *owner = checker->context.owner;
        const bool hides_field = owner && find_member(checker, owner->type, target->name.text);
        return refuse_constant(checker, target->name, variable->span,
                               hides_field ? "the field of that name needs 'self.' before it"
                                           : "only a 'var' can change");
    }
    const Node *old = node_variable(checker, variable, statement->target->span);
    return node_store(checker, NODE_ASSIGN, variable, check_new_value(checker, statement, old, variable->type));
}

const Node *check_assignment(Checker *checker, const Statement *statement) {
    const Expression *place = statement->target;
    charge(checker, (place->kind != EXPRESSION_NAME) + is_compound(statement));
    if (place->kind == EXPRESSION_INDEX)
        return assign_item(checker, statement);
    if (place->kind != EXPRESSION_NAME && place->kind != EXPRESSION_MEMBER) {
        const Node *invalid = refuse(checker, place->span, "only a variable, a field or an item can be assigned");
        if (place->kind == EXPRESSION_CHAIN)
            report_help(checker->reporter, "unwrap it with 'if let' first");
        return invalid;
    }
    const Target target = resolve_target(checker, place, USE_VALUE);
    if (target.variable)
        return assign_variable(checker, statement, &target);
    if (target.symbol && target.symbol->kind == SYMBOL_FIELD)
        return assign_field(checker, statement, &target);
    if (!target.symbol) {
        if (place->kind == EXPRESSION_NAME)
            report_help(checker->reporter, "a new variable begins with 'let' or 'var'");
        return node_invalid(checker, place->span);
    }
    const Node *invalid = refuse(checker, target.name.span, "'%s' can be read, but not assigned", target.name.text);
    if (target.receiver && target.receiver->type->kind == SCRIPT_TYPE_VEC)
        report_help(checker->reporter, "a Vec is replaced whole: v = Vec(1, v.y)");
    return invalid;
}
