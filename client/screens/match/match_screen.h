// The screen on which a match is played or watched.
#pragma once

#include "client/screens/app.h"

extern const ScreenType match_screen;
