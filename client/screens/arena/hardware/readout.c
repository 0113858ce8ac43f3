#include "client/screens/arena/hardware/readout.h"

#include "client/render/units/armaments.h"
#include "client/screens/arena/hardware/part_words.h"
#include "client/screens/blueprint.h"
#include "client/ui/translate.h"
#include "common/base/units.h"

#define LARGEST_RADIUS_M 2.5 // fills the board
#define HEADING ((float)PORTRAIT_ANGLE)

enum { CALLED_OUT = SOCKET_FIRST_WEAPON + MAIN_WEAPON_SLOTS, TILE_COLUMNS = 3, CALLOUTS_WIDTH = 250 };

typedef struct {
    Portrait portrait;
    double radius_m;
    Callout callouts[CALLED_OUT]; // their targets are in the machine's square of side 1
} Drawing;

static void paint_drawing(Ui *ui, Batch *batch, Rect place, const void *subject) {
    const Drawing *drawing = subject;
    const Vec2 middle = rect_centre(place);
    const float radius = fminf(place.height, place.width - CALLOUTS_WIDTH * ui_scale(ui)) * 0.47F;
    // A small machine is drawn smaller, but not so much as to lose its detail.
    const float diameter = radius * (0.85F + 0.4F * (float)fmin(1, drawing->radius_m / LARGEST_RADIUS_M));
    blueprint_draw_backdrop(ui, batch, place, fmaxf(1, radius), fmaxf(8, diameter / (float)drawing->radius_m / 4));
    portrait_draw(&drawing->portrait, middle, diameter, HEADING);
    for (int i = 0; i < CALLED_OUT; i++) {
        Callout callout = drawing->callouts[i];
        const Vec2 at = callout.target;
        callout.target = (Vec2){middle.x + (at.x * cosf(HEADING) - at.y * sinf(HEADING)) * diameter,
                                middle.y + (at.x * sinf(HEADING) + at.y * cosf(HEADING)) * diameter};
        blueprint_draw_callout(ui, batch, place, &callout);
    }
}

static void build_drawing(Ui *ui, Wardrobe *wardrobe, const Parts *parts, const Hardware *hardware, Socket marked) {
    const Mount right = armament_mount(SLOT_RIGHT_WEAPON);
    const Mount left = armament_mount(SLOT_LEFT_WEAPON);
    Drawing drawing = {
        portrait_of(wardrobe, hardware, parts, 0),
        hardware_figures(hardware, parts).platform->radius_m,
        {[SOCKET_PLATFORM] = {.target = {-0.2F, 0.4F}, .share = 0.84F, .is_right = true},
         [SOCKET_CPU] = {.target = {0.16F, 0}, .share = 0.16F, .is_right = true},
         [SOCKET_GENERATOR] = {.target = {-0.16F, 0}, .share = 0.84F},
         [SOCKET_ARMOUR] = {.target = {-0.06F, -0.22F}, .share = 0.5F},
         [SOCKET_FIRST_WEAPON +
             SLOT_RIGHT_WEAPON] = {.target = {right.x + 0.1F, right.y}, .share = 0.5F, .is_right = true},
         [SOCKET_FIRST_WEAPON + SLOT_LEFT_WEAPON] = {.target = {left.x + 0.1F, left.y}, .share = 0.16F}}};
    for (Socket socket = 0; socket < (Socket)CALLED_OUT; socket++) {
        Callout *callout = &drawing.callouts[socket];
        callout->title = part_name(socket_part(hardware, parts, socket));
        callout->detail = socket_title(ui, socket);
        callout->colour = socket == marked ? COLOUR_ACCENT : (Colour){0};
    }
    if (hardware_check(hardware, parts) == HARDWARE_TOO_HEAVY) {
        drawing.callouts[SOCKET_GENERATOR].colour = COLOUR_ERROR;
    }
    UI_COLUMN (ui, .look = LOOK_PANEL, .grow = 1, .padding = {6, 6}) {
        UI_LEAF(ui, .grow = 1, .paint = paint_drawing, .subject = ui_keep(ui, &drawing, sizeof drawing));
    }
}

// ---- Figures

static double weight_of(const MachineFigures *figures) {
    return figures->weight;
}

static double hit_points_of(const MachineFigures *figures) {
    return figures->platform->hit_points;
}

static double firepower_of(const MachineFigures *figures) {
    double per_second = 0;
    for (int slot = 0; slot < MAIN_WEAPON_SLOTS; slot++) {
        const WeaponPart *weapon = figures->weapons[slot];
        per_second += weapon->power * fmax(1, weapon->pellets) * TICKS_PER_SECOND / fmax(1, weapon->reload_ticks);
    }
    return per_second;
}

static double speed_of(const MachineFigures *figures) {
    return machine_speed_mps(figures, GAIT_FORWARD);
}

static double turning_of(const MachineFigures *figures) {
    return figures->platform->turn * TICKS_PER_SECOND * 180 / M_PI;
}

static double endurance_of(const MachineFigures *figures) {
    return figures->fuel /
           (figures->fuel_rate * figures->platform->gaits[GAIT_FORWARD].walking_fuel * TICKS_PER_SECOND);
}

typedef struct {
    const char *name, *label, *unit, *tooltip;
    double (*of)(const MachineFigures *figures);
    int decimals;
    double full; // fills its bar
} Measure;

static const Measure MEASURES[] = {
    {"weight", N_("Weight"), "", N_("Of all its parts and its fuel."), weight_of, 0, 3000},
    {"hit-points", N_("Hit points"), "", N_("The damage that destroys it."), hit_points_of, 0, 200},
    {"firepower", N_("Firepower"), N_("a second"), N_("The damage of both arms, if every shot hits bare metal."),
     firepower_of, 0, 60},
    {"speed", N_("Speed"), N_("m/s"), N_("Walking forward."), speed_of, 1, 10},
    {"turning", N_("Turning"), N_("°/s"), N_("How fast it turns on the spot."), turning_of, 0, 75},
    {"endurance", N_("Fuel lasts"), N_("s"),
     N_("Walking forward. Jumps burn much more, and with no fuel it cannot move."), endurance_of, 0, 300},
};

static void build_measure(Ui *ui, const Measure *measure, const MachineFigures *present,
                          const MachineFigures *offered) {
    const double value = measure->of(offered);
    const double change = value - measure->of(present);
    const bool is_weight = measure->of == weight_of;
    FigureTile tile = {.name = measure->name,
                       .label = _(measure->label),
                       .value = ui_format(ui, "%.*f", measure->decimals, value),
                       .unit = translate_if_any(measure->unit),
                       .share = (float)(value / measure->full),
                       .tooltip = _(measure->tooltip)};
    if (fabs(change) >= pow(10, -measure->decimals) / 2) {
        tile.note = ui_format(ui, "%+.*f", measure->decimals, change);
        tile.note_colour = (change > 0) != is_weight ? COLOUR_GOOD : COLOUR_WARNING;
    }
    if (is_weight && offered->weight_limit > 0) {
        tile.unit = ui_format(ui, _("of %g"), offered->weight_limit);
        tile.share = (float)(value / offered->weight_limit);
        tile.is_fault = value > offered->weight_limit;
    }
    figure_tile_build(ui, &tile);
}

static void build_overload(Ui *ui, const Parts *parts, Machine *machine, const MachineFigures *figures) {
    const int32_t generator = refit_generator_needed(machine, parts);
    const char *mend =
        generator >= 0 ? ui_format(ui, _("Fit “%s”"), part_name(&parts->parts[PART_GENERATOR][generator])) : NULL;
    const Remark remark = {.name = "fault",
                           .is_error = true,
                           .title = ui_format(ui, _("Too heavy by %g"), figures->weight - figures->weight_limit),
                           .text = _("Choose lighter parts, less fuel, a stronger generator or a tank."),
                           .mend = mend};
    if (remark_build(ui, &remark) == REMARK_MEND) {
        refit(machine, parts, SOCKET_GENERATOR, generator);
    }
}

void readout_build(Ui *ui, Wardrobe *wardrobe, const Parts *parts, Machine *machine, const Hardware *offered,
                   Socket marked) {
    const MachineFigures present = hardware_figures(&machine->hardware, parts);
    const MachineFigures shown = hardware_figures(offered, parts);
    build_drawing(ui, wardrobe, parts, offered, marked);
    UI_COLUMN (ui, .name = "figures", .look = LOOK_PANEL, .padding = {12, 12}, .gap = 6) {
        for (size_t first = 0; first < G_N_ELEMENTS(MEASURES); first += TILE_COLUMNS) {
            UI_ROW (ui, .gap = 6) {
                for (size_t i = first; i < first + TILE_COLUMNS; i++) {
                    build_measure(ui, &MEASURES[i], &present, &shown);
                }
            }
        }
        if (hardware_check(&machine->hardware, parts) == HARDWARE_TOO_HEAVY) {
            build_overload(ui, parts, machine, &present);
        }
    }
}
