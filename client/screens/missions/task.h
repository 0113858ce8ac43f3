// The strip that the Workshop shows while the player works on a mission's colony: what to do, and the way back.
#pragma once

#include "client/screens/app.h"

typedef struct {
    char *folder; // the colony that was last asked about
    char *id;     // of its mission; NULL if it has none
    char *title, *text, *briefing;
    bool shows_briefing;
} MissionTask;

void mission_task_clear(MissionTask *task);

// For a column. It is nothing for any other colony's folder. Returns whether the player asked to play the mission.
bool mission_task_build(MissionTask *task, App *app, const char *folder);
