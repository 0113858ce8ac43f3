#include "client/screens/workshop/designer/dials.h"

#include "client/ui/field.h"
#include "client/ui/translate.h"
#include "common/base/text.h"
#include "common/rules/amounts.h"

#define HEAVIEST_ON_SLIDER_T 500.0

// Values are counted in millionths, as a design's file has them: grams, for a mass.
enum { MILLION = 1000000, GREATEST_TYPED = 99999 };

typedef struct {
    const char *name, *label, *unit, *tooltip;
    int part;
    Bounds bounds; // of the slider
    double step;   // of the slider; 0 for a mass, whose slider is finest at the light end
    Colour colour;
} Dial;

static float share_of(const Dial *dial, double value) {
    const double span = dial->bounds.greatest - dial->bounds.least;
    const double past_least = CLAMP(value - dial->bounds.least, 0, span);
    return (float)(dial->step > 0 ? past_least / span : log1p(past_least) / log1p(span));
}

static double value_at(const Dial *dial, float share) {
    const double span = dial->bounds.greatest - dial->bounds.least;
    const double value = dial->bounds.least + (dial->step > 0 ? share * span : expm1(share * log1p(span)));
    const double coarse_step = value < 50 ? 0.5 : 5;
    const double mass_step = value < 10 ? 0.1 : coarse_step;
    const double step = dial->step > 0 ? dial->step : mass_step;
    return CLAMP(round(value / step) * step, dial->bounds.least, dial->bounds.greatest);
}

// "2,5" is 2.5, but "1,500" could be either of two numbers.
static bool read_number(const char *typed, int64_t *value) {
    g_autofree char *text = g_strstrip(g_strdup(typed));
    char *comma = strchr(text, ',');
    if (comma != NULL && strlen(comma + 1) != 3) {
        *comma = '.';
    }
    return text_to_decimal(text, MILLION, value, NULL) && *value >= 0 && *value <= (int64_t)GREATEST_TYPED * MILLION;
}

static void build_field(Designer *designer, const Dial *dial, int64_t *value) {
    const char *key = ui_format(designer->ui, "%d %s", dial->part, dial->name);
    const bool was_typed_in = g_strcmp0(key, designer->typed_field) == 0;
    g_autofree char *number = text_from_decimal(*value, MILLION);
    g_autoptr(GString) text = g_string_new(was_typed_in ? designer->typed->str : number);
    int64_t typed = 0;
    const UiFieldResponse field =
        UI_FIELD(designer->ui, text, .name = "value", .font = FONT_MONO, .width = 84, .height = 25, .hint = dial->unit,
                 .max_characters = 12, .invalid = !read_number(text->str, &typed), .selects_on_click = true);
    if (field.changed && read_number(text->str, &typed)) {
        *value = typed;
    }
    if (field.focused) {
        settings_set_text(&designer->typed_field, key);
        g_string_assign(designer->typed, text->str);
    } else if (was_typed_in) {
        g_clear_pointer(&designer->typed_field, g_free);
        ui_ask_for_pass(designer->ui);
    }
}

static bool build_dial(Designer *designer, const Dial *dial, int64_t *value) {
    Ui *ui = designer->ui;
    const int64_t before = *value;
    UI_ROW (ui, .name = dial->name, .gap = 6) {
        UI_ROW (ui, .name = "label", .width = 84, .tooltip = dial->tooltip) {
            UI_LABEL(ui, dial->label, .font = FONT_LABEL, .colour = COLOUR_DIM);
        }
        UI_COLUMN (ui, .grow = 1) {
            float share = share_of(dial, (double)*value / MILLION);
            if (ui_tinted_slider(ui, "slider", &share, 0, dial->colour)) {
                *value = nearest_whole(value_at(dial, share) * MILLION);
            }
        }
        build_field(designer, dial, value);
    }
    designer->is_edited |= *value != before;
    return *value != before;
}

void mass_dial_build(Designer *designer, int part, int64_t *mass_g, int64_t least_g, bool is_at_fault) {
    build_dial(designer,
               &(Dial){.name = "mass",
                       .label = _("Mass"),
                       .unit = _("t"),
                       .part = part,
                       .bounds = {in_tonnes(least_g), HEAVIEST_ON_SLIDER_T},
                       .colour = is_at_fault ? COLOUR_ERROR : COLOUR_ACCENT},
               mass_g);
}

void parameter_dial_build(Designer *designer, int part, BlockParameter parameter) {
    static const struct {
        const char *label, *unit, *tooltip;
        double step;
        int64_t factor; // from the file's figure to the one shown
    } looks[PARAMETER_COUNT] = {
        [PARAMETER_RANGE] = {N_("Range"), N_("m"), N_("Twice the range gives half the power."), 1, 1},
        [PARAMETER_RELOAD] = {N_("Reload"), N_("s"),
                              N_("Slower shots are heavier. The damage a second stays the same."), 0.05, 1},
        [PARAMETER_RECHARGE] = {N_("Recovery"), "%",
                                N_("The share of its mass that restores the field. The rest holds it."), 1, 100},
        [PARAMETER_RADIUS] = {N_("Radius"), N_("m"),
                              N_("A wide field covers friends, and holds less. With 0, it hugs the hull."), 0.5, 1},
    };
    Block *block = &designer->design->blocks[part];
    const Bounds bounds = design_parameter_bounds(designer->design, designer->rules, parameter);
    const double factor = (double)looks[parameter].factor;
    const bool is_radius = parameter == PARAMETER_RADIUS;
    const Dial dial = {block_parameter_name(parameter),
                       _(looks[parameter].label),
                       _(looks[parameter].unit),
                       _(looks[parameter].tooltip),
                       part,
                       {is_radius ? 0 : bounds.least * factor, bounds.greatest * factor},
                       looks[parameter].step,
                       COLOUR_SHIELD};
    int64_t value = nearest_whole(block_parameter(block, parameter) * factor * MILLION);
    if (build_dial(designer, &dial, &value)) {
        const int64_t millionths = value / looks[parameter].factor;
        block_set_parameter(block, parameter, (double)millionths / MILLION);
    }
}
