// A frame is stored as its function, its stopping point, and the values that the point's map lists: never as
// addresses or slots, which another compiler may choose differently.
#include "common/script/vm/vm_archive.h"

#include "common/base/limits.h"
#include "common/script/vm/frames.h"
#include "common/script/vm/heap.h"
#include "common/script/vm/heap_archive.h"

#define MAX_COUNTER (INT64_C(1) << 48)

void script_archive_begin(ScriptVm *vm, Archive *archive) {
    g_assert(!vm->task && !vm->visit);
    vm->visit = g_new(Visit, 1);
    *vm->visit = (Visit){vm, archive, archive_loading(archive), g_ptr_array_new(),
                         .literal_numbers = g_new0(uint32_t, g_hash_table_size(vm->program->literals) + 1)};
}

void script_archive_end(ScriptVm *vm, Archive *archive) {
    visit_contents(vm->visit);
    g_ptr_array_unref(vm->visit->objects);
    g_free(vm->visit->literal_numbers);
    g_clear_pointer(&vm->visit, g_free);

    Heap *heap = &vm->heap;
    ARCHIVE_IN(archive, "script.tick", vm->tick, 0, MAX_COUNTER);
    ARCHIVE(archive, "script.random", vm->random.state);
    ARCHIVE_IN(archive, "script.heap.limit_bytes", heap->limit_bytes, BASE_HEAP_BYTES,
               BASE_HEAP_BYTES + 2 * (int64_t)MAX_MATCH_UNITS * HEAP_BYTES_PER_UNIT);
    ARCHIVE_IN(archive, "script.heap.live_bytes", heap->live_bytes, 0, MAX_COUNTER);
    ARCHIVE_IN(archive, "script.heap.allocated_bytes", heap->allocated_bytes, 0, MAX_COUNTER);
    ARCHIVE_IN(archive, "script.heap.is_full", heap->is_full, 0, 1);
    ARCHIVE_IN(archive, "script.heap.wants_collection", heap->wants_collection, 0, 1);
}

void script_archive_instance(ScriptVm *vm, Archive *archive G_GNUC_UNUSED, ScriptRoot root, ScriptObject **instance) {
    visit_reference(vm->visit, script_root_module(vm->program, root)->type, instance);
}

void script_archive_action(ScriptVm *vm, Archive *archive G_GNUC_UNUSED, ScriptObject **action) {
    visit_reference(vm->visit, &(ScriptType){.kind = SCRIPT_TYPE_ACTION}, action);
}

void script_archive_message(ScriptVm *vm, Archive *archive G_GNUC_UNUSED, ScriptObject **message) {
    visit_reference(vm->visit, vm->program->message_type, message);
}

// Gives the instruction at the stopping point; `site` is NULL when loading.
static const Instruction *visit_place(const Visit *visit, const CodeSite *site) {
    const ScriptProgram *program = visit->vm->program;
    const int64_t index = archive_value(visit->archive, "script.frame.function", site ? site->function->index : 0, 0,
                                        (int64_t)script_function_count(program) - 1);
    const ScriptFunction *function = script_function_at(program, index);
    const FunctionCode *code = function->code;
    const int64_t stop =
        archive_value(visit->archive, "script.frame.stop", site ? site->stop : 0, 0, code->stop_count - 1);
    return program_entry(program, function) + code->stops[stop];
}

// The newest value comes first.
static void visit_frame_values(Visit *visit, Frame frame) {
    for (const LiveValue *live = program_site(visit->vm->program, frame.at)->live; live; live = live->previous)
        visit_value(visit, live->type, &frame.base[live->slot]);
}

static void save_frames(Visit *visit, const ScriptTask *task) {
    Frame frames[MAX_CALL_DEPTH];
    size_t count = 0;
    for (Frame frame = innermost_frame(task); frame.base; frame = outer_frame(frame))
        frames[count++] = frame;
    while (count-- > 0) {
        visit_place(visit, program_site(visit->vm->program, frames[count].at));
        visit_frame_values(visit, frames[count]);
    }
}

static ScriptTask *load_frames(Visit *visit, int64_t depth) {
    ScriptTask *task = NULL;
    for (int64_t i = 0; i < depth && archive_ok(visit->archive); i++) {
        const Instruction *at = visit_place(visit, NULL);
        if (!task) {
            task = task_allocate(visit->vm, program_site(visit->vm->program, at)->function);
        } else if (!task_push_frame(visit->vm->program, task, program_site(visit->vm->program, at)->function)) {
            archive_fail(visit->archive, "a saved program is inside a function that was not called");
            break;
        }
        task->at = at;
        visit_frame_values(visit, innermost_frame(task));
    }
    return task;
}

static void settle_loaded_task(const Visit *visit, ScriptTask *task) {
    const Opcode op = task->at->op;
    if (op == OP_CALL || op == OP_CALL_VIRTUAL || (!task->has_begun && op != OP_ENTER))
        archive_fail(visit->archive, "a saved program has stopped where it cannot");
    if (archive_ok(visit->archive))
        task_settle(task);
}

void script_archive_task(ScriptVm *vm, Archive *archive, ScriptTask **task) {
    Visit *visit = vm->visit;
    const int64_t most = script_function_count(vm->program) > 0 ? MAX_CALL_DEPTH : 0;
    const int64_t depth =
        archive_value(archive, "script.task.depth", !visit->is_loading && *task ? (*task)->depth : 0, 0, most);
    if (visit->is_loading)
        *task = load_frames(visit, depth);
    else if (*task)
        save_frames(visit, *task);
    if (!*task)
        return;
    ARCHIVE_IN(archive, "script.task.has_begun", (*task)->has_begun, 0, 1);
    ARCHIVE_IN(archive, "script.task.repeats_action", (*task)->repeats_action, 0, 1);
    ARCHIVE_IN(archive, "script.task.counted_bytes", (*task)->counted_bytes, 0, UINT32_MAX);
    ARCHIVE(archive, "script.task.deadline", (*task)->deadline);
    if (visit->is_loading)
        settle_loaded_task(visit, *task);
    if (!archive_ok(archive))
        script_task_free(vm, g_steal_pointer(task));
}
