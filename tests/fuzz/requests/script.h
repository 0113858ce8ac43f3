// An input of the requests fuzzer: a byte that picks the public or the private server, then steps with a separator
// between them. A step is a byte that says who does what, and a message.
#pragma once

#define STEP_SEPARATOR "\xFD--\xFD"

typedef enum { ACTOR_HOST, ACTOR_GUEST, ACTOR_THIRD, ACTOR_OPERATOR, ACTOR_COUNT } Actor;

// The step's byte is actor + ACTOR_COUNT * deed.
typedef enum {
    DEED_REQUEST,       // a ClientMessage, whose answer is awaited
    DEED_HASTY_REQUEST, // the same, with no waiting
    DEED_INPUT,         // a datagram
    DEED_COMMAND,       // a Command, under its right epoch and number
    DEED_HANG_UP,       // the actor's next step connects again
    DEED_COUNT,
} Deed;

// Gives the fuzzer its seeds, which between them use every request.
void script_seed(void);
