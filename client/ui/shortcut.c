#include "client/ui/shortcut.h"

#include "client/ui/tree.h"

SDL_Keycode shortcut_letter(const SDL_Keysym *key) {
    if (!shortcut_has_ctrl(key)) {
        return 0;
    }
    if (key->sym >= SDLK_a && key->sym <= SDLK_z) {
        return key->sym;
    }
    return key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z
               ? SDLK_a + (int)key->scancode - SDL_SCANCODE_A
               : 0;
}

bool ui_take_shortcut(Ui *ui, SDL_Keycode letter, bool with_shift) {
    SDL_Event *event = &ui->input.event;
    if (event->type != SDL_KEYDOWN || ui->open->dialog != ui->top_dialog ||
        shortcut_letter(&event->key.keysym) != letter || ((event->key.keysym.mod & KMOD_SHIFT) != 0) != with_shift) {
        return false;
    }
    event->type = 0;
    return true;
}
