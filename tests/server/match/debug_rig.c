#include "tests/server/match/debug_rig.h"

enum { SIDE_M = 128, STEP_LIMIT_TICKS = 600 };

static Colony *make_colony(Stock *stock, const char *const *sources) {
    static const char DESIGN[] = "[design]\nname = Bug\nmodule = Bug\n[hull]\nchassis = wheeled\nchassis_mass = 1\n"
                                 "engine_mass = 1\narmour_mass = 0.5\n[blocks]\naccumulator = 1\n";
    static const char *const FILES[] = {"colony.ini", "[colony]\nname = Bugs\narmy = Boss\n", "bug.design", DESIGN,
                                        NULL};
    g_autoptr(GError) error = NULL;
    g_autoptr(Bundle) files = bundle_new("somewhere/bugs");
    for (int list = 0; list < 2; list++)
        for (const char *const *file = list == 0 ? FILES : sources; *file; file += 2)
            ck_assert(bundle_add(files, file[0], file[1], strlen(file[1]), NULL));
    Colony *colony = colony_compile(stock, files, &error);
    ASSERT_NO_ERROR(error);
    return colony;
}

static void observe(void *context) {
    viewer_observe(((Rig *)context)->client->viewer);
}

static void rejoin(void *context) {
    const Rig *rig = context;
    viewer_rejoin(rig->client->viewer, rig->match);
}

static void set_running(void *context, bool runs) {
    ((Rig *)context)->runs = runs;
}

Rig *rig_new(const char *const *sources, int bug_count) {
    g_auto(MatchSetup) setup = fixture_setup(NULL, "idle", SIDE_M);
    Colony *plain = setup.slots[0].colony;
    setup.slots[0].colony = make_colony(plain->stock, sources);
    colony_unref(plain);
    Rig *rig = g_new0(Rig, 1);
    rig->match = match_new(&setup, NULL);
    World *world = match_world(rig->match);
    for (int i = 0; i < bug_count; i++)
        ck_assert_uint_eq(world_spawn(world, 0, 0, world_colony(world, 0)->home), rig_bug(rig, i));
    match_tick(rig->match);
    rig->client = client_new(rig->match, 0);
    rig->debugger = debugger_new(
        rig->match, 0, (DebuggerHost){.ticked = observe, .jumped = rejoin, .set_running = set_running, .context = rig});
    return rig;
}

void rig_free(Rig *rig) {
    debugger_free(rig->debugger);
    client_free(rig->client);
    match_free(rig->match);
    arena_free(&rig->memory);
    g_free(rig);
}

uint32_t rig_bug(const Rig *rig, int index) {
    return fixture_base(rig->match, 0) + 1 + (uint32_t)index;
}

// Two frames, since the log may wait for the second.
static void take_reports(Rig *rig) {
    for (int frame = 0; frame < 2; frame++) {
        client_exchange(rig->client);
        const M44__DebugReport *report = debugger_report(rig->debugger);
        if (!report)
            continue;
        g_autoptr(GBytes) packed = message_pack(&report->base);
        arena_reset(&rig->memory);
        rig->report = message_read(&m44__debug_report__descriptor, g_bytes_get_data(packed, NULL),
                                   g_bytes_get_size(packed), &rig->memory);
        ck_assert_ptr_nonnull(rig->report);
    }
}

bool rig_try(Rig *rig, const M44__DebugRequest *request, GError **error) {
    const bool obeyed = debugger_obey(rig->debugger, request, error);
    take_reports(rig);
    return obeyed;
}

static void run_while_running(Rig *rig, int64_t last_tick) {
    while (rig->runs && match_now(rig->match) < last_tick)
        debugger_tick(rig->debugger);
    take_reports(rig);
}

void rig_run(Rig *rig, int64_t last_tick) {
    rig->runs = true;
    run_while_running(rig, last_tick);
}

void rig_step(Rig *rig, M44__DebugRequest__Kind kind) {
    rig->runs = false;
    ck_assert(rig_try(rig, &(M44__DebugRequest){MESSAGE_OF(debug_request), .kind = kind}, NULL));
    run_while_running(rig, match_now(rig->match) + STEP_LIMIT_TICKS);
    ck_assert(!rig->runs);
}

void rig_break(Rig *rig, const char *file, uint32_t line, uint32_t unit) {
    M44__DebugSubject only = {MESSAGE_OF(debug_subject), .level = VIEW_LEVEL_UNIT, .id = unit};
    M44__Breakpoint breakpoint = {MESSAGE_OF(breakpoint), .file = field_of_text(file), .line = line,
                                  .only = unit != 0 ? &only : NULL};
    RIG_ASK(rig, BREAK, .n_breakpoints = 1, .breakpoints = &(M44__Breakpoint *){&breakpoint});
}

bool rig_change(Rig *rig, const char *path, const char *text, GError **error) {
    M44__SourceFile file = {MESSAGE_OF(source_file), .path = field_of_text(path), .text = field_of_text(text)};
    M44__CodeChange change = {MESSAGE_OF(code_change), .n_files = 1, .files = &(M44__SourceFile *){&file}};
    return rig_try(
        rig,
        &(M44__DebugRequest){MESSAGE_OF(debug_request), .kind = M44__DEBUG_REQUEST__KIND__CHANGE, .change = &change},
        error);
}

void rig_order(Rig *rig, uint32_t unit, const char *algorithm) {
    const M44__Command command = {MESSAGE_OF(command),  .kind = M44__COMMAND__KIND__ORDER,
                                  .n_units = unit != 0, .units = &unit,
                                  .has_army = true,     .army = unit == 0,
                                  .has_name = true,     .name = field_of_text(algorithm)};
    debugger_note_command(rig->debugger, 0, &command);
    ck_assert(match_apply_command(rig->match, 0, &command, NULL));
}

static const char *text_of(Rig *rig, ProtobufCBinaryData field) {
    return arena_text(&rig->memory, field.len > 0 ? (const char *)field.data : "", field.len);
}

const char *rig_stack(Rig *rig) {
    const char *text = "";
    for (size_t i = 0; i < rig->report->n_frames; i++) {
        const M44__DebugFrame *frame = rig->report->frames[i];
        text = arena_printf(&rig->memory, "%s%s%s:%u %s", text, i > 0 ? " < " : "", text_of(rig, frame->file),
                            frame->line, text_of(rig, frame->call));
    }
    return text;
}

const char *rig_value(Rig *rig, const char *path) {
    for (size_t i = 0; i < rig->report->n_variables; i++)
        if (g_str_equal(text_of(rig, rig->report->variables[i]->path), path))
            return text_of(rig, rig->report->variables[i]->value);
    return NULL;
}

const char *rig_log(Rig *rig) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < rig->report->n_log; i++) {
        const M44__DebugEntry *entry = rig->report->log[i];
        g_string_append_printf(
            text, "%s%u %s %s(%s)\n", entry->is_ahead ? ">" : "", entry->tick,
            protobuf_c_enum_descriptor_get_value(&m44__debug_entry__kind__descriptor, (int)entry->kind)->name,
            text_of(rig, entry->name), text_of(rig, entry->detail));
    }
    return arena_text(&rig->memory, text->str, text->len);
}
