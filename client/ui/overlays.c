#include "client/ui/overlays.h"

#include "client/ui/tree.h"
#include "client/ui/widgets.h"

bool ui_dialog_open(Ui *ui, const char *name, const char *title, float width) {
    Node *shade =
        ui_open_under(ui, ui_node(ui, 0), &(UiBox){.anchor = ANCHOR_FILL, .fill = colour_fade(COLOUR_VOID, 0.72F)});
    shade->layer = ++ui->dialog_count * LAYERS_PER_DIALOG;
    shade->dialog = ui_id_of(ui, name);
    ui_open(
        ui,
        &(UiBox){
            .name = name, .look = LOOK_PANEL, .anchor = ANCHOR_CENTRE, .width = width, .padding = {24, 24}, .gap = 16});
    UI_LABEL(ui, title, .name = "title", .font = FONT_SUBTITLE, .wraps = true);
    return true;
}

void ui_dialog_close(Ui *ui) {
    ui_close(ui);
    ui_close(ui);
}

Answer ui_answers(Ui *ui, const char *yes, const char *no, bool allows_yes) {
    Answer answer = ANSWER_NONE;
    UI_ROW (ui, .gap = 8, .justify = ALIGN_END) {
        if (no != NULL && UI_BUTTON(ui, .name = "no", .text = no, .min_width = 110, .height = TALL_CONTROL_HEIGHT)) {
            answer = ANSWER_NO;
        }
        if (UI_BUTTON(ui, .name = "yes", .text = yes, .look = LOOK_PRIMARY, .disabled = !allows_yes, .min_width = 110,
                      .height = TALL_CONTROL_HEIGHT)) {
            answer = ANSWER_YES;
        }
    }
    if (allows_yes && ui_take_key(ui, SDL_SCANCODE_RETURN)) {
        return ANSWER_YES;
    }
    return ui_take_key(ui, SDL_SCANCODE_ESCAPE) ? ANSWER_NO : answer;
}

Answer ui_question(Ui *ui, const char *name, const char *title, const char *text, const char *yes, const char *no) {
    enum { LONG_TEXT_BYTES = 400 };
    // The compiler's carets lie under the fault only in letters of one width.
    const bool has_excerpt = strstr(text, "^") != NULL && strstr(text, " | ") != NULL;
    ui_dialog_open(ui, name, title, has_excerpt || strlen(text) > LONG_TEXT_BYTES ? 760 : 480);
    UI_COLUMN (ui, .name = "text", .max_height = 400, .scrolls = true) {
        UI_LABEL(ui, text, .font = has_excerpt ? FONT_MONO : FONT_BODY, .colour = COLOUR_DIM, .wraps = true);
    }
    const Answer answer = ui_answers(ui, yes, no, true);
    ui_dialog_close(ui);
    return answer;
}
