// An Endpoint in this process, and a peer on bare ENet that says to it whatever a script tells it to.
#pragma once

#include "protocol/channel/identity.h"

#include <enet/enet.h>

// Of GByteArray.
GPtrArray *dialogue_examples(void);

// Asserts that the endpoint opens its link only after a true proof, and hands on only what was truly sealed.
void dialogue_play(const Identity *identity, bool endpoint_is_server, const uint8_t *script, size_t size);
