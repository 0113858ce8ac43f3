// A tiny host for the language's tests and fuzzer. Its units have no bodies: an action only takes some ticks.
#pragma once

#include "common/base/archive.h"
#include "common/script/compile.h"
#include "common/script/vm/task.h"

// The source, with the stage's API and stock library.
ScriptInput stage_input(const ScriptSource *source);
// NULL if there are errors. The file is named test.mir, and builds on a small stock library.
ScriptProgram *stage_try_compile(const char *text, GPtrArray *diagnostics);
// Fails the test if there are errors.
ScriptProgram *stage_compile(const char *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScriptProgram, script_program_free)

typedef struct Stage Stage;

// Queues each top-level function whose name begins with "main". Prints and faults go to `output`, a line each.
Stage *stage_new(const ScriptProgram *program, GString *output);
void stage_free(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

// Gives `fuel` to the first task that can run, or else moves on a tick. False once all is over.
// No time passes while a task can run, so the output does not depend on `fuel`.
bool stage_step(Stage *stage, int64_t fuel);
void stage_run(Stage *stage);

ScriptVm *stage_vm(const Stage *stage);
// By tasks, not by collections.
int64_t stage_fuel_used(const Stage *stage);

uint64_t stage_hash(Stage *stage);
GBytes *stage_save(Stage *stage);
Stage *stage_load(const ScriptProgram *program, GBytes *save, GString *output, GError **error);
