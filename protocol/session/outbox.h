// Commands that the match has not yet acknowledged. Each is sent reliably once; but a lost reliable packet can take a
// second to make good, so the oldest ones also ride in every Input.
#pragma once

#include "protocol/schema/wire.pb-c.h"

#include <glib.h>

enum { MAX_REPEATED_COMMANDS = 16 };

// A zeroed one is empty.
typedef struct {
    GQueue commands; // GBytes, numbered from done + 1
    uint32_t done;
} Outbox;

// Takes the command, and returns its number.
uint32_t outbox_add(Outbox *outbox, GBytes *command);
void outbox_acknowledge(Outbox *outbox, uint32_t done);
void outbox_reset(Outbox *outbox);

// Gives `input` as many of the oldest commands as fit in a datagram. It borrows them, by way of `fields`.
void outbox_fill(const Outbox *outbox, M44__Input *input, ProtobufCBinaryData fields[MAX_REPEATED_COMMANDS]);
