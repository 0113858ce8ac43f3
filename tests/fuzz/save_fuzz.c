// Forged saves. An input's first byte picks a real save and who watches it, and the rest lists changes to the values in
// its columns. Whatever still loads must play on, be viewed and be saved again.
#include "server/match/viewer.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/save/samples.h"
#include "tests/support/forgery.h"

#include <string.h>

enum { PLAYED_TICKS = TICKS_PER_SECOND + 1, MOST_CHANGES = 4 };

struct Fuzzer {
    Match *matches[SAMPLE_COUNT]; // each lends its compiled source to its forgeries
    GBytes *saves[SAMPLE_COUNT];
};

typedef enum { SET, ADD, POWER, FLIP, COPY, SWAP, DROP, REPEAT, SET_ALL, CHANGE_KIND_COUNT } ChangeKind;

typedef struct {
    uint16_t column, index;
    uint8_t kind;
    int8_t operand;
} Change;

static void apply(GArray *values, Change change) {
    const guint index = change.index % values->len;
    uint64_t *value = &g_array_index(values, uint64_t, index);
    uint64_t *other = &g_array_index(values, uint64_t, (uint8_t)change.operand % values->len);
    const uint64_t former = *value;
    const uint64_t bit = UINT64_C(1) << (change.operand & 63);
    const uint64_t edge = change.operand < 0 ? -bit : bit - (change.operand >= 64);
    const uint64_t results[CHANGE_KIND_COUNT] = {[SET] = change.operand, [ADD] = former + change.operand,
                                                 [POWER] = edge,         [FLIP] = former ^ bit,
                                                 [COPY] = *other,        [SWAP] = *other,
                                                 [REPEAT] = former};
    const ChangeKind kind = change.kind % CHANGE_KIND_COUNT;
    *value = results[kind];
    if (kind == SWAP)
        *other = former;
    else if (kind == DROP)
        g_array_remove_index(values, index);
    else if (kind == REPEAT)
        g_array_insert_val(values, index, former);
    for (guint i = 0; kind == SET_ALL && i < values->len; i++)
        g_array_index(values, uint64_t, i) = edge;
}

// Source, and the ground's size, have fuzzers of their own.
static bool may_change(const char *column) {
    static const char *const KEPT[] = {"bundle.files",  "file.path",      "file.text",        "setup.mission",
                                       "terrain.width", "terrain.height", "setup.slot_count", NULL};
    return !g_strv_contains(KEPT, column);
}

static GBytes *forge(GBytes *save, const uint8_t *changes, size_t count) {
    g_autoptr(Forgery) forgery = forgery_new(save);
    for (size_t i = 0; i < count; i++) {
        Change change;
        memcpy(&change, changes + i * sizeof change, sizeof change);
        const char *column = forgery_column_name(forgery, change.column % forgery_column_count(forgery));
        if (may_change(column) && forgery_values(forgery, column)->len > 0)
            apply(forgery_values(forgery, column), change);
    }
    return forgery_pack(forgery);
}

static void ignore_news(void *context G_GNUC_UNUSED, const M44__MatchNews *news G_GNUC_UNUSED) {
}

static void ignore_packet(void *context G_GNUC_UNUSED, const uint8_t *bytes G_GNUC_UNUSED, size_t size G_GNUC_UNUSED) {
}

static void play_on(Match *match, size_t watcher) {
    g_autoptr(Viewer) viewer = viewer_new(match, watcher, 1);
    for (int tick = 0; tick < PLAYED_TICKS; tick++) {
        match_tick(match);
        viewer_observe(viewer);
        if (tick % TICKS_PER_SECOND == 0)
            viewer_send(viewer, &(ViewerSink){ignore_news, ignore_packet, NULL});
    }
    g_auto(Arena) arena = {0};
    match_result(match, &arena);
    archive_free(match_snapshot(match, &(uint64_t){0}));
}

Fuzzer *fuzz_begin(void) {
    Fuzzer *fuzzer = g_new(Fuzzer, 1);
    samples_make(fuzzer->matches);
    for (size_t i = 0; i < SAMPLE_COUNT; i++)
        fuzzer->saves[i] = match_save(fuzzer->matches[i]);
    for (int choice = 0; choice < 2 * SAMPLE_COUNT; choice++)
        fuzz_seed((const uint8_t[1 + sizeof(Change)]){(uint8_t)choice, (uint8_t)(20 * choice)}, 1 + sizeof(Change));
    return fuzzer;
}

void fuzz_one(Fuzzer *fuzzer, const uint8_t *bytes, size_t size) {
    if (size <= sizeof(Change) || size > 1 + MOST_CHANGES * sizeof(Change))
        return;
    const size_t sample = bytes[0] % SAMPLE_COUNT;
    g_autoptr(GBytes) save = forge(fuzzer->saves[sample], bytes + 1, (size - 1) / sizeof(Change));
    GError *error = NULL;
    g_autoptr(Match) match = match_load_like(save, fuzzer->matches[sample], &error);
    fuzz_check_outcome(match != NULL, &error);
    if (match)
        play_on(match, bytes[0] / SAMPLE_COUNT % 2 ? VIEWER_ALL_SEEING : 0);
}
