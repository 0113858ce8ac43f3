// Debug mode for one match: breakpoints, stepping, going back in time, and changing code. Whether a client may use it
// is the caller's to decide.
//
// The match itself always stands between two ticks. A stop in the midst of one is a moment of the tick that has just
// run, seen by playing that tick again on a copy. So no request but a change of code can alter a hash.
#pragma once

#include "protocol/schema/debug.pb-c.h"
#include "server/match/match.h"

typedef struct Debugger Debugger;

// What whoever runs the match does for it. Any may be NULL.
typedef struct {
    // False before the match leaves its newest tick. True before anything happens that has not happened before; the
    // record then goes on from the present tick, before its commands. Either may be repeated.
    void (*set_recording)(void *context, bool records);
    // A piece of journal has been applied by the debugger.
    void (*note)(void *context, GBytes *journal);
    void (*ticked)(void *context);
    // The match is at another tick, or has other code. Its world and its behaviour may be new objects.
    void (*jumped)(void *context);
    // The debugger has stopped the match, or needs it to run.
    void (*set_running)(void *context, bool runs);
    void *context;
} DebuggerHost;

// From now on it keeps the match's past. `slot` is the person's, or VIEWER_ALL_SEEING for one who watches, and may
// look into any colony.
Debugger *debugger_new(Match *match, size_t slot, DebuggerHost host);
void debugger_free(Debugger *debugger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Debugger, debugger_free)

// Call before each command is applied.
void debugger_note_command(Debugger *debugger, size_t slot, const M44__Command *command);
// In place of match_tick. It may stop the match, with or without running the tick.
void debugger_tick(Debugger *debugger);
// The match has been paused, which ends a step that is under way.
void debugger_note_pause(Debugger *debugger);
// Whether the match is stopped where the player may still want to look, or go back, though it is over.
bool debugger_holds_match(const Debugger *debugger);

// The request may hold anything. The error is for the player.
bool debugger_obey(Debugger *debugger, const M44__DebugRequest *request, GError **error);
// As a CLOSE request: scripts run at full speed again, and nothing stops them.
void debugger_close(Debugger *debugger);

// Call once a frame. NULL if there is nothing new to tell; a report lasts until the next call of any of these.
M44__DebugReport *debugger_report(Debugger *debugger);
