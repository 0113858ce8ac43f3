// The controls of every setting, for the settings screen and for the menu of a match.
#pragma once

#include "client/screens/app.h"

typedef struct SettingsPanel SettingsPanel;

SettingsPanel *settings_panel_new(App *app);
void settings_panel_free(SettingsPanel *panel);

// Fills the open box, which should be about 1,000 points wide and 520 high, or more.
void settings_panel_build(SettingsPanel *panel);

// A dialog that asks for a key for the thing called `label`. Build it until it returns true; `chord` is then the key
// chosen, has no scancode if the player removed the binding, and is unchanged if they cancelled.
bool key_prompt_build(Ui *ui, const char *label, KeyChord *chord);
