// The screens that the shell can show, the match's apart.
#pragma once

#include "client/screens/app.h"

extern const ScreenType menu_screen;
extern const ScreenType servers_screen;
extern const ScreenType saves_screen;
extern const ScreenType replays_screen;
extern const ScreenType ladder_screen;
extern const ScreenType settings_screen;
extern const ScreenType workshop_screen;
extern const ScreenType arena_screen;
extern const ScreenType fight_screen;
extern const ScreenType lobby_screen;
extern const ScreenType result_screen;
extern const ScreenType missions_screen;
