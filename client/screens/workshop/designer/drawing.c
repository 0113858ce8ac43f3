#include "client/screens/workshop/designer/drawing.h"

#include "client/render/shapes.h"
#include "client/screens/blueprint.h"
#include "client/screens/match/control/wording.h"
#include "client/screens/workshop/designer/part_wording.h"
#include "client/screens/workshop/designer/remarks.h"
#include "client/ui/translate.h"
#include "common/base/compare.h"
#include "common/rules/amounts.h"

#define FIELD_POINTS_PER_METRE 14.0F // at a match's usual zoom

// Points, but for the first.
enum { MOST_CALLOUTS = 8, CALLOUT_WIDTH = 128, MARGIN = 18, GRID_PITCH = 32, INSET_HEIGHT = 60 };

typedef struct {
    Gallery *gallery;
    Exhibit machine;
    float diameter_m;
    Callout callouts[MOST_CALLOUTS]; // their targets are in the machine's square, as it is turned
    int callout_count;
} Drawing;

// The first half stand on the left. Each side's are spread evenly down it, above the scale and the inset.
static void paint_callouts(Ui *ui, Batch *batch, const Drawing *drawing, Rect place, float side) {
    const Vec2 centre = rect_centre(place);
    const int on_left = (drawing->callout_count + 1) / 2;
    for (int i = 0; i < drawing->callout_count; i++) {
        Callout callout = drawing->callouts[i];
        callout.is_right = i >= on_left;
        const int count = callout.is_right ? drawing->callout_count - on_left : on_left;
        const float free_share = 1 - (callout.is_right ? INSET_HEIGHT + 34 : 30) * ui_scale(ui) / place.height;
        callout.share = free_share * ((float)(callout.is_right ? i - on_left : i) + 0.5F) / (float)count;
        callout.target = (Vec2){centre.x + callout.target.x * side, centre.y + callout.target.y * side};
        blueprint_draw_callout(ui, batch, place, &callout);
    }
}

static void paint_scale(Ui *ui, Batch *batch, const Drawing *drawing, Rect place, float side) {
    const float scale = ui_scale(ui);
    const float metres = exp2f(floorf(log2f(drawing->diameter_m * 0.4F)));
    const Vec2 left = {roundf(place.x + MARGIN * scale) + 0.5F, roundf(place.y + place.height - MARGIN * scale) + 0.5F};
    const Vec2 right = {left.x + roundf(side * metres / drawing->diameter_m), left.y};
    shape_polyline(batch, (Vec2[]){{left.x, left.y - 6 * scale}, left, right, {right.x, right.y - 6 * scale}}, 4, 1,
                   COLOUR_DIM);
    ui_draw_text(ui, ui_format(ui, _("%s m"), number_text(ui, metres)), FONT_LABEL,
                 (Vec2){right.x + 8 * scale, right.y - 3 * scale}, ALIGN_START, COLOUR_DIM);
}

static void paint_inset(Ui *ui, Batch *batch, const Drawing *drawing, Rect place) {
    const float scale = ui_scale(ui);
    const Vec2 corner = {roundf(place.x + place.width - 14 * scale), roundf(place.y + place.height - 14 * scale)};
    const Vec2 size = {roundf(112 * scale), roundf(INSET_HEIGHT * scale)};
    const Rect inset = {corner.x - size.x, corner.y - size.y, size.x, size.y};
    Exhibit level = drawing->machine;
    level.angle = 0;
    shape_rounded(batch, inset, 3 * scale, colour_hex(0x6E5B51));
    gallery_draw(drawing->gallery, &level, rect_centre(inset),
                 fminf(drawing->diameter_m * FIELD_POINTS_PER_METRE, INSET_HEIGHT * 0.8F) * scale);
    ui_draw_text(ui, _("In the field"), FONT_HEADING, (Vec2){corner.x, inset.y - 11 * scale}, ALIGN_END, COLOUR_FAINT);
}

static void paint_drawing(Ui *ui, Batch *batch, Rect place, const void *subject) {
    const Drawing *drawing = subject;
    const float room = fminf(place.height - 30 * ui_scale(ui), place.width - 1.75F * CALLOUT_WIDTH * ui_scale(ui));
    const float side = room * (drawing->machine.layout.has_drill ? 0.58F : 0.72F);
    batch_push_clip(batch, place);
    blueprint_draw_backdrop(ui, batch, place, room / 2, GRID_PITCH * ui_scale(ui));
    gallery_draw(drawing->gallery, &drawing->machine, rect_centre(place), side);
    paint_callouts(ui, batch, drawing, place, side);
    paint_scale(ui, batch, drawing, place, side);
    paint_inset(ui, batch, drawing, place);
    batch_pop_clip(batch);
}

static void add_callout(const Designer *designer, Drawing *drawing, int part, Callout callout) {
    const float cosine = cosf(drawing->machine.angle);
    const float sine = sinf(drawing->machine.angle);
    callout.target = (Vec2){callout.target.x * cosine - callout.target.y * sine,
                            callout.target.x * sine + callout.target.y * cosine};
    callout.colour =
        part_has_fault(designer, part) ? COLOUR_ERROR : colour_fade(COLOUR_ACCENT, designer->pointed_part == part);
    if (drawing->callout_count < MOST_CALLOUTS) {
        drawing->callouts[drawing->callout_count++] = callout;
    }
}

// Of the heaviest block of that kind that is not `named` yet, as the layout mounts them.
static void name_block(const Designer *designer, Drawing *drawing, BlockKind kind, Vec2 spot, bool *named) {
    const Design *design = designer->design;
    const Block *block = NULL;
    for (size_t i = 0; i < design->block_count; i++) {
        if (design->blocks[i].kind == kind && !named[i] &&
            (block == NULL || design->blocks[i].mass_g > block->mass_g)) {
            block = &design->blocks[i];
        }
    }
    g_assert(block != NULL);
    named[block - design->blocks] = true;
    const char *effect = block_effect(designer->ui, block, designer->figures.mass_g, designer->rules);
    add_callout(designer, drawing, (int)(block - design->blocks),
                (Callout){.target = spot,
                          .title = block_title(designer->ui, kind),
                          .detail = effect[0] != '\0' ? effect : tonnes_text(designer->ui, block->mass_g)});
}

static int left_first(const void *first, const void *second) {
    return COMPARE(((const Callout *)first)->target.x, ((const Callout *)second)->target.x);
}

static int top_first(const void *first, const void *second) {
    return COMPARE(((const Callout *)first)->target.y, ((const Callout *)second)->target.y);
}

static void name_parts(const Designer *designer, Drawing *drawing) {
    // On the running gear.
    static const Vec2 chassis_spots[CHASSIS_COUNT] = {
        [CHASSIS_WHEELED] = {0.3F, 0.34F},   [CHASSIS_TRACKED] = {0.4F, 0.36F}, [CHASSIS_BIPED] = {0.16F, 0.3F},
        [CHASSIS_MULTILEG] = {0.28F, 0.32F}, [CHASSIS_ROTOR] = {0.3F, 0.3F},    [CHASSIS_BOAT] = {0.25F, 0.16F}};
    Ui *ui = designer->ui;
    const Layout *layout = &drawing->machine.layout;
    const Figures *figures = &designer->figures;
    g_autofree bool *named = g_new0(bool, designer->design->block_count + 1);
    add_callout(designer, drawing, HULL_CHASSIS,
                (Callout){.target = chassis_spots[figures->chassis],
                          .title = chassis_label(figures->chassis),
                          .detail = figures->load_g > figures->capacity_g
                                        ? _("Overloaded")
                                        : ui_format(ui, _("carries %s"), tonnes_text(ui, figures->capacity_g))});
    if (layout->has_drill) {
        name_block(designer, drawing, BLOCK_DRILL, (Vec2){0.6F, 0}, named);
    }
    for (int i = layout->mount_count; i-- > 0;) {
        name_block(designer, drawing, layout->mounts[i].kind, (Vec2){layout->mounts[i].x, layout->mounts[i].y}, named);
    }
    const size_t count = (size_t)drawing->callout_count;
    const size_t on_left = (count + 1) / 2;
    qsort(drawing->callouts, count, sizeof(Callout), left_first);
    qsort(drawing->callouts, on_left, sizeof(Callout), top_first);
    qsort(drawing->callouts + on_left, count - on_left, sizeof(Callout), top_first);
}

void drawing_build(const Designer *designer) {
    Drawing drawing = {.gallery = designer->workshop->gallery,
                       .machine = exhibit_of_design(designer->design),
                       .diameter_m = 2 * (float)in_metres(designer->figures.radius)};
    name_parts(designer, &drawing);
    UI_LEAF(designer->ui, .name = "drawing", .grow = 1, .min_height = 150, .paint = paint_drawing,
            .subject = ui_keep(designer->ui, &drawing, sizeof drawing));
}
