// Recording events and alerts. effects.h under sensing/ records effects.
#pragma once

#include "server/sim/core/state.h"

void report_event(Colony *colony, Event event);
// Fills in the event's unit, index and design.
void report_unit_event(World *world, const Unit *unit, Event event);
// To each colony of the side.
void report_side_event(World *world, const Side *side, Event event);
// Nothing, for a token of 0.
void report_action_end(Colony *colony, ObjectId unit, ActionToken token, ActionResult result, ObjectId product);

void report_alert(Colony *colony, Alert alert);
void report_unit_alert(World *world, const Unit *unit, AlertKind kind);
void report_side_alert(World *world, const Side *side, Alert alert);

void events_archive(Colony *colony, Archive *archive);
