// A dialog for choosing a colony: a stock one, one stored on the server, or a folder or .colony file of the player's.
#pragma once

#include "client/screens/app.h"
#include "client/ui/widgets.h"
#include "protocol/session/session.h"

typedef struct ColonyPicker ColonyPicker;

typedef enum { PICK_COMPUTER, PICK_OWN, PICK_TO_STORE } PickPurpose;

typedef struct {
    PickPurpose purpose;
    bool is_chosen;
    const char *colony; // lasts for the pass; NULL for a stored one, or where a person brings none
    uint64_t stored_id; // or 0
    bool is_ally;
    RoomDifficulty difficulty;
} ColonyPick;

ColonyPicker *colony_picker_new(App *app, PickPurpose purpose);
void colony_picker_free(ColonyPicker *picker);

// Frees the picker, and clears the pointer to it, once the player has chosen or cancelled.
ColonyPick colony_picker_build(ColonyPicker **open_picker);

void describe_difficulties(UiOption options[ROOM_DIFFICULTY_COUNT]);
const char *describe_stored_colony(Ui *ui, const Standing *colony);
// A row of a list, for a colony or machine that a player has stored. Returns whether it was clicked.
bool stored_option_build(Ui *ui, const Standing *stored, unsigned number);
