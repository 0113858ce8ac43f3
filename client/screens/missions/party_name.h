#pragma once

#include "protocol/view/view.h"

// A colony's name, as the player reads it: a mission may translate its parties' with the phrases `party-NAME`.
const char *participant_label(const View *view, const ViewParticipant *participant);
