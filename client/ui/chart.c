#include "client/ui/chart.h"

#include "client/render/shapes.h"

enum { VALUE_LINES = 4, TIME_LABELS = 6, LEFT_MARGIN = 58, RIGHT_MARGIN = 16, TOP_MARGIN = 10, BOTTOM_MARGIN = 24 };

typedef struct {
    Rect area;
    double seconds, top_value;
} Plot;

const char *ui_format_count(Ui *ui, uint64_t count) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%" G_GUINT64_FORMAT, count);
    for (gssize place = (gssize)text->len - 3; place > 0; place -= 3) {
        g_string_insert(text, place, "\u00A0");
    }
    return ui_format(ui, "%s", text->str);
}

// The least of 1, 2, 5, 10, 20... that is at least `size`.
static double round_step(double size) {
    const double decade = pow(10, floor(log10(fmax(1, size))));
    const double step = size <= 2 * decade ? 2 : 5;
    return size <= decade ? decade : decade * (size <= 5 * decade ? step : 10);
}

static Vec2 plot_point(const Plot *plot, double seconds, double value) {
    return (Vec2){plot->area.x + plot->area.width * (float)fmin(1, seconds / plot->seconds),
                  plot->area.y + plot->area.height * (float)(1 - value / plot->top_value)};
}

static Vec2 sample_point(const Chart *chart, const Plot *plot, const ChartLine *line, size_t index) {
    return plot_point(plot, (double)index * chart->step_seconds, (double)line->values[index]);
}

static void paint_axes(Ui *ui, Batch *batch, const Chart *chart, const Plot *plot, double value_step) {
    static const uint64_t time_steps_s[] = {1, 5, 10, 30, 60, 120, 300, 600, 1800, 3600};
    const float scale = ui_scale(ui);
    for (int i = 0; i * value_step <= plot->top_value; i++) {
        const Vec2 left = plot_point(plot, 0, i * value_step);
        batch_rect(batch, (Rect){left.x, roundf(left.y), plot->area.width, 1},
                   colour_fade(COLOUR_LINE, i == 0 ? 1 : 0.5F));
        ui_draw_text(ui, ui_format_count(ui, (uint64_t)fmin(i * value_step, 1e19)), FONT_SMALL,
                     (Vec2){left.x - 8 * scale, left.y}, ALIGN_END, COLOUR_FAINT);
    }
    uint64_t step = 3600 * (uint64_t)round_step(plot->seconds / 3600 / TIME_LABELS);
    for (size_t i = G_N_ELEMENTS(time_steps_s); i-- > 0;) {
        step = (double)(time_steps_s[i] * TIME_LABELS) >= plot->seconds ? time_steps_s[i] : step;
    }
    for (uint64_t seconds = 0; (double)seconds <= plot->seconds; seconds += step) {
        const Vec2 foot = plot_point(plot, (double)seconds, 0);
        ui_draw_text(ui, chart->describe_time(ui, seconds), FONT_SMALL, (Vec2){foot.x, foot.y + 15 * scale},
                     ALIGN_CENTRE, COLOUR_FAINT);
    }
}

static void paint_line(Ui *ui, Batch *batch, const Chart *chart, const Plot *plot, const ChartLine *line) {
    if (line->count == 0) {
        return;
    }
    g_autofree Vec2 *points = g_new(Vec2, line->count);
    for (size_t i = 0; i < line->count; i++) {
        points[i] = sample_point(chart, plot, line, i);
    }
    shape_polyline(batch, points, (int)line->count, 2 * ui_scale(ui), line->colour);
    shape_disc(batch, points[line->count - 1], 9 * ui_scale(ui), COLOUR_PANEL);
    ui_draw_icon(ui, line->mark, points[line->count - 1], 12, line->colour);
}

static void paint_readout(Ui *ui, Batch *batch, const Chart *chart, const Plot *plot) {
    const float scale = ui_scale(ui);
    const double pointed = (ui_pointer(ui).x - plot->area.x) / plot->area.width * plot->seconds;
    const size_t index = (size_t)round(pointed / chart->step_seconds);
    const double seconds = fmin((double)index * chart->step_seconds, plot->seconds);
    const float x = roundf(plot_point(plot, seconds, 0).x);
    const float row = fminf(18 * scale, plot->area.height / (float)(chart->line_count + 1));
    Rect card = {x + 10 * scale, plot->area.y, 112 * scale, row * (float)(chart->line_count + 1) + 8 * scale};
    card.x = x > rect_centre(plot->area).x ? x - 10 * scale - card.width : card.x;
    batch_rect(batch, (Rect){x, plot->area.y, 1, plot->area.height}, COLOUR_FAINT);
    shape_rounded(batch, card, 4 * scale, colour_fade(COLOUR_VOID, 0.92F));
    Vec2 at = {card.x + card.width - 10 * scale, card.y + 4 * scale + row / 2};
    ui_draw_text(ui, chart->describe_time(ui, (uint64_t)seconds), FONT_SMALL, at, ALIGN_END, COLOUR_DIM);
    for (const ChartLine *line = chart->lines; line < chart->lines + chart->line_count; line++) {
        at.y += row;
        ui_draw_icon(ui, line->mark, (Vec2){card.x + 14 * scale, at.y}, 10, line->colour);
        ui_draw_text(ui, ui_format_count(ui, line->count > 0 ? line->values[MIN(index, line->count - 1)] : 0),
                     FONT_STRONG, at, ALIGN_END, COLOUR_TEXT);
    }
}

static void paint_chart(Ui *ui, Batch *batch, Rect place, const void *subject) {
    const Chart *chart = subject;
    const float scale = ui_scale(ui);
    uint64_t highest = 1;
    for (size_t line = 0; line < chart->line_count; line++) {
        for (size_t i = 0; i < chart->lines[line].count; i++) {
            highest = MAX(highest, chart->lines[line].values[i]);
        }
    }
    const double value_step = round_step((double)highest / (VALUE_LINES + 1));
    const Plot plot = {{place.x + LEFT_MARGIN * scale, place.y + TOP_MARGIN * scale,
                        place.width - (LEFT_MARGIN + RIGHT_MARGIN) * scale,
                        place.height - (TOP_MARGIN + BOTTOM_MARGIN) * scale},
                       fmax(1, chart->total_seconds),
                       ceil((double)highest / value_step) * value_step};
    paint_axes(ui, batch, chart, &plot, value_step);
    for (size_t i = 0; i < chart->line_count; i++) {
        paint_line(ui, batch, chart, &plot, &chart->lines[i]);
    }
    if (rect_contains(plot.area, ui_pointer(ui)) && chart->step_seconds > 0) {
        paint_readout(ui, batch, chart, &plot);
    }
}

void ui_chart(Ui *ui, const Chart *chart) {
    Chart kept = *chart;
    kept.lines = ui_keep(ui, chart->lines, chart->line_count * sizeof *chart->lines);
    UI_LEAF(ui, .name = chart->name, .grow = 1, .min_height = 120, .paint = paint_chart,
            .subject = ui_keep(ui, &kept, sizeof kept));
}
