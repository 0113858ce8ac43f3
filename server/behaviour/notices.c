#include "server/behaviour/notices.h"

#include "common/script/vm/fault.h"

#include <inttypes.h>
#include <string.h>

enum { PRINT_LIMIT_BYTES = 1000, FAULT_LIMIT_BYTES = 4000 };

static const struct {
    int64_t burst;
    int64_t per_second;
} RATES[] = {
    [SCRIPT_NOTICE_PRINT] = {1000, 200},
    [SCRIPT_NOTICE_FAULT] = {20, 1},
    [SCRIPT_NOTICE_WARNING] = {2, 1},
};

// The notice lends its text to readers as const; this is the same pointer, to free.
typedef union {
    const char *lent;
    char *owned;
} NoticeText;

static void notice_clear(void *item) {
    const ScriptNotice *notice = item;
    g_free((NoticeText){.lent = notice->text}.owned);
}

void notices_init(Notices *notices) {
    *notices = (Notices){.items = g_array_new(false, false, sizeof(ScriptNotice))};
    g_array_set_clear_func(notices->items, notice_clear);
}

void notices_clear(Notices *notices) {
    g_array_unref(notices->items);
}

void notices_begin_tick(Notices *notices) {
    if (notices->shown_count > 0)
        g_array_remove_range(notices->items, 0, notices->shown_count);
    notices->shown_count = 0;
}

void notices_end_tick(Notices *notices) {
    notices->shown_count = notices->items->len;
}

const ScriptNotice *notices_shown(const Notices *notices, size_t *count) {
    *count = notices->shown_count;
    return *count > 0 ? &g_array_index(notices->items, ScriptNotice, 0) : NULL;
}

static bool allow(Runtime *runtime, ScriptNoticeKind kind) {
    NoticeAllowance *allowance = &runtime->notices.allowances[kind];
    const int64_t seconds = (world_now(runtime->world) - allowance->refilled_tick) / TICKS_PER_SECOND;
    allowance->refilled_tick += seconds * TICKS_PER_SECOND;
    allowance->spent = MAX(0, allowance->spent - seconds * RATES[kind].per_second);
    if (allowance->spent >= RATES[kind].burst)
        return false;
    allowance->spent++;
    return true;
}

static void add(Runtime *runtime, ScriptNoticeKind kind, const Instance *source, const char *owned_text) {
    const ScriptNotice notice = {kind, {source->level, source->id}, owned_text};
    g_array_append_val(runtime->notices.items, notice);
}

static char *shortened(const char *text, size_t limit_bytes) {
    if (strnlen(text, limit_bytes + 1) <= limit_bytes)
        return g_strdup(text);
    const char *end = g_utf8_find_prev_char(text, text + limit_bytes);
    return g_strdup_printf("%.*s...", (int)(end - text), text);
}

static char *describe(const Instance *instance) {
    if (instance->level == LEVEL_ARMY)
        return g_strdup_printf("%s %s", instance->id == ARMY_ID ? "army" : "scenario", instance->module->name);
    return g_strdup_printf("%s %" PRIu32 ", %s", instance->level == LEVEL_UNIT ? "unit" : "formation", instance->id,
                           instance->module->name);
}

static void warn_of_flood(Runtime *runtime, const Instance *source, ScriptNoticeKind kind) {
    if (!allow(runtime, SCRIPT_NOTICE_WARNING))
        return;
    g_autofree char *who = describe(source);
    add(runtime, SCRIPT_NOTICE_WARNING, source,
        g_strdup_printf("too many %s (%s): only %" PRId64 " a second are shown",
                        kind == SCRIPT_NOTICE_PRINT ? "printed lines" : "faults", who, RATES[kind].per_second));
}

void notices_print(Runtime *runtime, const Instance *source, const char *text) {
    if (allow(runtime, SCRIPT_NOTICE_PRINT))
        add(runtime, SCRIPT_NOTICE_PRINT, source, shortened(text, PRINT_LIMIT_BYTES));
    else
        warn_of_flood(runtime, source, SCRIPT_NOTICE_PRINT);
}

void notices_fault(Runtime *runtime, const Instance *source) {
    runtime->totals.faults++;
    if (!allow(runtime, SCRIPT_NOTICE_FAULT)) {
        warn_of_flood(runtime, source, SCRIPT_NOTICE_FAULT);
        return;
    }
    g_autofree char *fault = script_fault_text(script_vm_fault(runtime->vm));
    g_autofree char *who = describe(source);
    const size_t headline = strcspn(fault, "\n");
    g_autofree char *text = g_strdup_printf("%.*s (%s, tick %" PRId64 ")%s", (int)headline, fault, who,
                                            world_now(runtime->world), fault + headline);
    add(runtime, SCRIPT_NOTICE_FAULT, source, shortened(text, FAULT_LIMIT_BYTES));
}

void notices_dropped_event(Runtime *runtime, const Instance *target, const ScriptEvent *event) {
    runtime->totals.dropped_events++;
    if (!allow(runtime, SCRIPT_NOTICE_WARNING))
        return;
    g_autofree char *who = describe(target);
    g_autofree char *text =
        g_strdup_printf("%s was dropped (%s): %d events are queued already; %" PRIu64 " dropped so far", event->name,
                        who, EVENT_QUEUE_LIMIT, runtime->totals.dropped_events);
    add(runtime, SCRIPT_NOTICE_WARNING, target, shortened(text, PRINT_LIMIT_BYTES));
}
