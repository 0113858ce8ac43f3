// A dialog for choosing a colony: a stock one, or a folder or .colony file of the player's.
#pragma once

#include "client/screens/app.h"
#include "client/ui/widgets.h"
#include "common/room/room_state.h"

typedef struct ColonyPicker ColonyPicker;

typedef struct {
    bool is_chosen, is_cancelled;
    const char *colony; // lasts for the pass; NULL where a person brings none
    bool is_ally;
    RoomDifficulty difficulty;
} ColonyPick;

// `is_own` asks for the colony that the player brings, not for one that plays by itself.
ColonyPicker *colony_picker_new(App *app, bool is_own);
void colony_picker_free(ColonyPicker *picker);
ColonyPick colony_picker_build(ColonyPicker *picker);

void describe_difficulties(UiOption options[ROOM_DIFFICULTY_COUNT]);
