// Watches one colony's programs for a debugger. It never holds them up and never changes them: where they ought to
// stop, it notes the moment and lets the tick run on. Whoever wants to look at that moment plays the tick again.
#pragma once

#include "common/script/vm/inspect.h"
#include "server/behaviour/behaviour.h"
#include "server/behaviour/debug/diary.h"

typedef struct {
    char *file; // as source_file_name gives it
    uint32_t line;
    bool is_for_one;
    Addressee only;
    bool is_off;
    uint32_t hits;
} Breakpoint;

// To the subject's next line that is no more than `depth` frames deep in the task that began with `function`; or once
// that task has ended, to any.
typedef struct {
    bool is_set;
    const char *function; // a full name; NULL for any task
    uint32_t depth;
} Step;

// Where to stop.
typedef struct {
    const GArray *breakpoints; // of Breakpoint; or NULL
    bool at_faults;
    Step step;
    uint32_t after;   // lines up to this one of the tick are passed over
    uint32_t exactly; // if not 0, the one line to stop at, whatever the above say
} Goal;

// In the order of DebugReport.Stop in the schema.
typedef enum { STOP_NONE, STOP_BREAKPOINT, STOP_STEP, STOP_FAULT } StopCause;

typedef struct {
    StopCause cause;
    Moment moment;
    Addressee who;
    guint breakpoint;
} Stop;

typedef struct Trace {
    Addressee subject;
    const char *origin; // of the colony's files
    Goal goal;
    Diary *diary; // or NULL
    // Called at the stop, in the midst of the tick. It may use behaviour_picture. May be NULL.
    void (*stopped)(void *context, const struct Trace *trace);
    void *context;

    // What it has found
    Moment now;
    Stop stop;           // the first in this tick
    Moment subject_last; // the subject's latest line before the stop; its tick is 0 if there was none

    ScriptWatcher watcher;
    struct Runtime *runtime;
} Trace;

// Until it is called with NULL. The trace must stay where it is.
void behaviour_trace(Behaviour *behaviour, size_t colony, Trace *trace);
// Before the orders that enter ahead of that tick. It forgets the last tick's stop.
void trace_begin_tick(Trace *trace, int64_t tick);

// A file's path in the colony, or "stock/" and its path in the stock.
const char *source_file_name(const ScriptFile *file, const char *origin);
// Moves a breakpoint down to the first line at which one can stop, if there is any.
void breakpoint_settle(Breakpoint *breakpoint, const ScriptProgram *program, const char *origin);

static inline bool addressee_equal(Addressee a, Addressee b) {
    return a.level == b.level && a.id == b.id;
}
