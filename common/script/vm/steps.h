// What each instruction does. These are inlined into the interpreter, whose registers must stay in the processor's:
// so nothing here hands the address of `cpu` to a function that is not inlined too.
#pragma once

#include "common/script/vm/frames.h"
#include "common/script/vm/map.h"

typedef struct {
    const Instruction *pc;
    ScriptValue *base;
    int64_t fuel;
    ScriptVm *vm;
    uint32_t depth;
} Cpu;

// With a sanitizer's checks in it, the one great function would take minutes to compile.
#ifdef NDEBUG
#define STEP static inline __attribute__((always_inline))
#else
#define STEP static __attribute__((noinline, unused))
#endif

STEP ScriptValue *slot_a(const Cpu *cpu) {
    return &cpu->base[cpu->pc->a];
}

STEP ScriptValue *slot_b(const Cpu *cpu) {
    return &cpu->base[cpu->pc->b];
}

STEP ScriptValue *slot_c(const Cpu *cpu) {
    return &cpu->base[cpu->pc->c];
}

STEP ScriptValue *slot_d(const Cpu *cpu) {
    return &cpu->base[cpu->pc->with.d];
}

// Stops at the present instruction, for the reason in vm->exit.
STEP void halt(Cpu *cpu) {
    cpu->vm->task->at = cpu->pc;
    cpu->pc = halt_instruction();
}

STEP void advance_if(Cpu *cpu, bool is_well) {
    if (G_LIKELY(is_well))
        cpu->pc++;
    else
        halt(cpu);
}

STEP void finish_operation(Cpu *cpu, Opcode op, bool is_defined) {
    if (G_UNLIKELY(!is_defined))
        vm_fault(cpu->vm, "%s", operation_fault(op));
    advance_if(cpu, is_defined);
}

STEP void branch(Cpu *cpu, bool is_taken) {
    if (is_taken) {
        // Keeps this a branch. A conditional move would make the next instruction wait for the comparison.
        __asm__ volatile("");
        cpu->pc = jump_target(cpu->pc);
    } else {
        cpu->pc++;
    }
}

// Pays the present instruction's price, and goes to `next` unless that leaves the task in debt.
STEP void pay_and_go(Cpu *cpu, const Instruction *next) {
    cpu->fuel -= cpu->pc->with.price;
    if (G_LIKELY(cpu->fuel >= 0)) {
        cpu->pc = next;
    } else {
        cpu->vm->exit = EXIT_PAUSE;
        halt(cpu);
    }
}

STEP void step_move(Cpu *cpu) {
    *slot_a(cpu) = *slot_b(cpu);
    cpu->pc++;
}

STEP void step_move_two(Cpu *cpu) {
    copy_value(slot_a(cpu), slot_b(cpu), 2);
    cpu->pc++;
}

STEP void step_constant(Cpu *cpu) {
    *slot_a(cpu) = cpu->pc->with.constant;
    cpu->pc++;
}

STEP void step_multiply_add_int(Cpu *cpu) {
    slot_a(cpu)->handle = slot_b(cpu)->handle * slot_c(cpu)->handle + slot_d(cpu)->handle;
    cpu->pc++;
}

STEP void step_multiply_add_num(Cpu *cpu) {
    slot_a(cpu)->number = slot_b(cpu)->number * slot_c(cpu)->number + slot_d(cpu)->number;
    cpu->pc++;
}

STEP void step_remainder_positive(Cpu *cpu) {
    const int64_t divisor = cpu->pc->with.constant.integer;
    const int64_t remainder = slot_b(cpu)->integer % divisor;
    slot_a(cpu)->integer = remainder + (remainder < 0 ? divisor : 0);
    cpu->pc++;
}

STEP void step_jump(Cpu *cpu) {
    cpu->pc = jump_target(cpu->pc);
}

STEP void step_jump_if(Cpu *cpu) {
    branch(cpu, slot_a(cpu)->handle != 0);
}

STEP void step_jump_unless(Cpu *cpu) {
    branch(cpu, slot_a(cpu)->handle == 0);
}

// ---- Loops

STEP void step_pass(Cpu *cpu) {
    pay_and_go(cpu, jump_target(cpu->pc));
}

STEP void step_enter_range(Cpu *cpu) {
    slot_a(cpu)->handle--;
    step_jump(cpu);
}

STEP void step_enter_collection(Cpu *cpu) {
    slot_a(cpu)[1].integer = 0;
    step_jump(cpu);
}

STEP void step_next_in_range(Cpu *cpu) {
    ScriptValue *loop = slot_a(cpu);
    loop[0].handle++;
    if (G_LIKELY(loop[0].integer < loop[1].integer))
        step_pass(cpu);
    else
        cpu->pc++;
}

STEP void next_in_list(Cpu *cpu, size_t width) {
    ScriptValue *loop = slot_a(cpu);
    const List *list = (List *)loop[0].object;
    const uint64_t index = loop[1].handle;
    if (G_UNLIKELY(index >= list->object.count)) {
        cpu->pc++;
        return;
    }
    loop[1].handle = index + 1;
    copy_value(&loop[2], &list->items[index * width], width);
    step_pass(cpu);
}

STEP void step_next_in_list(Cpu *cpu) {
    next_in_list(cpu, 1);
}

STEP void step_next_in_wide_list(Cpu *cpu) {
    next_in_list(cpu, cpu->pc->with.width);
}

STEP void step_next_in_map(Cpu *cpu) {
    ScriptValue *loop = slot_a(cpu);
    Map *map = (Map *)loop[0].object;
    const ScriptValue *entry = map_next(map, &loop[1].handle, &loop[2].handle);
    if (!entry) {
        cpu->pc++;
        return;
    }
    copy_value(&loop[3], entry, map->key_slots);
    copy_value(&loop[3 + map->key_slots], &entry[map->key_slots], cpu->pc->with.width);
    step_pass(cpu);
}

// ---- Calls

STEP void step_enter(Cpu *cpu) {
    pay_and_go(cpu, cpu->pc + 1);
}

// Gives the caller's base in a stack with room for `slots` from there.
ScriptValue *grow_stack(ScriptVm *vm, ScriptValue *base, size_t slots) __attribute__((cold));

STEP void call_entry(Cpu *cpu, const Instruction *entry) {
    if (G_UNLIKELY(cpu->depth == MAX_CALL_DEPTH)) {
        vm_fault(cpu->vm, "more than %d calls deep", MAX_CALL_DEPTH);
        halt(cpu);
        return;
    }
    const ptrdiff_t offset = cpu->pc->a + 1;
    if (G_UNLIKELY(cpu->vm->stack_end - cpu->base < offset + entry->a))
        cpu->base = grow_stack(cpu->vm, cpu->base, offset + entry->a);
    cpu->base += offset;
    cpu->depth++;
    set_return_address(cpu->base, cpu->pc + 1);
    cpu->pc = entry;
    step_enter(cpu);
}

STEP void step_call(Cpu *cpu) {
    call_entry(cpu, cpu->pc->with.entry);
}

STEP void step_call_virtual(Cpu *cpu) {
    call_entry(cpu, slot_a(cpu)[1].object->type->methods[cpu->pc->b]);
}

STEP void return_slots(Cpu *cpu, size_t width) {
    const Instruction *address = return_address(cpu->base);
    copy_value(cpu->base - 1, slot_a(cpu), width);
    cpu->base -= address[-1].a + 1;
    cpu->depth--;
    cpu->pc = address;
}

STEP void step_return_one(Cpu *cpu) {
    return_slots(cpu, 1);
}

STEP void step_return_wide(Cpu *cpu) {
    return_slots(cpu, cpu->pc->with.width);
}

// ---- Objects

STEP void step_get_field(Cpu *cpu) {
    *slot_a(cpu) = fields_of(slot_b(cpu)->object)[cpu->pc->c];
    cpu->pc++;
}

STEP void step_get_wide_field(Cpu *cpu) {
    copy_value(slot_a(cpu), &fields_of(slot_b(cpu)->object)[cpu->pc->c], cpu->pc->with.width);
    cpu->pc++;
}

// Others can reach a module whose init is still running, or has faulted.
STEP void step_get_object_field(Cpu *cpu) {
    const ScriptValue field = fields_of(slot_b(cpu)->object)[cpu->pc->c];
    if (G_LIKELY(field.object))
        *slot_a(cpu) = field;
    else
        vm_fault(cpu->vm, "this field is not set, because its object's init has not finished");
    advance_if(cpu, field.object != NULL);
}

STEP void step_set_field(Cpu *cpu) {
    fields_of(slot_a(cpu)->object)[cpu->pc->c] = *slot_b(cpu);
    cpu->pc++;
}

STEP void step_cast(Cpu *cpu) {
    ScriptObject *object = slot_b(cpu)->object;
    if (object && type_is_module(object->type))
        object = instance_newest(object);
    const bool fits = object && script_class_descends(object->type->definition, cpu->pc->with.type->definition);
    slot_a(cpu)->object = fits ? object : NULL;
    cpu->pc++;
}

STEP void step_current(Cpu *cpu) {
    ScriptObject *object = slot_b(cpu)->object;
    if (G_UNLIKELY(fields_of(object)[MODULE_SUCCESSOR_SLOT].object)) {
        ScriptObject *newest = instance_newest(object);
        if (script_class_descends(newest->type->definition, cpu->pc->with.type->definition))
            object = newest;
    }
    slot_a(cpu)->object = object;
    cpu->pc++;
}

// ---- Lists and maps

STEP void step_count(Cpu *cpu) {
    slot_a(cpu)->integer = slot_b(cpu)->object->count;
    cpu->pc++;
}

// False after a fault.
STEP bool has_item(Cpu *cpu, const ScriptValue *list, const ScriptValue *index) {
    if (G_LIKELY(index->handle < list->object->count))
        return true;
    vm_fault_index(cpu->vm, index->integer, list->object->count);
    halt(cpu);
    return false;
}

STEP ScriptValue *item_at(const ScriptValue *list, const ScriptValue *index, size_t width) {
    return &((List *)list->object)->items[index->handle * width];
}

STEP void get_item(Cpu *cpu, size_t width) {
    if (!has_item(cpu, slot_b(cpu), slot_c(cpu)))
        return;
    copy_value(slot_a(cpu), item_at(slot_b(cpu), slot_c(cpu), width), width);
    cpu->pc++;
}

STEP void step_get_item(Cpu *cpu) {
    get_item(cpu, 1);
}

STEP void step_get_wide_item(Cpu *cpu) {
    get_item(cpu, cpu->pc->with.width);
}

STEP void step_jump_if_item(Cpu *cpu) {
    if (has_item(cpu, slot_a(cpu), slot_d(cpu)))
        branch(cpu, item_at(slot_a(cpu), slot_d(cpu), 1)->handle != 0);
}

STEP void step_jump_unless_item(Cpu *cpu) {
    if (has_item(cpu, slot_a(cpu), slot_d(cpu)))
        branch(cpu, item_at(slot_a(cpu), slot_d(cpu), 1)->handle == 0);
}

STEP void set_item(Cpu *cpu, const ScriptValue *value, size_t width) {
    if (!has_item(cpu, slot_a(cpu), slot_b(cpu)))
        return;
    copy_value(item_at(slot_a(cpu), slot_b(cpu), width), value, width);
    cpu->pc++;
}

STEP void step_set_item(Cpu *cpu) {
    set_item(cpu, slot_c(cpu), 1);
}

STEP void step_set_item_constant(Cpu *cpu) {
    set_item(cpu, &cpu->pc->with.constant, 1);
}

STEP void step_set_wide_item(Cpu *cpu) {
    set_item(cpu, slot_c(cpu), cpu->pc->with.width);
}

STEP void step_push(Cpu *cpu) {
    List *list = (List *)slot_a(cpu)->object;
    const size_t width = cpu->pc->with.width;
    const bool has_room = heap_take(cpu->vm, (int64_t)width * SLOT_BYTES);
    if (G_LIKELY(has_room)) {
        if (G_UNLIKELY(list->object.count == list->capacity))
            list_grow(list);
        copy_value(&list->items[list->object.count++ * width], slot_b(cpu), width);
    }
    advance_if(cpu, has_room);
}

// False, with a fault, if the debt has passed its limit.
bool check_debt(ScriptVm *vm, int64_t fuel) __attribute__((cold));

STEP bool is_solvent(const Cpu *cpu) {
    return G_LIKELY(cpu->fuel >= 0) || check_debt(cpu->vm, cpu->fuel);
}

STEP ScriptValue *find_entry(const Cpu *cpu, const Map *map, const ScriptValue *key) {
    return G_LIKELY(map->has_word_keys) ? map_search(map, NULL, key, key->handle)
                                        : map_find(cpu->vm->program, map, key);
}

STEP void step_get_entry(Cpu *cpu) {
    Map *map = (Map *)slot_b(cpu)->object;
    const ScriptValue *key = slot_c(cpu);
    ScriptValue *entry = find_entry(cpu, map, key);
    map->last_read_key = key->handle;
    map->last_read_entry = map->key_slots == 1 ? entry : NULL;
    cpu->fuel -= map_key_fuel(map, key);
    const bool may_go_on = is_solvent(cpu);
    if (may_go_on)
        map_read(map, entry, slot_a(cpu), cpu->pc->with.width);
    advance_if(cpu, may_go_on);
}

// NULL after a fault.
ScriptValue *add_entry(ScriptVm *vm, Map *map, const ScriptValue *key);

STEP void step_set_entry(Cpu *cpu) {
    Map *map = (Map *)slot_a(cpu)->object;
    const ScriptValue *key = slot_b(cpu);
    ScriptValue *entry = map->last_read_entry;
    if (!entry || map->last_read_key != key->handle)
        entry = find_entry(cpu, map, key);
    if (!entry)
        entry = add_entry(cpu->vm, map, key);
    cpu->fuel -= map_key_fuel(map, key);
    if (G_LIKELY(entry))
        copy_value(&entry[map->key_slots], slot_c(cpu), cpu->pc->with.width);
    advance_if(cpu, entry && is_solvent(cpu));
}

STEP void run_service(Cpu *cpu, void (*service)(ScriptVm *, ScriptValue *, Immediate)) {
    ScriptVm *vm = cpu->vm;
    vm->task->at = cpu->pc;
    vm->task->base = cpu->base;
    vm->fuel = cpu->fuel;
    service(vm, slot_a(cpu), cpu->pc->with);
    cpu->fuel = vm->fuel;
    advance_if(cpu, vm->exit == EXIT_NONE && is_solvent(cpu));
}
