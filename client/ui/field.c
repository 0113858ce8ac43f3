#include "client/ui/field.h"

#include "client/ui/text_area.h"
#include "client/ui/tree.h"
#include "client/ui/widgets.h"

#include <SDL_keyboard.h>

enum { USUAL_MAX_CHARACTERS = 1000 };

typedef struct {
    const ShapedText *shaped;
    Colour colour;
    bool has_caret;
    float scroll; // pixels, as are the rest
    float caret, mark_start, mark_end;
    bool is_composing; // the mark is an input method's unfinished text, not a selection
} FieldPicture;

static void paint_text(Ui *ui, Batch *batch, Rect place, const void *subject) {
    const FieldPicture *picture = subject;
    const float height = picture->shaped->size.y;
    const Vec2 origin = {place.x - picture->scroll, roundf(place.y + (place.height - height) / 2)};
    const float line = ui_pixels(ui, 1);
    batch_push_clip(batch, rect_inset(place, -line));
    const Rect mark = {origin.x + picture->mark_start, origin.y, picture->mark_end - picture->mark_start, height};
    if (picture->is_composing) {
        batch_rect(batch, (Rect){mark.x, mark.y + height, mark.width, line}, COLOUR_ACCENT);
    } else {
        batch_rect(batch, mark, colour_fade(COLOUR_ACCENT, 0.3F));
    }
    shaped_text_draw(picture->shaped, batch, origin, picture->colour);
    if (picture->has_caret) {
        const Rect caret = {origin.x + picture->caret, origin.y, line, height};
        batch_rect(batch, caret, COLOUR_ACCENT);
        ui_place_input_method(ui, caret);
    }
    batch_pop_clip(batch);
}

static const ShapedText *shape(Ui *ui, const char *text, const UiField *field) {
    return typesetter_shape(ui->typesetter, &(TextRequest){.text = text, .font = field->font});
}

static void take_pointer(Ui *ui, const UiResponse *pointer, const UiField *field) {
    if (pointer->double_clicked) {
        line_editor_select_all(ui->editor);
        ui->held = 0;
    } else if (pointer->held) {
        const float x =
            pointer->pointer.x - pointer->place.x - ui_pixels(ui, ui->open->box.padding.x) + ui->field_scroll;
        const bool extends = !pointer->pressed || (SDL_GetModState() & KMOD_SHIFT) != 0;
        line_editor_move_caret(ui->editor, shaped_text_index_at(shape(ui, line_editor_text(ui->editor), field), x),
                               extends);
    }
}

static void take_keyboard(Ui *ui, const UiField *field, UiFieldResponse *response) {
    const SDL_Event *event = &ui->input.event;
    if (event->type == SDL_TEXTINPUT) {
        line_editor_insert(ui->editor, event->text.text);
    } else if (event->type == SDL_KEYDOWN && ui->composition[0] == '\0') {
        const SDL_Scancode key = event->key.keysym.scancode;
        response->submitted = (key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER) && event->key.repeat == 0;
        response->cancelled = key == SDL_SCANCODE_ESCAPE;
        line_editor_press(ui->editor, &event->key.keysym);
    }
    ui->input.event.type = 0;
    if (response->cancelled || (response->submitted && !field->keeps_focus)) {
        ui->focus = 0;
    }
}

static void edit(Ui *ui, GString *text, const UiField *field, UiFieldResponse *response) {
    const UiResponse pointer = ui_response(ui);
    const bool is_new = ui->edited != ui->open->id;
    if (is_new || !g_str_equal(text->str, line_editor_text(ui->editor))) {
        line_editor_begin(ui->editor, text->str,
                          field->max_characters > 0 ? field->max_characters : USUAL_MAX_CHARACTERS, field->digits_only);
        ui->edited = ui->open->id;
        ui->field_scroll = 0;
    }
    if (is_new && pointer.pressed && field->selects_on_click) {
        line_editor_select_all(ui->editor);
        ui->held = 0;
        return;
    }
    if (is_new && !pointer.pressed) {
        line_editor_select_all(ui->editor);
    }
    take_pointer(ui, &pointer, field);
    take_keyboard(ui, field, response);
    response->changed = !g_str_equal(text->str, line_editor_text(ui->editor));
    g_string_assign(text, line_editor_text(ui->editor));
}

static FieldPicture picture_while_editing(Ui *ui, const UiField *field, float width) {
    const char *text = line_editor_text(ui->editor);
    LinePlaces places = line_editor_places(ui->editor);
    const size_t composed = strlen(ui->composition);
    if (composed > 0) {
        text = ui_format(ui, "%.*s%s%s", (int)places.caret, text, ui->composition, text + places.caret);
        places = (LinePlaces){places.caret + composed, places.caret, places.caret + composed};
    }
    const ShapedText *shaped = shape(ui, text, field);
    const float caret = shaped_text_caret(shaped, places.caret);
    if (width > 0) {
        ui->field_scroll = fmaxf(0, fminf(CLAMP(ui->field_scroll, caret - width, caret), shaped->size.x - width));
    }
    return (FieldPicture){shaped,
                          COLOUR_TEXT,
                          true,
                          ui->field_scroll,
                          caret,
                          shaped_text_caret(shaped, places.selection_start),
                          shaped_text_caret(shaped, places.selection_end),
                          composed > 0};
}

static void build_text(Ui *ui, const GString *text, const UiField *field, bool is_focused) {
    const float width = ui_open(ui, &(UiBox){.name = "text", .value = "", .grow = 1, .paint = paint_text}).place.width;
    FieldPicture picture = is_focused ? picture_while_editing(ui, field, width)
                                      : (FieldPicture){.shaped = shape(ui, text->str, field),
                                                       .colour = field->disabled ? COLOUR_DIM : COLOUR_TEXT};
    if (picture.shaped->size.x == 0 && field->placeholder != NULL) {
        picture.shaped = shape(ui, field->placeholder, field);
        picture.colour = COLOUR_FAINT;
    }
    ui->open->box.subject = ui_keep(ui, &picture, sizeof picture);
    ui_close(ui);
}

UiFieldResponse ui_field(Ui *ui, GString *text, const UiField *field) {
    const UiResponse pointer = ui_open(ui, &(UiBox){.name = field->name,
                                                    .row = true,
                                                    .look = LOOK_WELL,
                                                    .width = field->width,
                                                    .height = field->height > 0 ? field->height : CONTROL_HEIGHT,
                                                    .min_width = 60,
                                                    .grow = field->grow,
                                                    .padding = {11, 0},
                                                    .gap = 8,
                                                    .align = ALIGN_STRETCH,
                                                    .clickable = true,
                                                    .disabled = field->disabled});
    Node *node = ui->open;
    node->is_field = true;
    if (pointer.pressed || (field->takes_focus && rect_is_empty(pointer.place))) {
        ui_focus_on(ui, node->id);
    }
    UiFieldResponse response = {0};
    if (ui->focus == node->id && !field->disabled) {
        edit(ui, text, field, &response);
    }
    response.focused = ui->focus == node->id && !field->disabled;
    response.left = !response.focused && (node->memory->had_focus || ui->edited == node->id);
    node->memory->had_focus = response.focused;
    if (!response.focused && ui->edited == node->id) {
        ui->edited = 0;
    }
    node->box.value = ui_format(ui, "%s", text->str);
    node->box.border =
        colour_fade(field->invalid ? COLOUR_ERROR : COLOUR_ACCENT, field->invalid || response.focused ? 1 : 0);
    build_text(ui, text, field, response.focused);
    if (field->hint != NULL) {
        UI_LABEL(ui, field->hint, .font = FONT_MONO_SMALL, .colour = COLOUR_FAINT);
    }
    ui_close(ui);
    return response;
}
