// Writes one function's instructions, and keeps track of what its frame holds. Slots are used as a stack.
#pragma once

#include "common/script/check/typed_tree.h"

enum { MAX_FRAME_SLOTS = 16384 };

// Jumps whose target is not known yet, chained through their `jump`: the last one's index plus 1, or 0.
typedef int32_t Jumps;

typedef struct {
    uint32_t top;
    const LiveValue *live;
} Stack;

typedef struct {
    Jumps breaks;
    Jumps continues;
} LoopJumps;

typedef struct {
    uint32_t target;
    Jumps returns;
} Expansion;

typedef struct {
    ScriptProgram *program;
    const TypedFunction *function;
    uint32_t entry;
    Stack stack;
    uint32_t frame_slots;
    LoopJumps *loop;
    Expansion *expansion;
    uint32_t statement_line; // of the last statement that was begun
    bool begins_statement;   // the next instruction does
    const FirstValue **next_first_value;
} Emitter;

static inline uint32_t emitter_here(const Emitter *emitter) {
    return emitter->program->code->len;
}

// The pointers that these give last until the next instruction.
Instruction *emit(Emitter *emitter, const Node *source, Opcode op, uint32_t a, uint32_t b, uint32_t c);
Instruction *emit_jump(Emitter *emitter, const Node *source, Opcode op, uint32_t a, Jumps *jumps);
void emit_move(Emitter *emitter, const Node *source, uint32_t to, uint32_t from, uint32_t slots);
void land_jumps(Emitter *emitter, Jumps jumps, uint32_t target);
// Lets a debugger stop at the next instruction, if it is the first of its line in the function's own file.
void begin_statement(Emitter *emitter, const Node *statement);
// Notes that the instructions since `begin` are those of a field's first value.
void note_first_value(Emitter *emitter, const ScriptVariable *field, uint32_t begin);
// Makes the last instruction a stopping point, at which the frame holds what it does now.
CodeSite *mark_stop(Emitter *emitter, uint32_t stop);

// These give the first slot that they take. Reserved slots hold nothing that a save needs.
uint32_t reserve_slots(Emitter *emitter, uint32_t count);
uint32_t hold_value(Emitter *emitter, const ScriptType *type, const char *name);
void hold_variable(Emitter *emitter, Variable *variable);
