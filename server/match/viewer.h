// Tells one client what its side knows. Joining late is the same as joining at the start: make a new viewer.
#pragma once

#include "protocol/view/records.h"
#include "server/match/match.h"

typedef struct Viewer Viewer;

// In place of a slot: a spectator, who sees everything but programs, and an unknown sector's unexplored parts.
#define VIEWER_ALL_SEEING SIZE_MAX

// The match must outlive it, and is not changed by it. Give successive viewers of one connection different epochs.
Viewer *viewer_new(Match *match, size_t slot, uint8_t epoch);
// All-seeing, and told even an unknown sector: what it sends must reach nobody before the match is over.
Viewer *viewer_new_for_recording(Match *match);
void viewer_free(Viewer *viewer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Viewer, viewer_free)

// The debugger has moved its match in time, or changed its code. The client keeps its view, and is told what differs.
void viewer_rejoin(Viewer *viewer, Match *match);

// Call after every tick, to gather what lasts only for that tick.
void viewer_observe(Viewer *viewer);

// Messages last only for the call.
typedef struct {
    void (*news)(void *context, const M44__MatchNews *news);          // send reliably; under 48 KiB
    void (*packet)(void *context, const uint8_t *bytes, size_t size); // send unreliably; MAX_STATE_PACKET_BYTES at most
    void *context;
} ViewerSink;

// Call 20 times a second of real time, whatever the match's speed, and also while it is paused: each call spends a
// twentieth of the client's byte budget. The first news is the match's start.
void viewer_send(Viewer *viewer, const ViewerSink *sink);

// For a client on the same machine.
void viewer_widen_budget(Viewer *viewer);

// For a recording: the next frame is a key frame, and no packet needs acknowledging.
void viewer_begin_recorded_scene(Viewer *viewer);

// Takes what view_write_acknowledgement wrote, or any other bytes.
void viewer_acknowledge(Viewer *viewer, const uint8_t *bytes, size_t size);
