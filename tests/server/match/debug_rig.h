// A match of one person's colony against nobody, with a debugger and a view of it, all in one thread.
#pragma once

#include "protocol/codec/envelope.h"
#include "server/match/debug/debugger.h"
#include "tests/server/match/fixture.h"

typedef struct {
    Match *match;
    Debugger *debugger;
    Client *client;
    bool runs;
    Arena memory;
    const M44__DebugReport *report; // the latest
} Rig;

// The colony has the design Bug, whose module is Bug, and the army Boss. `sources` alternate path and text, and end
// with NULL. The bugs' ids run from rig_bug(rig, 0).
Rig *rig_new(const char *const *sources, int bug_count);
void rig_free(Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)
uint32_t rig_bug(const Rig *rig, int index);

// Each of these renews the report.
bool rig_try(Rig *rig, const M44__DebugRequest *request, GError **error);
#define RIG_ASK(rig, KIND, ...)                                                                                      \
    ck_assert(rig_try(                                                                                               \
        rig, &(M44__DebugRequest){MESSAGE_OF(debug_request), .kind = M44__DEBUG_REQUEST__KIND__##KIND, __VA_ARGS__}, \
        NULL))
// Resumes, until the debugger stops the match or it reaches that tick.
void rig_run(Rig *rig, int64_t last_tick);
// A step of any kind, to its end.
void rig_step(Rig *rig, M44__DebugRequest__Kind kind);
// One breakpoint, for the unit or with 0 for all.
void rig_break(Rig *rig, const char *file, uint32_t line, uint32_t unit);
bool rig_change(Rig *rig, const char *path, const char *text, GError **error);
void rig_order(Rig *rig, uint32_t unit, const char *algorithm);

// These texts last as long as the report. "bug.mir:7 Work() < bug.mir:3 Main()"
const char *rig_stack(Rig *rig);
// The value at a path, or NULL.
const char *rig_value(Rig *rig, const char *path);
// "1 START Work()", a line each, with '>' before those that lie ahead.
const char *rig_log(Rig *rig);
