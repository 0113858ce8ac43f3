// Conditions, branches and loops.
#include "common/script/emit/grammar.h"

static void land_here(Emitter *emitter, Jumps jumps) {
    land_jumps(emitter, jumps, emitter_here(emitter));
}

// All but the last, if the block has a value; returns how many that is. Its variables stay on the stack.
static uint32_t emit_statements(Emitter *emitter, const Node *block) {
    const uint32_t count = block->count - (block->type->kind != SCRIPT_TYPE_VOID);
    for (uint32_t i = 0; i < count; i++) {
        const Node *statement = block->operands[i];
        const bool declares = statement->kind == NODE_DECLARE;
        const uint32_t begin = emitter_here(emitter);
        if (statement->kind != NODE_BLOCK && statement->kind != NODE_WHILE)
            begin_statement(emitter, statement);
        emit_into(emitter, declares ? statement->operands[0] : statement, emitter->stack.top);
        if (statement->kind == NODE_SET_FIELD && block == emitter->function->block)
            note_first_value(emitter, statement->field, begin);
        if (declares)
            hold_variable(emitter, statement->variable);
    }
    return count;
}

static void branch_on_comparison(Emitter *emitter, const Node *comparison, bool when, Jumps *jumps) {
    const Node *right = comparison->operands[1];
    uint32_t slots[2];
    if (right->kind == NODE_CONSTANT) {
        const Opcode op = comparison->op + (when ? FORM_IF_CONSTANT : FORM_UNLESS_CONSTANT);
        emit_operands(emitter, comparison->operands, 1, slots);
        emit_jump(emitter, comparison, op, slots[0], jumps)->with.constant = right->value[0];
    } else {
        const Opcode op = comparison->op + (when ? FORM_IF : FORM_UNLESS);
        emit_operands(emitter, comparison->operands, 2, slots);
        emit_jump(emitter, comparison, op, slots[0], jumps)->with.d = (uint16_t)slots[1];
    }
}

// `decisive` is the value with which any one operand settles the whole: false for `and`, true for `or`.
static void branch_on_series(Emitter *emitter, const Node *series, bool when, Jumps *jumps) {
    const bool decisive = series->kind == NODE_ANY;
    Jumps settled = 0;
    for (uint32_t i = 0; i + 1 < series->count; i++)
        emit_branch(emitter, series->operands[i], decisive, when == decisive ? jumps : &settled);
    emit_branch(emitter, series->operands[series->count - 1], when, jumps);
    land_here(emitter, settled);
}

static void branch_on_value(Emitter *emitter, const Node *condition, bool when, Jumps *jumps) {
    const bool is_operation = condition->kind == NODE_OPERATION;
    if (is_operation && opcode_is_comparison(condition->op)) {
        branch_on_comparison(emitter, condition, when, jumps);
    } else if (is_operation && condition->op == OP_GET_ITEM) {
        uint32_t slots[2];
        emit_operands(emitter, condition->operands, 2, slots);
        emit_jump(emitter, condition, when ? OP_JUMP_IF_ITEM : OP_JUMP_UNLESS_ITEM, slots[0], jumps)->with.d =
            (uint16_t)slots[1];
    } else if (condition->kind == NODE_BLOCK) {
        emit_branch(emitter, condition->operands[emit_statements(emitter, condition)], when, jumps);
    } else {
        const Node *tested = condition->kind == NODE_IS_PRESENT ? condition->operands[0] : condition;
        const uint32_t slot = presence_slot(tested, emit_operand(emitter, tested));
        emit_jump(emitter, condition, when ? OP_JUMP_IF : OP_JUMP_UNLESS, slot, jumps);
    }
}

void emit_branch(Emitter *emitter, const Node *condition, bool when, Jumps *jumps) {
    const Stack before = emitter->stack;
    switch (condition->kind) {
    case NODE_CONSTANT:
        if ((condition->value[0].integer != 0) == when)
            emit_jump(emitter, condition, OP_JUMP, 0, jumps);
        break;
    case NODE_NOT:
        emit_branch(emitter, condition->operands[0], !when, jumps);
        break;
    case NODE_ALL:
    case NODE_ANY:
        branch_on_series(emitter, condition, when, jumps);
        break;
    case NODE_BIND:
        emit_into(emitter, condition->operands[0], before.top);
        emit_jump(emitter, condition, OP_JUMP_UNLESS, presence_slot(condition->operands[0], before.top), jumps);
        hold_variable(emitter, condition->variable);
        break;
    default:
        branch_on_value(emitter, condition, when, jumps);
        emitter->stack = before;
    }
}

static void emit_truth(Emitter *emitter, const Node *condition, uint32_t target) {
    Jumps if_false = 0;
    Jumps done = 0;
    emit_branch(emitter, condition, false, &if_false);
    emit(emitter, condition, OP_CONSTANT, target, 0, 0)->with.constant.integer = 1;
    emit_jump(emitter, condition, OP_JUMP, 0, &done);
    land_here(emitter, if_false);
    emit(emitter, condition, OP_CONSTANT, target, 0, 0);
    land_here(emitter, done);
}

static void emit_if(Emitter *emitter, const Node *node, uint32_t target) {
    const Stack before = emitter->stack;
    const bool has_value = node->type->kind != SCRIPT_TYPE_VOID;
    Jumps done = 0;
    for (uint32_t i = 0; i + 1 < node->count; i += 2) {
        Jumps next = 0;
        if (i > 0)
            begin_statement(emitter, node->operands[i]);
        emit_branch(emitter, node->operands[i], false, &next);
        emit_into(emitter, node->operands[i + 1], has_value ? target : emitter->stack.top);
        emitter->stack = before;
        if (i + 2 < node->count)
            emit_jump(emitter, node, OP_JUMP, 0, &done);
        land_here(emitter, next);
    }
    if (node->count % 2 == 1)
        emit_into(emitter, node->operands[node->count - 1], target);
    land_here(emitter, done);
}

static void emit_coalesce(Emitter *emitter, const Node *node, uint32_t target) {
    const uint32_t top = emitter->stack.top;
    Jumps present = 0;
    emit_into(emitter, node->operands[0], top);
    emit_jump(emitter, node, OP_JUMP_IF, presence_slot(node->operands[0], top), &present);
    emit_into(emitter, node->operands[1], top);
    land_here(emitter, present);
    emit_move(emitter, node, target, top, node->type->slots);
}

static LoopJumps emit_loop_body(Emitter *emitter, const Node *loop) {
    LoopJumps jumps = {0};
    LoopJumps *outer = emitter->loop;
    emitter->loop = &jumps;
    emit_into(emitter, loop->operands[loop->count - 1], emitter->stack.top);
    emitter->loop = outer;
    return jumps;
}

static void emit_pass(Emitter *emitter, const Node *loop, Opcode op, uint32_t slot, uint32_t body) {
    Jumps jump = 0;
    Instruction *pass = emit_jump(emitter, loop, op, slot, &jump);
    pass->with.price = loop->loop.price;
    pass->with.width = loop->loop.item ? loop->loop.item->type->slots : 0;
    mark_stop(emitter, loop->stop);
    land_jumps(emitter, jump, body);
}

static bool binds(const Node *condition) {
    bool found = condition->kind == NODE_BIND;
    for (uint32_t i = 0; condition->kind == NODE_ALL && i < condition->count; i++)
        found |= condition->operands[i]->kind == NODE_BIND;
    return found;
}

// The test goes below the body, which saves a jump on each pass, unless the body needs its variables.
static void emit_while(Emitter *emitter, const Node *loop) {
    const Node *condition = loop->operands[0];
    const uint32_t start = emitter_here(emitter);
    Jumps over = 0;
    LoopJumps jumps;
    if (binds(condition)) {
        begin_statement(emitter, loop);
        emit_branch(emitter, condition, false, &over);
        emit_pass(emitter, loop, OP_PASS, 0, emitter_here(emitter) + 1);
        jumps = emit_loop_body(emitter, loop);
        emit_jump(emitter, loop, OP_JUMP, 0, &jumps.continues);
        land_jumps(emitter, jumps.continues, start);
    } else {
        Jumps to_test = 0;
        emit_jump(emitter, loop, OP_JUMP, 0, &to_test);
        jumps = emit_loop_body(emitter, loop);
        land_here(emitter, to_test);
        land_here(emitter, jumps.continues);
        begin_statement(emitter, loop);
        emit_branch(emitter, condition, false, &over);
        emit_pass(emitter, loop, OP_PASS, 0, start + 1);
    }
    land_here(emitter, over);
    land_here(emitter, jumps.breaks);
}

static void emit_passes(Emitter *emitter, const Node *loop, Opcode enter, Opcode next, uint32_t slot) {
    Jumps to_next = 0;
    emit_jump(emitter, loop, enter, slot, &to_next);
    const uint32_t body = emitter_here(emitter);
    const LoopJumps jumps = emit_loop_body(emitter, loop);
    land_here(emitter, to_next);
    land_here(emitter, jumps.continues);
    // A last statement with no code must not stop a debugger here, where at first the loop's variables are unset.
    emitter->begins_statement = false;
    emit_pass(emitter, loop, next, slot, body);
    land_here(emitter, jumps.breaks);
}

static void emit_for_range(Emitter *emitter, const Node *loop) {
    emit_into(emitter, loop->operands[0], emitter->stack.top);
    hold_variable(emitter, loop->loop.item);
    emit_push(emitter, loop->operands[1]);
    emit_passes(emitter, loop, OP_ENTER_RANGE, OP_NEXT_IN_RANGE, loop->loop.item->slot);
}

static void emit_for_each(Emitter *emitter, const Node *loop) {
    const uint32_t collection = emit_push(emitter, loop->operands[0]);
    hold_value(emitter, emitter->program->int_type, NULL);
    if (loop->loop.key) {
        reserve_slots(emitter, 1);
        hold_variable(emitter, loop->loop.key);
    }
    hold_variable(emitter, loop->loop.item);
    const Opcode of_list = loop->loop.item->type->slots > 1 ? OP_NEXT_IN_WIDE_LIST : OP_NEXT_IN_LIST;
    emit_passes(emitter, loop, OP_ENTER_COLLECTION, loop->loop.key ? OP_NEXT_IN_MAP : of_list, collection);
}

static void emit_expansion(Emitter *emitter, const Node *node, uint32_t target) {
    Expansion expansion = {.target = target};
    Expansion *outer = emitter->expansion;
    emitter->expansion = &expansion;
    emit_into(emitter, node->operands[0], emitter->stack.top);
    emitter->expansion = outer;
    land_here(emitter, expansion.returns);
}

static void emit_return(Emitter *emitter, const Node *node) {
    const Node *value = node->count > 0 ? node->operands[0] : NULL;
    if (emitter->expansion) {
        if (value)
            emit_into(emitter, value, emitter->expansion->target);
        emit_jump(emitter, node, OP_JUMP, 0, &emitter->expansion->returns);
    } else {
        const uint16_t width = value ? value->type->slots : 0;
        const uint32_t slot = value ? emit_operand(emitter, value) : 0;
        emit(emitter, node, width > 1 ? OP_RETURN_WIDE : OP_RETURN, slot, 0, 0)->with.width = width;
    }
}

void emit_control(Emitter *emitter, const Node *node, uint32_t target) {
    switch (node->kind) {
    case NODE_BLOCK:
        if (emit_statements(emitter, node) < node->count)
            emit_into(emitter, node->operands[node->count - 1], target);
        break;
    case NODE_IF:
        emit_if(emitter, node, target);
        break;
    case NODE_COALESCE:
        emit_coalesce(emitter, node, target);
        break;
    case NODE_WHILE:
        emit_while(emitter, node);
        break;
    case NODE_FOR_RANGE:
        emit_for_range(emitter, node);
        break;
    case NODE_FOR_EACH:
        emit_for_each(emitter, node);
        break;
    case NODE_EXPANSION:
        emit_expansion(emitter, node, target);
        break;
    case NODE_RETURN:
        emit_return(emitter, node);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        emit_jump(emitter, node, OP_JUMP, 0,
                  node->kind == NODE_BREAK ? &emitter->loop->breaks : &emitter->loop->continues);
        break;
    default:
        emit_truth(emitter, node, target);
    }
}
