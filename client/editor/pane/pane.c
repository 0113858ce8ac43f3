#include "client/editor/pane/pane.h"

#include "client/editor/text/motion.h"

#include <SDL_keyboard.h>

enum {
    LINE_HEIGHT = 24,
    TOP_MARGIN = 10,
    MARK_WIDTH = 28,
    NUMBER_GAP = 18,
    BAR_WIDTH = 12,
    LEAST_THUMB = 24
}; // points
enum { WHEEL_LINES = 3, WHEEL_CELLS = 8, SPARE_CELLS = 4, DRAG_SCROLLS_PER_SECOND = 12 };

void pane_init(Pane *pane, bool is_mirror) {
    *pane = (Pane){.is_mirror = is_mirror};
    buffer_init(&pane->buffer);
}

void pane_clear(Pane *pane) {
    buffer_clear(&pane->buffer);
}

void pane_move(Pane *pane, Ui *ui, Rect place) {
    const float point = ui_scale(ui);
    const float cell_width = fmaxf(1, roundf(ui_text_width(ui, "0000000000", FONT_CODE) * point / 10));
    const float digits = fmaxf(2, floorf(log10f((float)buffer_line_count(&pane->buffer))) + 1);
    const float gutter = roundf((MARK_WIDTH + NUMBER_GAP) * point + digits * cell_width);
    const float top = roundf(TOP_MARGIN * point);
    const Rect text = {place.x + gutter, place.y + top, place.width - gutter - BAR_WIDTH * point, place.height - top};
    pane->grid = (PaneGrid){place, text, cell_width, fmaxf(1, roundf(LINE_HEIGHT * point)), point};
}

// In cells and lines.
static Vec2 page_of(const Pane *pane) {
    return (Vec2){pane->grid.text.width / pane->grid.cell_width, pane->grid.text.height / pane->grid.line_height};
}

static Vec2 scroll_limit(const Pane *pane) {
    const Vec2 page = page_of(pane);
    return (Vec2){(float)pane->widest >= page.x ? ceilf((float)(pane->widest + SPARE_CELLS) - page.x) : 0,
                  fmaxf(0, ceilf((float)buffer_line_count(&pane->buffer) + 1 - page.y))};
}

int pane_page_lines(const Pane *pane) {
    return MAX(1, (int)page_of(pane).y - 1);
}

int pane_first_line(const Pane *pane) {
    return CLAMP((int)pane->scroll.y - 1, 0, buffer_line_count(&pane->buffer) - 1);
}

int pane_end_line(const Pane *pane) {
    return MIN((int)ceilf(pane->scroll.y + page_of(pane).y), buffer_line_count(&pane->buffer));
}

float pane_line_top(const Pane *pane, int line) {
    return pane->grid.text.y + roundf(((float)line - pane->scroll.y) * pane->grid.line_height);
}

float pane_cell_left(const Pane *pane, int cell) {
    return pane->grid.text.x + roundf(((float)cell - pane->scroll.x) * pane->grid.cell_width);
}

Rect pane_rect_of(const Pane *pane, TextRange range) {
    const float left = pane_cell_left(pane, motion_cell_of(&pane->buffer, range.from));
    return (Rect){left, pane_line_top(pane, buffer_line_at(&pane->buffer, range.from)),
                  pane_cell_left(pane, motion_cell_of(&pane->buffer, range.to)) - left, pane->grid.line_height};
}

Rect pane_thumb(const Pane *pane, bool sideways) {
    const PaneGrid *grid = &pane->grid;
    const float limit = sideways ? scroll_limit(pane).x : scroll_limit(pane).y;
    if (limit <= 0) {
        return (Rect){0};
    }
    const float page = sideways ? page_of(pane).x : page_of(pane).y;
    const float track = sideways ? grid->text.width : grid->place.height;
    const float length = fmaxf(LEAST_THUMB * grid->point, track * page / (page + limit));
    const float start = (track - length) * (sideways ? pane->scroll.x : pane->scroll.y) / limit;
    const float width = BAR_WIDTH * grid->point;
    return sideways ? (Rect){grid->text.x + start, grid->place.y + grid->place.height - width, length, width}
                    : (Rect){grid->place.x + grid->place.width - width, grid->place.y + start, width, length};
}

// The pointer's cell and line, with their fractions.
static Vec2 grid_point(const Pane *pane, Vec2 pointer) {
    const PaneGrid *grid = &pane->grid;
    return (Vec2){(pointer.x - grid->text.x) / grid->cell_width + pane->scroll.x,
                  (pointer.y - grid->text.y) / grid->line_height + pane->scroll.y};
}

static TextRange range_under(const Pane *pane, Vec2 at) {
    const TextBuffer *buffer = &pane->buffer;
    if (at.y >= (float)buffer_line_count(buffer)) {
        return (TextRange){buffer->text->len, buffer->text->len};
    }
    if (pane->grip == GRIP_LINES) {
        const TextRange line = buffer_line_range(buffer, (int)at.y);
        return (TextRange){line.from, MIN(line.to + 1, buffer->text->len)};
    }
    if (pane->grip == GRIP_WORDS) {
        return motion_word_at(buffer, motion_place_at_cell(buffer, (int)at.y, at.x - 0.5F));
    }
    const size_t place = motion_place_at_cell(buffer, (int)at.y, at.x);
    return (TextRange){place, place};
}

static bool grab_bar(Pane *pane, Vec2 pointer, bool sideways) {
    const Rect thumb = pane_thumb(pane, sideways);
    if (rect_is_empty(thumb) || (sideways ? pointer.y < thumb.y : pointer.x < thumb.x)) {
        return false;
    }
    const Vec2 start = {thumb.x, thumb.y};
    const Vec2 held = rect_contains(thumb, pointer) ? pointer : rect_centre(thumb);
    pane->bar_grip = sideways ? held.x - start.x : held.y - start.y;
    pane->grip = sideways ? GRIP_SIDEWAYS_BAR : GRIP_BAR;
    return true;
}

static void press(Pane *pane, PaneInput *input, bool takes_gutter) {
    const Vec2 pointer = input->area.pointer.pointer;
    pane->gripped_revision = pane->buffer.revision;
    if (grab_bar(pane, pointer, false) || grab_bar(pane, pointer, true)) {
        return;
    }
    const Vec2 at = grid_point(pane, pointer);
    const bool in_gutter = pointer.x < pane->grid.text.x - pane->grid.cell_width;
    input->pressed_line = at.y < (float)buffer_line_count(&pane->buffer) ? MAX(0, (int)at.y) + 1 : 0;
    if (in_gutter && takes_gutter) {
        input->gutter_line = input->pressed_line;
        return;
    }
    const int clicks = in_gutter ? 3 : CLAMP(input->area.clicks, 1, 3);
    pane->grip = (PaneGrip)(GRIP_CHARACTERS + clicks - 1);
    const size_t anchor = pane->buffer.selection.anchor;
    pane->gripped = (SDL_GetModState() & KMOD_SHIFT) != 0 ? (TextRange){anchor, anchor} : range_under(pane, at);
}

static float overshoot(float at, float start, float length) {
    return at - CLAMP(at, start, start + length);
}

static void drag_selection(Pane *pane, Ui *ui, Vec2 pointer) {
    const PaneGrid *grid = &pane->grid;
    const float pace = (float)fmin(0.1, ui_seconds(ui) - pane->drag_seconds) * DRAG_SCROLLS_PER_SECOND;
    pane->drag_seconds = ui_seconds(ui);
    pane->scroll.x += overshoot(pointer.x, grid->place.x, grid->place.width) / grid->cell_width * pace;
    pane->scroll.y += overshoot(pointer.y, grid->place.y, grid->place.height) / grid->line_height * pace;
    const TextRange under = range_under(pane, grid_point(pane, pointer));
    const bool goes_back = under.from < pane->gripped.from;
    buffer_select(&pane->buffer, goes_back ? pane->gripped.to : pane->gripped.from, goes_back ? under.from : under.to);
    if (!rect_contains(grid->place, pointer)) {
        ui_ask_for_pass(ui);
    }
}

static void drag(Pane *pane, Ui *ui, Vec2 pointer) {
    const PaneGrid *grid = &pane->grid;
    if (pane->grip == GRIP_BAR) {
        const float travel = fmaxf(1, grid->place.height - pane_thumb(pane, false).height);
        pane->scroll.y = roundf((pointer.y - pane->bar_grip - grid->place.y) / travel * scroll_limit(pane).y);
    } else if (pane->grip == GRIP_SIDEWAYS_BAR) {
        const float travel = fmaxf(1, grid->text.width - pane_thumb(pane, true).width);
        pane->scroll.x = (pointer.x - pane->bar_grip - grid->text.x) / travel * scroll_limit(pane).x;
    } else if (pane->grip != GRIP_NONE) {
        drag_selection(pane, ui, pointer);
    }
}

static void turn_wheel(Pane *pane, Vec2 wheel) {
    const bool goes_sideways = (SDL_GetModState() & KMOD_SHIFT) != 0;
    pane->scroll.x += (wheel.x + (goes_sideways ? wheel.y : 0)) * WHEEL_CELLS;
    pane->scroll.y += goes_sideways ? 0 : wheel.y * WHEEL_LINES;
}

static void find_pointed(const Pane *pane, PaneInput *input) {
    const TextBuffer *buffer = &pane->buffer;
    const UiResponse *pointer = &input->area.pointer;
    const Vec2 at = grid_point(pane, pointer->pointer);
    input->pointed = motion_place_at_cell(buffer, (int)at.y, at.x - 0.5F);
    input->is_over_text = pointer->hovered && rect_contains(pane->grid.text, pointer->pointer) &&
                          at.y < (float)buffer_line_count(buffer) &&
                          input->pointed < buffer_line_range(buffer, (int)at.y).to;
}

PaneInput pane_open(Pane *pane, Ui *ui, const UiBox *box, bool takes_gutter) {
    PaneInput input = {.area = ui_text_area_open(ui, box, pane->wants_focus)};
    const UiResponse *pointer = &input.area.pointer;
    pane->wants_focus = false;
    pane_move(pane, ui, pointer->place);
    if (rect_is_empty(pointer->place)) {
        ui_ask_for_pass(ui);
    }
    if (pointer->pressed) {
        press(pane, &input, takes_gutter);
    }
    // Moving the pointer runs no pass of its own, so the release ends the drag where the pointer now is.
    if (pane->gripped_revision == pane->buffer.revision) {
        drag(pane, ui, pointer->pointer);
    }
    pane->grip = pointer->held ? pane->grip : GRIP_NONE;
    turn_wheel(pane, input.area.wheel);
    find_pointed(pane, &input);
    return input;
}

void pane_reveal(Pane *pane, size_t place, Reveal how) {
    pane->reveal = MAX(pane->reveal, how);
    pane->revealed = place;
}

static void scroll_to_revealed(Pane *pane) {
    const size_t place = MIN(pane->revealed, pane->buffer.text->len);
    const Vec2 at = {(float)motion_cell_of(&pane->buffer, place), (float)buffer_line_at(&pane->buffer, place)};
    const Vec2 page = page_of(pane);
    const float margin = page.y > 6 ? 1 : 0;
    const float nearest = fminf(fmaxf(pane->scroll.y, ceilf(at.y + 1 + margin - page.y)), at.y - margin);
    const bool centres = pane->reveal == REVEAL_CENTRED && nearest != pane->scroll.y;
    pane->scroll.y = centres ? roundf(at.y - page.y / 2.5F) : nearest;
    pane->scroll.x = fminf(fmaxf(pane->scroll.x, ceilf(at.x + SPARE_CELLS - page.x)), at.x - SPARE_CELLS);
    pane->reveal = REVEAL_NOTHING;
}

void pane_settle(Pane *pane) {
    if (rect_is_empty(pane->grid.text)) {
        return;
    }
    if (pane->reveal != REVEAL_NOTHING) {
        scroll_to_revealed(pane);
    }
    pane->scroll.y = CLAMP(pane->scroll.y, 0, scroll_limit(pane).y);
    pane->widest = 0;
    for (int line = pane_first_line(pane); line < pane_end_line(pane); line++) {
        const int cells = motion_cell_of(&pane->buffer, buffer_line_range(&pane->buffer, line).to);
        pane->widest = MAX(pane->widest, cells);
    }
    pane->scroll.x = CLAMP(pane->scroll.x, 0, scroll_limit(pane).x);
}

void pane_open_anchor(const Pane *pane, Ui *ui, const char *name, Rect place) {
    const PaneGrid *grid = &pane->grid;
    ui_open(ui, &(UiBox){.name = name,
                         .anchor = ANCHOR_TOP_LEFT,
                         .offset = {(place.x - grid->place.x) / grid->point, (place.y - grid->place.y) / grid->point},
                         .width = 1,
                         .height = fmaxf(1, place.height / grid->point)});
}
