// A mission's Scenario. It has a program, a heap and fuel of its own, and stands outside every colony: it sees all,
// changes the world by decree, and gives orders as players do.
#pragma once

#include "common/room/bulletin.h"
#include "missions/mission.h"
#include "server/behaviour/behaviour.h"

typedef struct Referee Referee;

// Both must outlive it. Its Main begins in the first tick.
Referee *referee_new(Behaviour *behaviour, const Mission *mission);
void referee_free(Referee *referee);

// After each behaviour_tick.
void referee_tick(Referee *referee);
// Raises Signal.
void referee_signal(Referee *referee, size_t colony, const char *name, double value);

// As behaviour_archive.
void referee_archive(Referee *referee, Archive *archive);

const Bulletin *referee_bulletin(const Referee *referee);
// As behaviour_notices.
const ScriptNotice *referee_notices(const Referee *referee, size_t *count);
uint64_t referee_faults(const Referee *referee);
