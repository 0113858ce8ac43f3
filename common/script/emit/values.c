#include "common/script/emit/grammar.h"

uint32_t emit_push(Emitter *emitter, const Node *node) {
    emit_into(emitter, node, emitter->stack.top);
    return hold_value(emitter, node->type, NULL);
}

uint32_t emit_operand(Emitter *emitter, const Node *node) {
    if (node->kind == NODE_VARIABLE)
        return node->variable->slot;
    if (node->kind == NODE_PART && node->operands[0]->kind == NODE_VARIABLE)
        return node->operands[0]->variable->slot + node->slot;
    return emit_push(emitter, node);
}

// Constants come last, so that none is pending at a stopping point.
void emit_operands(Emitter *emitter, const Node *const *nodes, uint32_t count, uint32_t *slots) {
    for (uint32_t i = 0; i < count; i++)
        if (nodes[i]->kind != NODE_CONSTANT)
            slots[i] = emit_operand(emitter, nodes[i]);
    for (uint32_t i = 0; i < count; i++)
        if (nodes[i]->kind == NODE_CONSTANT)
            slots[i] = emit_push(emitter, nodes[i]);
}

static void push_operands(Emitter *emitter, const Node *node) {
    for (uint32_t i = 0; i < node->count; i++)
        emit_push(emitter, node->operands[i]);
}

static void emit_field(Emitter *emitter, const Node *node, uint32_t target) {
    const ScriptType *type = node->type;
    const bool may_be_unset = type->is_object && type->kind != SCRIPT_TYPE_OPTIONAL;
    const Opcode narrow = may_be_unset ? OP_GET_OBJECT_FIELD : OP_GET_FIELD;
    const uint32_t object = emit_operand(emitter, node->operands[0]);
    emit(emitter, node, type->slots > 1 ? OP_GET_WIDE_FIELD : narrow, target, object, node->field->slot)->with.width =
        type->slots;
}

static void emit_set_field(Emitter *emitter, const Node *node) {
    uint32_t slots[2];
    emit_operands(emitter, node->operands, 2, slots);
    for (uint32_t i = 0; i < node->field->type->slots; i++)
        emit(emitter, node, OP_SET_FIELD, slots[0], slots[1] + i, node->field->slot + i);
}

// `link` is the slot below the arguments, and `stack` what the caller holds meanwhile.
static void emit_invocation(Emitter *emitter, const Node *node, uint32_t link, Stack stack) {
    const ScriptFunction *function = node->call.function;
    const bool is_virtual = node->call.is_virtual && function->code->is_overridden;
    emit(emitter, node, is_virtual ? OP_CALL_VIRTUAL : OP_CALL, link, function->code->method_slot, 0)->with.function =
        function;
    emitter->stack = stack;
    mark_stop(emitter, node->stop)->callee = function;
}

static void emit_call(Emitter *emitter, const Node *node) {
    const Stack before = emitter->stack;
    const uint32_t link = reserve_slots(emitter, 1);
    push_operands(emitter, node);
    emit_invocation(emitter, node, link, before);
}

// The object is made after its arguments, in the place of `self`.
static void emit_new(Emitter *emitter, const Node *node) {
    const Stack before = emitter->stack;
    const Opcode op = type_is_module(node->type) ? OP_NEW_FORMATION : OP_NEW_OBJECT;
    const uint32_t result = reserve_slots(emitter, node->call.function ? 3 : 1);
    const uint32_t self = emitter->stack.top - 1;
    push_operands(emitter, node);
    emit(emitter, node, op, self, 0, 0)->with.type = node->type;
    if (!node->call.function)
        return;
    emit_move(emitter, node, result, self, 1);
    emitter->stack = before;
    hold_value(emitter, node->type, NULL);
    emit_invocation(emitter, node, result + 1, emitter->stack);
}

static void emit_service(Emitter *emitter, const Node *node) {
    const Stack before = emitter->stack;
    push_operands(emitter, node);
    emit(emitter, node, node->op, before.top, 0, 0)->with = node->with;
    if (!node->stop)
        return;
    // A waiting task holds its action, and nothing else of the statement is left.
    emitter->stack = before;
    if (node->op == OP_AWAIT || node->op == OP_AWAIT_WITHIN)
        hold_value(emitter, node->operands[0]->type, NULL);
    mark_stop(emitter, node->stop);
}

static void emit_list(Emitter *emitter, const Node *node) {
    emit(emitter, node, OP_NEW_LIST, emitter->stack.top, 0, 0)->with.type = node->type;
    const uint32_t list = hold_value(emitter, node->type, NULL);
    const Stack with_list = emitter->stack;
    for (uint32_t i = 0; i < node->count; i++) {
        const uint32_t item = emit_operand(emitter, node->operands[i]);
        emit(emitter, node, OP_PUSH, list, item, 0)->with.width = node->type->element->slots;
        emitter->stack = with_list;
    }
}

// These build their value at the top of the stack.
static void emit_on_top(Emitter *emitter, const Node *node, uint32_t target) {
    const uint32_t top = emitter->stack.top;
    if (node->kind == NODE_CALL)
        emit_call(emitter, node);
    else if (node->kind == NODE_NEW)
        emit_new(emitter, node);
    else if (node->kind == NODE_SERVICE)
        emit_service(emitter, node);
    else if (node->kind == NODE_LIST)
        emit_list(emitter, node);
    else
        push_operands(emitter, node);
    emitter->frame_slots = MAX(emitter->frame_slots, top + node->type->slots);
    emit_move(emitter, node, target, top, node->type->slots);
}

void emit_into(Emitter *emitter, const Node *node, uint32_t target) {
    const Stack before = emitter->stack;
    emitter->frame_slots = MAX(emitter->frame_slots, target + node->type->slots);
    switch (node->kind) {
    case NODE_CONSTANT:
        for (uint32_t i = 0; i < node->type->slots; i++)
            emit(emitter, node, OP_CONSTANT, target + i, 0, 0)->with.constant = node->value[i];
        break;
    case NODE_VARIABLE:
        emit_move(emitter, node, target, node->variable->slot, node->type->slots);
        break;
    case NODE_PART:
        emit_move(emitter, node, target, emit_operand(emitter, node->operands[0]) + node->slot, node->type->slots);
        break;
    case NODE_FIELD:
        emit_field(emitter, node, target);
        break;
    case NODE_SET_FIELD:
        emit_set_field(emitter, node);
        break;
    case NODE_ASSIGN:
        emit_into(emitter, node->operands[0], node->variable->slot);
        break;
    case NODE_OPERATION:
        emit_operation(emitter, node, target);
        break;
    case NODE_PACK:
    case NODE_CALL:
    case NODE_NEW:
    case NODE_SERVICE:
    case NODE_LIST:
        emit_on_top(emitter, node, target);
        break;
    default:
        emit_control(emitter, node, target);
    }
    emitter->stack = before;
}
