#include "client/screens/match/control/request.h"

#include "client/screens/match/control/orders.h"
#include "client/ui/translate.h"

enum { SEVERAL = 5 };

const ViewParameter *request_parameter(const Controls *control) {
    return &control->request.algorithm->parameters[control->request.arguments->len];
}

const Button *request_button(const Controls *control) {
    const Request *request = &control->request;
    if (!request->algorithm)
        return NULL;
    return palette_find(request->is_for_army ? &control->army_palette : &control->palette, request->button);
}

static bool is_clicked(ViewParameterType type) {
    return type == ASK_POINT || type == ASK_UNIT || type == ASK_CONTACT;
}

static bool names_design(const ViewParameter *parameter) {
    return parameter->type == ASK_TEXT && g_str_equal(parameter->name, "design");
}

Question request_question(const Controls *control) {
    if (!control->request.algorithm)
        return QUESTION_NONE;
    const ViewParameter *parameter = request_parameter(control);
    if (is_clicked(parameter->type))
        return QUESTION_TARGET;
    const bool is_listed = parameter->type == ASK_CASE || parameter->type == ASK_BOOLEAN || names_design(parameter);
    return is_listed ? QUESTION_OPTION : QUESTION_FIELD;
}

bool request_takes_line(const Controls *control) {
    const ViewAlgorithm *algorithm = control->request.algorithm;
    return algorithm && algorithm->parameter_count == 2 && algorithm->parameters[0].type == ASK_POINT &&
           algorithm->parameters[1].type == ASK_POINT;
}

static void order_if_complete(Controls *control, bool queued) {
    Request *request = &control->request;
    const ViewAlgorithm *algorithm = request->algorithm;
    if (request->arguments->len < algorithm->parameter_count)
        return;
    order_request(control, queued);
    const ButtonKind kind = request_button(control)->kind;
    const bool is_menu = kind == BUTTON_PRODUCE || kind == BUTTON_RESEARCH;
    const bool is_single = algorithm->parameter_count == 1;
    const bool is_aimed = request_takes_line(control) || (is_single && is_clicked(algorithm->parameters[0].type));
    if ((is_single && is_menu) || (queued && is_aimed))
        g_array_set_size(request->arguments, 0);
    else
        control_end_request(control);
}

static void give(Controls *control, Argument argument, bool queued) {
    g_array_append_val(control->request.arguments, argument);
    order_if_complete(control, queued);
}

// The standard variants, such as firing at the ground, are for one occasion: only a module's own become the default.
static void remember_choice(Controls *control, const Button *button, const ViewAlgorithm *choice) {
    const Party *party = control->palette.parties->len > 0 ? palette_party(&control->palette, 0) : NULL;
    const ViewModule *root = party ? party->module : NULL;
    while (root && root->parent)
        root = root->parent;
    const bool is_standard = root && g_ptr_array_find(root->algorithms, choice, NULL);
    if (!is_standard || g_str_equal(choice->name, button->name))
        g_hash_table_insert(control->preferences, g_strdup(button->name), g_strdup(choice->name));
}

void request_begin(Controls *control, const Button *button, bool for_army, const ViewAlgorithm *choice, bool queued) {
    if (button->refusal) {
        control_refuse(control, _(button->refusal));
        return;
    }
    control_end_request(control);
    if (choice)
        remember_choice(control, button, choice);
    Request *request = &control->request;
    request->algorithm = choice ? choice : order_default(control, button);
    request->button = g_strdup(button->name);
    request->is_for_army = for_army;
    request->is_explicit = choice != NULL;

    const ViewObject *leader = selection_leader(&control->selection);
    if (request->algorithm->parameter_count == 0)
        order_if_complete(control, queued);
    else if (button->kind == BUTTON_SHIELD && !for_army && request_parameter(control)->type == ASK_BOOLEAN)
        give(control, (Argument){.type = ASK_BOOLEAN, .integer = !object_has(leader, OBJECT_FIELD_UP)}, queued);
    else if (request_question(control) == QUESTION_OPTION)
        control->page = 0;
}

void request_open_menu(Controls *control) {
    const Palette *palette = &control->palette;
    const bool builds = palette_all_have(palette, BLOCK_FACTORY);
    if (!builds && !palette_all_have(palette, BLOCK_LABORATORY))
        return;
    const Button *button = palette_find(palette, button_name(builds ? BUTTON_PRODUCE : BUTTON_RESEARCH));
    const ViewAlgorithm *algorithm = order_default(control, button);
    if (algorithm && algorithm->parameter_count > 0 &&
        (builds ? names_design(&algorithm->parameters[0]) : algorithm->parameters[0].type == ASK_CASE))
        request_begin(control, button, false, NULL, false);
}

// The button's algorithm whose first parameter is of the type: its default if that will do.
static const ViewAlgorithm *choice_taking(const Controls *control, ViewParameterType type) {
    const Button *button = request_button(control);
    const ViewAlgorithm *usual = order_default(control, button);
    const ViewAlgorithm *found = NULL;
    for (guint i = 0; i < button->choices->len; i++) {
        const ViewAlgorithm *choice = g_ptr_array_index(button->choices, i);
        if (choice->parameter_count > 0 && choice->parameters[0].type == type && (!found || choice == usual))
            found = choice;
    }
    return found;
}

void request_give_target(Controls *control, Target target, bool queued) {
    Request *request = &control->request;
    const ViewParameterType offered = target_type(control->view, target);
    if (request->arguments->len == 0 && !request->is_explicit) {
        const ViewAlgorithm *fitting = choice_taking(control, offered);
        fitting = fitting ? fitting : choice_taking(control, ASK_POINT);
        request->algorithm = fitting ? fitting : request->algorithm;
    }
    const ViewParameterType wanted = request_parameter(control)->type;
    if (wanted != ASK_POINT && wanted != offered) {
        control_refuse(control, wanted == ASK_UNIT ? _("Click a friendly unit") : _("Click an enemy"));
        return;
    }
    control_mark(control, wanted == ASK_POINT ? (Target){.point = target.point} : target,
                 request_button(control)->kind);
    give(control, target_argument(control->view, target, wanted), queued);
}

// The colony's own designs come first; then the stock ones, with the most used under the handiest keys.
static int menu_rank(const Option *option) {
    static const char *const STOCK[] = {"Miner",      "Hauler",     "Tanker",  "Scout",    "Tank",       "Rocketeer",
                                        "Brawler",    "Helicopter", "Outpost", "Repairer", "Laboratory", "Factory",
                                        "Prospector", "Gate",       "Depot",   "Grader",   "Harbour",    "Port",
                                        "Ferry",      "Gunboat",    "Beacon",  "Airfield", NULL};
    return catalogue_find(STOCK, option->name);
}

static int compare_designs(gconstpointer a, gconstpointer b) {
    return menu_rank(a) - menu_rank(b);
}

GArray *request_options(const Controls *control) {
    GArray *options = g_array_new(false, false, sizeof(Option));
    const ViewParameter *parameter = request_parameter(control);
    if (parameter->type == ASK_BOOLEAN) {
        const Option truths[] = {{.name = "true", .value = 1}, {.name = "false"}};
        g_array_append_vals(options, truths, G_N_ELEMENTS(truths));
    }
    const bool is_tech = g_str_equal(parameter->type_name, "Tech") && parameter->case_count == TECH_COUNT;
    // The technologies of supply lines open the way to so much that they come first.
    for (int32_t i = FIRST_SUPPLY_TECH; is_tech && view_match(control->view)->supply_lines && i < TECH_COUNT; i++)
        g_array_append_vals(options, &(Option){parameter->cases[i], i, .is_tech = true}, 1);
    for (size_t i = 0; i < (is_tech ? FIRST_SUPPLY_TECH : parameter->case_count); i++)
        g_array_append_vals(options, &(Option){parameter->cases[i], (int32_t)i, .is_tech = is_tech}, 1);
    for (int32_t i = 1; names_design(parameter) && (size_t)i <= view_design_count(control->view); i++) {
        const ViewDesign *known = view_design(control->view, i);
        if (known && known->buildable)
            g_array_append_vals(options, &(Option){known->design->name, i, .design = known->design}, 1);
    }
    if (names_design(parameter))
        g_array_sort(options, compare_designs);
    return options;
}

void request_give_option(Controls *control, const Option *option, bool several) {
    const bool repeats =
        several && request_button(control)->kind == BUTTON_PRODUCE && control->request.algorithm->parameter_count == 1;
    const Argument argument = {
        .type = request_parameter(control)->type, .integer = option->value, .text = option->name};
    for (int i = 0; i < (repeats ? SEVERAL : 1); i++)
        give(control, argument, several);
}

static bool parse_number(const char *text, double *number) {
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*number);
}

bool request_give_text(Controls *control, const char *text) {
    Argument argument = {.type = request_parameter(control)->type,
                         .text = g_string_chunk_insert(control->request.texts, text)};
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    if (argument.type == ASK_INTEGER &&
        !g_ascii_string_to_signed(trimmed, 10, G_MININT64, G_MAXINT64, &argument.integer, NULL)) {
        control_refuse(control, _("Type a whole number, such as 12"));
        return false;
    }
    if (argument.type == ASK_NUMBER && !parse_number(trimmed, &argument.number)) {
        control_refuse(control, _("Type a number, such as 2.5"));
        return false;
    }
    give(control, argument, false);
    return true;
}

size_t request_page_count(const Controls *control) {
    size_t count = control->palette.buttons->len;
    if (request_question(control) == QUESTION_OPTION) {
        g_autoptr(GArray) options = request_options(control);
        count = options->len;
    }
    return MAX((count + PALETTE_PAGE_SIZE - 1) / PALETTE_PAGE_SIZE, 1);
}

void request_turn_page(Controls *control) {
    control->page = (control->page + 1) % request_page_count(control);
}

void request_press_slot(Controls *control, size_t slot, bool queued) {
    const size_t index = control->page * PALETTE_PAGE_SIZE + slot;
    if (request_question(control) == QUESTION_OPTION) {
        g_autoptr(GArray) options = request_options(control);
        if (index < options->len)
            request_give_option(control, &g_array_index(options, Option, index), queued);
    } else if (index < control->palette.buttons->len) {
        request_begin(control, palette_button(&control->palette, index), false, NULL, queued);
    }
}

void request_press_army_slot(Controls *control, size_t slot, bool queued) {
    const size_t index = control->army_page * ARMY_PAGE_SIZE + slot;
    if (index < control->army_palette.buttons->len)
        request_begin(control, palette_button(&control->army_palette, index), true, NULL, queued);
}
