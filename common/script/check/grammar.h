// The rules for expressions and statements. They call one another as the grammar does, so they share this header.
#pragma once

#include "common/script/check/checker.h"

// ---- expressions.c

// `hint` is the type that the context would like, or NULL. The nil type asks for any optional.
const Node *check_expression(Checker *checker, const Expression *expression, const ScriptType *hint);
// The same, but it must have a value.
const Node *check_value(Checker *checker, const Expression *expression, const ScriptType *hint);
const Node *check_as(Checker *checker, const Expression *expression, const ScriptType *type);
// A value that has a type without any context.
const Node *check_self_typed(Checker *checker, const Expression *expression);
// Its bindings go into the present scope.
const Node *check_conditions(Checker *checker, const Expression *conditions);
// The checked receiver of `[ ]`, and the type of its index; or an invalid node.
const Node *check_indexed(Checker *checker, const Expression *expression, const ScriptType **index_type);

// ---- operators.c

const Node *check_unary(Checker *checker, const Expression *expression);
const Node *check_binary(Checker *checker, const Expression *expression);
const Node *check_cast(Checker *checker, const Expression *expression);
const Node *apply_arithmetic(Checker *checker, TokenKind token, ScriptSpan span, const Node *left, const Node *right);
const Node *apply_equality(Checker *checker, ScriptSpan span, const Node *left, const Node *right);

// ---- access.c

typedef enum { USE_VALUE, USE_CALL, USE_AWAIT, USE_START } Use;

// What a name or a member stands for. After an error it has neither variable nor symbol.
typedef struct {
    Name name;
    Variable *variable;
    Symbol *symbol;
    const Node *receiver;
    bool is_on_self;
    bool is_super;
} Target;

Target resolve_target(Checker *checker, const Expression *expression, Use use);
const Node *read_target(Checker *checker, const Target *target, ScriptSpan span);
const Node *check_self(Checker *checker, ScriptSpan span);
// The receiver of a script's own field or method: a module may have been replaced since the reference was taken.
const Node *current_receiver(Checker *checker, const Target *target);
const Node *constant_value(Checker *checker, Symbol *constant);
const ScriptType *field_type(Checker *checker, Symbol *field);
// False, with an error, if the node is a constant list.
bool require_changeable(Checker *checker, const Node *receiver);

// ---- calls.c

const Node *check_call(Checker *checker, const Expression *call, const ScriptType *hint, Use use);
const Node *check_await(Checker *checker, const Expression *expression);
const Node *check_new(Checker *checker, const Expression *expression);
const Node *call_native(Checker *checker, const Target *target, const Expression *arguments, ScriptSpan span);
const Node *check_parent_init(Checker *checker, const Statement *statement);
// Its arguments are yet to be added. If the parent has no init, it is an empty block.
Node *parent_init_call(Checker *checker, ScriptSpan span);
// Adds the arguments to `call`.
void check_arguments(Checker *checker, Node *call, const char *name, ScriptVariables parameters,
                     const Expression *arguments);

// The arguments of a call with overloads, checked before the choice is made.
typedef struct {
    const Node **values;
    uint32_t count;
} Arguments;

typedef ScriptVariables (*ParametersOf)(Checker *checker, const Target *target, const Symbol *overload);
// The first overload that fits, with the arguments converted for it; or NULL, after an error.
const Symbol *choose_overload(Checker *checker, const Target *target, ParametersOf parameters_of,
                              const Expression *expressions, ScriptSpan span, Arguments *arguments);

// ---- expansion.c

const Node *call_built_in(Checker *checker, const Target *target, const Expression *expressions, ScriptSpan span);
// Within a built-in's source, the use of its lambda.
const Node *call_lambda(Checker *checker, const Expression *call);

// ---- statements.c

const Node *check_block(Checker *checker, const Statement *first, ScriptSpan span);

// ---- assignment.c

const Node *check_assignment(Checker *checker, const Statement *statement);

// ---- commands.c

const Node *check_start(Checker *checker, const Statement *statement);
const Node *check_send(Checker *checker, const Statement *statement);
const Node *check_forward(Checker *checker, const Statement *statement);
