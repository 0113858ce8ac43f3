#include "client/settings/keys.h"

#include "common/base/compare.h"

#include <SDL_keyboard.h>
#include <glib/gi18n.h>

static const struct {
    unsigned modifier;
    unsigned sdl_mask;
    const char *prefix;
} modifier_keys[] = {
    {MODIFIER_CTRL, KMOD_CTRL, "Ctrl+"},
    {MODIFIER_ALT, KMOD_ALT, "Alt+"},
    {MODIFIER_SHIFT, KMOD_SHIFT, "Shift+"},
};

const KeyActionInfo *key_action_info(KeyAction action) {
    static const KeyActionInfo actions[KEY_ACTION_COUNT] = {
#define KEY(constant, name, group, label, scancode, modifiers) \
    {name, group, label, {SDL_SCANCODE_##scancode, modifiers}},
#include "client/settings/keys.def"
#undef KEY
    };
    return &actions[action];
}

void keys_init(KeyBindings *keys) {
    for (KeyAction action = 0; action < KEY_ACTION_COUNT; action++) {
        keys->actions[action] = key_action_info(action)->standard;
    }
    keys->algorithms = g_tree_new_full(compare_string_keys, NULL, g_free, g_free);
}

void keys_clear(KeyBindings *keys) {
    g_tree_unref(keys->algorithms);
    keys->algorithms = NULL;
}

KeyChord key_chord_of(const SDL_KeyboardEvent *event) {
    const SDL_Scancode scancode = event->keysym.scancode;
    const bool is_modifier = scancode >= SDL_SCANCODE_LCTRL && scancode <= SDL_SCANCODE_RGUI;
    KeyChord chord = {is_modifier ? SDL_SCANCODE_UNKNOWN : scancode, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(modifier_keys); i++) {
        chord.modifiers |= (event->keysym.mod & modifier_keys[i].sdl_mask) != 0 ? modifier_keys[i].modifier : 0;
    }
    return chord;
}

bool key_chord_equal(KeyChord a, KeyChord b) {
    return a.scancode != SDL_SCANCODE_UNKNOWN && a.scancode == b.scancode && a.modifiers == b.modifiers;
}

static KeyName name_with_modifiers(KeyChord chord, const char *key) {
    KeyName name = {""};
    if (chord.scancode == SDL_SCANCODE_UNKNOWN) {
        return name;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(modifier_keys); i++) {
        if ((chord.modifiers & modifier_keys[i].modifier) != 0) {
            g_strlcat(name.text, modifier_keys[i].prefix, sizeof name.text);
        }
    }
    g_strlcat(name.text, key, sizeof name.text);
    return name;
}

KeyName key_chord_label(KeyChord chord) {
    const SDL_Keycode key = SDL_GetKeyFromScancode(chord.scancode);
    const bool is_digit = chord.scancode >= SDL_SCANCODE_1 && chord.scancode <= SDL_SCANCODE_0;
    const bool is_printed = !is_digit && key > SDLK_SPACE && key < SDLK_DELETE;
    if (chord.scancode == SDL_SCANCODE_RETURN) {
        return name_with_modifiers(chord, "Enter");
    }
    return name_with_modifiers(chord, is_printed ? SDL_GetKeyName(key) : SDL_GetScancodeName(chord.scancode));
}

KeyName key_chord_spell(KeyChord chord) {
    // A number stands for a key with no name, or with one that would begin a comment or that another key has too.
    const char *name = SDL_GetScancodeName(chord.scancode);
    const bool is_plain = strpbrk(name, ";#") == NULL && SDL_GetScancodeFromName(name) == chord.scancode;
    g_autofree char *numbered = g_strdup_printf("Key %d", (int)chord.scancode);
    return name_with_modifiers(chord, is_plain ? name : numbered);
}

bool key_chord_parse(const char *text, KeyChord *chord) {
    KeyChord parsed = {SDL_SCANCODE_UNKNOWN, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(modifier_keys);) {
        const size_t length = strlen(modifier_keys[i].prefix);
        if (g_ascii_strncasecmp(text, modifier_keys[i].prefix, length) == 0) {
            parsed.modifiers |= modifier_keys[i].modifier;
            text += length;
            i = 0;
        } else {
            i++;
        }
    }
    uint64_t number = 0;
    const bool is_numbered =
        g_str_has_prefix(text, "Key ") &&
        g_ascii_string_to_unsigned(text + strlen("Key "), 10, 1, SDL_NUM_SCANCODES - 1, &number, NULL);
    const char *name = g_ascii_strcasecmp(text, "Enter") == 0 ? "Return" : text; // as the screen has it
    parsed.scancode = is_numbered ? (SDL_Scancode)number : SDL_GetScancodeFromName(name);
    if (parsed.scancode == SDL_SCANCODE_UNKNOWN && (text[0] != '\0' || parsed.modifiers != 0)) {
        return false;
    }
    *chord = parsed;
    return true;
}

static bool is_for_driving(KeyAction action) {
    return action >= KEY_DRIVE_UP;
}

static KeyAction exact_action(const KeyBindings *keys, KeyChord chord, bool drives) {
    KeyAction action = 0;
    while (action < KEY_ACTION_COUNT &&
           (is_for_driving(action) != drives || !key_chord_equal(keys->actions[action], chord))) {
        action++;
    }
    return action;
}

KeyAction keys_action(const KeyBindings *keys, KeyChord chord) {
    const KeyAction exact = exact_action(keys, chord, false);
    return exact != KEY_ACTION_NONE ? exact : exact_action(keys, (KeyChord){chord.scancode, 0}, false);
}

bool keys_is_held(const KeyBindings *keys, KeyAction action) {
    const SDL_KeyboardEvent held = {
        .keysym = {.scancode = keys->actions[action].scancode, .mod = (uint16_t)SDL_GetModState()}};
    return SDL_GetKeyboardState(NULL)[held.keysym.scancode] != 0 && keys_action(keys, key_chord_of(&held)) == action;
}

KeyAction keys_bind(KeyBindings *keys, KeyAction action, KeyChord chord) {
    chord.modifiers = is_for_driving(action) ? 0 : chord.modifiers;
    const KeyAction holder = exact_action(keys, chord, is_for_driving(action));
    if (holder != KEY_ACTION_NONE) {
        keys->actions[holder] = (KeyChord){SDL_SCANCODE_UNKNOWN, 0};
    }
    keys->actions[action] = chord;
    return holder != action ? holder : KEY_ACTION_NONE;
}

void keys_bind_algorithm(KeyBindings *keys, const char *algorithm, KeyChord chord) {
    if (chord.scancode == SDL_SCANCODE_UNKNOWN) {
        g_tree_remove(keys->algorithms, algorithm);
    } else {
        g_tree_insert(keys->algorithms, g_strdup(algorithm), g_memdup2(&chord, sizeof chord));
    }
}

KeyChord keys_of_algorithm(const KeyBindings *keys, const char *algorithm) {
    const KeyChord *chord = g_tree_lookup(keys->algorithms, algorithm);
    return chord != NULL ? *chord : (KeyChord){SDL_SCANCODE_UNKNOWN, 0};
}
