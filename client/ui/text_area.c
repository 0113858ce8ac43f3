#include "client/ui/text_area.h"

#include "client/ui/tree.h"

Vec2 ui_wheel(const Ui *ui) {
    return ui_is_hovered(ui, ui->open->id) ? ui->input.wheel : (Vec2){0};
}

UiTextArea ui_text_area_open(Ui *ui, const UiBox *box, bool takes_focus) {
    UiTextArea area = {.pointer = ui_open(ui, box), .clicks = ui->input.clicks, .composition = ""};
    Node *node = ui->open;
    node->is_field = true;
    if (area.pointer.pressed || area.pointer.right_clicked || takes_focus) {
        ui_focus_on(ui, node->id);
    }
    area.wheel = ui_wheel(ui);
    area.focused = ui->focus == node->id;
    if (!area.focused) {
        ui->edited = ui->edited == node->id ? 0 : ui->edited;
        return area;
    }
    ui->edited = node->id;
    ui->wants_raw_keys = true;
    area.composition = ui_format(ui, "%s", ui->composition);
    if (ui->input.event.type == SDL_TEXTINPUT) {
        ui->input.event.type = 0;
        area.typed = ui->input.event.text.text;
    }
    return area;
}

const SDL_Keysym *ui_peek_key(const Ui *ui) {
    const bool is_ours = ui->open->dialog == ui->top_dialog && ui->composition[0] == '\0';
    return ui->input.event.type == SDL_KEYDOWN && is_ours ? &ui->input.event.key.keysym : NULL;
}

void ui_drop_key(Ui *ui) {
    ui->input.event.type = 0;
}

// On a dense display, SDL counts in larger units than pixels.
void ui_place_input_method(const Ui *ui, Rect caret) {
    int width = (int)ui->size.x;
    SDL_GetWindowSize(SDL_RenderGetWindow(batch_renderer(ui->batch)), &width, NULL);
    const float units = (float)width / ui->size.x;
    SDL_SetTextInputRect(&(SDL_Rect){(int)(caret.x * units), (int)(caret.y * units), 1, (int)(caret.height * units)});
}

void ui_release_focus(Ui *ui) {
    ui->focus = 0;
}

void ui_set_picture(Ui *ui, const void *subject, const char *value) {
    ui->open->box.subject = subject;
    ui->open->box.value = value;
}
