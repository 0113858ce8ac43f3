// What the rest of the folder tells a trace. Call these only while the runtime has one.
#pragma once

#include "server/behaviour/state.h"

// In place of script_task_run, for the running task.
ScriptTaskState trace_run_task(Runtime *runtime, int64_t *fuel);
void trace_print(const Runtime *runtime, const char *text);
// Serves the API's drawing functions, which cost the same with no trace.
void draw_call(ScriptCall *call);

// Adds the instance's tasks: the one that is running or would run first, then those that it keeps waiting.
void list_tasks(const Runtime *runtime, const Instance *instance, GPtrArray *tasks);
