// Mirror source, for the compiler and the machine or for an editor's analysis; and messages to the language server.
// The first byte chooses.
#include "common/base/text.h"
#include "common/script/analysis/analysis.h"
#include "common/script/analysis/colours.h"
#include "server/lab/lsp/server.h"
#include "tests/common/script/stage.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/support/small_stock.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

enum { TO_COMPILER, TO_ANALYSIS, TO_LANGUAGE_SERVER, CHOICE_COUNT };
enum { STEPS = 24, STEP_FUEL = 200, QUESTIONS = 2, MOST_MESSAGES = 12, SMALL_HEAP_BYTES = 1 << 20 };

struct Fuzzer {
    Stock *stock;
    char *colony_uri;
};

// A message a line.
static void seed_session(const char *uri) {
    g_autofree char *document = g_strdup_printf("'params':{'textDocument':{'uri':'%s'", uri);
    g_autofree char *session = g_strdup_printf(
        "%c{'id':1,'method':'initialize'}\n"
        "{'method':'textDocument/didOpen',%s,'text':'// `é*`\\nfn f(v: Vec) {\\r\\n f(v.x, 🤖) }'}}}\n"
        "{'id':2,'method':'textDocument/hover',%s},'position':{'line':2,'character':1}}}\n"
        "{'id':3,'method':'textDocument/completion',%s},'position':{'line':2,'character':5}}}\n"
        "{'method':'textDocument/didChange',%s},'contentChanges':[{'text':'fn g() { g(); sleep(1) }'}]}}\n"
        "{'id':'4','method':'textDocument/definition',%s},'position':{'line':0,'character':9}}}\n"
        "{'method':'textDocument/didClose',%s}}}\n{'id':5,'method':'shutdown'}\n{'method':'exit'}",
        TO_LANGUAGE_SERVER, document, document, document, document, document, document);
    fuzz_seed(session, strlen(g_strdelimit(session, "'", '"')));
}

Fuzzer *fuzz_begin(void) {
    static const char MANIFEST[] = "[colony]\nname = Fuzzed\n";
    g_free(fuzz_write("colony/colony.ini", MANIFEST, strlen(MANIFEST)));
    g_autofree char *folder = fuzz_path("colony");
    Fuzzer *fuzzer = g_new(Fuzzer, 1);
    *fuzzer = (Fuzzer){small_stock_new(), g_filename_to_uri(folder, NULL, NULL)};
    g_assert_nonnull(freopen("/dev/null", "w", stdout));
    fuzz_seed_files_after(TO_COMPILER, "tests/common/script/*/*.mir");
    fuzz_seed_files_after(TO_ANALYSIS, "tests/common/script/*/*.mir");
    seed_session("untitled:1");
    seed_session("main.mir");
    seed_session("colony.ini");
    return fuzzer;
}

// Halfway, it goes on from a save.
static void run(const ScriptProgram *program) {
    g_autoptr(GString) output = g_string_new(NULL);
    Stage *stage = stage_new(program, output);
    for (int step = 0; step < STEPS && stage_step(stage, STEP_FUEL); step++) {
        if (script_vm_heap_bytes(stage_vm(stage)) > SMALL_HEAP_BYTES)
            break;
        if (step != STEPS / 2)
            continue;
        g_autoptr(GBytes) save = stage_save(stage);
        g_autoptr(GError) error = NULL;
        g_autoptr(Stage) saved = stage;
        stage = stage_load(program, save, output, &error);
        g_assert_no_error(error);
        g_assert_cmphex(stage_hash(stage), ==, stage_hash(saved));
    }
    stage_free(stage);
}

static void compile(const char *text) {
    const ScriptSource source = {"test.mir", text};
    const ScriptInput input = stage_input(&source);
    g_autoptr(GPtrArray) diagnostics = script_diagnostics_new();
    g_autoptr(GPtrArray) warnings = script_diagnostics_new();
    g_autoptr(ScriptProgram) program = script_compile_warning(&input, diagnostics, warnings);
    g_assert_true((program == NULL) == (diagnostics->len > 0));
    for (guint i = 0; i < diagnostics->len; i++) {
        const ScriptDiagnostic *diagnostic = diagnostics->pdata[i];
        g_assert_cmpstr(diagnostic->file, ==, source.name);
        g_assert_true(*diagnostic->message && g_utf8_validate(diagnostic->message, -1, NULL));
        g_assert_true(diagnostic->line >= 1 && diagnostic->column >= 1);
    }
    g_free(script_diagnostics_text(diagnostics));
    if (program)
        run(program);
}

static void check_meaning(const ScriptMeaning *meaning) {
    g_assert_true(g_utf8_validate(meaning->signature, -1, NULL) && g_utf8_validate(meaning->doc, -1, NULL));
}

static void analyse(const char *text) {
    g_autoptr(GByteArray) colours = g_byte_array_new();
    bool in_comment = false;
    for (const char *line = text; line; line = line[colours->len] ? line + colours->len + 1 : NULL) {
        ini_colour_line(line, colours);
        in_comment = script_colour_line(line, in_comment, colours);
    }
    const ScriptSource source = {"test.mir", text};
    const ScriptInput input = stage_input(&source);
    g_autoptr(ScriptAnalysis) analysis = script_analysis_new(input.api);
    script_analysis_update(analysis, &input);
    const guint hash = g_str_hash(text);
    for (guint i = 1; i <= QUESTIONS; i++) {
        const char *caret = g_utf8_offset_to_pointer(text, hash / i % (g_utf8_strlen(text, -1) + 1));
        const ScriptPlace place = {source.name, false, (size_t)(caret - text)};
        g_autoptr(ScriptMeaning) meaning = script_analysis_explain(analysis, place);
        if (meaning)
            check_meaning(meaning);
        g_autoptr(GPtrArray) offers = script_analysis_complete(analysis, place);
        for (guint k = 0; k < offers->len; k++)
            check_meaning(offers->pdata[k]);
    }
}

// Any file that a message names is put in the scratch colony, so that the server reads no other folder.
static GBytes *confined(const Fuzzer *fuzzer, const char *body) {
    json_auto_t *message = json_loads(body, JSON_ALLOW_NUL, NULL);
    json_t *uri = json_object_get(json_object_get(json_object_get(message, "params"), "textDocument"), "uri");
    if (!json_is_string(uri) || g_str_has_prefix(json_string_value(uri), "untitled:"))
        return g_bytes_new(body, strlen(body));
    g_autofree char *name = g_uri_escape_string(json_string_value(uri), NULL, false);
    g_autofree char *inside =
        g_strconcat(fuzzer->colony_uri, "/", *name == '.' || strstr(name, "%2F") ? "" : name, NULL);
    json_string_set(uri, inside);
    char *text = json_dumps(message, JSON_COMPACT);
    return g_bytes_new_take(text, strlen(text));
}

static void converse(const Fuzzer *fuzzer, const char *text) {
    g_auto(GStrv) bodies = g_strsplit(text, "\n", MOST_MESSAGES);
    LspServer server = {0};
    projects_init(&server.projects, fuzzer->stock);
    for (size_t i = 0; bodies[i] && !server.has_exited; i++) {
        g_autoptr(GBytes) body = confined(fuzzer, bodies[i]);
        lsp_take_message(&server, body);
        if (i % 4 == 3)
            lsp_tend(&server);
    }
    projects_clear(&server.projects);
}

void fuzz_one(Fuzzer *fuzzer, const uint8_t *bytes, size_t size) {
    if (size == 0)
        return;
    // Most mutations would otherwise be refused for their encoding.
    g_autofree char *valid = g_utf8_make_valid((const char *)bytes + 1, (gssize)size - 1);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = text_decode("test.mir", valid, strlen(valid), &error);
    fuzz_check_outcome(text != NULL, &error);
    if (text && bytes[0] % CHOICE_COUNT == TO_COMPILER)
        compile(text);
    else if (text && bytes[0] % CHOICE_COUNT == TO_ANALYSIS)
        analyse(text);
    else if (text)
        converse(fuzzer, text);
}
