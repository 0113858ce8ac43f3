// Events and messages on their way to handlers. One that its target has no handler for costs nothing and is gone.
#pragma once

#include "server/behaviour/state.h"

bool mailbox_handles(const Runtime *runtime, const Instance *instance, GameApiId event);

// Queues a built-in event. `target` may be NULL, and so may `arguments` if the event has none.
void mailbox_raise(Runtime *runtime, Instance *target, GameApiId event, const ScriptValue *arguments);

// For the next tick's mailbox_deliver_letters.
void mailbox_send(Runtime *runtime, const Instance *from, const Instance *to, ScriptObject *message);
void mailbox_deliver_letters(Runtime *runtime);
// Hands the event that the instance is handling one level up.
void mailbox_forward(Runtime *runtime, const Instance *from);

// Makes the oldest event the one being handled. False if there is none.
bool mailbox_open_next(Runtime *runtime, Instance *instance);
// Ends the handler and forgets the queue.
void mailbox_clear(Runtime *runtime, Instance *instance);
