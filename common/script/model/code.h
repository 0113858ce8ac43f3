// The inside of a program: what the compiler fills in and the machine reads.
#pragma once

#include "common/base/arena.h"
#include "common/script/api/api.h"
#include "common/script/model/instruction.h"
#include "common/script/model/object.h"

// A variable in scope, or an operand that waits for another to be computed. Each links to the one before it, so the
// instructions of a function share their lists. The collector, saves and fault reports all read frames through these.
typedef struct LiveValue {
    const struct LiveValue *previous;
    const ScriptType *type;
    const char *name; // NULL for an operand, and for a variable that the script cannot name
    uint32_t slot;
    uint32_t total_slots; // of this value and all before it
} LiveValue;

// What is known about an instruction.
typedef struct {
    const ScriptFunction *function;
    const ScriptFunction *callee; // of a call, as declared
    const LiveValue *live;
    ScriptSpan span;
    uint32_t stop; // its number among the function's stopping points, if it is one
    uint32_t line; // of the statement that it begins, where a debugger can stop; otherwise 0
} CodeSite;

// The instructions of an init that give one field its first value, counted from ENTER.
typedef struct FirstValue {
    const struct FirstValue *next;
    uint32_t slot;
    uint32_t begin, end;
} FirstValue;

typedef struct FunctionCode {
    uint32_t offset; // of its ENTER, in the program's code
    // The instruction at each stopping point, counted from ENTER. They are numbered in source order: the function's
    // beginning, then each loop, call of a script's function, await, start and interrupt.
    uint32_t *stops;
    uint32_t stop_count;
    const ScriptFunction *original; // the function that it overrides in the end, or itself
    ScriptSpan text;                // its whole declaration; empty for an init that nobody wrote
    const FirstValue *first_values; // of an init, in source order
    uint16_t method_slot;
    bool is_overridden;
} FunctionCode;

struct ScriptProgram {
    Arena arena;
    const ScriptApi *api;
    GPtrArray *classes;
    GPtrArray *functions;
    GPtrArray *events;
    GPtrArray *natives;
    const ScriptEvent **api_events; // by API id
    GHashTable *modules_by_name;
    GHashTable *functions_by_name;
    GHashTable *literals; // text to String
    GArray *code;         // Instruction
    GArray *sites;        // CodeSite, one for each instruction
    const ScriptType *int_type;
    const ScriptType *string_type;
    const ScriptType *message_type;
    uint64_t hash_seed; // random, so that no script can choose keys that collide; no result depends on it
};

ScriptProgram *program_new(const ScriptApi *api);

// The program's one string with this text.
ScriptObject *program_literal(ScriptProgram *program, const char *text);

// For hash tables of users' text. It differs between processes, so that nobody can choose names that collide.
guint text_hash(const void *text);

// For scripts' maps. Never 0.
uint64_t program_hash_text(const ScriptProgram *program, const char *text, size_t size);

static inline const Instruction *program_entry(const ScriptProgram *program, const ScriptFunction *function) {
    return &g_array_index(program->code, Instruction, function->code->offset);
}

static inline const CodeSite *program_site(const ScriptProgram *program, const Instruction *instruction) {
    return &g_array_index(program->sites, CodeSite, instruction - &g_array_index(program->code, Instruction, 0));
}
