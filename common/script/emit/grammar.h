// The rules that turn nodes into instructions. They call one another as the tree nests, so they share this header.
//
// Saves depend on what a frame holds at each stopping point, so that is fixed by the source, and no optimisation may
// change it: the variables in scope; each argument computed so far of a call in progress; and each operand computed so
// far of an operator in progress, unless it is a constant, a variable or a part of one.
#pragma once

#include "common/script/emit/emitter.h"

// ---- values.c

// Writes `target` only as its last act, so the target may be a variable that the node reads, or the top of the stack.
void emit_into(Emitter *emitter, const Node *node, uint32_t target);
// These give the value's slot, and leave what they computed on the stack.
uint32_t emit_push(Emitter *emitter, const Node *node);
uint32_t emit_operand(Emitter *emitter, const Node *node);
void emit_operands(Emitter *emitter, const Node *const *nodes, uint32_t count, uint32_t *slots);

// ---- operations.c

void emit_operation(Emitter *emitter, const Node *node, uint32_t target);

// ---- control.c

// Jumps if the condition is `when`, and otherwise goes on. A binding stays on the stack, and needs `when` false.
void emit_branch(Emitter *emitter, const Node *condition, bool when, Jumps *jumps);
void emit_control(Emitter *emitter, const Node *node, uint32_t target);

// The slot of an optional that is 0 for nil.
static inline uint32_t presence_slot(const Node *optional, uint32_t first_slot) {
    return first_slot + optional->type->slots - 1;
}
