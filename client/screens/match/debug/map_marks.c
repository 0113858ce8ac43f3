// On the battlefield: what scripts have drawn, the subject with its running line, and the places that it has in mind.
#include "client/render/shapes.h"
#include "client/screens/match/debug/state.h"
#include "client/screens/match/hud/parts.h"

enum { MOST_PLACES = 12, LONGEST_LINE = 36 }; // characters

static Vec2 screen_place(const DebugMode *mode, const M44__Position *position) {
    return camera_to_screen(&mode->hud->viewpoint.camera, world_point_of((Point){position->x, position->y}));
}

// `at` is the middle of its left edge.
static void draw_tag(const DebugMode *mode, const char *text, Vec2 at, Colour colour) {
    const float scale = ui_scale(mode->ui);
    const Rect box = {roundf(at.x), roundf(at.y - 11 * scale),
                      roundf((ui_text_width(mode->ui, text, FONT_MONO) + 16) * scale), roundf(22 * scale)};
    draw_label_plate(mode->hud, box, colour);
    ui_draw_text(mode->ui, text, FONT_MONO, (Vec2){box.x + 8 * scale, rect_centre(box).y}, ALIGN_START, colour);
}

static bool is_on_screen(const DebugMode *mode, Vec2 point) {
    return rect_contains((Rect){-200, -20, mode->hud->app->size.x, mode->hud->app->size.y}, point);
}

static void draw_mark(const DebugMode *mode, const M44__DebugMark *mark) {
    // In the order of the scripts' Ink.
    const Colour inks[] = {COLOUR_ACCENT,  COLOUR_ERROR, COLOUR_GOOD, COLOUR_SHIELD,
                           COLOUR_WARNING, COLOUR_ORE,   COLOUR_WHITE};
    const Colour ink = inks[mark->ink % G_N_ELEMENTS(inks)];
    const Vec2 from = screen_place(mode, mark->from);
    const float width = 2 * ui_scale(mode->ui);
    Batch *batch = mode->hud->app->batch;
    if (mark->shape == M44__DEBUG_MARK__SHAPE__LINE)
        shape_line(batch, from, screen_place(mode, mark->to), width, ink);
    else if (mark->shape == M44__DEBUG_MARK__SHAPE__CIRCLE)
        shape_ring(batch, from, (float)(mark->to->x * mode->hud->viewpoint.camera.pixels_per_metre / METRE), width,
                   ink);
    else if (is_on_screen(mode, from))
        draw_tag(mode, debug_text(mode, mark->text), from, ink);
}

// "stops[2]" for an item of a list, and "target.position" for a field.
static const char *place_name(const DebugMode *mode, size_t index) {
    M44__DebugVariable *const *variables = mode->report->variables;
    const char *name = debug_text(mode, variables[index]->name);
    size_t parent = index;
    while (parent > 0 && variables[parent]->depth >= variables[index]->depth)
        parent--;
    if (variables[parent]->depth == 0 && !g_ascii_isdigit(*name))
        return name;
    return ui_format(mode->ui, g_ascii_isalpha(*name) ? "%s.%s" : "%s[%s]", debug_text(mode, variables[parent]->name),
                     name);
}

// Names of one place stand one below another.
static void draw_places(const DebugMode *mode, const Vec2 *subject) {
    const float scale = ui_scale(mode->ui);
    Batch *batch = mode->hud->app->batch;
    Vec2 places[MOST_PLACES];
    size_t count = 0;
    for (size_t i = 0; i < mode->report->n_variables && count < MOST_PLACES; i++) {
        const M44__DebugVariable *variable = mode->report->variables[i];
        const Vec2 place = variable->point ? screen_place(mode, variable->point) : (Vec2){0};
        if (!variable->point || !is_on_screen(mode, place))
            continue;
        float drop = 14 * scale;
        for (size_t j = 0; j < count; j++)
            drop += hypotf(places[j].x - place.x, places[j].y - place.y) < 24 * scale ? 24 * scale : 0;
        places[count++] = place;
        if (subject && is_on_screen(mode, *subject))
            shape_dashed_line(batch, *subject, place, 1.5F, 3 * scale, colour_fade(COLOUR_TEXT, 0.5F));
        shape_ring(batch, place, 7 * scale, 1.5F, COLOUR_TEXT);
        shape_disc(batch, place, 2.5F * scale, COLOUR_TEXT);
        draw_tag(mode, place_name(mode, i), (Vec2){place.x + 12 * scale, place.y + drop}, COLOUR_TEXT);
    }
}

static void draw_subject(const DebugMode *mode, const ViewObject *object, Vec2 centre) {
    const float scale = ui_scale(mode->ui);
    const double hull = object->record.radius * mode->hud->viewpoint.camera.pixels_per_metre / METRE;
    const float radius = fmaxf((float)hull, SCENE_ICON_RADIUS) * 1.25F + 8 * scale;
    shape_ring(mode->hud->app->batch, centre, radius, 2 * scale, COLOUR_WARNING);
    const M44__DebugFrame *frame = debug_frame(mode);
    if (!frame)
        return;
    const char *start = text_line_start(sources_text(&mode->sources, debug_text(mode, frame->file)), frame->line);
    g_autofree char *line = g_strstrip(g_strndup(start, strcspn(start, "\n")));
    const glong length = g_utf8_strlen(line, -1);
    const int shown = (int)(g_utf8_offset_to_pointer(line, MIN(length, LONGEST_LINE)) - line);
    if (length > 0)
        draw_tag(mode, ui_format(mode->ui, "%.*s%s", shown, line, length > LONGEST_LINE ? "…" : ""),
                 (Vec2){centre.x + radius * 0.5F, centre.y - radius - 10 * scale}, COLOUR_WARNING);
}

void map_marks_draw(DebugMode *mode) {
    for (size_t i = 0; i < mode->report->n_marks; i++)
        draw_mark(mode, mode->report->marks[i]);
    const ViewObject *object = view_object(mode->hud->view, mode->report->object);
    const Vec2 centre = object ? camera_to_screen(&mode->hud->viewpoint.camera, object_place(object)) : (Vec2){0};
    draw_places(mode, object ? &centre : NULL);
    if (object)
        draw_subject(mode, object, centre);
}

void map_marks_list(DebugMode *mode) {
    for (size_t i = 0; ui_is_listing(mode->ui) && i < mode->report->n_marks; i++) {
        const M44__DebugMark *mark = mode->report->marks[i];
        ui_annotate(mode->ui, numbered(mode->ui, "drawn", i), debug_text(mode, mark->text),
                    rect_around(screen_place(mode, mark->from), 2, 2));
    }
}
