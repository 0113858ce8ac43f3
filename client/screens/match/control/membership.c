#include "client/screens/match/control/membership.h"

#include "client/ui/translate.h"

// The selected units, sorted by whether they are members; and their formations, each once.
typedef struct {
    GArray *members, *lone_units, *formations;
    size_t manual_count;
} Roll;

static void roll_clear(Roll *roll) {
    g_array_unref(roll->members);
    g_array_unref(roll->lone_units);
    g_array_unref(roll->formations);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Roll, roll_clear)

static GArray *ids_new(void) {
    return g_array_new(false, false, sizeof(uint32_t));
}

static Roll call_roll(const Controls *control) {
    Roll roll = {.members = ids_new(), .lone_units = ids_new(), .formations = ids_new()};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; !control->selection.is_foreign && i < selection_count(&control->selection); i++) {
        const ViewObject *unit = selection_object(&control->selection, i);
        const uint32_t formation = (uint32_t)unit->record.formation;
        g_array_append_vals(formation != 0 ? roll.members : roll.lone_units, &unit->record.id, 1);
        roll.manual_count += formation != 0 && object_has(unit, OBJECT_MANUAL);
        if (formation != 0 && g_hash_table_add(seen, GUINT_TO_POINTER(formation)))
            g_array_append_val(roll.formations, formation);
    }
    return roll;
}

Membership membership_survey(const Controls *control) {
    g_auto(Roll) roll = call_roll(control);
    return (Membership){.formation = roll.formations->len == 1 ? g_array_index(roll.formations, uint32_t, 0) : 0,
                        .members = roll.members->len,
                        .manual_members = roll.manual_count,
                        .lone_units = roll.lone_units->len};
}

// Answers the player either way.
static bool confirm(Controls *control, bool is_possible, const char *refusal) {
    if (is_possible)
        audio_play(control->audio, SOUND_ORDER);
    else
        control_refuse(control, refusal);
    return is_possible;
}

void membership_form(Controls *control) {
    g_auto(Roll) roll = call_roll(control);
    if (!confirm(control, roll.members->len + roll.lone_units->len > 0, _("Select some of your units first")))
        return;
    if (roll.formations->len == 1 && roll.lone_units->len > 0)
        COMMAND_SEND(&control->sink, JOIN, .units = roll.lone_units, .formations = roll.formations);
    else
        COMMAND_SEND(&control->sink, FORM, .units = control->selection.ids);
}

void membership_disband(Controls *control) {
    g_auto(Roll) roll = call_roll(control);
    if (confirm(control, roll.formations->len > 0, _("Select a formation first")))
        COMMAND_SEND(&control->sink, DISBAND, .formations = roll.formations);
}

void membership_set_manual(Controls *control, bool manual) {
    g_auto(Roll) roll = call_roll(control);
    if (confirm(control, roll.members->len > 0, _("Select a formation first")))
        COMMAND_SEND(&control->sink, SET_MANUAL, .units = roll.members, .flag = manual);
}

ViewLevel membership_module_level(const Controls *control) {
    return palette_party(&control->palette, 0)->level;
}

void membership_set_module(Controls *control, const ViewModule *module) {
    g_autoptr(GArray) units = ids_new();
    g_autoptr(GArray) formations = ids_new();
    for (guint i = 0; i < control->palette.parties->len; i++) {
        const Party *party = palette_party(&control->palette, i);
        if (party->level == module->level && party->level == VIEW_LEVEL_UNIT)
            g_array_append_vals(units, party->units->data, party->units->len);
        else if (party->level == module->level)
            g_array_append_vals(formations, &party->formation, 1);
    }
    if (confirm(control, units->len + formations->len > 0, _("Select some of your units first")))
        COMMAND_SEND(&control->sink, SET_MODULE, .units = units, .formations = formations, .name = module->name);
}
