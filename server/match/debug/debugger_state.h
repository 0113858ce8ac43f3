// The inside of a Debugger. Each file uses only earlier ones: hindsight.c, debugger.c, report.c and requests.c.
#pragma once

#include "server/behaviour/debug/picture.h"
#include "server/behaviour/debug/trace.h"
#include "server/match/debug/debugger.h"
#include "server/match/debug/timeline.h"

struct Debugger {
    Match *match;
    DebuggerHost host;
    Timeline *timeline;
    bool is_spectator;
    bool is_open;
    size_t colony;
    char *origin; // of that colony's files

    // What the player has asked for. The subject and the goal are in the trace, which watches the match itself.
    Trace trace;
    GArray *breakpoints;
    char *step_function;
    uint32_t frame;
    GHashTable *flipped;

    Stop stop; // in the tick that has just run
    bool is_held_at_end;
    bool may_have_missed_stop; // commands had run before the goal was what it is now

    Diary diary;
    GQueue ahead; // of LogEntry: the subject's, from ticks that have been gone back over
    Picture picture;
    bool is_diary_stale;
    bool is_picture_stale;

    uint32_t answered;
    bool owes_report;
    bool has_just_jumped;
    int frames_since_report;
    Colony *told_colony; // whose source the client has
    Arena report_memory;
};

#define TELL_HOST(debugger, callback, ...) \
    ((debugger)->host.callback ? (debugger)->host.callback(__VA_ARGS__) : (void)0)

static inline bool debugger_is_stopped(const Debugger *debugger) {
    return debugger->stop.cause != STOP_NONE;
}

static inline Colony *debugger_colony(const Debugger *debugger) {
    return match_setup(debugger->match)->slots[debugger->colony].colony;
}

// ---- hindsight.c: what playing the past again shows

// Finds the first stop in the tick that has just run, and takes its picture. Whoever stops becomes the subject, unless
// the goal is an exact line.
Stop hindsight_find_stop(Debugger *debugger, Goal goal);
// The subject's last line before the present moment; its tick is 0 if there is none in the recent past.
Moment hindsight_previous_line(Debugger *debugger);
// These do nothing unless it is stale.
void hindsight_renew_picture(Debugger *debugger);
void hindsight_renew_diary(Debugger *debugger);

// ---- debugger.c

void debugger_open(Debugger *debugger);
void debugger_set_subject(Debugger *debugger, size_t colony, Addressee subject);
void debugger_set_step(Debugger *debugger, const Step *step); // or NULL
// Pauses the match, at a stop or, with one whose cause is none, between ticks.
void debugger_halt(Debugger *debugger, Stop stop);
// Moves on to the next stop in the tick of the present one. If there is none, it leaves that tick and gives false.
bool debugger_stop_again(Debugger *debugger);
void debugger_go_to(Debugger *debugger, int64_t tick);
// Takes the piece of journal, whose one entry is new and is about to be applied.
void debugger_branch(Debugger *debugger, GByteArray *entry, bool keeps_present);
// After the colony's program has been replaced.
void debugger_follow_code(Debugger *debugger);
