// Who would take the player's next order, and the buttons that they offer.
#pragma once

#include "client/screens/match/control/selection.h"
#include "common/base/arena.h"

enum { PALETTE_PAGE_SIZE = 12, ARMY_PAGE_SIZE = 8 };

// The first seven keep their places, and so their keys, in every palette.
typedef enum {
    BUTTON_MOVE,
    BUTTON_PATROL,
    BUTTON_GUARD,
    BUTTON_RECHARGE,
    BUTTON_ATTACK,
    BUTTON_STOP,
    BUTTON_HOLD,
    BUTTON_PRODUCE,
    BUTTON_RESEARCH,
    BUTTON_MINE,
    BUTTON_REPAIR,
    BUTTON_OWN, // named by a module
    BUTTON_SHIELD,
    BUTTON_LOAD,
    BUTTON_UNLOAD,
    BUTTON_SCOUT,
    BUTTON_TELEPORT,
    BUTTON_KIND_COUNT,
} ButtonKind;

// The army, a formation, or selected units that are alike in all that decides how they answer an order.
typedef struct {
    ViewLevel level;
    uint32_t formation;
    GArray *units; // of uint32_t; for a formation, its selected members
    const ViewModule *module;
    GPtrArray *algorithms; // of ViewAlgorithm
    // Of a formation: whether any member does.
    BlockSet blocks;
    bool moves, has_cargo, needs_energy;
} Party;

typedef struct {
    const char *name; // "Attack" runs Attack and Attack_Kite
    ButtonKind kind;
    GPtrArray *choices;  // of ViewAlgorithm; the first is the default. Empty only if the button is disabled.
    const char *refusal; // why it is disabled, not yet translated; or NULL
} Button;

// All of it is renewed by each palette_of_... call.
typedef struct {
    GArray *parties; // of Party; that of the selection's leader is first
    GArray *buttons; // of Button
    Arena names;
} Palette;

void palette_init(Palette *palette);
void palette_clear(Palette *palette);
void palette_of_selection(Palette *palette, const View *view, const Selection *selection);
void palette_of_army(Palette *palette, const View *view);

static inline const Party *palette_party(const Palette *palette, size_t index) {
    return &g_array_index(palette->parties, Party, index);
}

static inline const Button *palette_button(const Palette *palette, size_t index) {
    return &g_array_index(palette->buttons, Button, index);
}

const Button *palette_find(const Palette *palette, const char *name); // or NULL

// Whether there are parties, and each has the block.
bool palette_all_have(const Palette *palette, BlockKind block);

const char *button_name(ButtonKind kind);
// In bytes, of the part of an algorithm's name that is its button's: up to an underscore that does not begin it.
size_t button_name_length(const char *algorithm);
ButtonKind button_kind_of(const char *algorithm);
bool algorithm_is_of_button(const char *algorithm, const char *button);

// Whether the party's hardware can do what the button stands for.
bool party_serves(const Party *party, ButtonKind kind);
