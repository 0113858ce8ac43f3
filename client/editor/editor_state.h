// The insides of an Editor, which editor.c and editor_build.c share.
#pragma once

#include "client/editor/parts/find_bar.h"
#include "client/editor/parts/help.h"
#include "client/editor/parts/suggestions.h"
#include "client/editor/parts/tabs.h"

struct Editor {
    Desk desk;
    Tabs tabs;
    FindBar find_bar;
    Suggestions suggestions;
    Help help;
    bool has_focus; // the code had the keyboard in the last pass
    Vec2 menu_place;
};
