// Turns a button and its arguments, or a right click, into the algorithm that each party is to run.
#pragma once

#include "client/screens/match/control/control.h"

// What the target can be given as: ASK_UNIT, ASK_CONTACT, or else only ASK_POINT.
ViewParameterType target_type(const View *view, Target target);
Argument target_argument(const View *view, Target target, ViewParameterType type);

// What the button runs unless told otherwise: the one last chosen in its drop-down, or else the first.
const ViewAlgorithm *order_default(const Controls *control, const Button *button);

// Sends the request, which has all its arguments, to each party that can obey.
void order_request(Controls *control, bool queued);

// What a right click on the target means to the first party that would act on it. False if none would.
bool order_obvious_kind(const Controls *control, Target target, ButtonKind *kind);

// The right click: each party does the obvious thing, and factories alone set their rally point.
void order_obvious(Controls *control, Target target, bool queued);
