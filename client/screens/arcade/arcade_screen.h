// The screen of a mission whose players drive, such as a level of Bastion: the whole field, and a scoreboard.
#pragma once

#include "client/screens/app.h"

extern const ScreenType arcade_screen;

// Lists Bastion's levels, at the first that is not won.
void app_open_bastion(App *app);
