// The player's orders to one instance: the one that holds, and those queued behind it.
#pragma once

#include "server/behaviour/state.h"

// Checks the order against the instance's palette and what its side knows, then starts or queues it.
bool orders_give(Runtime *runtime, Instance *instance, const Order *order, GError **error);
// The first is done: starts the next.
void orders_advance(Runtime *runtime, Instance *instance);
// Forgets them all. What is running goes on, but holds no longer.
void orders_clear(Instance *instance);

KeptOrder orders_copy(const Order *order);
Order orders_view(const KeptOrder *kept);
