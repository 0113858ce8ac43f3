#include "common/script/emit/emit.h"

#include "common/script/emit/grammar.h"

void emit_function(ScriptProgram *program, const TypedFunction *function, Reporter *reporter) {
    Emitter emitter = {program, function, .entry = program->code->len, .frame_slots = SCRIPT_VALUE_MAX_SLOTS,
                       .next_first_value = &function->code->first_values};
    function->code->offset = emitter.entry;
    function->code->stops = ARENA_NEW(&program->arena, uint32_t, function->code->stop_count);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        hold_variable(&emitter, function->parameters[i]);
    emit(&emitter, function->block, OP_ENTER, 0, 0, 0)->with.price = function->price;
    mark_stop(&emitter, 0);
    emit_into(&emitter, function->block, emitter.stack.top);
    const bool may_run_off_end = function->function->result->kind == SCRIPT_TYPE_VOID;
    emit(&emitter, function->block, may_run_off_end ? OP_RETURN : OP_UNREACHABLE, 0, 0, 0);
    g_array_index(program->code, Instruction, emitter.entry).a = (uint16_t)emitter.frame_slots;
    if (emitter.frame_slots > MAX_FRAME_SLOTS) {
        report_error(reporter, function->function->span, "%s holds more than %d values at once",
                     function->function->name, MAX_FRAME_SLOTS);
        report_help(reporter, "keep them in a list, or split the function");
    }
}

static Opcode pair_of(Opcode leader, Opcode follower) {
    switch (leader * OPCODE_COUNT + follower) {
#define PAIR_CASE(first, second)                 \
    case OP_##first *OPCODE_COUNT + OP_##second: \
        return OP_##first##_THEN_##second;
        PAIRS(PAIR_CASE)
#undef PAIR_CASE
    default:
        return leader;
    }
}

void link_methods(ScriptProgram *program, const MethodTable *table) {
    const Instruction **entries = ARENA_NEW(&program->arena, const Instruction *, table->methods.count);
    for (uint32_t i = 0; i < table->methods.count; i++)
        entries[i] = program_entry(program, table->methods.items[i]);
    table->type->methods = entries;
}

// A function's last instruction is neither a call nor a leader, so no pair spans two functions.
void link_code(const ScriptProgram *program) {
    for (guint i = 0; i + 1 < program->code->len; i++) {
        Instruction *instruction = &g_array_index(program->code, Instruction, i);
        if (instruction->op == OP_CALL)
            instruction->with.entry = program_entry(program, instruction->with.function);
        instruction->op = (uint16_t)pair_of(instruction[0].op, instruction[1].op);
    }
}
