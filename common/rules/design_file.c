// Reading and writing .design files.
#include "common/rules/design.h"

#include "common/base/ini.h"
#include "common/base/ini_text.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/rules/amounts.h"

#include <string.h>

enum { DESIGN_VERSION = 1, MILLIONTHS = 1000000 };

// Room for the module of a grid, which adds words to its machine's name.
enum { MAX_MODULE_CHARACTERS = MAX_NAME_CHARACTERS + 12 };

// Far past any legal design, so that the rules give the error; yet no sum overflows.
#define GREATEST_READABLE_G (1000000 * TONNE)

// Reads one number of a block's line as if it had an entry to itself.
static int64_t read_millionths(IniFile *ini, const IniEntry *entry, const char *name, const char *text) {
    IniEntry part = *entry;
    part.key = name;
    part.value = text;
    return ini_file_decimal(ini, &part, MILLIONTHS, 0, GREATEST_READABLE_G, 0);
}

static void refuse_parameter(IniFile *ini, const IniEntry *entry, BlockKind kind, const char *word) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (BlockParameter parameter = 0; parameter < PARAMETER_COUNT; parameter++) {
        if (block_has_parameter(kind, parameter))
            g_string_append_printf(known, " %s=NUMBER", block_parameter_name(parameter));
    }
    ini_file_fail(ini, entry, "%s: '%s' is not one of its parameters; write %s = TONNES%s", entry->key, word,
                  entry->key, known->str);
}

// `given` has a bit for each parameter that the line has set already.
static void read_parameter(IniFile *ini, const IniEntry *entry, const char *word, Block *block, unsigned *given) {
    g_auto(GStrv) halves = g_strsplit(word, "=", 2);
    for (BlockParameter parameter = 0; parameter < PARAMETER_COUNT && halves[1]; parameter++) {
        const char *name = block_parameter_name(parameter);
        if (!block_has_parameter(block->kind, parameter) || g_ascii_strcasecmp(name, halves[0]) != 0)
            continue;
        if (*given & 1U << parameter)
            ini_file_fail(ini, entry, "%s: %s is given twice; keep one of them", entry->key, name);
        *given |= 1U << parameter;
        block_set_parameter(block, parameter, (double)read_millionths(ini, entry, name, halves[1]) / MILLIONTHS);
        return;
    }
    refuse_parameter(ini, entry, block->kind, word);
}

// "5  range = 40" gives "5" and "range=40".
static GStrv split_words(const char *text) {
    g_autoptr(GString) tight = g_string_new(NULL);
    for (const char *at = text; *(at += strspn(at, " \t"));) {
        if (tight->len > 0 && *at != '=' && tight->str[tight->len - 1] != '=')
            g_string_append_c(tight, ' ');
        const size_t length = strcspn(at, " \t");
        g_string_append_len(tight, at, (gssize)length);
        at += length;
    }
    return g_strsplit(tight->str, " ", 0);
}

static Block read_block(IniFile *ini, const Rules *rules, const IniEntry *entry, BlockKind kind) {
    Block block = block_default(rules, kind);
    block.line = entry->line;
    g_auto(GStrv) words = split_words(entry->value);
    size_t next = 0;
    if (words[0] && !strchr(words[0], '='))
        block.mass_g = read_millionths(ini, entry, entry->key, words[next++]);
    else if (block.mass_g == 0)
        ini_file_fail(ini, entry, "%s: its mass in tonnes comes first, as in %s = 2", entry->key, entry->key);
    for (unsigned given = 0; words[next]; next++)
        read_parameter(ini, entry, words[next], &block, &given);
    return block;
}

static void refuse_block(IniFile *ini, const IniEntry *entry) {
    static const char *const HULL_KEYS[] = {"chassis", "chassis_mass", "engine_mass", "armour_mass", NULL};
    Suggestion suggestion = {.word = entry->key};
    g_autoptr(GString) known = g_string_new(NULL);
    for (int kind = 0; kind < BLOCK_KIND_COUNT; kind++) {
        suggestion_offer(&suggestion, BLOCK_NAMES[kind]);
        g_string_append_printf(known, " %s", BLOCK_NAMES[kind]);
    }
    IniEntry key = *entry;
    key.column = 1;
    if (catalogue_find(HULL_KEYS, entry->key) >= 0)
        ini_file_fail(ini, &key, "'%s' belongs under [hull]", entry->key);
    else if (suggestion.best)
        ini_file_fail(ini, &key, "unknown block '%s'; did you mean '%s'?", entry->key, suggestion.best);
    else
        ini_file_fail(ini, &key, "unknown block '%s'; the blocks are%s", entry->key, known->str);
}

static void read_blocks(IniFile *ini, const Rules *rules, Design *design) {
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(Block));
    for (const IniEntry *entry = NULL; (entry = ini_file_next(ini, "blocks", entry));) {
        const int kind = catalogue_find(BLOCK_NAMES, entry->key);
        if (blocks->len == MAX_DESIGN_BLOCKS)
            ini_file_fail(ini, entry, "a design is limited to %d blocks", MAX_DESIGN_BLOCKS);
        if (!ini_file_ok(ini))
            continue;
        if (kind < 0) {
            refuse_block(ini, entry);
        } else {
            const Block block = read_block(ini, rules, entry, (BlockKind)kind);
            g_array_append_val(blocks, block);
        }
    }
    design->blocks = g_array_steal(blocks, &design->block_count);
}

static int line_of(const IniEntry *entry) {
    return entry ? entry->line : 0;
}

static void read_names(IniFile *ini, Design *design) {
    const IniEntry *name = ini_file_require(ini, "design", "name");
    const IniEntry *module = ini_file_find(ini, "design", "module");
    design->name = g_strdup(ini_file_line(ini, name, "a design's name", MAX_NAME_CHARACTERS, ""));
    design->name_line = line_of(name);
    design->module = g_strdup(
        ini_file_line(ini, module && *module->value ? module : NULL, "a module's name", MAX_MODULE_CHARACTERS, "Unit"));
    design->module_line = line_of(module);
}

static void read_hull(IniFile *ini, Design *design) {
    design->chassis =
        (Chassis)ini_file_choice(ini, ini_file_require(ini, "hull", "chassis"), CHASSIS_NAMES, CHASSIS_COUNT, 0);
    const IniEntry *chassis = ini_file_require(ini, "hull", "chassis_mass");
    const IniEntry *engine = ini_file_find(ini, "hull", "engine_mass");
    const IniEntry *armour = ini_file_find(ini, "hull", "armour_mass");
    design->chassis_g = ini_file_decimal(ini, chassis, TONNE, 0, GREATEST_READABLE_G, 0);
    design->engine_g = ini_file_decimal(ini, engine, TONNE, 0, GREATEST_READABLE_G, 0);
    design->armour_g = ini_file_decimal(ini, armour, TONNE, 0, GREATEST_READABLE_G, 0);
    design->chassis_mass_line = line_of(chassis);
}

Design *design_read(const Rules *rules, const char *file, const char *text, size_t length, GError **error) {
    g_autofree char *decoded = text_decode(file, text, length, error);
    if (!decoded)
        return NULL;
    g_autoptr(IniFile) ini = ini_file_parse(file, decoded);
    if (!ini_file_check_version(ini, ini_file_find(ini, "design", "version"), DESIGN_VERSION, "this design is", error))
        return NULL;
    g_autoptr(Design) design = g_new0(Design, 1);
    read_names(ini, design);
    read_hull(ini, design);
    read_blocks(ini, rules, design);
    return ini_file_finish(ini, error) ? g_steal_pointer(&design) : NULL;
}

Design *design_parse(const Rules *rules, const char *file, const char *text, size_t length, GError **error) {
    g_autoptr(Design) design = design_read(rules, file, text, length, error);
    return design && design_check(design, rules, file, error) ? g_steal_pointer(&design) : NULL;
}

static void append_millionths(GString *text, const char *before, const char *name, const char *equals, int64_t value) {
    g_autofree char *number = text_from_decimal(value, MILLIONTHS);
    g_string_append_printf(text, "%s%s%s%s", before, name, equals, number);
}

// "5 range=40 reload=1"
static char *block_value(const Block *block) {
    GString *text = g_string_new(NULL);
    append_millionths(text, "", "", "", block->mass_g);
    for (BlockParameter parameter = 0; parameter < PARAMETER_COUNT; parameter++) {
        const double value = block_parameter(block, parameter);
        if (value > 0 || (block_has_parameter(block->kind, parameter) && parameter != PARAMETER_RADIUS))
            append_millionths(text, " ", block_parameter_name(parameter), "=", nearest_whole(value * MILLIONTHS));
    }
    return g_string_free(text, FALSE);
}

// A machine's name comes from no INI file, and may have no spelling in one.
static char *spell_name(const char *name) {
    char *spelling = ini_text_spell(name);
    return spelling ? spelling : g_strdup("?");
}

char *design_format(const Design *design) {
    GString *text = g_string_new(NULL);
    g_autofree char *name = spell_name(design->name);
    g_autofree char *module = spell_name(design->module);
    g_string_append_printf(text, "[design]\nname = %s\nmodule = %s\n\n[hull]\nchassis = %s", name, module,
                           CHASSIS_NAMES[design->chassis]);
    append_millionths(text, "\n", "chassis_mass", " = ", design->chassis_g);
    append_millionths(text, "\n", "engine_mass", " = ", design->engine_g);
    append_millionths(text, "\n", "armour_mass", " = ", design->armour_g);
    g_string_append(text, "\n\n[blocks]");
    for (size_t i = 0; i < design->block_count; i++) {
        g_autofree char *value = block_value(&design->blocks[i]);
        g_string_append_printf(text, "\n%s = %s", BLOCK_NAMES[design->blocks[i].kind], value);
    }
    g_string_append_c(text, '\n');
    return g_string_free(text, FALSE);
}

// From the last, so that the lines of those before stay where they are.
static void rewrite_blocks(GString *text, const Design *old, const Design *design) {
    size_t kept = 0;
    while (kept < design->block_count && design->blocks[kept].line > 0)
        kept++;
    for (size_t i = old->block_count, next = kept; i-- > 0;) {
        const Block *before = &old->blocks[i];
        if (next == 0 || design->blocks[next - 1].line != before->line) {
            ini_text_remove(text, before->line);
            continue;
        }
        g_autofree char *old_value = block_value(before);
        g_autofree char *value = block_value(&design->blocks[--next]);
        if (!g_str_equal(value, old_value))
            ini_text_replace(text, before->line, value);
    }
    for (size_t i = kept; i < design->block_count; i++) {
        g_autofree char *value = block_value(&design->blocks[i]);
        ini_text_add(text, "blocks", BLOCK_NAMES[design->blocks[i].kind], value);
    }
}

static void rewrite_mass(GString *text, const char *key, int64_t old_g, int64_t mass_g) {
    g_autofree char *value = text_from_decimal(mass_g, TONNE);
    if (mass_g != old_g)
        ini_text_set(text, "hull", key, value);
}

char *design_rewrite(const Design *design, const Rules *rules, const char *text) {
    g_autoptr(Design) old = design_read(rules, "", text, strlen(text), NULL);
    g_assert(old);
    GString *result = g_string_new(text);
    rewrite_blocks(result, old, design);
    ini_text_set(result, "design", "name", design->name);
    if (!g_str_equal(design->module, old->module))
        ini_text_set(result, "design", "module", design->module);
    if (design->chassis != old->chassis)
        ini_text_set(result, "hull", "chassis", CHASSIS_NAMES[design->chassis]);
    rewrite_mass(result, "chassis_mass", old->chassis_g, design->chassis_g);
    rewrite_mass(result, "engine_mass", old->engine_g, design->engine_g);
    rewrite_mass(result, "armour_mass", old->armour_g, design->armour_g);
    return g_string_free(result, FALSE);
}
