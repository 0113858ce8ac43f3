// Builds the typed tree, folding constants and spelling out conversions.
#pragma once

#include "common/script/check/checker.h"

// With room for `capacity` operands, which node_add fills.
Node *node_new(Checker *checker, NodeKind kind, const ScriptType *type, ScriptSpan span, size_t capacity);
// Either operand may be NULL.
Node *node_of(Checker *checker, NodeKind kind, const ScriptType *type, ScriptSpan span, const Node *first,
              const Node *second);

static inline void node_add(Node *node, const Node *operand) {
    node->operands[node->count++] = operand;
}

// True, with an error, once the trees have passed their limits. Nothing more should be checked.
bool is_too_large(Checker *checker, ScriptSpan span);

size_t count_expressions(const Expression *first);

const Node *node_invalid(Checker *checker, ScriptSpan span);
// Reports an error, and gives an invalid node.
const Node *refuse(Checker *checker, ScriptSpan span, const char *format, ...) G_GNUC_PRINTF(3, 4);

const Node *node_constant(Checker *checker, const ScriptType *type, ScriptSpan span, ScriptValue value);
const Node *node_variable(Checker *checker, Variable *variable, ScriptSpan span);
// `kind` is DECLARE, ASSIGN or BIND.
const Node *node_store(Checker *checker, NodeKind kind, Variable *variable, const Node *value);
// `second` may be NULL.
const Node *node_operation(Checker *checker, Opcode op, const ScriptType *type, ScriptSpan span, const Node *first,
                           const Node *second);
Node *node_service(Checker *checker, Opcode op, const ScriptType *type, ScriptSpan span, size_t capacity);
const Node *node_pack(Checker *checker, const ScriptType *type, ScriptSpan span, const Node *first, const Node *second);
const Node *node_part(Checker *checker, const ScriptType *type, ScriptSpan span, const Node *whole, uint32_t slot);
const Node *node_not(Checker *checker, const Node *condition);
// Completes a TEXT service whose operands have been added.
const Node *finish_text(Checker *checker, Node *text);
// Completes a LIST whose items have been added.
const Node *finish_list(Checker *checker, const Node *list);
// if let variable = optional { value } else { nil }
const Node *node_chain(Checker *checker, Variable *variable, const Node *optional, const Node *value);

static inline bool node_is_table(const Node *node) {
    return node->kind == NODE_SERVICE && node->op == OP_COPY_TABLE;
}

// Converts the node, or reports that it does not fit.
const Node *coerce(Checker *checker, const Node *node, const ScriptType *type);
// A string's conversion to an optional leaves no trace, so a constant that is to stand alone is given that type.
const Node *keep_optional(Checker *checker, const Node *coerced, const ScriptType *type);
// Help for the last error, if the cause may be a missing `await` or an optional that was not unwrapped.
void explain_wrapper(Checker *checker, const ScriptType *type);
