// Chooses the cheapest form of each operation.
#include "common/script/emit/grammar.h"

static bool is_constant(const Node *node) {
    return node->kind == NODE_CONSTANT;
}

static void emit_with_constant(Emitter *emitter, const Node *node, Opcode op, uint32_t target, const Node *operand,
                               ScriptValue constant) {
    const uint32_t slot = emit_operand(emitter, operand);
    emit(emitter, node, op, target, slot, 0)->with.constant = constant;
}

// Rounding towards minus infinity makes a shift and a mask exact for negative numbers too.
static void emit_by_constant(Emitter *emitter, const Node *node, uint32_t target) {
    ScriptValue constant = node->operands[1]->value[0];
    const int64_t divisor = node->op == OP_DIVIDE_INT || node->op == OP_REMAINDER_INT ? constant.integer : 0;
    const bool is_power_of_two = divisor > 0 && (divisor & (divisor - 1)) == 0;
    Opcode op = node->op + FORM_RIGHT_CONSTANT;
    if (is_power_of_two && node->op == OP_DIVIDE_INT) {
        op = OP_SHIFT_RIGHT_RIGHT_CONSTANT;
        constant.integer = __builtin_ctzll(constant.handle);
    } else if (is_power_of_two) {
        op = OP_BIT_AND_RIGHT_CONSTANT;
        constant.integer--;
    } else if (divisor > 0 && node->op == OP_REMAINDER_INT) {
        op = OP_REMAINDER_POSITIVE;
    } else if (node->op == OP_SUBTRACT_INT) {
        op = OP_ADD_INT_RIGHT_CONSTANT; // which pairs with more
        constant.integer = int_negated(constant.integer);
    }
    emit_with_constant(emitter, node, op, target, node->operands[0], constant);
}

static bool is_plain_product(const Node *node, Opcode multiply) {
    return node->kind == NODE_OPERATION && node->op == multiply && !is_constant(node->operands[0]) &&
           !is_constant(node->operands[1]);
}

// c + a * b, or a * b + c where `c` cannot stop, as the product would then have to be pending.
static bool emit_multiply_add(Emitter *emitter, const Node *sum, uint32_t target) {
    if (sum->op != OP_ADD_INT && sum->op != OP_ADD_NUM)
        return false;
    const Opcode multiply = sum->op == OP_ADD_INT ? OP_MULTIPLY_INT : OP_MULTIPLY_NUM;
    const bool is_product_second = is_plain_product(sum->operands[1], multiply);
    if (!is_product_second &&
        !(is_plain_product(sum->operands[0], multiply) && sum->operands[1]->kind == NODE_VARIABLE))
        return false;
    const Node *product = sum->operands[is_product_second];
    const Node *const operands[] = {sum->operands[!is_product_second], product->operands[0], product->operands[1]};
    uint32_t slots[3];
    emit_operands(emitter, operands, 3, slots);
    const Opcode op = sum->op == OP_ADD_INT ? OP_MULTIPLY_ADD_INT : OP_MULTIPLY_ADD_NUM;
    emit(emitter, sum, op, target, slots[1], slots[2])->with.d = (uint16_t)slots[0];
    return true;
}

static bool emit_special_scalar(Emitter *emitter, const Node *node, uint32_t target) {
    const bool commutes = node->op == OP_ADD_INT || node->op == OP_MULTIPLY_INT;
    if (is_constant(node->operands[1]))
        emit_by_constant(emitter, node, target);
    else if (is_constant(node->operands[0]))
        emit_with_constant(emitter, node, node->op + (commutes ? FORM_RIGHT_CONSTANT : FORM_LEFT_CONSTANT), target,
                           node->operands[1], node->operands[0]->value[0]);
    else
        return emit_multiply_add(emitter, node, target);
    return true;
}

// Those that change a list or a map, and have no result.
static void emit_store(Emitter *emitter, const Node *node) {
    const uint16_t width = node->operands[0]->type->element->slots;
    uint32_t slots[3] = {0};
    if (node->op == OP_SET_ITEM && width == 1 && is_constant(node->operands[2])) {
        emit_operands(emitter, node->operands, 2, slots);
        emit(emitter, node, OP_SET_ITEM_CONSTANT, slots[0], slots[1], 0)->with.constant = node->operands[2]->value[0];
        return;
    }
    emit_operands(emitter, node->operands, node->count, slots);
    const Opcode op = node->op == OP_SET_ITEM && width > 1 ? OP_SET_WIDE_ITEM : node->op;
    emit(emitter, node, op, slots[0], slots[1], slots[2])->with.width = width;
}

void emit_operation(Emitter *emitter, const Node *node, uint32_t target) {
    if (node->type->kind == SCRIPT_TYPE_VOID) {
        emit_store(emitter, node);
        return;
    }
    if (opcode_is_scalar(node->op) && emit_special_scalar(emitter, node, target))
        return;
    uint32_t slots[2] = {0};
    emit_operands(emitter, node->operands, node->count, slots);
    const Opcode op = node->op == OP_GET_ITEM && node->type->slots > 1 ? OP_GET_WIDE_ITEM : node->op;
    Instruction *instruction = emit(emitter, node, op, target, slots[0], slots[1]);
    if (op == OP_CAST || op == OP_CURRENT)
        instruction->with.type = type_unwrapped(node->type);
    else
        instruction->with.width = node->type->slots;
}
