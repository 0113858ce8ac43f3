#include "common/base/compare.h"
#include "common/script/check/flow.h"
#include "common/script/check/grammar.h"
#include "common/script/check/nodes.h"
#include "common/script/check/symbols.h"
#include "common/script/check/types.h"
#include "common/script/check/warnings.h"

static const Node *check_variable(Checker *checker, const Statement *statement) {
    const ScriptType *type = statement->type ? resolve_type(checker, statement->type) : NULL;
    const Node *value = NULL;
    if (statement->value) {
        value = type ? check_as(checker, statement->value, type) : check_self_typed(checker, statement->value);
    } else if (type && type->kind == SCRIPT_TYPE_OPTIONAL && statement->kind == STATEMENT_VAR) {
        value = node_constant(checker, type, statement->span, (ScriptValue){0});
    } else {
        value = refuse(checker, statement->name.span, "'%s' needs a first value", statement->name.text);
        report_help(checker->reporter, "to choose one, write: let x = if condition { a } else { b }");
    }
    Variable *variable =
        declare_variable(checker, statement->name, type ? type : value->type, statement->kind == STATEMENT_VAR);
    return node_store(checker, NODE_DECLARE, variable, value);
}

static size_t count_arms(const Arm *arm) {
    size_t count = 0;
    for (; arm; arm = arm->next)
        count++;
    return count;
}

// Checks one branch from the state `before`, and adds its end to `after`.
static const Node *check_branch(Checker *checker, const Arm *arm, ScriptSpan span, Flow *after) {
    const Flow before = checker->body.flow;
    const Node *block = check_block(checker, arm->body, span);
    flow_merge(after, &checker->body.flow);
    checker->body.flow = before;
    return block;
}

static void join_branches(Checker *checker, const Node *choice, Flow *after) {
    const bool has_else = choice->count % 2 == 1;
    if (!has_else)
        flow_merge(after, &checker->body.flow);
    checker->body.flow = *after;
}

static const Node *check_if(Checker *checker, const Statement *statement) {
    Node *choice = node_new(checker, NODE_IF, checker->types.nothing, statement->span, 2 * count_arms(statement->arms));
    Flow after = {0};
    for (const Arm *arm = statement->arms; arm; arm = arm->next) {
        const guint scope = scope_open(checker);
        if (arm->tests)
            node_add(choice, check_conditions(checker, arm->tests));
        node_add(choice, check_branch(checker, arm, statement->span, &after));
        scope_close(checker, scope);
    }
    join_branches(checker, choice, &after);
    return choice;
}

typedef struct {
    Variable *subject;
    GTree *covered; // the constant patterns of one slot so far; in a hash table, chosen numbers would collide
} Match;

static int compare_words(const void *first, const void *second) {
    return COMPARE(*(const int64_t *)first, *(const int64_t *)second);
}

// False if it is covered already.
static bool cover(const Match *match, const Node *pattern) {
    void *word = (void *)&pattern->value[0].integer;
    const bool is_new = !g_tree_lookup(match->covered, word);
    g_tree_insert(match->covered, word, word);
    return is_new;
}

static const Node *check_patterns(Checker *checker, const Match *match, const Expression *patterns) {
    const ScriptType *type = match->subject->type;
    Node *any = node_new(checker, NODE_ANY, checker->types.boolean, patterns->span, count_expressions(patterns));
    for (const Expression *pattern = patterns; pattern; pattern = pattern->next) {
        const bool is_bare_case = type->kind == SCRIPT_TYPE_ENUM && pattern->kind == EXPRESSION_NAME &&
                                  find_member(checker, type, pattern->name.text) &&
                                  !find_variable(checker, pattern->name.text);
        const Node *value =
            is_bare_case ? find_member(checker, type, pattern->name.text)->value : check_as(checker, pattern, type);
        if (value->kind == NODE_CONSTANT && value->type == type && type->slots == 1 && !type_is_invalid(type) &&
            !cover(match, value))
            refuse(checker, pattern->span, "this case is handled above already");
        charge(checker, 1);
        node_add(any,
                 apply_equality(checker, pattern->span, node_variable(checker, match->subject, pattern->span), value));
    }
    return any;
}

static bool begins_later_cases(const ScriptApi *api, const ScriptType *type, int64_t index) {
    for (size_t i = 0; i < api->later_cases_count; i++)
        if (g_str_equal(type->name, api->later_cases[i].type) &&
            g_str_equal(type->cases[index], api->later_cases[i].first))
            return true;
    return false;
}

// Whether the patterns leave no value out. An enum's must not, but for the API's later cases.
static bool is_exhaustive(Checker *checker, const Match *match, ScriptSpan span) {
    const ScriptType *type = match->subject->type;
    for (int64_t i = 0; i < type->case_count && !begins_later_cases(checker->program->api, type, i); i++) {
        if (!g_tree_lookup(match->covered, &i)) {
            refuse(checker, span, "this match does not handle %s.%s", type->name, type->cases[i]);
            report_help(checker->reporter, "add that case, or 'else => { }'");
            break;
        }
    }
    return type->kind == SCRIPT_TYPE_ENUM || (type->kind == SCRIPT_TYPE_BOOL && g_tree_nnodes(match->covered) == 2);
}

static const Node *check_match(Checker *checker, const Statement *statement) {
    const Node *subject = check_self_typed(checker, statement->value);
    g_autoptr(GTree) covered = g_tree_new(compare_words);
    const Match match = {hidden_variable(checker, subject->type), covered};
    const size_t arm_count = count_arms(statement->arms);
    Node *choice = node_new(checker, NODE_IF, checker->types.nothing, statement->span, 2 * arm_count + 1);
    Flow after = {0};
    for (const Arm *arm = statement->arms; arm; arm = arm->next) {
        if (arm->tests)
            node_add(choice, check_patterns(checker, &match, arm->tests));
        node_add(choice, check_branch(checker, arm, statement->span, &after));
    }
    // No value gets past the last case, and an `else` says so: an empty one, or one that faults on a later case.
    if (choice->count % 2 == 0 && is_exhaustive(checker, &match, statement->span))
        node_add(choice, (uint32_t)g_tree_nnodes(covered) < subject->type->case_count
                             ? node_service(checker, OP_UNHANDLED_CASE, checker->types.nothing, statement->span, 0)
                             : node_new(checker, NODE_BLOCK, checker->types.nothing, statement->span, 0));
    join_branches(checker, choice, &after);
    return node_of(checker, NODE_BLOCK, checker->types.nothing, statement->span,
                   node_store(checker, NODE_DECLARE, match.subject, subject), choice);
}

// Checks what runs on each pass: a `while`'s conditions, and the body.
static const Node *check_passes(Checker *checker, Node *loop, const Arm *arm) {
    const uint32_t outer_price = checker->body.price;
    Flow *outer_exit = checker->body.after_loop;
    loop->stop = next_stop(checker);
    checker->body.price = 1;
    const Node *condition = arm->tests ? check_conditions(checker, arm->tests) : NULL;
    if (condition)
        node_add(loop, condition);
    Flow after = checker->body.flow;
    after.is_reachable &= !condition || condition->kind != NODE_CONSTANT || !condition->value[0].integer;
    checker->body.after_loop = &after;
    node_add(loop, check_block(checker, arm->body, loop->span));
    loop->loop.price = checker->body.price;
    checker->body.price = outer_price;
    checker->body.after_loop = outer_exit;
    checker->body.flow = after;
    return loop;
}

// Gives the types of the loop's variables.
static void check_collection(Checker *checker, const Statement *statement, Node *loop, const ScriptType **key,
                             const ScriptType **item) {
    const Node *collection = check_value(checker, statement->value, NULL);
    const ScriptType *type = collection->type;
    node_add(loop, collection);
    if (type->kind == SCRIPT_TYPE_LIST || (type->kind == SCRIPT_TYPE_MAP && statement->second_name)) {
        *key = type->key;
        *item = type->element;
    } else if (type->kind == SCRIPT_TYPE_MAP) {
        refuse(checker, statement->name.span, "a loop over a map needs two names");
        report_help(checker->reporter, "write: for key, value in map");
    } else if (!type_is_invalid(type)) {
        refuse(checker, collection->span, "'for' needs a range, a list or a map, but this is %s", type->name);
        explain_wrapper(checker, type);
        if (type->kind == SCRIPT_TYPE_INT)
            report_help(checker->reporter, "to count, write: for i in 0..<n");
    }
}

static const Node *check_for(Checker *checker, const Statement *statement) {
    const Expression *source = statement->value;
    const bool is_range = source->kind == EXPRESSION_BINARY && source->token->kind == TOKEN_RANGE;
    Node *loop =
        node_new(checker, is_range ? NODE_FOR_RANGE : NODE_FOR_EACH, checker->types.nothing, statement->span, 3);
    const ScriptType *key = is_range ? NULL : checker->types.invalid;
    const ScriptType *item = is_range ? checker->types.integer : checker->types.invalid;
    if (is_range) {
        node_add(loop, check_as(checker, source->left, item));
        node_add(loop, check_as(checker, source->right, item));
    } else {
        check_collection(checker, statement, loop, &key, &item);
    }
    if (statement->second_name && !key) {
        key = item = refuse(checker, statement->second_name->span, "only a loop over a map has two names")->type;
        report_help(checker->reporter, "for positions in a list, write: for i in 0..<list.count");
    }
    const guint scope = scope_open(checker);
    if (statement->second_name)
        loop->loop.key = declare_variable(checker, statement->name, key, false);
    loop->loop.item =
        declare_variable(checker, statement->second_name ? *statement->second_name : statement->name, item, false);
    check_passes(checker, loop, statement->arms);
    scope_close(checker, scope);
    return loop;
}

static const Node *check_while(Checker *checker, const Statement *statement) {
    const guint scope = scope_open(checker);
    const Node *loop = check_passes(checker, node_new(checker, NODE_WHILE, checker->types.nothing, statement->span, 2),
                                    statement->arms);
    scope_close(checker, scope);
    return loop;
}

static const Node *check_loop_exit(Checker *checker, const Statement *statement) {
    const bool is_break = statement->kind == STATEMENT_BREAK;
    if (!checker->body.after_loop)
        return refuse(checker, statement->span, "'%s' belongs in a loop", is_break ? "break" : "continue");
    if (is_break)
        flow_merge(checker->body.after_loop, &checker->body.flow);
    checker->body.flow.is_reachable = false;
    return node_new(checker, is_break ? NODE_BREAK : NODE_CONTINUE, checker->types.nothing, statement->span, 0);
}

static const Node *check_return(Checker *checker, const Statement *statement) {
    const ScriptType *type = checker->context.result;
    const Node *value = NULL;
    if (statement->value && type->kind == SCRIPT_TYPE_VOID) {
        const ScriptType *given = check_expression(checker, statement->value, NULL)->type;
        refuse(checker, statement->value->span, "%s returns no value", checker->body.function->name);
        if (is_inside(checker, SCRIPT_FUNCTION_PLAIN) || is_inside(checker, SCRIPT_FUNCTION_ALGORITHM))
            report_help(checker->reporter, "to return one, write '-> %s' after its parameters",
                        given->kind > SCRIPT_TYPE_VOID && given->kind < SCRIPT_TYPE_NIL ? given->name : "Type");
    } else if (statement->value) {
        value = check_as(checker, statement->value, type);
    } else if (type->kind != SCRIPT_TYPE_VOID) {
        refuse(checker, statement->span, "this 'return' needs a value of type %s", type->name);
    }
    require_init_complete(checker, statement->span);
    checker->body.flow.is_reachable = false;
    return node_of(checker, NODE_RETURN, checker->types.nothing, statement->span, value, NULL);
}

// Catches `x == 1` for `x = 1`, and a line that was meant to carry on the one before.
static const Node *check_effect(Checker *checker, const Expression *expression) {
    const Node *node = check_expression(checker, expression, NULL);
    const bool is_computation = expression->kind == EXPRESSION_UNARY || expression->kind == EXPRESSION_BINARY;
    const TokenKind token = is_computation ? expression->token->kind : TOKEN_END;
    if (token == TOKEN_EQUAL || (token == TOKEN_MINUS && expression->kind == EXPRESSION_UNARY)) {
        refuse(checker, expression->span, "this computes a value and does nothing with it");
        report_help(checker->reporter,
                    token == TOKEN_EQUAL ? "write = to assign" : "to carry on a line, end it with the operator");
    }
    return node;
}

static const Node *check_statement(Checker *checker, const Statement *statement) {
    charge(checker, statement->kind != STATEMENT_EXPRESSION);
    switch (statement->kind) {
    case STATEMENT_LET:
    case STATEMENT_VAR:
        return check_variable(checker, statement);
    case STATEMENT_ASSIGN:
        return check_assignment(checker, statement);
    case STATEMENT_IF:
        return check_if(checker, statement);
    case STATEMENT_WHILE:
        return check_while(checker, statement);
    case STATEMENT_FOR:
        return check_for(checker, statement);
    case STATEMENT_MATCH:
        return check_match(checker, statement);
    case STATEMENT_BREAK:
    case STATEMENT_CONTINUE:
        return check_loop_exit(checker, statement);
    case STATEMENT_RETURN:
        return check_return(checker, statement);
    case STATEMENT_START:
    case STATEMENT_INTERRUPT:
        return check_start(checker, statement);
    case STATEMENT_SEND:
        return check_send(checker, statement);
    case STATEMENT_FORWARD:
        return check_forward(checker, statement);
    case STATEMENT_PARENT_INIT:
        return check_parent_init(checker, statement);
    default:
        return check_effect(checker, statement->value);
    }
}

const Node *check_block(Checker *checker, const Statement *first, ScriptSpan span) {
    size_t count = 0;
    for (const Statement *statement = first; statement; statement = statement->next)
        count++;
    Node *block = node_new(checker, NODE_BLOCK, checker->types.nothing, span, count);
    const guint scope = scope_open(checker);
    for (const Statement *statement = first; statement; statement = statement->next)
        node_add(block, check_statement(checker, statement));
    warn_of_missing_awaits(checker, block);
    scope_close(checker, scope);
    return block;
}
