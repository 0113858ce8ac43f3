#include "client/screens/match/control/palette.h"

#include "client/screens/match/control/network.h"
#include "client/ui/translate.h"

typedef struct {
    const char *name;
    bool needs_engine;
    BlockSet needs_one_of;
    const char *refusal;
} ButtonRule;

static const ButtonRule BUTTON_RULES[BUTTON_KIND_COUNT] = {
    [BUTTON_MOVE] = {"Move", true, 0, N_("Needs an engine")},
    [BUTTON_PATROL] = {"Patrol", true, 0, N_("Needs an engine")},
    [BUTTON_GUARD] = {"Guard", true, 0, N_("Needs an engine")},
    [BUTTON_RECHARGE] = {"Recharge", false, 1 << BLOCK_ACCUMULATOR, N_("Needs an accumulator")},
    [BUTTON_ATTACK] = {"Attack", false, BLOCK_SET_WEAPONS, N_("Needs a weapon")},
    [BUTTON_STOP] = {.name = "Stop"},
    [BUTTON_HOLD] = {.name = "Hold"},
    [BUTTON_PRODUCE] = {"Produce", false, 1 << BLOCK_FACTORY, N_("Needs a factory")},
    [BUTTON_RESEARCH] = {"Research", false, 1 << BLOCK_LABORATORY, N_("Needs a laboratory")},
    [BUTTON_MINE] = {"Mine", false, 1 << BLOCK_DRILL, N_("Needs a drill")},
    [BUTTON_REPAIR] = {"Repair", false, 1 << BLOCK_REPAIR, N_("Needs a repair block")},
    [BUTTON_SHIELD] = {"Shield", false, 1 << BLOCK_SHIELD, N_("Needs a shield generator")},
    [BUTTON_LOAD] = {"Load", false, 1 << BLOCK_HOLD, N_("Needs a hold")},
    [BUTTON_UNLOAD] = {"Unload", false, 1 << BLOCK_HOLD, N_("Needs a hold")},
    [BUTTON_SCOUT] = {"Scout", true, 0, N_("Needs an engine")},
    [BUTTON_TELEPORT] = {"Teleport", true, 0, N_("Needs an engine")},
};

const char *button_name(ButtonKind kind) {
    return BUTTON_RULES[kind].name;
}

size_t button_name_length(const char *algorithm) {
    return algorithm[0] == '\0' ? 0 : 1 + strcspn(algorithm + 1, "_");
}

bool algorithm_is_of_button(const char *algorithm, const char *button) {
    const size_t length = strlen(button);
    return strncmp(algorithm, button, length) == 0 && (algorithm[length] == '\0' || algorithm[length] == '_');
}

bool party_serves(const Party *party, ButtonKind kind) {
    const ButtonRule *rule = &BUTTON_RULES[kind];
    return party->level == VIEW_LEVEL_ARMY ||
           ((party->moves || !rule->needs_engine) && (rule->needs_one_of == 0 || (party->blocks & rule->needs_one_of)));
}

static void clear_party(void *element) {
    Party *party = element;
    g_array_unref(party->units);
    g_ptr_array_unref(party->algorithms);
}

static void clear_button(void *element) {
    Button *button = element;
    g_ptr_array_unref(button->choices);
}

void palette_init(Palette *palette) {
    *palette = (Palette){.parties = g_array_new(false, false, sizeof(Party)),
                         .buttons = g_array_new(false, false, sizeof(Button))};
    g_array_set_clear_func(palette->parties, clear_party);
    g_array_set_clear_func(palette->buttons, clear_button);
}

void palette_clear(Palette *palette) {
    g_array_unref(palette->parties);
    g_array_unref(palette->buttons);
    arena_free(&palette->names);
}

static void empty(Palette *palette) {
    g_array_set_size(palette->parties, 0);
    g_array_set_size(palette->buttons, 0);
    arena_reset(&palette->names);
}

static void add_party(Palette *palette, const View *view, ViewLevel level, uint32_t formation, int32_t module_name) {
    const ViewModule *module = view_find_module(view, view_name(view, module_name));
    const Party party = {.level = level,
                         .formation = formation,
                         .units = g_array_new(false, false, sizeof(uint32_t)),
                         .module = module,
                         .algorithms = module ? view_module_palette(module) : g_ptr_array_new()};
    g_array_append_val(palette->parties, party);
}

// `indices` leads from what a party's units share to its index plus one.
static void enlist(Palette *palette, GHashTable *indices, const View *view, const ViewObject *unit) {
    const ObjectRecord *record = &unit->record;
    const bool has_cargo = record->cargo > 0;
    const bool needs_energy = record->energy < 0.9 * record->greatest_energy;
    const uint32_t formation = object_commander(unit);
    const uint64_t likeness = (uint64_t)record->design << 32 | (uint64_t)record->running.module << 2 |
                              (has_cargo ? 2U : 0U) | (needs_energy ? 1U : 0U);
    const uint64_t key = formation != 0 ? UINT64_C(1) << 63 | formation : likeness;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(indices, &key));
    if (number == 0) {
        const FormationRecord *known = view_formation(view, formation);
        if (formation == 0)
            add_party(palette, view, VIEW_LEVEL_UNIT, 0, record->running.module);
        else
            add_party(palette, view, VIEW_LEVEL_FORMATION, formation, known ? known->running.module : 0);
        number = palette->parties->len;
        g_hash_table_insert(indices, arena_copy(&palette->names, &key, sizeof key), GUINT_TO_POINTER(number));
    }
    Party *party = &g_array_index(palette->parties, Party, number - 1);
    if (formation != 0 || party->units->len == 0) {
        party->blocks |= object_blocks(view, unit);
        party->moves |= object_can_move(view, unit);
        party->has_cargo |= has_cargo;
        party->needs_energy |= needs_energy;
    }
    g_array_append_vals(party->units, &record->id, 1);
}

ButtonKind button_kind_of(const char *algorithm) {
    for (ButtonKind kind = 0; kind < BUTTON_KIND_COUNT; kind++) {
        if (kind != BUTTON_OWN && algorithm_is_of_button(algorithm, button_name(kind)))
            return kind;
    }
    return BUTTON_OWN;
}

static Button *button_for(Palette *palette, const char *algorithm) {
    for (guint i = 0; i < palette->buttons->len; i++) {
        if (algorithm_is_of_button(algorithm, palette_button(palette, i)->name))
            return &g_array_index(palette->buttons, Button, i);
    }
    const ButtonKind kind = button_kind_of(algorithm);
    const Button button = {.name = arena_text(&palette->names, algorithm, button_name_length(algorithm)),
                           .kind = kind,
                           .choices = g_ptr_array_new(),
                           .refusal = N_("The module has no algorithm for this")};
    g_array_append_val(palette->buttons, button);
    return &g_array_index(palette->buttons, Button, palette->buttons->len - 1);
}

static bool player_can_start(const ViewAlgorithm *algorithm) {
    for (size_t i = 0; i < algorithm->parameter_count; i++) {
        if (algorithm->parameters[i].type == ASK_NOTHING_FITS)
            return false;
    }
    return true;
}

static gboolean have_same_name(gconstpointer a, gconstpointer b) {
    const ViewAlgorithm *first = a;
    const ViewAlgorithm *second = b;
    return g_str_equal(first->name, second->name);
}

static void offer_algorithms(Palette *palette, const Party *party) {
    for (guint i = 0; i < party->algorithms->len; i++) {
        ViewAlgorithm *algorithm = g_ptr_array_index(party->algorithms, i);
        Button *button = button_for(palette, algorithm->name);
        const char *refusal = NULL;
        if (!party_serves(party, button->kind))
            refusal = BUTTON_RULES[button->kind].refusal;
        else if (!player_can_start(algorithm))
            refusal = N_("Takes an argument that only a program can give");
        else if (!g_ptr_array_find_with_equal_func(button->choices, algorithm, have_same_name, NULL))
            g_ptr_array_add(button->choices, algorithm);
        button->refusal = button->choices->len > 0 ? NULL : refusal;
    }
}

// A grader would wait for a resource, but fails without the technology.
static void lock_unknown_roads(Palette *palette, const View *view) {
    for (guint i = 0; i < palette->buttons->len; i++) {
        Button *button = &g_array_index(palette->buttons, Button, i);
        const Needs lacking = needs_lacking(view, network_rules(view)->roads[road_of_button(button->name)].needs, NULL);
        if (lacking.techs != 0) {
            g_autofree char *text = needs_text(lacking);
            button->refusal = arena_text(&palette->names, text, strlen(text));
        }
    }
}

// What a unit can do comes before what it cannot, so that its own work is on the first page.
static int unit_rank(const Button *button) {
    return (int)button->kind + (button->refusal && button->kind > BUTTON_HOLD ? BUTTON_KIND_COUNT : 0);
}

static int compare_unit_buttons(gconstpointer a, gconstpointer b) {
    return unit_rank(a) - unit_rank(b);
}

// Handing the whole colony to its program should not be the first key.
static int army_rank(const Button *button) {
    return button->kind == BUTTON_STOP ? 2 : g_str_equal(button->name, "Main");
}

static int compare_army_buttons(gconstpointer a, gconstpointer b) {
    return army_rank(a) - army_rank(b);
}

void palette_of_selection(Palette *palette, const View *view, const Selection *selection) {
    empty(palette);
    if (selection->is_foreign || selection_count(selection) == 0)
        return;
    g_autoptr(GHashTable) indices = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (size_t i = 0; i < selection_count(selection); i++)
        enlist(palette, indices, view, selection_object(selection, i));
    for (ButtonKind kind = 0; kind < BUTTON_KIND_COUNT; kind++) {
        if (kind != BUTTON_OWN)
            button_for(palette, button_name(kind));
    }
    for (guint i = 0; i < palette->parties->len; i++)
        offer_algorithms(palette, palette_party(palette, i));
    g_array_sort(palette->buttons, compare_unit_buttons);
    lock_unknown_roads(palette, view);
}

void palette_of_army(Palette *palette, const View *view) {
    empty(palette);
    const ColonyRecord *colony = is_spectating(view) ? NULL : view_colony(view, view_match(view)->own_colony);
    if (!colony)
        return;
    add_party(palette, view, VIEW_LEVEL_ARMY, 0, colony->army.module);
    offer_algorithms(palette, palette_party(palette, 0));
    g_array_sort(palette->buttons, compare_army_buttons);
}

const Button *palette_find(const Palette *palette, const char *name) {
    for (guint i = 0; i < palette->buttons->len; i++) {
        if (g_str_equal(palette_button(palette, i)->name, name))
            return palette_button(palette, i);
    }
    return NULL;
}

bool palette_all_have(const Palette *palette, BlockKind block) {
    bool all = palette->parties->len > 0;
    for (guint i = 0; all && i < palette->parties->len; i++)
        all = block_set_has(palette_party(palette, i)->blocks, block);
    return all;
}
