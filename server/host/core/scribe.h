// Stores what running matches leave behind. All matches' writes go into one transaction, twice a second, so the disk
// is synced no more often with a hundred matches than with one. A write that fails ends no match.
#pragma once

#include "server/host/core/state.h"
#include "server/host/store/results.h"

typedef struct ScribeEntry ScribeEntry;

struct ScribeEntry {
    Report *report; // its keepsake, and its result if it has one
    int64_t recording;
    RoomState room;
    Password password;
    Recorded recorded; // zero if a result could not be stored; it is then tried again later
    // Called after the first attempt, if it is not NULL.
    void (*written)(Server *server, const ScribeEntry *entry);
};

// Takes the report.
void scribe_add(Server *server, const HostedRoom *hosted, Report *report,
                void (*written)(Server *server, const ScribeEntry *entry));

// Starts a write if one is due.
void scribe_maintain(Server *server, int64_t now_us);
bool scribe_is_idle(const Server *server);

// Stores one entry at once, before the librarian has begun its work.
bool scribe_write_now(const Server *server, ScribeEntry *entry, GError **error);
