// The clients of one match, as its thread knows them: their viewers, their commands, and what to send to each.
#pragma once

#include "server/match/viewer.h"

typedef struct {
    uint32_t epoch;
    bool reliable; // a ServerMessage; otherwise a State
    GBytes *bytes;
} Delivery;

typedef struct {
    Match *match;
    bool is_local; // its clients are on this machine
    GArray *members;
    GArray *deliveries; // of Delivery; NULL while there are none
    Arena scratch;
} Audience;

void audience_init(Audience *audience, Match *match);
void audience_clear(Audience *audience);

void audience_attach(Audience *audience, uint32_t epoch, size_t slot);
void audience_detach(Audience *audience, uint32_t epoch);

bool audience_has(const Audience *audience, uint32_t epoch);
// Whether it has been sent the start, before which a client drops all word of the match.
bool audience_has_begun(const Audience *audience, uint32_t epoch);

// The bytes may be anything. Gives the command, which lasts until the next, and its sender's slot; or refuses it and
// gives NULL.
const M44__Command *audience_read_command(Audience *audience, uint32_t epoch, uint32_t number,
                                          ProtobufCBinaryData bytes, size_t *slot);
void audience_refuse(Audience *audience, uint32_t epoch, const char *cause);

void audience_acknowledge(Audience *audience, uint32_t epoch, uint32_t number, ProtobufCBinaryData bytes);
void audience_confirm(Audience *audience, uint32_t epoch);

// Takes a ServerMessage, to send with this frame.
void audience_tell(Audience *audience, uint32_t epoch, GBytes *message);
// After the debugger has moved the match in time, or changed its code.
void audience_rejoin(Audience *audience);

// After each tick.
void audience_observe(Audience *audience);

// Once a frame. Gives the caller all that is to be sent, or NULL.
GArray *audience_send(Audience *audience);
