// Saves are spaced by the CPU time that the ticks between them took, which is what going back must spend again. That
// clock decides only how long it takes, and no result.
#include "server/match/debug/timeline.h"

#include "common/base/clock.h"
#include "server/match/journal.h"
#include "server/match/match_state.h"

#define SAVE_SPACING_S 0.08
#define RECENT_SPAN_S 0.2
enum {
    LONGEST_GAP_TICKS = 20 * TICKS_PER_SECOND,
    TICKING_PER_SAVING = 16, // in a huge match, saves come further apart rather than slow it down
    SAVING_PER_HOLDING = 3,  // other threads do the rest of a large match's save
};

typedef struct {
    int64_t tick;
    GBytes *bytes;
    double work_s; // of a save: the CPU time of all ticks up to it
} Record;

struct Timeline {
    Match *match;
    size_t budget_bytes;
    size_t saved_bytes;
    GArray *saves;    // of Record, by rising tick
    GThread *packer;  // gives the bytes of the last save, which a large match does not wait for
    Record spare;     // the save of the tick that was last asked for again
    GArray *commands; // of Record, in order
    guint next_command;
    int64_t last_tick;
    double unsaved_work_s;
    double spacing_s;
};

static void record_clear(void *record) {
    g_clear_pointer(&((Record *)record)->bytes, g_bytes_unref);
}

static Record *record_at(const GArray *records, guint index) {
    return &g_array_index(records, Record, index);
}

// How many come before the tick.
static guint count_before(const GArray *records, int64_t tick) {
    guint low = 0;
    for (guint high = records->len; low < high;) {
        const guint middle = (low + high) / 2;
        if (record_at(records, middle)->tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// ---- Saves

static void remove_save(Timeline *timeline, guint index) {
    timeline->saved_bytes -= g_bytes_get_size(record_at(timeline->saves, index)->bytes);
    g_array_remove_index(timeline->saves, index);
}

// The one whose loss leaves the shortest run. The first and the last stay.
static guint most_dispensable(const GArray *saves) {
    guint chosen = 1;
    for (guint i = 2; i + 1 < saves->len; i++)
        if (record_at(saves, i + 1)->work_s - record_at(saves, i - 1)->work_s <
            record_at(saves, chosen + 1)->work_s - record_at(saves, chosen - 1)->work_s)
            chosen = i;
    return chosen;
}

static void fill_last_save(Timeline *timeline, GBytes *bytes) {
    GArray *saves = timeline->saves;
    record_at(saves, saves->len - 1)->bytes = bytes;
    timeline->saved_bytes += g_bytes_get_size(bytes);
    while (timeline->saved_bytes > timeline->budget_bytes && saves->len > 2)
        remove_save(timeline, most_dispensable(saves));
}

static void *pack(void *context) {
    g_autoptr(Archive) snapshot = context;
    return match_pack_snapshot(snapshot);
}

static void await_packer(Timeline *timeline) {
    if (timeline->packer)
        fill_last_save(timeline, g_thread_join(g_steal_pointer(&timeline->packer)));
}

static void add_save(Timeline *timeline) {
    await_packer(timeline);
    GArray *saves = timeline->saves;
    const double start_s = clock_thread_cpu_seconds();
    const double earlier_work_s = saves->len > 0 ? record_at(saves, saves->len - 1)->work_s : 0;
    const Record save = {match_now(timeline->match), NULL, earlier_work_s + timeline->unsaved_work_s};
    g_array_append_val(saves, save);
    Archive *snapshot = match_snapshot(timeline->match, NULL);
    if (match_is_large(timeline->match))
        timeline->packer = g_thread_try_new("packer", pack, snapshot, NULL);
    if (!timeline->packer)
        fill_last_save(timeline, pack(snapshot));
    const double saving_s = (clock_thread_cpu_seconds() - start_s) * (timeline->packer ? SAVING_PER_HOLDING : 1);
    timeline->unsaved_work_s = 0;
    timeline->spacing_s = MAX(SAVE_SPACING_S, TICKING_PER_SAVING * saving_s);
}

static GArray *records_new(void) {
    GArray *records = g_array_new(false, false, sizeof(Record));
    g_array_set_clear_func(records, record_clear);
    return records;
}

Timeline *timeline_new(Match *match, size_t budget_bytes) {
    Timeline *timeline = g_new(Timeline, 1);
    *timeline = (Timeline){.match = match,
                           .budget_bytes = budget_bytes,
                           .saves = records_new(),
                           .commands = records_new(),
                           .last_tick = match_now(match)};
    add_save(timeline);
    return timeline;
}

void timeline_free(Timeline *timeline) {
    await_packer(timeline);
    g_array_unref(timeline->saves);
    g_array_unref(timeline->commands);
    record_clear(&timeline->spare);
    g_free(timeline);
}

int64_t timeline_first_tick(const Timeline *timeline) {
    return record_at(timeline->saves, 0)->tick;
}

int64_t timeline_last_tick(const Timeline *timeline) {
    return timeline->last_tick;
}

size_t timeline_saved_bytes(const Timeline *timeline) {
    return timeline->saved_bytes;
}

static const Record *save_for(const Timeline *timeline, int64_t tick) {
    const Record *save = record_at(timeline->saves, count_before(timeline->saves, tick + 1) - 1);
    const Record *spare = &timeline->spare;
    return spare->bytes && spare->tick <= tick && spare->tick > save->tick ? spare : save;
}

int64_t timeline_saved_tick(const Timeline *timeline, int64_t tick) {
    return save_for(timeline, tick)->tick;
}

int64_t timeline_recent_tick(const Timeline *timeline, int64_t ticks) {
    const int64_t now = match_now(timeline->match);
    const Record *newest = record_at(timeline->saves, count_before(timeline->saves, now + 1) - 1);
    const Record *save = newest;
    while (save->tick > MAX(now - ticks, timeline_first_tick(timeline)) &&
           (save->tick > now - TICKS_PER_SECOND || newest->work_s - save[-1].work_s < RECENT_SPAN_S))
        save--;
    return save->tick;
}

// ---- Commands

static void apply(Match *match, const Record *command) {
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(command->bytes, &size);
    journal_play_packed(match, bytes, size, NULL, NULL);
}

static void drop_future(Timeline *timeline, int64_t now) {
    if (timeline->last_tick > now)
        await_packer(timeline);
    while (record_at(timeline->saves, timeline->saves->len - 1)->tick > now)
        remove_save(timeline, timeline->saves->len - 1);
    if (timeline->spare.tick > now)
        record_clear(&timeline->spare);
    // How much work lies behind the last save is no longer known.
    if (timeline->last_tick > now)
        timeline->unsaved_work_s = timeline->spacing_s;
    timeline->last_tick = now;
}

void timeline_note(Timeline *timeline, GBytes *entry, bool keeps_present) {
    const Record command = {.tick = match_now(timeline->match), .bytes = entry};
    drop_future(timeline, command.tick);
    g_array_set_size(timeline->commands,
                     keeps_present ? count_before(timeline->commands, command.tick + 1) : timeline->next_command);
    g_array_insert_val(timeline->commands, timeline->next_command, command);
    timeline->next_command++;
}

bool timeline_has_commands(const Timeline *timeline) {
    return count_before(timeline->commands, match_now(timeline->match)) < timeline->next_command;
}

GBytes *timeline_repeat_command(Timeline *timeline) {
    if (timeline->next_command == count_before(timeline->commands, match_now(timeline->match) + 1))
        return NULL;
    const Record *command = record_at(timeline->commands, timeline->next_command++);
    apply(timeline->match, command);
    return command->bytes;
}

void timeline_command_copy(const Timeline *timeline, Match *copy) {
    const int64_t tick = match_now(copy);
    const guint end =
        tick == match_now(timeline->match) ? timeline->next_command : count_before(timeline->commands, tick + 1);
    for (guint i = count_before(timeline->commands, tick); i < end; i++)
        apply(copy, record_at(timeline->commands, i));
}

// ---- Moving in time

void timeline_tick(Timeline *timeline) {
    const double start_s = clock_thread_cpu_seconds();
    match_tick(timeline->match);
    const int64_t now = match_now(timeline->match);
    if (now <= timeline->last_tick)
        return;
    timeline->last_tick = now;
    timeline->unsaved_work_s += clock_thread_cpu_seconds() - start_s;
    if (timeline->unsaved_work_s >= timeline->spacing_s ||
        now - record_at(timeline->saves, timeline->saves->len - 1)->tick >= LONGEST_GAP_TICKS)
        add_save(timeline);
}

Match *timeline_copy(Timeline *timeline, int64_t tick, bool again) {
    await_packer(timeline);
    const Record *save = save_for(timeline, tick);
    g_autoptr(GError) error = NULL;
    Match *copy = match_load_like(save->bytes, timeline->match, &error);
    if (!copy)
        g_error("a match's own save does not load: %s", error->message);
    for (guint next = count_before(timeline->commands, save->tick); match_now(copy) < tick; match_tick(copy))
        for (const guint end = count_before(timeline->commands, match_now(copy) + 1); next < end; next++)
            apply(copy, record_at(timeline->commands, next));
    if (again && save->tick < tick) {
        record_clear(&timeline->spare);
        timeline->spare = (Record){.tick = tick, .bytes = match_save(copy)};
    }
    return copy;
}

void timeline_go_to(Timeline *timeline, int64_t tick) {
    g_autoptr(Match) other = timeline_copy(timeline, tick, false);
    const Match present = *timeline->match;
    *timeline->match = *other;
    *other = present;
    timeline->next_command = count_before(timeline->commands, tick);
}
