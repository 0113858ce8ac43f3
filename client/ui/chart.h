// Lines against time, with the values under the pointer read out.
#pragma once

#include "client/ui/ui.h"

typedef struct {
    const uint64_t *values; // one at the start, one at each step, and one at the end; they must outlast the frame
    size_t count;
    Colour colour;
    Icon mark; // at the line's end, so that colour alone need not tell lines apart
} ChartLine;

typedef struct {
    const char *name;
    const ChartLine *lines;
    size_t line_count;
    double step_seconds, total_seconds;
    const char *(*describe_time)(Ui *ui, uint64_t seconds);
} Chart;

// Fills the room that is left.
void ui_chart(Ui *ui, const Chart *chart);

// With a no-break space between thousands.
const char *ui_format_count(Ui *ui, uint64_t count);
