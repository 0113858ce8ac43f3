#include "common/colony/machines/machine.h"

Machine machine_new(const char *name, const Parts *parts) {
    Machine machine = {.hardware.fuel = (int32_t)parts->parts[PART_PLATFORM][0].platform.greatest_fuel,
                       .grid.side = (int32_t)parts->parts[PART_CPU][0].cpu.side};
    g_utf8_strncpy(machine.name, name, MAX_NAME_CHARACTERS);
    return machine;
}

char *machine_format(const Machine *machine, const Parts *parts) {
    const Hardware *hardware = &machine->hardware;
    const int32_t slots = SLOT_FIRST_SUB_WEAPON + hardware_figures(hardware, parts).sub_weapon_slots;
    GString *text = g_string_new("");
    g_string_printf(text, "%s\n%02d\n%02d\n%02d\n%d\n%02d\n", machine->name, hardware->platform, hardware->cpu,
                    hardware->generator, hardware->fuel, hardware->armour);
    for (int32_t slot = 0; slot < WEAPON_SLOTS; slot++) {
        if (slot < slots)
            g_string_append_printf(text, "%02d", hardware->weapons[slot]);
        g_string_append_c(text, '\n');
    }
    for (int32_t cell = 0; cell < machine->grid.side * machine->grid.side; cell++) {
        const Chip *chip = &machine->grid.chips[cell];
        g_string_append_printf(text, "%s\n%d\n", CHIP_TYPES[chip->kind].name,
                               (int)(10 * chip->branch_exit + chip->exit));
        for (int option = 0; option < CHIP_OPTIONS; option++)
            g_string_append_printf(text, "%d\n", chip->options[option]);
    }
    return g_string_free(text, false);
}

char *machine_module_name(const Machine *machine) {
    GString *name = g_string_new("");
    bool begins_word = true;
    for (const char *at = machine->name; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        const bool fits = g_unichar_isalnum(character);
        if (fits && name->len == 0 && !g_unichar_isalpha(character))
            g_string_append(name, "Machine");
        if (fits)
            g_string_append_unichar(name, begins_word ? g_unichar_toupper(character) : character);
        begins_word = !fits;
    }
    return g_string_free(g_string_append(name, "Logic"), false);
}
