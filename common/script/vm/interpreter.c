// Threaded dispatch: each instruction ends with a jump of its own to the next, which the processor predicts far
// better than one shared switch. That needs labels as values, which GCC and Clang both have.
#include "common/script/vm/interpreter.h"

#include "common/script/vm/inspect.h"
#include "common/script/vm/services.h"
#include "common/script/vm/steps.h"

#pragma GCC diagnostic ignored "-Wpedantic"

ScriptValue *grow_stack(ScriptVm *vm, ScriptValue *base, size_t slots) {
    ScriptTask *task = vm->task;
    const size_t capacity = task->stack_end - task->stack;
    task->base = base;
    resize_stack(task, MAX((size_t)(base - task->stack) + slots, capacity + capacity / 2));
    vm->stack_end = task->stack_end;
    return task->base;
}

bool check_debt(ScriptVm *vm, int64_t fuel) {
    if (fuel < -MAX_DEBT)
        vm_fault(vm, "more than %d fuel of work with no loop, call or await to pause at", MAX_DEBT);
    return fuel >= -MAX_DEBT;
}

ScriptValue *add_entry(ScriptVm *vm, Map *map, const ScriptValue *key) {
    return heap_take(vm, MAP_ENTRY_BYTES + map->stride * SLOT_BYTES) ? map_append(vm->program, map, key) : NULL;
}

// Puts the fuel that was spent since the last instruction down to the function of this one. A call has just paid.
static void profile(ScriptVm *vm, const Instruction *pc, int64_t fuel) {
    const CodeSite *site = program_site(vm->program, pc->op == OP_HALT ? vm->task->at : pc);
    vm->profile[site->function->index] += vm->profiled_at_fuel - fuel;
    vm->profiled_at_fuel = fuel;
}

// Before each instruction, if anything watches. Gives the one to run.
static G_NO_INLINE const Instruction *watch(ScriptVm *vm, const Instruction *pc, ScriptValue *base, uint32_t depth,
                                            int64_t fuel) {
    if (vm->profile)
        profile(vm, pc, fuel);
    if (pc == vm->last_instruction && depth == 1) {
        vm->exit = EXIT_END;
        return halt_instruction();
    }
    const ScriptWatcher *watcher = vm->watcher;
    if (!watcher || pc->op == OP_HALT)
        return pc;
    ScriptTask *task = vm->task;
    task->at = pc;
    task->base = base;
    task->depth = depth;
    const CodeSite *site = program_site(vm->program, pc);
    if (site->line != 0)
        watcher->line(watcher->context, site->function, site->line, depth);
    if (pc->op == OP_NATIVE && pc->with.native->result->kind == SCRIPT_TYPE_ACTION)
        watcher->action(watcher->context, pc->with.native->name, pc->with.native->arguments, &base[pc->a]);
    return pc;
}

STEP void measure_distance(Cpu *cpu) {
    store_num(slot_a(cpu), vec_length(vec_way(vec_at(slot_c(cpu)), vec_at(slot_b(cpu)), cpu->vm->girth)));
    finish_operation(cpu, OP_DISTANCE, true);
}

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and statements

// EACH_OPCODE has DO(name, body) for all but the halt and the pairs.
#define OPERATE(name, left, right) finish_operation(cpu, OP_##name, operate_##name(slot_a(cpu), left, right))
#define COMPARE(name, right, when) \
    ScriptValue truth = {0}; operate_##name(&truth, slot_a(cpu), right); branch(cpu, truth.integer == when)

#define PLAIN(name, ...) DO(name, OPERATE(name, slot_b(cpu), slot_c(cpu)))
#define SCALAR(name, ...)                                                         \
    PLAIN(name, )                                                                 \
    DO(name##_RIGHT_CONSTANT, OPERATE(name, slot_b(cpu), &cpu->pc->with.constant)) \
    DO(name##_LEFT_CONSTANT, OPERATE(name, &cpu->pc->with.constant, slot_b(cpu)))
#define COMPARISON(name, ...)                                                     \
    PLAIN(name, )                                                                 \
    DO(IF_##name, COMPARE(name, slot_d(cpu), 1))                                  \
    DO(UNLESS_##name, COMPARE(name, slot_d(cpu), 0))                              \
    DO(IF_##name##_CONSTANT, COMPARE(name, &cpu->pc->with.constant, 1))           \
    DO(UNLESS_##name##_CONSTANT, COMPARE(name, &cpu->pc->with.constant, 0))
#define IN_LINE(name, function) DO(name, step_##function(cpu))
#define SERVED(name, function) DO(name, run_service(cpu, service_##function))
#define EACH_OPCODE \
    UNARY_OPERATIONS(PLAIN) VECTOR_OPERATIONS(PLAIN) SCALAR_OPERATIONS(SCALAR) COMPARISONS(COMPARISON) \
    DO(DISTANCE, measure_distance(cpu)) STEPS(IN_LINE) SERVICES(SERVED)

#define DO(name, ...) STEP void run_##name(Cpu *cpu) { __VA_ARGS__; }
EACH_OPCODE
#undef DO

#define DISPATCH goto *handlers[cpu.pc->op];
#define PAIR_LABEL(leader, follower) [OP_##leader##_THEN_##follower] = &&handle_##leader##_THEN_##follower,
#define LEADER_LABEL(leader, follower) [OP_##leader##_THEN_##follower] = &&handle_##leader,
#define PAIR_HANDLER(leader, follower)         \
    handle_##leader##_THEN_##follower:         \
    next = cpu.pc + 1;                         \
    run_##leader(&cpu);                        \
    if (G_UNLIKELY(cpu.pc != next)) DISPATCH   \
    run_##follower(&cpu);                      \
    DISPATCH

// NOLINTNEXTLINE(readability-function-size): it is a table
void interpret(ScriptVm *vm, const Instruction *pc) {
#define DO(name, ...) [OP_##name] = &&handle_##name,
    static const void *const plain_handlers[OPCODE_COUNT] = {DO(HALT, ) EACH_OPCODE PAIRS(PAIR_LABEL)};
    static const void *const single_handlers[OPCODE_COUNT] = {DO(HALT, ) EACH_OPCODE PAIRS(LEADER_LABEL)};
#undef DO
    // Watching is a change of table, so it costs nothing when it is off.
    static const void *const watching_handlers[OPCODE_COUNT] = {[0 ... OPCODE_COUNT - 1] = &&watch};
    const void *const *handlers = vm->is_watched ? watching_handlers : plain_handlers;
    Cpu cpu = {pc, vm->task->base, vm->fuel, vm, vm->task->depth};
    const Instruction *next = NULL;
    DISPATCH

watch:
    cpu.pc = watch(vm, cpu.pc, cpu.base, cpu.depth, cpu.fuel);
    goto *single_handlers[cpu.pc->op];

#define DO(name, ...) handle_##name: run_##name(&cpu); DISPATCH
    EACH_OPCODE
#undef DO
    PAIRS(PAIR_HANDLER)

handle_HALT:
    vm->task->base = cpu.base;
    vm->task->depth = cpu.depth;
    vm->fuel = cpu.fuel;
}
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
