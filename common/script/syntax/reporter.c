#include "common/script/syntax/reporter.h"

#include "common/base/compare.h"
#include "common/base/format.h"

enum { MAX_REPORTS = 50 };

typedef struct {
    ScriptSpan span;
    char *message;
    char *help;
} Report;

void reporter_init(Reporter *reporter) {
    *reporter = (Reporter){.reports = g_array_new(false, false, sizeof(Report))};
}

// All files lie in one array, in the order given.
static int compare_reports(const void *first, const void *second) {
    const ScriptSpan *a = &((const Report *)first)->span;
    const ScriptSpan *b = &((const Report *)second)->span;
    if (a->file != b->file)
        return a->file < b->file ? -1 : 1;
    return COMPARE(a->offset, b->offset);
}

void reporter_finish(Reporter *reporter, GPtrArray *diagnostics) {
    g_array_sort(reporter->reports, compare_reports);
    for (guint i = 0; i < reporter->reports->len; i++) {
        const Report *report = &g_array_index(reporter->reports, Report, i);
        script_diagnostics_add(diagnostics, report->span, report->message, report->help);
        g_free(report->message);
        g_free(report->help);
    }
    g_array_unref(reporter->reports);
}

bool reporter_has_errors(const Reporter *reporter) {
    return reporter->reports->len > 0;
}

bool reporter_is_listening(const Reporter *reporter) {
    return reporter->muted == 0 && !reporter->has_given_up && reporter->reports->len < MAX_REPORTS;
}

static Report *last_report(const Reporter *reporter) {
    return &g_array_index(reporter->reports, Report, reporter->reports->len - 1);
}

// A second error at one place is nearly always a consequence of the first.
static bool repeats_place(const Reporter *reporter, ScriptSpan span) {
    for (guint i = 0; i < reporter->reports->len; i++)
        if (compare_reports(&g_array_index(reporter->reports, Report, i), &(Report){.span = span}) == 0)
            return true;
    return false;
}

void report_error(Reporter *reporter, ScriptSpan span, const char *format, ...) {
    reporter->keeps_help = reporter_is_listening(reporter) && !repeats_place(reporter, span);
    if (!reporter->keeps_help)
        return;
    Report report = {.span = span};
    FORMAT_ARGUMENTS(report.message, format);
    g_array_append_val(reporter->reports, report);
}

void report_final_error(Reporter *reporter, ScriptSpan span, const char *message, const char *help) {
    if (!reporter->has_given_up)
        g_array_append_vals(reporter->reports, &(Report){span, g_strdup(message), g_strdup(help)}, 1);
    reporter->has_given_up = true;
    reporter->keeps_help = false;
}

void report_warning(Reporter *reporter, ScriptSpan span, const char *message, const char *help) {
    if (reporter->warnings && reporter->warnings->len < MAX_REPORTS && span.file->layer == SCRIPT_LAYER_OWN)
        script_diagnostics_add(reporter->warnings, span, message, help);
}

void report_help(Reporter *reporter, const char *format, ...) {
    if (!reporter->keeps_help)
        return;
    reporter->keeps_help = false;
    FORMAT_ARGUMENTS(last_report(reporter)->help, format);
}
