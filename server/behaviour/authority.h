// Who may command whom. The commander is always the running task.
#pragma once

#include "server/behaviour/state.h"

typedef enum {
    COMMAND_SETTING,   // replaces nothing: production, research, switches
    COMMAND_WEAPONS,   // takes the weapons only
    COMMAND_MOVEMENT,  // takes the movement slot
    COMMAND_INTERRUPT, // sets the algorithm aside
    COMMAND_REPLACE,   // ends the algorithm
} CommandKind;

// `target` may be NULL, which nobody commands.
bool authority_allows(const Runtime *runtime, const Instance *target, CommandKind kind);
// Who is in control of an algorithm that the running task starts on the target.
Control authority_control(const Runtime *runtime, const Instance *target);
// Whether the running task is the target's own algorithm.
bool authority_is_algorithm_of(const Runtime *runtime, const Instance *target);
