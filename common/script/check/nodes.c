#include "common/script/check/nodes.h"

#include "common/base/format.h"
#include "common/script/check/symbols.h"
#include "common/script/check/types.h"

#include <inttypes.h>
#include <string.h>

// Constants that double one another must not fill the compiler's memory.
enum { MAX_FOLDED_TEXT_BYTES = 500 };
// Room for so many takes about as much memory as a node.
enum { OPERANDS_PER_NODE = 12 };

Node *node_new(Checker *checker, NodeKind kind, const ScriptType *type, ScriptSpan span, size_t capacity) {
    Node *node = arena_alloc(checker->arena, 1, sizeof(Node) + capacity * sizeof(Node *));
    checker->node_count += 1 + capacity / OPERANDS_PER_NODE;
    node->kind = kind;
    node->type = type;
    node->span = checker->context.use ? *checker->context.use : span;
    node->operands = (void *)(node + 1);
    return node;
}

Node *node_of(Checker *checker, NodeKind kind, const ScriptType *type, ScriptSpan span, const Node *first,
              const Node *second) {
    Node *node = node_new(checker, kind, type, span, 2);
    if (first)
        node_add(node, first);
    if (second)
        node_add(node, second);
    return node;
}

bool is_too_large(Checker *checker, ScriptSpan span) {
    span = checker->context.use ? *checker->context.use : span;
    if (checker->node_count > MAX_PROGRAM_NODES)
        report_final_error(checker->reporter, span, "the colony's code passes the limit of 4,000,000 operations here",
                           "each use of a list method, such as sortBy, counts as the loop that it stands for");
    else if (checker->body.function && checker->node_count - checker->first_node_count > MAX_FUNCTION_NODES)
        report_final_error(checker->reporter, span, "this function passes the limit of 1,000,000 operations here",
                           "split it");
    return checker->reporter->has_given_up;
}

size_t count_expressions(const Expression *first) {
    size_t count = 0;
    for (; first; first = first->next)
        count++;
    return count;
}

const Node *node_invalid(Checker *checker, ScriptSpan span) {
    return node_new(checker, NODE_CONSTANT, checker->types.invalid, span, 0);
}

const Node *refuse(Checker *checker, ScriptSpan span, const char *format, ...) {
    g_autofree char *message = NULL;
    FORMAT_ARGUMENTS(message, format);
    report_error(checker->reporter, span, "%s", message);
    return node_invalid(checker, span);
}

const Node *node_constant(Checker *checker, const ScriptType *type, ScriptSpan span, ScriptValue value) {
    Node *node = node_new(checker, NODE_CONSTANT, type, span, 0);
    node->value[0] = value;
    return node;
}

const Node *node_variable(Checker *checker, Variable *variable, ScriptSpan span) {
    Node *node = node_new(checker, NODE_VARIABLE, variable->type, span, 0);
    node->variable = variable;
    return node;
}

const Node *node_store(Checker *checker, NodeKind kind, Variable *variable, const Node *value) {
    const ScriptType *type = kind == NODE_BIND ? checker->types.boolean : checker->types.nothing;
    Node *node = node_of(checker, kind, type, value->span, value, NULL);
    node->variable = variable;
    return node;
}

// False if the operation is not pure, or would fault: that is left for the running program.
static bool fold(Opcode op, ScriptValue *result, const ScriptValue *a, const ScriptValue *b) {
    switch (op) {
#define FOLD(name, ...) \
    case OP_##name:     \
        return operate_##name(result, a, b);
        PURE_OPERATIONS(FOLD)
#undef FOLD
    default:
        return false;
    }
}

static bool is_constant(const Node *node) {
    return node->kind == NODE_CONSTANT;
}

const Node *node_operation(Checker *checker, Opcode op, const ScriptType *type, ScriptSpan span, const Node *first,
                           const Node *second) {
    Node *node = node_of(checker, NODE_OPERATION, type, span, first, second);
    const Node *last = second ? second : first;
    if (is_constant(first) && is_constant(last) && fold(op, node->value, first->value, last->value)) {
        node->kind = NODE_CONSTANT;
        node->count = 0;
    } else {
        node->op = op;
    }
    return node;
}

Node *node_service(Checker *checker, Opcode op, const ScriptType *type, ScriptSpan span, size_t capacity) {
    Node *node = node_new(checker, NODE_SERVICE, type, span, capacity);
    node->op = op;
    node->with.type = type;
    return node;
}

const Node *node_pack(Checker *checker, const ScriptType *type, ScriptSpan span, const Node *first,
                      const Node *second) {
    if (!is_constant(first) || !is_constant(second))
        return node_of(checker, NODE_PACK, type, span, first, second);
    Node *node = node_new(checker, NODE_CONSTANT, type, span, 0);
    memcpy(node->value, first->value, sizeof node->value);
    node->value[first->type->slots] = second->value[0];
    return node;
}

const Node *node_part(Checker *checker, const ScriptType *type, ScriptSpan span, const Node *whole, uint32_t slot) {
    if (is_constant(whole))
        return node_constant(checker, type, span, whole->value[slot]);
    Node *node = node_of(checker, NODE_PART, type, span, whole, NULL);
    node->slot = slot;
    return node;
}

const Node *node_not(Checker *checker, const Node *condition) {
    if (is_constant(condition))
        return node_constant(checker, condition->type, condition->span,
                             (ScriptValue){.integer = !condition->value[0].integer});
    return node_of(checker, NODE_NOT, checker->types.boolean, condition->span, condition, NULL);
}

static const Node *fold_text(Checker *checker, const Node *text) {
    for (uint32_t i = 0; i < text->count; i++) {
        const Node *part = text->operands[i];
        if (!is_constant(part) || (part->type != checker->types.string && part->type != checker->types.integer))
            return NULL;
    }
    g_autoptr(GString) joined = g_string_new(NULL);
    for (uint32_t i = 0; i < text->count && joined->len <= MAX_FOLDED_TEXT_BYTES; i++) {
        const ScriptValue part = text->operands[i]->value[0];
        if (text->operands[i]->type == checker->types.integer)
            g_string_append_printf(joined, "%" PRId64, part.integer);
        else
            g_string_append_len(joined, ((const String *)part.object)->text,
                                MIN(((const String *)part.object)->size, MAX_FOLDED_TEXT_BYTES + 1));
    }
    if (joined->len > MAX_FOLDED_TEXT_BYTES)
        return NULL;
    return node_constant(checker, text->type, text->span,
                         (ScriptValue){.object = program_literal(checker->program, joined->str)});
}

const Node *finish_text(Checker *checker, Node *text) {
    const Node *folded = fold_text(checker, text);
    if (folded)
        return folded;
    Arena *arena = &checker->program->arena;
    ScriptVariable *items = ARENA_NEW(arena, ScriptVariable, text->count);
    ScriptVariables parts = {items, text->count, 0};
    for (uint32_t i = 0; i < text->count; i++) {
        items[i] = (ScriptVariable){.type = text->operands[i]->type, .slot = parts.slots};
        parts.slots += items[i].type->slots;
    }
    text->with.parts = arena_copy(arena, &parts, sizeof parts);
    return text;
}

const Node *finish_list(Checker *checker, const Node *list) {
    for (uint32_t i = 0; i < list->count; i++)
        if (!is_constant(list->operands[i]))
            return list;
    Arena *arena = &checker->program->arena;
    const size_t width = list->type->element->slots;
    ScriptValue *slots = ARENA_NEW(arena, ScriptValue, list->count * width);
    for (uint32_t i = 0; i < list->count; i++)
        memcpy(&slots[i * width], list->operands[i]->value, width * sizeof *slots);
    Node *copy = node_service(checker, OP_COPY_TABLE, list->type, list->span, 0);
    copy->with.table = arena_copy(arena, &(ConstantTable){list->type, slots, list->count}, sizeof(ConstantTable));
    return copy;
}

const Node *node_chain(Checker *checker, Variable *variable, const Node *optional, const Node *value) {
    const bool has_value = value->type->kind != SCRIPT_TYPE_VOID;
    const ScriptType *type = has_value ? optional_of(checker, value->type) : value->type;
    Node *chain = node_new(checker, NODE_IF, type, value->span, 3);
    node_add(chain, node_store(checker, NODE_BIND, variable, optional));
    node_add(chain, coerce(checker, value, type));
    if (has_value)
        node_add(chain, node_constant(checker, type, value->span, (ScriptValue){0}));
    return chain;
}

void explain_wrapper(Checker *checker, const ScriptType *type) {
    if (type->kind == SCRIPT_TYPE_ACTION)
        report_help(checker->reporter, "did you forget 'await'?");
    else if (type->kind == SCRIPT_TYPE_OPTIONAL)
        report_help(checker->reporter, "this may be nil: unwrap it with 'if let', or give a default with '?\?'");
}

static void explain_misfit(Checker *checker, const ScriptType *from, const ScriptType *to) {
    Reporter *reporter = checker->reporter;
    const ScriptType *wanted = type_unwrapped(to);
    if (from->kind == SCRIPT_TYPE_NIL)
        report_help(reporter, "only an optional, such as %s?, can be nil", to->name);
    else if (from->kind == SCRIPT_TYPE_OPTIONAL && to->kind == SCRIPT_TYPE_BOOL && !type_fits(from->element, to))
        report_help(reporter, "to test for a value, write 'if let x = ...' or compare with nil");
    else if (from->kind == SCRIPT_TYPE_LIST && wanted->kind == SCRIPT_TYPE_LIST &&
             type_fits(from->element, wanted->element))
        report_help(reporter, "lists are shared, so their types must be the same: copy the items to a new %s",
                    wanted->name);
    else if (from->element && (from->kind == SCRIPT_TYPE_ACTION || type_fits(from->element, to)))
        explain_wrapper(checker, from);
    else if (from->kind == SCRIPT_TYPE_NUM && wanted->kind == SCRIPT_TYPE_INT)
        report_help(reporter, "floor(), ceil() and round() make an int; 'div' divides ints; 0.0 is a num");
    else if (type_is_number(from) && wanted->kind == SCRIPT_TYPE_BOOL)
        report_help(reporter, "nothing but a bool counts as true: compare it, as in x != 0");
    else if (wanted->kind == SCRIPT_TYPE_STRING)
        report_help(reporter, "\"{x}\" turns any value into a string");
    else if (from->definition && wanted->definition && type_fits(wanted, from))
        report_help(reporter, "'x as %s' gives it if it is one, and nil if not", wanted->name);
    else if (strcmp(from->name, to->name) == 0)
        report_help(reporter, "the colony's own type hides the library's of the same name");
    else if (wanted->kind == SCRIPT_TYPE_ENUM && wanted->case_count > 0)
        report_help(reporter, "a case is written with its enum's name, as in %s.%s", wanted->name, wanted->cases[0]);
    else if (wanted->kind == SCRIPT_TYPE_VEC && find_member(checker, from, names_intern(checker->names, "position")))
        report_help(reporter, "did you mean its .position?");
}

const Node *coerce(Checker *checker, const Node *node, const ScriptType *type) {
    const ScriptType *from = node->type;
    if (!type_fits(from, type)) {
        report_error(checker->reporter, node->span, "expected %s, but this is %s", type->name, from->name);
        explain_misfit(checker, from, type);
        return node_invalid(checker, node->span);
    }
    if (from == type || type_is_invalid(from) || type_is_invalid(type) || type_has_spare_zero(type_unwrapped(from)))
        return node;
    if (from->kind == SCRIPT_TYPE_NIL)
        return node_constant(checker, type, node->span, (ScriptValue){0});
    if (type->kind == SCRIPT_TYPE_NUM)
        return node_operation(checker, OP_WIDEN, type, node->span, node, NULL);
    if (from->kind == SCRIPT_TYPE_OPTIONAL) {
        Variable *whole = hidden_variable(checker, from->element);
        const Node *widened = coerce(checker, node_variable(checker, whole, node->span), type->element);
        return node_chain(checker, whole, node, widened);
    }
    const Node *present = node_constant(checker, checker->types.boolean, node->span, (ScriptValue){.integer = 1});
    return node_pack(checker, type, node->span, coerce(checker, node, type->element), present);
}

const Node *keep_optional(Checker *checker, const Node *coerced, const ScriptType *type) {
    return is_constant(coerced) && coerced->type == checker->types.string
               ? node_constant(checker, type, coerced->span, coerced->value[0])
               : coerced;
}
