// Joins a match's debugger to its keeper and its audience, on the match's thread.
#pragma once

#include "server/host/threads/audience.h"
#include "server/host/threads/keeper.h"
#include "server/match/debug/debugger.h"

typedef struct {
    Debugger *debugger;
    Keeper *keeper;
    Audience *audience;
    uint32_t epoch; // of the client that last made a request
    void (*set_running)(void *context, bool runs);
    void *context;
} DebugDesk;

// For the audience's match, which has one person at most.
DebugDesk *debug_desk_new(Keeper *keeper, Audience *audience, void (*set_running)(void *context, bool runs),
                          void *context);
void debug_desk_free(DebugDesk *desk);

// Before each command is applied, and before the keeper hears of it.
void debug_desk_note_command(DebugDesk *desk, size_t slot, const M44__Command *command);
// `request` is a packed DebugRequest that has passed the door.
void debug_desk_obey(DebugDesk *desk, uint32_t epoch, ProtobufCBinaryData request);
void debug_desk_detach(DebugDesk *desk, uint32_t epoch);
// Once a frame.
void debug_desk_report(DebugDesk *desk);
