#include "common/rules/design_edit.h"

#include "common/rules/amounts.h"

#include <string.h>

void design_add_block(Design *design, const Rules *rules, BlockKind kind) {
    Block block = block_default(rules, kind);
    block.mass_g = block.mass_g > 0 ? block.mass_g : grams_of(rules->hull.least_block_mass_t);
    design->blocks = g_renew(Block, design->blocks, design->block_count + 1);
    design->blocks[design->block_count++] = block;
}

void design_remove_block(Design *design, size_t index) {
    design->block_count--;
    memmove(&design->blocks[index], &design->blocks[index + 1], (design->block_count - index) * sizeof(Block));
}

// From the heaviest part, over and over. A block that cannot be lighter goes whole.
static void take_off(Design *design, const Rules *rules, int64_t excess_g) {
    const int64_t least_block_g = grams_of(rules->hull.least_block_mass_t);
    while (excess_g > 0) {
        int64_t *heaviest = design->armour_g >= design->engine_g ? &design->armour_g : &design->engine_g;
        const int64_t needed_g = times(design_load_g(design, rules), 1 / rules->chassis[design->chassis].load_per_t);
        const int64_t idle_chassis_g = MIN(excess_g, design->chassis_g - needed_g - 1);
        Block *block = NULL;
        for (size_t i = 0; i < design->block_count; i++) {
            if (design->blocks[i].mass_g > *heaviest) {
                block = &design->blocks[i];
                heaviest = &block->mass_g;
            }
        }
        if (idle_chassis_g > 0 || *heaviest == 0) {
            const int64_t taken_g = *heaviest == 0 ? excess_g : idle_chassis_g;
            design->chassis_g -= taken_g;
            excess_g -= taken_g;
        } else if (block && (rules->fixed_mass_t[block->kind] > 0 || block->mass_g - excess_g < least_block_g)) {
            excess_g -= block->mass_g;
            design_remove_block(design, (size_t)(block - design->blocks));
        } else {
            const int64_t taken_g = MIN(excess_g, *heaviest);
            *heaviest -= taken_g;
            excess_g -= taken_g;
        }
    }
}

void design_mend(Design *design, const Rules *rules, const DesignFault *fault) {
    switch (fault->kind) {
    case FAULT_BLOCK_MASS:
        design->blocks[fault->block].mass_g = fault->mass_g;
        break;
    case FAULT_PARAMETER:
        block_set_parameter(&design->blocks[fault->block], fault->parameter, fault->value);
        break;
    case FAULT_NEEDS_RADAR:
        design_add_block(design, rules, BLOCK_RADAR);
        break;
    case FAULT_REPEATED_BLOCK:
        design_remove_block(design, (size_t)fault->block);
        break;
    case FAULT_TOO_LIGHT:
    case FAULT_OVERLOADED:
        design->chassis_g = fault->mass_g;
        break;
    case FAULT_TOO_HEAVY:
        take_off(design, rules, fault->mass_g);
        break;
    }
}
