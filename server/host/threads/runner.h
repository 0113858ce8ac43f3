// One match in real time, on a thread of its own. The system's scheduler then shares the cores, so that an overloaded
// match slows only itself. Twenty times a second it takes its orders, ticks, and reports what to send to whom.
//
// All of these are called from the network thread. Viewers are known by their epochs.
#pragma once

#include "common/room/room_state.h"
#include "server/host/threads/audience.h"
#include "server/host/threads/job.h"
#include "server/host/threads/keeper.h"

typedef struct Runner Runner;

typedef enum { REPORT_STARTED, REPORT_FRAME, REPORT_PACE, REPORT_ENDED, REPORT_ENCORE_ENDED } ReportKind;

// ENDED is a runner's only report if the match could not be made. It is the last unless it promises an encore: frames
// for delayed spectators, until they too have seen the end or have all left, and then ENCORE_ENDED.
typedef struct {
    Job job;
    ReportKind kind;
    uint32_t room_id;
    const Runner *runner;
    bool paused;              // PACE: the debugger wants it so, and waits for runner_set_pace
    bool encore;              // ENDED
    GArray *deliveries;       // FRAME: of Delivery; or NULL
    Keepsake keepsake;        // its sequence is 0 if there is none
    M44__MatchResult *result; // ENDED, unless it failed to start or was suspended
    GError *error;            // ENDED, if it failed to start
    Arena memory;
} Report;

void report_free(Report *report);

typedef struct {
    uint32_t room_id;
    const MatchSetup *setup; // for a new match; the runner takes its own references to the colonies
    ArenaStart arena;        // whether that is to be a fight
    Match *match;            // or else a loaded one, which the runner takes
    KeeperConfig keeping;
    uint32_t spectator_delay_s;
    Mailbox *mailbox;
    void (*finish_report)(Job *report, Server *server, Client *nobody);
    bool is_private;       // the server is
    bool allows_debugging; // by its one person; so it keeps its past
} RunnerConfig;

// The match waits at its first tick for runner_set_pace.
Runner *runner_start(const RunnerConfig *config, GError **error);
// After its last report.
void runner_free(Runner *runner);

void runner_attach(Runner *runner, uint32_t epoch, size_t slot); // or VIEWER_ALL_SEEING
void runner_detach(Runner *runner, uint32_t epoch);

// `number` is that of the client's last command so far, which the runner acknowledges. These copy the bytes.
void runner_command(Runner *runner, uint32_t epoch, uint32_t number, ProtobufCBinaryData command);
void runner_acknowledge(Runner *runner, uint32_t epoch, uint32_t number, ProtobufCBinaryData acknowledgement);
// The client has not heard how far its commands have got: tells it, even if there is nothing else to send.
void runner_confirm(Runner *runner, uint32_t epoch);

// Takes a packed DebugRequest. Only if the runner allows debugging.
void runner_debug(Runner *runner, uint32_t epoch, GBytes *request);

void runner_resign(Runner *runner, size_t slot);
void runner_set_pace(Runner *runner, uint32_t speed_percent); // 0 pauses
// Ends it with a result; or with a checkpoint, from which it can go on another time.
void runner_stop(Runner *runner);
void runner_suspend(Runner *runner);

// Always comes back through the mailbox: with the save, or without it if the match ended first.
typedef struct {
    Job job;
    Keepsake game; // has no snapshot if the match is over
    GBytes *save;  // once that is packed
} SaveJob;

void runner_save(Runner *runner, SaveJob *job);

int64_t runner_tick(const Runner *runner);

typedef struct {
    int64_t ticks;
    int64_t late_ticks; // that began more than a whole tick after their time
    int64_t cpu_us;     // of its frames: ticks, views and checkpoints
} RunnerLoad;

// Adds what it has done so far.
void runner_add_load(const Runner *runner, RunnerLoad *total);
