// By the first byte: a .mech file, which is written again and compiled; or the parts that machines are built from.
#include "common/base/text.h"
#include "common/colony/garage.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/support/file_set.h"

enum { MACHINE, PARTS, CHOICE_COUNT };

struct Fuzzer {
    Stock *stock;
};

Fuzzer *fuzz_begin(void) {
    fuzz_seed_files_after(MACHINE, "data/arena/*/*.mech");
    fuzz_seed_files_after(PARTS, "data/arena/parts.ini");
    return g_memdup2(&(Fuzzer){file_set_lean_stock()}, sizeof(Fuzzer));
}

static void assert_reads_back(const Machine *machine, const Parts *parts) {
    g_autofree char *text = machine_format(machine, parts);
    Machine read;
    g_autoptr(GError) error = NULL;
    machine_parse_draft(&read, parts, "again.mech", text, strlen(text), &error);
    g_assert_no_error(error);
    g_assert_cmpstr(read.name, ==, machine->name);
    g_assert_cmpmem(&read.hardware, sizeof(Hardware), &machine->hardware, sizeof(Hardware));
    g_assert_cmpmem(&read.grid, sizeof(ChipGrid), &machine->grid, sizeof(ChipGrid));
}

static void try_machine(Stock *stock, const char *text, size_t size) {
    GError *error = NULL;
    Machine machine;
    const bool is_sound = machine_parse(&machine, stock->parts, "f.mech", text, size, &error);
    fuzz_check_outcome(is_sound, &error);
    if (!is_sound)
        return;
    assert_reads_back(&machine, stock->parts);
    g_autoptr(Colony) colony = garage_compile(stock, &machine, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(colony->name, ==, machine.name);
}

static void try_parts(const char *bytes, size_t size) {
    GError *error = NULL;
    g_autofree char *text = text_decode("parts.ini", bytes, size, &error);
    g_autofree Parts *parts = text ? parts_parse("parts.ini", text, &error) : NULL;
    fuzz_check_outcome(parts != NULL, &error);
    if (!parts)
        return;
    Machine machine = machine_new("Trainer", parts);
    assert_reads_back(&machine, parts);
    static const char BY_NAME[] = "Named\nno such part\n";
    fuzz_check_outcome(machine_parse(&machine, parts, "f.mech", BY_NAME, strlen(BY_NAME), &error), &error);
}

void fuzz_one(Fuzzer *fuzzer, const uint8_t *bytes, size_t size) {
    if (size == 0)
        return;
    if (bytes[0] % CHOICE_COUNT == MACHINE)
        try_machine(fuzzer->stock, (const char *)bytes + 1, size - 1);
    else
        try_parts((const char *)bytes + 1, size - 1);
}
