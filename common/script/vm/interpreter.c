// Threaded dispatch: each instruction ends with a jump of its own to the next, which the processor predicts far
// better than one shared switch. That needs labels as values, which GCC and Clang both have.
#include "common/script/vm/interpreter.h"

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
    return heap_take(vm, MAP_ENTRY_BYTES + (map->stride - 1) * SLOT_BYTES) ? map_append(vm->program, map, key) : NULL;
}

// Puts the fuel that was spent since the last instruction down to the function of this one. A call has just paid.
static void profile(ScriptVm *vm, const Instruction *pc, int64_t fuel) {
    const CodeSite *site = program_site(vm->program, pc->op == OP_HALT ? vm->task->at : pc);
    vm->profile[site->function->index] += vm->profiled_at_fuel - fuel;
    vm->profiled_at_fuel = fuel;
}

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are labels and statements
#define HANDLER(name, ...) handle_##name: __VA_ARGS__; goto *handlers[cpu.pc->op];
#define OPERATE(name, left, right) finish_operation(&cpu, operate_##name(slot_a(&cpu), left, right))
#define COMPARE(name, right, when) operate_##name(&truth, slot_a(&cpu), right); branch(&cpu, truth.integer == when)

#define PLAIN_HANDLER(name, ...) HANDLER(name, OPERATE(name, slot_b(&cpu), slot_c(&cpu)))
#define SCALAR_HANDLERS(name, ...)                                                       \
    PLAIN_HANDLER(name, )                                                                \
    HANDLER(name##_RIGHT_CONSTANT, OPERATE(name, slot_b(&cpu), &cpu.pc->with.constant))  \
    HANDLER(name##_LEFT_CONSTANT, OPERATE(name, &cpu.pc->with.constant, slot_b(&cpu)))
#define COMPARISON_HANDLERS(name, ...)                                                   \
    PLAIN_HANDLER(name, )                                                                \
    HANDLER(IF_##name, COMPARE(name, slot_d(&cpu), 1))                                   \
    HANDLER(UNLESS_##name, COMPARE(name, slot_d(&cpu), 0))                               \
    HANDLER(IF_##name##_CONSTANT, COMPARE(name, &cpu.pc->with.constant, 1))              \
    HANDLER(UNLESS_##name##_CONSTANT, COMPARE(name, &cpu.pc->with.constant, 0))
#define STEP_HANDLER(name, function) HANDLER(name, step_##function(&cpu))
#define SERVICE_HANDLER(name, function) HANDLER(name, run_service(&cpu, service_##function))

#define PLAIN_LABEL(name, ...) [OP_##name] = &&handle_##name,
#define SCALAR_LABELS(name, ...) \
    PLAIN_LABEL(name, ) PLAIN_LABEL(name##_RIGHT_CONSTANT, ) PLAIN_LABEL(name##_LEFT_CONSTANT, )
#define COMPARISON_LABELS(name, ...)                                          \
    PLAIN_LABEL(name, ) PLAIN_LABEL(IF_##name, ) PLAIN_LABEL(UNLESS_##name, ) \
    PLAIN_LABEL(IF_##name##_CONSTANT, ) PLAIN_LABEL(UNLESS_##name##_CONSTANT, )
// NOLINTEND(bugprone-macro-parentheses)

// NOLINTNEXTLINE(readability-function-size): it is a table
void interpret(ScriptVm *vm, const Instruction *pc) {
    static const void *const plain_handlers[OPCODE_COUNT] = {
        PLAIN_LABEL(HALT, )
        UNARY_OPERATIONS(PLAIN_LABEL)
        VECTOR_OPERATIONS(PLAIN_LABEL)
        SCALAR_OPERATIONS(SCALAR_LABELS)
        COMPARISONS(COMPARISON_LABELS)
        STEPS(PLAIN_LABEL)
        SERVICES(PLAIN_LABEL)
    };
    // Watching every instruction is a change of table, so it costs nothing when it is off.
    static const void *const watching_handlers[OPCODE_COUNT] = {[0 ... OPCODE_COUNT - 1] = &&watch};
    const void *const *handlers = vm->profile ? watching_handlers : plain_handlers;
    Cpu cpu = {pc, vm->task->base, vm->fuel, vm, vm->task->depth};
    ScriptValue truth = {0};
    goto *handlers[cpu.pc->op];

watch:
    profile(vm, cpu.pc, cpu.fuel);
    goto *plain_handlers[cpu.pc->op];

    UNARY_OPERATIONS(PLAIN_HANDLER)
    VECTOR_OPERATIONS(PLAIN_HANDLER)
    SCALAR_OPERATIONS(SCALAR_HANDLERS)
    COMPARISONS(COMPARISON_HANDLERS)
    STEPS(STEP_HANDLER)
    SERVICES(SERVICE_HANDLER)

handle_HALT:
    vm->task->base = cpu.base;
    vm->task->depth = cpu.depth;
    vm->fuel = cpu.fuel;
}
// clang-format on
