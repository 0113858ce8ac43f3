// What a mission's referee has put on the players' screens: plain values, which the Scenario changes, the protocol
// carries and the client draws.
#pragma once

#include "common/base/geometry.h"

#include <stddef.h>
#include <stdint.h>

enum { MAX_POSTINGS = 48, POSTING_TEXT_SIZE = 256 };

// Saves and replays carry these numbers, so new kinds go at the end. After each, the fields that it uses.
typedef enum {
    POSTING_OBJECTIVE, // state; done and needed, where it is counted
    POSTING_READOUT,   // detail: the value to show beside it
    POSTING_BUTTON,    // a click sends the referee its key, as a signal
    POSTING_MARKER,    // point, radius
    POSTING_HINT,      // one at most; detail: the path of the control to point at, or ""
    POSTING_LOOK,      // one at most; point, radius (or 0): what to show, whenever `done` changes
    POSTING_VERDICT,   // one at most: why the mission has ended
    POSTING_KIND_COUNT,
} PostingKind;

typedef enum { OBJECTIVE_OPEN, OBJECTIVE_DONE, OBJECTIVE_FAILED, OBJECTIVE_STATE_COUNT } ObjectiveState;

typedef struct {
    PostingKind kind;
    char key[POSTING_TEXT_SIZE]; // names one of the mission's phrases; any other is shown as it is
    char detail[POSTING_TEXT_SIZE];
    ObjectiveState state;
    int32_t done, needed;
    Point point;
    int32_t radius;
} Posting;

typedef struct {
    Posting postings[MAX_POSTINGS]; // oldest first
    size_t count;
    int64_t score;
    uint32_t revision; // grows with each change
} Bulletin;

// With a NULL key, the first of that kind. NULL if there is none.
const Posting *bulletin_find(const Bulletin *bulletin, PostingKind kind, const char *key);
// Replaces the posting of that kind and key, or the only one of its kind, or else adds it. False if there is no room.
bool bulletin_post(Bulletin *bulletin, const Posting *posting);
void bulletin_withdraw(Bulletin *bulletin, PostingKind kind, const char *key);
