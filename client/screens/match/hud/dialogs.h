// The match's menu and the dialogs that it leads to. While one is open, a match with no other person in it is paused.
#pragma once

#include "client/screens/match/hud/hud.h"

// `subject` is what the dialog is about, where it needs that, and otherwise empty.
void dialog_show(Hud *hud, Dialog dialog, const char *subject);
void dialogs_build(Hud *hud);

// Each refuses, and says why, outside single player.
void dialogs_quick_save(Hud *hud);
void dialogs_quick_load(Hud *hud);
