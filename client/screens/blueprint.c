#include "client/screens/blueprint.h"

#include "client/render/shapes.h"
#include "client/ui/widgets.h"

enum { GLOW_RINGS = 5, CALLOUT_MARGIN = 16, CALLOUT_WIDTH = 124, TILE_HEIGHT = 66 };

void blueprint_draw_backdrop(Ui *ui, Batch *batch, Rect place, float radius, float grid_step) {
    const Vec2 middle = rect_centre(place);
    const Colour ground = colour_hex(0x0E1D2B);
    const Colour line = colour_fade(COLOUR_SHIELD, 0.07F);
    batch_rect(batch, place, ground);
    for (int ring = 0; ring < GLOW_RINGS; ring++) {
        shape_disc(batch, middle, radius * (1 - 0.13F * (float)ring),
                   colour_mix(ground, colour_hex(0x1B4160), 0.45F + 0.11F * (float)ring));
    }
    for (int i = -(int)(place.width / 2 / grid_step); (float)i * grid_step < place.width / 2; i++) {
        batch_rect(batch, (Rect){roundf(middle.x + (float)i * grid_step), place.y, 1, place.height}, line);
    }
    for (int i = -(int)(place.height / 2 / grid_step); (float)i * grid_step < place.height / 2; i++) {
        batch_rect(batch, (Rect){place.x, roundf(middle.y + (float)i * grid_step), place.width, 1}, line);
    }
    shape_dashed_ring(batch, middle, radius, ui_scale(ui), 5 * ui_scale(ui), colour_fade(COLOUR_SHIELD, 0.35F));
}

void blueprint_draw_callout(Ui *ui, Batch *batch, Rect place, const Callout *callout) {
    const float scale = ui_scale(ui);
    const float inwards = callout->is_right ? -scale : scale;
    const Vec2 start = {(callout->is_right ? place.x + place.width : place.x) + CALLOUT_MARGIN * inwards,
                        roundf(place.y + place.height * callout->share) + 0.5F};
    const Vec2 line[] = {start, {start.x + CALLOUT_WIDTH * inwards, start.y}, callout->target};
    const bool is_marked = callout->colour.a > 0;
    const Align align = callout->is_right ? ALIGN_END : ALIGN_START;
    shape_polyline(batch, line, G_N_ELEMENTS(line), scale, is_marked ? callout->colour : COLOUR_FAINT);
    shape_disc(batch, callout->target, 5 * scale, COLOUR_INK);
    shape_disc(batch, callout->target, 3 * scale, is_marked ? callout->colour : COLOUR_TEXT);
    ui_draw_text(ui, callout->title, FONT_STRONG, (Vec2){start.x, start.y - 12 * scale}, align,
                 is_marked ? callout->colour : COLOUR_TEXT);
    ui_draw_text(ui, callout->detail, FONT_LABEL, (Vec2){start.x, start.y + 12 * scale}, align, COLOUR_DIM);
}

static Colour fault_fill(void) {
    return colour_mix(COLOUR_CARD, COLOUR_ERROR, 0.14F);
}

void figure_tile_build(Ui *ui, const FigureTile *tile) {
    UI_COLUMN (ui, .name = tile->name, .look = LOOK_CARD, .fill = tile->is_fault ? fault_fill() : COLOUR_CARD,
               .border = colour_fade(COLOUR_ERROR, tile->is_fault), .grow = 1, .height = TILE_HEIGHT,
               .padding = {10, 0}, .gap = 1, .justify = ALIGN_CENTRE, .tooltip = tile->tooltip) {
        UI_ROW (ui, .gap = 6) {
            UI_LABEL(ui, tile->label, .font = FONT_LABEL, .colour = COLOUR_DIM, .grow = 1);
            if (tile->note != NULL) {
                UI_LABEL(ui, tile->note, .name = "note", .font = FONT_LABEL,
                         .colour = tile->note_colour.a > 0 ? tile->note_colour : COLOUR_FAINT);
            }
        }
        UI_ROW (ui, .gap = 5) {
            UI_LABEL(ui, tile->value, .name = "value", .font = FONT_TITLE,
                     .colour = tile->is_fault ? COLOUR_ERROR : COLOUR_TEXT);
            UI_COLUMN (ui, .height = 23, .justify = ALIGN_END) {
                UI_LABEL(ui, tile->unit, .colour = COLOUR_DIM);
            }
        }
        const Colour bar = tile->bar_colour.a > 0 ? tile->bar_colour : COLOUR_FAINT;
        UI_BAR(ui, .share = tile->share, .colour = tile->is_fault ? COLOUR_ERROR : bar, .height = 3);
    }
}

RemarkAnswer remark_build(Ui *ui, const Remark *remark) {
    const Colour colour = remark->is_error ? COLOUR_ERROR : COLOUR_WARNING;
    RemarkAnswer answer = REMARK_UNANSWERED;
    UI_ROW (ui, .name = remark->name, .look = LOOK_CARD, .fill = colour_mix(COLOUR_CARD, colour, 0.15F),
            .padding = {10, 8}, .gap = 10) {
        ui_icon(ui, ICON_WARNING, 17, colour);
        UI_COLUMN (ui, .grow = 1, .gap = 2) {
            UI_LABEL(ui, remark->title, .font = FONT_STRONG, .colour = colour_mix(colour, COLOUR_WHITE, 0.35F),
                     .wraps = true);
            if (remark->text != NULL) {
                UI_LABEL(ui, remark->text, .font = FONT_LABEL, .wraps = true);
            }
        }
        if (remark->other != NULL && UI_BUTTON(ui, .name = "other", .text = remark->other, .height = 30)) {
            answer = REMARK_OTHER;
        }
        if (remark->mend != NULL && UI_BUTTON(ui, .name = "mend", .text = remark->mend, .height = 30)) {
            answer = REMARK_MEND;
        }
    }
    return answer;
}
