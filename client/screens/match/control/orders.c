#include "client/screens/match/control/orders.h"

#include "client/ui/translate.h"

// One command in the making: parties that run the same algorithm get it together, and so travel as a group.
typedef struct {
    const char *algorithm;
    const Argument *arguments;
    size_t argument_count;
    GArray *units, *formations;
    bool army;
} Dispatch;

static void clear_dispatch(void *element) {
    Dispatch *dispatch = element;
    g_array_unref(dispatch->units);
    g_array_unref(dispatch->formations);
}

static GArray *dispatches_new(void) {
    GArray *dispatches = g_array_new(false, false, sizeof(Dispatch));
    g_array_set_clear_func(dispatches, clear_dispatch);
    return dispatches;
}

static Dispatch *dispatch_of(GArray *dispatches, const ViewAlgorithm *algorithm, const Argument *arguments) {
    for (guint i = 0; i < dispatches->len; i++) {
        Dispatch *dispatch = &g_array_index(dispatches, Dispatch, i);
        if (g_str_equal(dispatch->algorithm, algorithm->name) && dispatch->arguments == arguments)
            return dispatch;
    }
    const Dispatch added = {.algorithm = algorithm->name,
                            .arguments = arguments,
                            .argument_count = algorithm->parameter_count,
                            .units = g_array_new(false, false, sizeof(uint32_t)),
                            .formations = g_array_new(false, false, sizeof(uint32_t))};
    g_array_append_val(dispatches, added);
    return &g_array_index(dispatches, Dispatch, dispatches->len - 1);
}

static void address(Dispatch *dispatch, const Party *party) {
    if (party->level == VIEW_LEVEL_UNIT)
        g_array_append_vals(dispatch->units, party->units->data, party->units->len);
    else if (party->level == VIEW_LEVEL_FORMATION)
        g_array_append_vals(dispatch->formations, &party->formation, 1);
    else
        dispatch->army = true;
}

static void send_all(Controls *control, const GArray *dispatches, ButtonKind kind, bool queued) {
    for (guint i = 0; i < dispatches->len; i++) {
        const Dispatch *dispatch = &g_array_index(dispatches, Dispatch, i);
        COMMAND_SEND(&control->sink, ORDER, .units = dispatch->units, .formations = dispatch->formations,
                     .army = dispatch->army, .name = dispatch->algorithm, .arguments = dispatch->arguments,
                     .argument_count = dispatch->argument_count, .flag = queued);
    }
    control->given[kind]++;
    audio_play(control->audio, kind == BUTTON_ATTACK ? SOUND_ATTACK_ORDER : SOUND_ORDER);
}

ViewParameterType target_type(const View *view, Target target) {
    const ViewObject *object = view_object(view, target.object);
    if (!object || object_has(object, OBJECT_WRECK))
        return ASK_POINT;
    return object_is_hostile(view, object) ? ASK_CONTACT : ASK_UNIT;
}

Argument target_argument(const View *view, Target target, ViewParameterType type) {
    return (Argument){.type = type, .point = sector_point_near(view, target.point), .object = target.object};
}

const ViewAlgorithm *order_default(const Controls *control, const Button *button) {
    const char *preferred = g_hash_table_lookup(control->preferences, button->name);
    for (guint i = 0; i < button->choices->len; i++) {
        const ViewAlgorithm *choice = g_ptr_array_index(button->choices, i);
        if (g_strcmp0(choice->name, preferred) == 0)
            return choice;
    }
    return button->choices->len > 0 ? g_ptr_array_index(button->choices, 0) : NULL;
}

static bool takes(const ViewAlgorithm *algorithm, const Argument *arguments, size_t count) {
    bool fits = algorithm->parameter_count == count;
    for (size_t i = 0; fits && i < count; i++)
        fits = algorithm->parameters[i].type == arguments[i].type;
    return fits;
}

// The party's algorithm for the button and the arguments: the preferred one, or else the first. NULL if none fits.
static const ViewAlgorithm *resolve(const Party *party, const char *button, const char *preferred,
                                    const Argument *arguments, size_t count) {
    const ViewAlgorithm *found = NULL;
    for (guint i = 0; i < party->algorithms->len; i++) {
        const ViewAlgorithm *algorithm = g_ptr_array_index(party->algorithms, i);
        if (algorithm_is_of_button(algorithm->name, button) && takes(algorithm, arguments, count) &&
            (!found || g_strcmp0(algorithm->name, preferred) == 0))
            found = algorithm;
    }
    return found;
}

static const ViewAlgorithm *resolve_standard(const Controls *control, const Party *party, ButtonKind kind,
                                             const Argument *argument) {
    const char *name = button_name(kind);
    return party_serves(party, kind)
               ? resolve(party, name, g_hash_table_lookup(control->preferences, name), argument, 1)
               : NULL;
}

// In an attack the unarmed keep with a fighter, rather than drive on alone into the enemy. Its object is 0 if none is
// selected.
static Argument escort_of(const Controls *control) {
    for (guint i = 0; i < control->palette.parties->len; i++) {
        const Party *party = palette_party(&control->palette, i);
        if (party_serves(party, BUTTON_ATTACK))
            return (Argument){.type = ASK_UNIT, .object = g_array_index(party->units, uint32_t, 0)};
    }
    return (Argument){.type = ASK_UNIT};
}

static size_t backlog_of(const View *view, uint32_t factory) {
    size_t backlog = 0;
    size_t count = 0;
    const ProductionRecord *entries = view_production(view, &count);
    for (size_t i = 0; i < count; i++)
        backlog += (uint32_t)entries[i].factory == factory;
    return backlog;
}

// One click queues one thing, however many factories or laboratories are selected: the least busy takes it, and equals
// take turns, since the last click may not show in the queue yet.
static void keep_one_addressee(const Controls *control, GArray *dispatches, uint32_t turn) {
    g_array_set_size(dispatches, 1);
    const Dispatch *dispatch = &g_array_index(dispatches, Dispatch, 0);
    GArray *units = dispatch->units;
    g_array_set_size(dispatch->formations, units->len > 0 ? 0 : MIN(dispatch->formations->len, 1));
    if (units->len == 0)
        return;
    uint32_t chosen = 0;
    size_t least = SIZE_MAX;
    for (guint i = 0; i < units->len; i++) {
        const uint32_t unit = g_array_index(units, uint32_t, (i + turn) % units->len);
        const size_t backlog = backlog_of(control->view, unit);
        if (backlog < least) {
            least = backlog;
            chosen = unit;
        }
    }
    g_array_set_size(units, 1);
    g_array_index(units, uint32_t, 0) = chosen;
}

void order_request(Controls *control, bool queued) {
    const Request *request = &control->request;
    const Palette *palette = request->is_for_army ? &control->army_palette : &control->palette;
    const ButtonKind kind = palette_find(palette, request->button)->kind;
    const size_t count = request->arguments->len;
    const Argument *arguments = count > 0 ? &g_array_index(request->arguments, Argument, 0) : NULL;
    const Argument escort = escort_of(control);

    const char *preferred =
        request->is_explicit ? request->algorithm->name : g_hash_table_lookup(control->preferences, request->button);

    g_autoptr(GArray) dispatches = dispatches_new();
    for (guint i = 0; i < palette->parties->len; i++) {
        const Party *party = palette_party(palette, i);
        const ViewAlgorithm *algorithm = NULL;
        if (party_serves(party, kind)) {
            if ((algorithm = resolve(party, request->button, preferred, arguments, count)))
                address(dispatch_of(dispatches, algorithm, arguments), party);
        } else if (kind == BUTTON_ATTACK) {
            if ((algorithm = resolve_standard(control, party, BUTTON_GUARD, &escort)))
                address(dispatch_of(dispatches, algorithm, &escort), party);
        }
    }
    if (dispatches->len == 0) {
        control_refuse(control, _("Nothing that is selected can do that"));
        return;
    }
    const bool fills_queue = kind == BUTTON_PRODUCE || kind == BUTTON_RESEARCH;
    if (fills_queue)
        keep_one_addressee(control, dispatches, control->given[kind]);
    send_all(control, dispatches, kind, queued && !fills_queue);
}

// ---- The right click

typedef struct {
    Argument object, point, escort;
} ClickArguments;

typedef struct {
    ButtonKind kind;
    const ViewAlgorithm *algorithm; // NULL if the party has nothing to do
    const Argument *argument;
} Intent;

static ClickArguments arguments_of_click(const Controls *control, Target target) {
    const View *view = control->view;
    const ViewObject *object = view_object(view, target.object);
    if (object && object_has(object, OBJECT_WRECK))
        target.point = object_place(object);
    else if (object && is_at_peace_with(view, object->record.colony))
        target.object = 0;
    return (ClickArguments){target_argument(view, target, target_type(view, target)),
                            target_argument(view, target, ASK_POINT), escort_of(control)};
}

static bool has_loose_concentrate(const View *view, Point point) {
    const Cell cell = cell_of(point);
    const TileRecord *tile = view_tile(view, cell.x >> VIEW_TILE_SHIFT, cell.y >> VIEW_TILE_SHIFT);
    return tile && tile->concentrate >= GAUGE_UNIT;
}

// Bit `kind` is set for each button that would make sense, if the party has it.
static uint32_t sensible_buttons(const View *view, const Party *party, Target target, Point point) {
    const ViewObject *object = view_object(view, target.object);
    if (!object) {
        return (deposit_at(view, target.point) ? 1U << BUTTON_MINE : 0) |
               (has_loose_concentrate(view, point) ? 1U << BUTTON_LOAD : 0);
    }
    if (object_has(object, OBJECT_WRECK))
        return 1U << BUTTON_LOAD;
    if (object_is_hostile(view, object))
        return is_at_peace_with(view, object->record.colony) ? 0 : 1U << BUTTON_ATTACK;
    const BlockSet blocks = object_blocks(view, object);
    const bool digs_there = object_has(object, OBJECT_DIGGING) && deposit_at(view, target.point);
    return 1U << BUTTON_GUARD | (digs_there ? 1U << BUTTON_MINE : 0) |
           (party->has_cargo && block_set_has(blocks, BLOCK_REFINERY) ? 1U << BUTTON_UNLOAD : 0) |
           (object->record.armour < object->record.greatest_armour ? 1U << BUTTON_REPAIR : 0) |
           (party->needs_energy && block_set_has(blocks, BLOCK_REACTOR) ? 1U << BUTTON_RECHARGE : 0);
}

static Intent intent_of(const Controls *control, const Party *party, Target target, const ClickArguments *click) {
    static const ButtonKind BY_PRIORITY[] = {BUTTON_ATTACK, BUTTON_MINE,     BUTTON_LOAD,  BUTTON_UNLOAD,
                                             BUTTON_REPAIR, BUTTON_RECHARGE, BUTTON_GUARD, BUTTON_MOVE};
    uint32_t sensible = sensible_buttons(control->view, party, target, click->point.point) | 1U << BUTTON_MOVE;
    // A click into the midst of a crowd means that place, not that half of it is to guard the other half.
    if (selection_has(&control->selection, target.object))
        sensible &= ~(1U << BUTTON_GUARD);
    if (click->object.type == ASK_CONTACT && click->escort.object != 0 && !party_serves(party, BUTTON_ATTACK))
        return (Intent){BUTTON_GUARD, resolve_standard(control, party, BUTTON_GUARD, &click->escort), &click->escort};
    for (size_t i = 0; i < G_N_ELEMENTS(BY_PRIORITY); i++) {
        const ButtonKind kind = BY_PRIORITY[i];
        if ((sensible & 1U << kind) == 0)
            continue;
        const bool is_of_place = kind == BUTTON_MINE || kind == BUTTON_LOAD || kind == BUTTON_MOVE;
        const Argument *argument = is_of_place ? &click->point : &click->object;
        const ViewAlgorithm *algorithm = resolve_standard(control, party, kind, argument);
        if (algorithm)
            return (Intent){kind, algorithm, argument};
    }
    return (Intent){0};
}

static bool sets_rally(const Controls *control) {
    const Palette *palette = &control->palette;
    return palette_all_have(palette, BLOCK_FACTORY) && palette_party(palette, 0)->level == VIEW_LEVEL_UNIT;
}

bool order_obvious_kind(const Controls *control, Target target, ButtonKind *kind) {
    const ClickArguments click = arguments_of_click(control, target);
    for (guint i = 0; !sets_rally(control) && i < control->palette.parties->len; i++) {
        const Intent intent = intent_of(control, palette_party(&control->palette, i), target, &click);
        *kind = intent.kind;
        if (intent.algorithm && intent.argument != &click.escort)
            return true;
    }
    return false;
}

// A click on a selected factory takes the rally point away.
static void set_rally(Controls *control, Target target) {
    const Point point = sector_point_near(control->view, target.point);
    COMMAND_SEND(&control->sink, SET_RALLY, .units = control->selection.ids,
                 .point = selection_has(&control->selection, target.object) ? NULL : &point);
    control_mark(control, (Target){.point = target.point}, BUTTON_PRODUCE);
    audio_play(control->audio, SOUND_ORDER);
}

void order_obvious(Controls *control, Target target, bool queued) {
    const Palette *palette = &control->palette;
    if (palette->parties->len == 0)
        return;
    if (sets_rally(control)) {
        set_rally(control, target);
        return;
    }
    const ClickArguments click = arguments_of_click(control, target);
    g_autoptr(GArray) dispatches = dispatches_new();
    Intent shown = {0};
    for (guint i = 0; i < palette->parties->len; i++) {
        const Intent intent = intent_of(control, palette_party(palette, i), target, &click);
        if (!intent.algorithm)
            continue;
        address(dispatch_of(dispatches, intent.algorithm, intent.argument), palette_party(palette, i));
        if (shown.kind == BUTTON_MOVE || intent.kind == BUTTON_ATTACK)
            shown = intent;
    }
    if (!shown.algorithm) {
        control_refuse(control, _("Needs an engine"));
        return;
    }
    control_mark(control, shown.argument == &click.point ? (Target){.point = target.point} : target, shown.kind);
    send_all(control, dispatches, shown.kind, queued);
}
