// Key bindings. They name a key by its place on the keyboard (its scancode), so they hold in any layout.
#pragma once

#include <SDL_events.h>
#include <glib.h>
#include <stdbool.h>

enum { MODIFIER_CTRL = 1, MODIFIER_ALT = 2, MODIFIER_SHIFT = 4 };

typedef struct {
    SDL_Scancode scancode; // SDL_SCANCODE_UNKNOWN where nothing is bound
    unsigned modifiers;
} KeyChord;

typedef enum {
#define KEY(constant, name, group, label, scancode, modifiers) KEY_##constant,
#include "client/settings/keys.def"
#undef KEY
    KEY_ACTION_COUNT,
    KEY_ACTION_NONE = KEY_ACTION_COUNT
} KeyAction;

typedef struct {
    const char *name;
    const char *group, *label; // not yet translated
    KeyChord standard;
} KeyActionInfo;

typedef struct {
    KeyChord actions[KEY_ACTION_COUNT];
    GTree *algorithms; // an algorithm's name to its KeyChord
} KeyBindings;

// A chord's name, by value.
typedef struct {
    char text[48];
} KeyName;

const KeyActionInfo *key_action_info(KeyAction action);

void keys_init(KeyBindings *keys); // to the defaults
void keys_clear(KeyBindings *keys);

// The chord of a key event. Its scancode is unknown for a modifier pressed alone.
KeyChord key_chord_of(const SDL_KeyboardEvent *event);
bool key_chord_equal(KeyChord a, KeyChord b);

// "Ctrl+Q", as printed on the player's keyboard where that is in Latin letters; empty where nothing is bound.
KeyName key_chord_label(KeyChord chord);

// As the settings file spells it, whatever the layout.
KeyName key_chord_spell(KeyChord chord);
bool key_chord_parse(const char *text, KeyChord *chord);

// The action bound to exactly this chord; failing that, to the same key with no modifiers, which then qualify the
// action (Shift queues an order, Ctrl sets a group). KEY_ACTION_NONE where there is neither.
KeyAction keys_action(const KeyBindings *keys, KeyChord chord);
bool keys_is_held(const KeyBindings *keys, KeyAction action);

// Takes the chord from any action that had it, and returns that action, or KEY_ACTION_NONE. The keys for driving are a
// set apart, and have no modifiers.
KeyAction keys_bind(KeyBindings *keys, KeyAction action, KeyChord chord);

// Algorithms may share a chord with each other and with an action, since few are in the palette at once.
// An unknown scancode removes the binding.
void keys_bind_algorithm(KeyBindings *keys, const char *algorithm, KeyChord chord);
KeyChord keys_of_algorithm(const KeyBindings *keys, const char *algorithm);
