// What the result screen says and offers after a mission.
#pragma once

#include "client/screens/app.h"
#include "protocol/view/view.h"

// Where the mission stands among the player's. All is zero for any other match, and in a room with other people.
typedef struct {
    char *id;
    char *next_id; // NULL after a pack's last
    bool has_starter;
} Epilogue;

Epilogue epilogue_of(const App *app, const View *view);
void epilogue_clear(Epilogue *epilogue);

// The referee's reason, and the score if there is one.
const char *epilogue_verdict(Ui *ui, const View *view, const M44__MatchResult *result);
// For a row.
void epilogue_build_buttons(App *app, const Epilogue *epilogue, bool has_won);
