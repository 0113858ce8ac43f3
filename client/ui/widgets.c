#include "client/ui/widgets.h"

#include "client/render/shapes.h"
#include "client/ui/popup.h"
#include "client/ui/tree.h"

enum { KNOB_RADIUS = 8 };

static float height_or_usual(float height) {
    return height > 0 ? height : CONTROL_HEIGHT;
}

static Colour ink_of(const Ui *ui, const UiButton *button) {
    if (ui->open->box.disabled) {
        return COLOUR_DISABLED;
    }
    if (button->colour.a > 0) {
        return button->colour;
    }
    if (button->look == LOOK_PRIMARY) {
        return COLOUR_ON_ACCENT;
    }
    return button->active ? COLOUR_ACCENT : COLOUR_TEXT;
}

bool ui_button(Ui *ui, const UiButton *button) {
    const float height = height_or_usual(button->height);
    const UiResponse response =
        ui_open(ui, &(UiBox){.name = button->name,
                             .value = button->text == NULL ? button->tooltip : NULL,
                             .row = true,
                             .look = button->look != LOOK_PLAIN ? button->look : LOOK_BUTTON,
                             .clickable = true,
                             .width = button->width,
                             .height = height,
                             .min_width = fmaxf(button->min_width, height),
                             .grow = button->grow,
                             .padding = {button->text != NULL && button->width == 0 ? 14 : 0, 0},
                             .gap = 8,
                             .justify = ALIGN_CENTRE,
                             .active = button->active,
                             .disabled = button->disabled,
                             .tooltip = button->tooltip});
    if (button->icon != ICON_NONE) {
        ui_icon(ui, button->icon, fminf(16, height * 0.6F), ink_of(ui, button));
    }
    if (button->text != NULL) {
        UI_LABEL(ui, button->text, .font = button->look == LOOK_PRIMARY ? FONT_STRONG : FONT_CONTROL,
                 .colour = ink_of(ui, button));
    }
    ui_close(ui);
    return response.clicked;
}

void ui_spacer(Ui *ui) {
    UI_LEAF(ui, .grow = 1);
}

void ui_divider(Ui *ui) {
    if (ui->open->box.row) {
        UI_LEAF(ui, .width = 1, .min_height = 20, .fill = COLOUR_LINE);
    } else {
        UI_LEAF(ui, .height = 1, .fill = colour_mix(COLOUR_PANEL, COLOUR_LINE, 0.6F));
    }
}

void ui_chip(Ui *ui, const char *text, Colour colour) {
    UI_ROW (ui, .look = LOOK_CARD, .fill = colour_mix(COLOUR_PANEL, colour, 0.16F), .height = 20, .padding = {8, 0}) {
        UI_LABEL(ui, text, .font = FONT_TAG, .colour = colour);
    }
}

void ui_key_cap(Ui *ui, const char *text, Colour colour) {
    UI_ROW (ui, .look = LOOK_CARD, .fill = colour_fade(COLOUR_VOID, 0.65F), .height = 16, .min_width = 16,
            .padding = {4, 0}, .justify = ALIGN_CENTRE) {
        UI_LABEL(ui, text, .font = FONT_MONO_SMALL, .colour = colour);
    }
}

void ui_team_mark(Ui *ui, unsigned slot, float size) {
    ui_icon(ui, icon_of_team(slot), size, team_colour(slot));
}

static void paint_bar(Ui *ui, Batch *batch, Rect place, const void *subject) {
    const UiBar *bar = subject;
    const int segments = MAX(1, bar->segments);
    const float gap = segments > 1 ? ui_pixels(ui, 2) : 0;
    const float pitch = (place.width + gap) / (float)segments;
    const Rect filled = {place.x, place.y, roundf(place.width * CLAMP(bar->share, 0, 1)), place.height};
    for (int i = 0; i < segments; i++) {
        const float left = roundf(pitch * (float)i);
        const Rect segment = {place.x + left, place.y, roundf(pitch * (float)(i + 1)) - left - gap, place.height};
        Rect lit = rect_intersection(segment, filled);
        batch_rect(batch, segment, colour_mix(COLOUR_VOID, bar->colour, 0.16F));
        batch_rect(batch, lit, bar->colour);
        if (place.height > ui_pixels(ui, 5)) {
            lit.height = ui_pixels(ui, 2);
            batch_rect(batch, lit, colour_fade(COLOUR_WHITE, 0.25F));
        }
    }
}

void ui_bar(Ui *ui, const UiBar *bar) {
    UI_LEAF(ui, .width = bar->width, .height = bar->height > 0 ? bar->height : 9, .grow = bar->grow, .paint = paint_bar,
            .subject = ui_keep(ui, bar, sizeof *bar));
}

typedef struct {
    bool is_on, is_disabled;
} ToggleState;

static void paint_toggle(Ui *ui, Batch *batch, Rect place, const void *subject) {
    const ToggleState *state = subject;
    const float radius = place.height / 2;
    const float opacity = state->is_disabled ? 0.45F : 1;
    const Vec2 knob = {place.x + (state->is_on ? place.width - radius : radius), place.y + radius};
    shape_rounded(batch, place, radius, colour_fade(state->is_on ? COLOUR_ACCENT : COLOUR_LINE, opacity));
    shape_disc(batch, knob, 6.5F * ui->scale, state->is_on ? COLOUR_VOID : colour_fade(COLOUR_DIM, opacity));
}

bool ui_toggle(Ui *ui, const char *name, bool *on, bool disabled) {
    const ToggleState state = {*on, disabled};
    const bool is_clicked =
        UI_LEAF(ui, .name = name, .value = *on ? "on" : "off", .width = 34, .height = 18, .clickable = true,
                .disabled = disabled, .paint = paint_toggle, .subject = ui_keep(ui, &state, sizeof state))
            .clicked;
    *on = *on != is_clicked;
    return is_clicked;
}

static Rect slider_track(const Ui *ui, Rect place) {
    return rect_around(rect_centre(place), place.width - 2 * ui_pixels(ui, KNOB_RADIUS), ui_pixels(ui, 4));
}

typedef struct {
    float share;
    Colour colour;
} SliderState;

static void paint_slider(Ui *ui, Batch *batch, Rect place, const void *subject) {
    const SliderState *state = subject;
    Rect track = slider_track(ui, place);
    shape_rounded(batch, track, track.height / 2, COLOUR_LINE);
    track.width *= state->share;
    shape_rounded(batch, track, track.height / 2, state->colour);
    const Vec2 knob = {track.x + track.width, rect_centre(track).y};
    shape_disc(batch, knob, 8.5F * ui->scale, COLOUR_VOID);
    shape_disc(batch, knob, 6.5F * ui->scale, COLOUR_TEXT);
    shape_disc(batch, knob, 2.5F * ui->scale, colour_mix(state->colour, COLOUR_VOID, 0.3F));
}

bool ui_slider(Ui *ui, const char *name, float *share, float width) {
    return ui_tinted_slider(ui, name, share, width, COLOUR_ACCENT);
}

bool ui_tinted_slider(Ui *ui, const char *name, float *share, float width, Colour colour) {
    const float key_step = 0.05F;
    const float before = *share;
    const UiResponse response =
        ui_open(ui, &(UiBox){.name = name, .width = width, .height = 24, .clickable = true, .paint = paint_slider});
    if (response.held) {
        const Rect track = slider_track(ui, response.place);
        *share = (response.pointer.x - track.x) / fmaxf(1, track.width);
    } else if (ui->focus == ui->open->id) {
        *share += ui_take_key(ui, SDL_SCANCODE_RIGHT) ? key_step : 0;
        *share -= ui_take_key(ui, SDL_SCANCODE_LEFT) ? key_step : 0;
    }
    *share = CLAMP(*share, 0, 1);
    ui->open->box.subject = ui_keep(ui, &(SliderState){*share, colour}, sizeof(SliderState));
    ui_close(ui);
    return *share != before;
}

void ui_scroll_to_end(Ui *ui) {
    ui->open->box.follows_end = true;
    ui->open->memory->scroll = ui->open->memory->scroll_limit;
}

static const char *name_of(const UiOption *option) {
    return option->name != NULL ? option->name : option->text;
}

static void build_option_icon(Ui *ui, const UiOption *option) {
    if (option->icon != ICON_NONE) {
        ui_icon(ui, option->icon, 14, option->icon_colour.a > 0 ? option->icon_colour : COLOUR_DIM);
    }
}

static bool build_segment(Ui *ui, const UiOption *option, bool is_chosen, bool is_disabled) {
    const Colour unchosen = is_disabled || option->disabled ? COLOUR_DISABLED : COLOUR_DIM;
    const UiResponse response = ui_open(ui, &(UiBox){.name = name_of(option),
                                                     .row = true,
                                                     .look = LOOK_QUIET,
                                                     .grow = 1,
                                                     .padding = {8, 0},
                                                     .gap = 6,
                                                     .justify = ALIGN_CENTRE,
                                                     .active = is_chosen,
                                                     .disabled = option->disabled,
                                                     .tooltip = option->detail,
                                                     .border = colour_fade(COLOUR_ACCENT, is_chosen ? 0.7F : 0)});
    build_option_icon(ui, option);
    UI_LABEL(ui, option->text, .font = is_chosen ? FONT_STRONG : FONT_CONTROL,
             .colour = is_chosen ? COLOUR_ACCENT : unchosen);
    ui_close(ui);
    return response.clicked;
}

static UiBox box_of_choice(const UiChoice *choice) {
    return (UiBox){.name = choice->name,
                   .row = true,
                   .look = LOOK_WELL,
                   .width = choice->width,
                   .height = height_or_usual(choice->height),
                   .grow = choice->grow,
                   .disabled = choice->disabled,
                   .tooltip = choice->tooltip};
}

bool ui_segments(Ui *ui, int *chosen, const UiChoice *choice) {
    const int before = *chosen;
    UiBox box = box_of_choice(choice);
    box.padding = (Vec2){3, 3};
    box.align = ALIGN_STRETCH;
    ui_open(ui, &box);
    bool is_clicked = false;
    for (int i = 0; i < choice->count; i++) {
        if (build_segment(ui, &choice->options[i], i == before, choice->disabled)) {
            *chosen = i;
            is_clicked = true;
        }
    }
    ui_close(ui);
    return is_clicked && (choice->repeats || *chosen != before);
}

bool ui_option(Ui *ui, const UiOption *option, bool chosen) {
    const UiResponse response = ui_open(ui, &(UiBox){.name = name_of(option),
                                                     .row = true,
                                                     .look = LOOK_QUIET,
                                                     .min_height = 30,
                                                     .padding = {10, 5},
                                                     .gap = 10,
                                                     .active = chosen,
                                                     .disabled = option->disabled});
    build_option_icon(ui, option);
    UI_COLUMN (ui, .grow = 1, .gap = 1) {
        UI_LABEL(ui, option->text, .font = FONT_CONTROL, .colour = chosen ? COLOUR_ACCENT : (Colour){0},
                 .elides = true);
        if (option->detail != NULL) {
            UI_LABEL(ui, option->detail, .font = FONT_LABEL, .colour = COLOUR_FAINT, .wraps = true);
        }
    }
    ui_close(ui);
    return response.clicked;
}

bool ui_dropdown(Ui *ui, int *chosen, const UiChoice *choice) {
    const int before = *chosen;
    UiBox box = box_of_choice(choice);
    box.padding = (Vec2){10, 0};
    box.gap = 8;
    box.clickable = true;
    if (ui_open(ui, &box).clicked) {
        ui_popup_show(ui);
    }
    const UiOption shown =
        before >= 0 && before < choice->count ? choice->options[before] : (UiOption){.text = choice->placeholder};
    build_option_icon(ui, &shown);
    if (!choice->hides_text) {
        UI_LABEL(ui, shown.text, .font = FONT_CONTROL, .colour = choice->disabled ? COLOUR_DIM : COLOUR_TEXT,
                 .grow = 1);
    }
    if (!choice->disabled) {
        ui_icon(ui, ICON_DOWN, 12, COLOUR_DIM);
    }
    UI_POPUP (ui, ANCHOR_BELOW) {
        for (int i = 0; i < choice->count; i++) {
            if (ui_option(ui, &choice->options[i], i == before)) {
                *chosen = i;
                ui_popup_hide(ui);
            }
        }
    }
    ui_close(ui);
    return *chosen != before;
}
