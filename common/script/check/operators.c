#include "common/script/check/grammar.h"
#include "common/script/check/nodes.h"
#include "common/script/check/types.h"

// In the worst case it takes as long as this many simple operations.
enum { NUM_REMAINDER_FUEL = 20 };

// OP_HALT where an operator does not apply.
typedef struct {
    Opcode of_ints;
    Opcode of_nums;
    Opcode of_vecs;
    Opcode of_vec_and_num;
} Operator;

static const Operator *operator_for(TokenKind token) {
    static const Operator operators[TOKEN_SEMICOLON + 1] = {
        [TOKEN_PLUS] = {OP_ADD_INT, OP_ADD_NUM, .of_vecs = OP_ADD_VEC},
        [TOKEN_MINUS] = {OP_SUBTRACT_INT, OP_SUBTRACT_NUM, .of_vecs = OP_SUBTRACT_VEC},
        [TOKEN_STAR] = {OP_MULTIPLY_INT, OP_MULTIPLY_NUM, .of_vec_and_num = OP_MULTIPLY_VEC},
        [TOKEN_SLASH] = {.of_nums = OP_DIVIDE_NUM, .of_vec_and_num = OP_DIVIDE_VEC},
        [TOKEN_DIV] = {.of_ints = OP_DIVIDE_INT},
        [TOKEN_PERCENT] = {.of_ints = OP_REMAINDER_INT, .of_nums = OP_REMAINDER_NUM},
        [TOKEN_AMPERSAND] = {.of_ints = OP_BIT_AND},
        [TOKEN_BAR] = {.of_ints = OP_BIT_OR},
        [TOKEN_CARET] = {.of_ints = OP_BIT_XOR},
        [TOKEN_SHIFT_LEFT] = {.of_ints = OP_SHIFT_LEFT},
        [TOKEN_SHIFT_RIGHT] = {.of_ints = OP_SHIFT_RIGHT},
        [TOKEN_LESS] = {.of_ints = OP_LESS_INT, .of_nums = OP_LESS_NUM},
        [TOKEN_LESS_EQUAL] = {.of_ints = OP_LESS_EQUAL_INT, .of_nums = OP_LESS_EQUAL_NUM},
        [TOKEN_GREATER] = {.of_ints = OP_GREATER_INT, .of_nums = OP_GREATER_NUM},
        [TOKEN_GREATER_EQUAL] = {.of_ints = OP_GREATER_EQUAL_INT, .of_nums = OP_GREATER_EQUAL_NUM},
    };
    return &operators[token];
}

static const Node *refuse_operands(Checker *checker, TokenKind token, ScriptSpan span, const Node *left,
                                   const Node *right) {
    const ScriptType *a = left->type;
    const ScriptType *b = right->type;
    if (type_is_invalid(a) || type_is_invalid(b))
        return node_invalid(checker, span);
    const Node *invalid =
        refuse(checker, span, "'%s' does not work on %s and %s", token_spelling(token), a->name, b->name);
    explain_wrapper(checker, a);
    explain_wrapper(checker, b);
    if (token == TOKEN_PLUS && (a == checker->types.string || b == checker->types.string))
        report_help(checker->reporter, "put the value inside the string: \"total: {x}\"");
    else if (token == TOKEN_CARET)
        report_help(checker->reporter, "'^' is the exclusive or of two ints; a power is pow(x, y)");
    else if (token == TOKEN_DIV && type_is_number(a) && type_is_number(b))
        report_help(checker->reporter, "write floor(a / b)");
    else if (a == checker->types.boolean && b == a)
        report_help(checker->reporter, "bools are joined by 'and' and 'or'");
    return invalid;
}

// NULL if the operands are not both numbers, or the operator does not take them.
static const Node *apply_to_numbers(Checker *checker, const Operator *rule, ScriptSpan span, const Node *left,
                                    const Node *right) {
    const BasicTypes *types = &checker->types;
    const bool are_ints = left->type == types->integer && right->type == types->integer && rule->of_ints;
    const Opcode op = are_ints ? rule->of_ints : rule->of_nums;
    if (!op || !type_is_number(left->type) || !type_is_number(right->type))
        return NULL;
    if (op == OP_REMAINDER_NUM)
        charge(checker, NUM_REMAINDER_FUEL);
    const ScriptType *type = are_ints ? types->integer : types->number;
    return node_operation(checker, op, opcode_is_comparison(op) ? types->boolean : type, span,
                          coerce(checker, left, type), coerce(checker, right, type));
}

// a + b + c makes one string, not two.
static const Node *concatenate(Checker *checker, ScriptSpan span, const Node *left, const Node *right) {
    const bool extends = left->kind == NODE_SERVICE && left->op == OP_TEXT && left->count < 8;
    Node *text = node_service(checker, OP_TEXT, checker->types.string, span, extends ? left->count + 1 : 2);
    for (uint32_t i = 0; extends && i < left->count; i++)
        node_add(text, left->operands[i]);
    if (!extends)
        node_add(text, left);
    node_add(text, right);
    return finish_text(checker, text);
}

const Node *apply_arithmetic(Checker *checker, TokenKind token, ScriptSpan span, const Node *left, const Node *right) {
    const BasicTypes *types = &checker->types;
    const Operator *rule = operator_for(token);
    const Node *number = apply_to_numbers(checker, rule, span, left, right);
    if (number)
        return number;
    if (rule->of_vecs && left->type == types->vec && right->type == types->vec)
        return node_operation(checker, rule->of_vecs, types->vec, span, left, right);
    if (rule->of_vec_and_num && left->type == types->vec && type_is_number(right->type))
        return node_operation(checker, rule->of_vec_and_num, types->vec, span, left,
                              coerce(checker, right, types->number));
    if (token == TOKEN_STAR && type_is_number(left->type) && right->type == types->vec)
        return node_operation(checker, OP_MULTIPLY_BY_VEC, types->vec, span, coerce(checker, left, types->number),
                              right);
    if (token == TOKEN_PLUS && left->type == types->string && right->type == types->string)
        return concatenate(checker, span, left, right);
    return refuse_operands(checker, token, span, left, right);
}

static const Node *apply_order(Checker *checker, TokenKind token, ScriptSpan span, const Node *left,
                               const Node *right) {
    const BasicTypes *types = &checker->types;
    const Operator *rule = operator_for(token);
    const Node *number = apply_to_numbers(checker, rule, span, left, right);
    if (number)
        return number;
    if (left->type != right->type || !type_is_ordered(left->type))
        return refuse_operands(checker, token, span, left, right);
    if (left->type->kind == SCRIPT_TYPE_ENUM)
        return node_operation(checker, rule->of_ints, types->boolean, span, left, right);
    Node *order = node_service(checker, OP_COMPARE_STRINGS, types->integer, span, 2);
    node_add(order, left);
    node_add(order, right);
    return node_operation(checker, rule->of_ints, types->boolean, span, order,
                          node_constant(checker, types->integer, span, (ScriptValue){0}));
}

static const Node *refuse_never_nil(Checker *checker, const Node *value) {
    if (type_is_invalid(value->type))
        return value;
    const Node *invalid = refuse(checker, value->span, "this is %s, which is never nil", value->type->name);
    explain_wrapper(checker, value->type);
    return invalid;
}

static bool is_nil_literal(const Node *node) {
    return node->kind == NODE_CONSTANT && node->type->kind == SCRIPT_TYPE_NIL;
}

const Node *apply_equality(Checker *checker, ScriptSpan span, const Node *left, const Node *right) {
    const ScriptType *boolean = checker->types.boolean;
    if (is_nil_literal(left) != is_nil_literal(right)) {
        const Node *value = is_nil_literal(left) ? right : left;
        if (value->type->kind != SCRIPT_TYPE_OPTIONAL)
            return refuse_never_nil(checker, value);
        return node_not(checker, node_of(checker, NODE_IS_PRESENT, boolean, span, value, NULL));
    }
    const ScriptType *type = common_type(checker, left->type, right->type);
    if (!type)
        return refuse_operands(checker, TOKEN_EQUAL, span, left, right);
    left = coerce(checker, left, type);
    right = coerce(checker, right, type);
    if (type->kind == SCRIPT_TYPE_NUM || type_compares_as_word(type))
        return node_operation(checker, type->kind == SCRIPT_TYPE_NUM ? OP_EQUAL_NUM : OP_EQUAL_WORD, boolean, span,
                              left, right);
    Node *equal = node_service(checker, OP_EQUAL, boolean, span, 2);
    equal->with.type = type;
    node_add(equal, left);
    node_add(equal, right);
    return equal;
}

static const Node *check_equality(Checker *checker, const Expression *expression) {
    const Expression *other = expression->right;
    const bool is_nil_test = other->kind == EXPRESSION_LITERAL && other->token->kind == TOKEN_NIL;
    const Node *left = check_value(checker, expression->left, is_nil_test ? checker->types.nil : NULL);
    const Node *right = check_value(checker, other, NULL);
    if (left->type->kind == SCRIPT_TYPE_LIST && other->kind == EXPRESSION_LIST) {
        const Node *invalid = refuse(checker, expression->span, "a list equals only itself, so never a new one");
        report_help(checker->reporter, "compare their counts and items");
        return invalid;
    }
    const Node *equal = apply_equality(checker, expression->span, left, right);
    return expression->token->kind == TOKEN_EQUAL ? equal : node_not(checker, equal);
}

static const Node *check_logic(Checker *checker, const Expression *expression) {
    const ScriptType *boolean = checker->types.boolean;
    const bool is_and = expression->token->kind == TOKEN_AND;
    const Node *left = check_as(checker, expression->left, boolean);
    const Node *right = check_as(checker, expression->right, boolean);
    if (left->kind == NODE_CONSTANT && right->kind == NODE_CONSTANT)
        return (left->value[0].integer != 0) == is_and ? right : left;
    return node_of(checker, is_and ? NODE_ALL : NODE_ANY, boolean, expression->span, left, right);
}

static const Node *check_coalesce(Checker *checker, const Expression *expression) {
    const Node *left = check_value(checker, expression->left, checker->types.nil);
    const ScriptType *present = type_unwrapped(left->type);
    const Node *right = check_value(checker, expression->right, present);
    if (left->type->kind != SCRIPT_TYPE_OPTIONAL)
        return refuse_never_nil(checker, left);
    const ScriptType *type = common_type(checker, present, right->type);
    if (!type)
        return coerce(checker, right, present);
    return node_of(checker, NODE_COALESCE, type, expression->span, coerce(checker, left, optional_of(checker, type)),
                   coerce(checker, right, type));
}

const Node *check_binary(Checker *checker, const Expression *expression) {
    const TokenKind token = expression->token->kind;
    if (token == TOKEN_AND || token == TOKEN_OR)
        return check_logic(checker, expression);
    if (token == TOKEN_EQUAL || token == TOKEN_NOT_EQUAL)
        return check_equality(checker, expression);
    if (token == TOKEN_COALESCE)
        return check_coalesce(checker, expression);
    if (token == TOKEN_RANGE)
        return refuse(checker, expression->span, "a range can only follow 'for i in'");
    const Node *left = check_value(checker, expression->left, NULL);
    const Node *right = check_value(checker, expression->right, NULL);
    if (opcode_is_comparison(operator_for(token)->of_ints))
        return apply_order(checker, token, expression->span, left, right);
    return apply_arithmetic(checker, token, expression->span, left, right);
}

const Node *check_unary(Checker *checker, const Expression *expression) {
    if (expression->token->kind == TOKEN_NOT)
        return node_not(checker, check_as(checker, expression->left, checker->types.boolean));
    const Node *value = check_value(checker, expression->left, NULL);
    const ScriptType *type = value->type;
    if (type_is_invalid(type))
        return value;
    if (type_is_number(type) || type->kind == SCRIPT_TYPE_VEC) {
        const Opcode of_number = type->kind == SCRIPT_TYPE_INT ? OP_NEGATE_INT : OP_NEGATE_NUM;
        return node_operation(checker, type_is_number(type) ? of_number : OP_NEGATE_VEC, type, expression->span, value,
                              NULL);
    }
    const Node *invalid = refuse(checker, expression->span, "'-' does not work on %s", type->name);
    explain_wrapper(checker, type);
    return invalid;
}

const Node *check_cast(Checker *checker, const Expression *expression) {
    const Node *value = check_value(checker, expression->left, NULL);
    const ScriptType *from = type_unwrapped(value->type);
    const ScriptType *to = type_unwrapped(resolve_type(checker, expression->type));
    if (type_is_invalid(from) || type_is_invalid(to))
        return node_invalid(checker, expression->span);
    if (!from->definition || !to->definition) {
        const Node *invalid = refuse(checker, expression->span, "'as' cannot turn %s into %s", from->name, to->name);
        explain_wrapper(checker, from);
        report_help(checker->reporter, "it tests an object's class; floor(x) makes an int, and \"{x}\" a string");
        return invalid;
    }
    if (!common_type(checker, from, to))
        return refuse(checker, expression->span, "%s can never be %s: they have no common ancestor", from->name,
                      to->name);
    return node_operation(checker, OP_CAST, optional_of(checker, to), expression->span, value, NULL);
}
