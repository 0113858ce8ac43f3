#include "common/script/emit/emitter.h"

static Instruction *instruction_at(const Emitter *emitter, uint32_t index) {
    return &g_array_index(emitter->program->code, Instruction, index);
}

Instruction *emit(Emitter *emitter, const Node *source, Opcode op, uint32_t a, uint32_t b, uint32_t c) {
    const Instruction instruction = {(uint16_t)op, (uint16_t)a, .b = (uint16_t)b, .c = (uint16_t)c};
    const CodeSite site = {emitter->function->function, .live = emitter->stack.live, .span = source->span,
                           .line = emitter->begins_statement ? emitter->statement_line : 0};
    emitter->begins_statement = false;
    g_array_append_val(emitter->program->code, instruction);
    g_array_append_val(emitter->program->sites, site);
    return instruction_at(emitter, emitter_here(emitter) - 1);
}

Instruction *emit_jump(Emitter *emitter, const Node *source, Opcode op, uint32_t a, Jumps *jumps) {
    Instruction *instruction = emit(emitter, source, op, a, 0, 0);
    instruction->jump = *jumps;
    *jumps = (Jumps)emitter_here(emitter);
    return instruction;
}

// Where the two overlap, `to` is the lower.
void emit_move(Emitter *emitter, const Node *source, uint32_t to, uint32_t from, uint32_t slots) {
    for (uint32_t done = 0; done < slots && to != from; done += 2)
        emit(emitter, source, slots - done > 1 ? OP_MOVE_TWO : OP_MOVE, to + done, from + done, 0);
}

void land_jumps(Emitter *emitter, Jumps jumps, uint32_t target) {
    while (jumps) {
        const int32_t index = jumps - 1;
        Instruction *instruction = instruction_at(emitter, index);
        jumps = instruction->jump;
        instruction->jump = ((int32_t)target - index) * (int32_t)sizeof(Instruction);
    }
}

void begin_statement(Emitter *emitter, const Node *statement) {
    const ScriptSpan span = statement->span;
    if (span.file != emitter->function->function->span.file || span.line == emitter->statement_line)
        return;
    emitter->statement_line = span.line;
    emitter->begins_statement = span.file->layer != SCRIPT_LAYER_BUILT_IN;
}

void note_first_value(Emitter *emitter, const ScriptVariable *field, uint32_t begin) {
    FirstValue *value = ARENA_NEW(&emitter->program->arena, FirstValue, 1);
    *value = (FirstValue){NULL, field->slot, begin - emitter->entry, emitter_here(emitter) - emitter->entry};
    *emitter->next_first_value = value;
    emitter->next_first_value = &value->next;
}

CodeSite *mark_stop(Emitter *emitter, uint32_t stop) {
    const uint32_t index = emitter_here(emitter) - 1;
    CodeSite *site = &g_array_index(emitter->program->sites, CodeSite, index);
    site->stop = stop;
    site->live = emitter->stack.live;
    emitter->function->code->stops[stop] = index - emitter->entry;
    return site;
}

uint32_t reserve_slots(Emitter *emitter, uint32_t count) {
    const uint32_t first = emitter->stack.top;
    emitter->stack.top += count;
    emitter->frame_slots = MAX(emitter->frame_slots, emitter->stack.top);
    return first;
}

uint32_t hold_value(Emitter *emitter, const ScriptType *type, const char *name) {
    const LiveValue *previous = emitter->stack.live;
    const LiveValue value = {previous, type, name, reserve_slots(emitter, type->slots),
                             (previous ? previous->total_slots : 0) + type->slots};
    emitter->stack.live = arena_copy(&emitter->program->arena, &value, sizeof value);
    return value.slot;
}

void hold_variable(Emitter *emitter, Variable *variable) {
    variable->slot = (uint16_t)hold_value(emitter, variable->type, variable->name);
}
