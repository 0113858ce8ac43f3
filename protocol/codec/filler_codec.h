// A Filler table as a server's message.
#pragma once

#include "common/room/filler_state.h"
#include "protocol/schema/room.pb-c.h"

GBytes *filler_table_encode(const FillerTable *table);
// False if the message makes no sense.
bool filler_table_decode(const M44__FillerTable *message, FillerTable *table);
