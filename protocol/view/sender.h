// The server's half of the delta codec, for one client. It is shown the truth once a frame, remembers what the client
// has been told, and sends what differs, most urgent first, within a byte budget.
#pragma once

#include "protocol/view/fields.h"

typedef struct Sender Sender;

// What is distant is on a screen that is zoomed far out.
typedef enum { URGENCY_OFF_SCREEN, URGENCY_DISTANT, URGENCY_ON_SCREEN, URGENCY_IN_FOCUS } Urgency;

typedef void PacketOutput(void *context, const uint8_t *bytes, size_t size);

Sender *sender_new(FieldContext context, uint8_t epoch);
void sender_free(Sender *sender);

// For a client on the same machine, whose bytes cost nothing.
void sender_widen_budget(Sender *sender);

// Takes bytes that are sent by another way out of the budget.
void sender_charge(Sender *sender, size_t size);

// For a recording: every packet arrives, unacknowledged, and each frame is sent whole.
void sender_assume_delivery(Sender *sender);

// The match has jumped to another tick. Show every tile again before the next flush: one that is left out is blanked.
void sender_note_jump(Sender *sender);

// Show every record in every frame: one that is left out is removed. But tiles stay, so show those when they change.
void sender_show(Sender *sender, RecordKind kind, const void *record, Urgency urgency);
// Sent with this frame if the budget allows, or never.
void sender_show_spectacle(Sender *sender, const Spectacle *spectacle);
// Takes over those that another has yet to send.
void sender_inherit_spectacles(Sender *sender, const Sender *earlier);
// Ends the frame, which is a twentieth of a second of the budget. The courses shown must be at `tick`.
void sender_flush(Sender *sender, int32_t tick, PacketOutput *output, void *context);

// Takes any bytes.
void sender_acknowledge(Sender *sender, const uint8_t *bytes, size_t size);
const Focus *sender_focus(const Sender *sender);
