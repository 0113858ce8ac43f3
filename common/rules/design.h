// A unit's design: what a .design file says, and the rules that it must keep.
#pragma once

#include "common/rules/machine/hardware.h"
#include "common/rules/rules.h"

#include <stdint.h>

// A parameter that the kind of block does not have is 0. One that the file leaves out holds its default.
typedef struct {
    BlockKind kind;
    int64_t mass_g;
    double reload_s; // weapons
    double range_m;  // cannon
    double recharge; // shield: the share of its mass that restores
    double radius_m; // shield: of the field, from the unit's centre; 0 hugs the hull
    int line;        // in its file, or 0
} Block;

typedef enum {
    PARAMETER_RANGE,
    PARAMETER_RELOAD,
    PARAMETER_RECHARGE,
    PARAMETER_RADIUS,
    PARAMETER_COUNT
} BlockParameter;

// "range", as in a file.
const char *block_parameter_name(BlockParameter parameter);
bool block_has_parameter(BlockKind kind, BlockParameter parameter);
double block_parameter(const Block *block, BlockParameter parameter);
void block_set_parameter(Block *block, BlockParameter parameter, double value);

// With no mass, where the designer chooses that.
Block block_default(const Rules *rules, BlockKind kind);

enum { MAX_DESIGN_BLOCKS = 2000 };

typedef struct {
    char *name;
    char *module; // "Unit" where the file names none
    Chassis chassis;
    int64_t chassis_g;
    int64_t engine_g;
    int64_t armour_g;
    Block *blocks; // in the file's order
    size_t block_count;
    int name_line, module_line, chassis_mass_line; // in its file, or 0
    MachineFigures *machine;                       // NULL unless it stands for a machine, which no .design file does
} Design;

// Reads a .design file's bytes and checks the result. NULL with a located error that gives the rule which is broken
// and the figure that would mend it.
Design *design_parse(const Rules *rules, const char *file, const char *text, size_t length, GError **error);

// The same without design_check.
Design *design_read(const Rules *rules, const char *file, const char *text, size_t length, GError **error);

// Whether a design keeps the rules. `file` names it in the error.
bool design_check(const Design *design, const Rules *rules, const char *file, GError **error);

typedef enum {
    FAULT_BLOCK_MASS,
    FAULT_PARAMETER,
    FAULT_NEEDS_RADAR,
    FAULT_REPEATED_BLOCK,
    FAULT_TOO_LIGHT,
    FAULT_TOO_HEAVY,
    FAULT_OVERLOADED,
} DesignFaultKind;

enum { FAULT_IN_HULL = -1 };

// A rule that is broken, and the figure that would mend it.
typedef struct {
    DesignFaultKind kind;
    int block;      // its index, or FAULT_IN_HULL
    int64_t mass_g; // for the block or the chassis; for FAULT_TOO_HEAVY, to take off
    BlockParameter parameter;
    double value;  // for the parameter
    char *message; // for the author of a file, without the place
} DesignFault;

// Of DesignFault: all that design_check would find in turn.
GArray *design_faults(const Design *design, const Rules *rules);

typedef struct {
    double least, greatest;
} Bounds;

// A field's radius may also be 0.
Bounds design_parameter_bounds(const Design *design, const Rules *rules, BlockParameter parameter);

// The text of a .design file that parses to an equal design. Free with g_free.
char *design_format(const Design *design);

// The same, made from `text` by changing only the lines that must change. The design was read from that text and
// edited since, so its blocks have their lines, or 0 if they are new; those come last. Its names must suit an INI file.
char *design_rewrite(const Design *design, const Rules *rules, const char *text);

void design_free(Design *design);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Design, design_free)

// Empty, without cargo.
int64_t design_mass_g(const Design *design);
BlockSet design_blocks(const Design *design);
// Whether it is a boat, or has a block that only supply lines give a use.
bool design_is_for_supply_lines(const Design *design);
// Of its hull, in 1/1024 m.
int32_t design_radius(const Design *design, const Rules *rules);
// What its chassis must carry: engine, armour, blocks and full holds.
int64_t design_load_g(const Design *design, const Rules *rules);
