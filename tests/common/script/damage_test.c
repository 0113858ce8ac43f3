// Seeded damage to sources and saves. Each result is refused with a reason, or runs; the sanitizers watch over both.
#include "common/base/random.h"
#include "tests/common/script/samples.h"
#include "tests/common/script/stage.h"
#include "tests/support/test.h"

#include <zstd.h>

enum { SOURCE_ROUNDS = 40, SAVE_ROUNDS = 120, STEPS_AFTER_DAMAGE = 60, STEP_FUEL = 300 };

static void run_a_while(Stage *stage) {
    for (int step = 0; step < STEPS_AFTER_DAMAGE && stage_step(stage, STEP_FUEL); step++)
        continue;
    stage_hash(stage);
}

// Puts one of the script's words or lines in the place of another.
static char *damage_source(const char *text, Random *random) {
    const char *separator = random_below(random, 4) == 0 ? "\n" : " ";
    g_auto(GStrv) pieces = g_strsplit(text, separator, -1);
    const guint count = g_strv_length(pieces);
    size_t from = random_below(random, count);
    size_t to = random_below(random, count);
    while (!*pieces[to] && to + 1 < count)
        to++;
    char *copy = g_strdup(pieces[from]);
    g_free(pieces[to]);
    pieces[to] = copy;
    return g_strjoinv(separator, pieces);
}

TEST(a_damaged_source_is_refused_or_runs) {
    g_autoptr(GPtrArray) samples = samples_load("scripts");
    Random random = {44};
    int refused = 0;
    int compiled = 0;
    for (guint i = 0; i < samples->len * SOURCE_ROUNDS; i++) {
        g_autofree char *text = damage_source(((Sample *)samples->pdata[i % samples->len])->text, &random);
        g_autoptr(GPtrArray) diagnostics = script_diagnostics_new();
        g_autoptr(ScriptProgram) program = stage_try_compile(text, diagnostics);
        ck_assert((program == NULL) == (diagnostics->len > 0));
        refused += program == NULL;
        if (!program)
            continue;
        g_autoptr(GString) output = g_string_new(NULL);
        g_autoptr(Stage) stage = stage_new(program, output);
        run_a_while(stage);
        compiled++;
    }
    ck_assert(refused > 0 && compiled > 0);
}

// Changes a value behind the checksum's back. Values are small numbers, and the columns' names are letters.
static GBytes *forge(GBytes *save, Random *random) {
    size_t packed_size = 0;
    const void *packed = g_bytes_get_data(save, &packed_size);
    const size_t size = ZSTD_getFrameContentSize(packed, packed_size);
    g_autofree uint8_t *bytes = g_malloc(size);
    ZSTD_decompress(bytes, size, packed, packed_size);
    size_t at = random_below(random, size);
    while (bytes[at] >= '.' && at + 1 < size)
        at++;
    bytes[at] = (uint8_t)(2 * random_below(random, 12));
    void *forged = g_malloc(ZSTD_compressBound(size));
    return g_bytes_new_take(forged, ZSTD_compress(forged, ZSTD_compressBound(size), bytes, size, 1));
}

TEST(a_forged_save_is_refused_or_runs) {
    g_autoptr(GPtrArray) samples = samples_load("scripts");
    g_autoptr(GString) reasons = g_string_new(NULL);
    Random random = {44};
    int accepted = 0;
    for (guint i = 0; i < samples->len; i++) {
        g_autoptr(ScriptProgram) program = stage_compile(((Sample *)samples->pdata[i])->text);
        g_autoptr(GString) output = g_string_new(NULL);
        g_autoptr(Stage) stage = stage_new(program, output);
        for (int round = 0; round < SAVE_ROUNDS; round++) {
            if (round % 4 == 0)
                stage_step(stage, 0);
            g_autoptr(GBytes) save = stage_save(stage);
            g_autoptr(GBytes) forged = forge(save, &random);
            g_autoptr(GError) error = NULL;
            g_autoptr(Stage) loaded = stage_load(program, forged, output, &error);
            accepted += loaded != NULL;
            if (loaded)
                run_a_while(loaded);
            else
                g_string_append(reasons, error->message);
        }
    }
    ck_assert_int_gt(accepted, 0);
    ASSERT_CONTAINS(reasons->str, "a value of the wrong type");
    ASSERT_CONTAINS(reasons->str, "nil where a value must be");
    ASSERT_CONTAINS(reasons->str, "a function that was not called");
}
