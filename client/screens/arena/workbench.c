#include "client/screens/arena/workbench.h"

#include "client/audio/audio.h"
#include "client/screens/arena/code_page.h"
#include "client/screens/arena/entry.h"
#include "client/screens/arena/fight/sparring.h"
#include "client/screens/arena/hardware/hardware_page.h"
#include "client/screens/arena/logic/logic_page.h"
#include "client/screens/arena/machine_picker.h"
#include "client/screens/arena/model/revisions.h"
#include "client/screens/arena/strength.h"
#include "client/screens/page.h"
#include "client/screens/workshop/store/names.h"
#include "client/ui/field.h"
#include "client/ui/shortcut.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { PASSING_WINS = TRIAL_ROUNDS * 60 / 100, GAP = 12, OPPONENT_WIDTH = 250, BAR_HEIGHT = 62 };
enum { SHOWS_HARDWARE, SHOWS_LOGIC, SHOWS_CODE };

struct Workbench {
    App *app;
    Hangar *hangar;
    Wardrobe *wardrobe;
    const Lesson *lesson; // or NULL
    bool is_passed;

    Machine machine;
    MachinePlace place;
    Revisions revisions;
    GString *name; // being typed

    int shown;
    HardwarePage hardware;
    LogicPage logic;
    CodePage *code;

    Berth opponent;
    uint32_t start;        // an ArenaStart
    MachinePicker *picker; // while its dialog is open
    Strength strength;
    Sparring *sparring; // while a test fight fills the window
};

static bool can_fight(const Workbench *bench) {
    return hardware_check(&bench->machine.hardware, bench->hangar->parts) == HARDWARE_SOUND;
}

static Workbench *open_machine(App *app, Hangar *hangar, Wardrobe *wardrobe, const Machine *machine) {
    Workbench *bench = g_new(Workbench, 1);
    *bench = (Workbench){.app = app,
                         .hangar = hangar,
                         .wardrobe = wardrobe,
                         .machine = *machine,
                         .revisions = revisions_begin(machine),
                         .name = g_string_new(machine->name),
                         .shown = SHOWS_LOGIC,
                         .hardware = {.wardrobe = wardrobe, .parts = hangar->parts},
                         .logic.inspector = {.wardrobe = wardrobe, .parts = hangar->parts},
                         .code = code_page_new(app, hangar),
                         .opponent = *(const Berth *)hangar->stock_machines->pdata[0],
                         .start = ARENA_FACING};
    return bench;
}

Workbench *workbench_open(App *app, Hangar *hangar, Wardrobe *wardrobe, const Berth *berth, bool at_hardware) {
    MachinePlace place = {0};
    Machine machine = berth->machine;
    g_autoptr(GError) error = NULL;
    if (berth->path != NULL && !machine_place_open(&place, hangar, berth->path, &machine, &error)) {
        app_check(app, error);
    }
    Workbench *bench = open_machine(app, hangar, wardrobe, &machine);
    bench->place = place;
    bench->shown = at_hardware || !can_fight(bench) ? SHOWS_HARDWARE : SHOWS_LOGIC;
    return bench;
}

Workbench *workbench_open_lesson(App *app, Hangar *hangar, Wardrobe *wardrobe, const Lesson *lesson) {
    g_autofree char *path = hangar_lesson_path(hangar, lesson, false);
    MachinePlace place = {0};
    Machine machine = lesson->opponent;
    g_utf8_strncpy(machine.name, _("Pupil"), MAX_NAME_CHARACTERS);
    g_autoptr(GError) error = NULL;
    if (!machine_place_open(&place, hangar, path, &machine, &error)) {
        app_show_message(app, _("Your work on this lesson cannot be read"), error->message);
    }
    Workbench *bench = open_machine(app, hangar, wardrobe, &machine);
    bench->place = place;
    bench->lesson = lesson;
    bench->opponent.machine = lesson->opponent;
    return bench;
}

void workbench_close(Workbench *bench) {
    g_clear_pointer(&bench->sparring, sparring_free);
    g_clear_pointer(&bench->picker, machine_picker_free);
    strength_clear(&bench->strength);
    code_page_free(bench->code);
    g_string_free(bench->name, true);
    revisions_clear(&bench->revisions);
    machine_place_clear(&bench->place);
    g_free(bench);
}

// ---- Keeping it

// Under `new_name`, unless that is NULL.
static void save(Workbench *bench, const char *new_name) {
    Machine machine = bench->machine;
    g_strlcpy(machine.name, new_name != NULL ? new_name : bench->machine.name, sizeof machine.name);
    const bool is_changed = machine_place_is_changed(&bench->place);
    g_autoptr(GError) error = NULL;
    if (!hangar_store(bench->hangar, &bench->place, &machine, new_name != NULL, &error)) {
        app_show_message(bench->app, _("The machine cannot be saved"), error->message);
        return;
    }
    bench->machine = machine;
    if (is_changed) {
        g_autofree char *text =
            g_strdup_printf(_("It is left as it is, and your version goes on as “%s”."), machine.name);
        app_show_message(bench->app, _("Another program has changed this file"), text);
    }
}

static void pass_lesson(Workbench *bench) {
    g_autoptr(GError) error = NULL;
    g_autofree char *proof = hangar_lesson_path(bench->hangar, bench->lesson, true);
    hangar_write(bench->hangar, proof, &bench->machine, &error);
    app_check(bench->app, error);
    audio_play(bench->app->audio, SOUND_RESEARCHED);
    bench->is_passed = true;
}

void workbench_update(Workbench *bench, float elapsed_s) {
    if (strength_update(&bench->strength, bench->app, bench->hangar, can_fight(bench) ? &bench->machine : NULL,
                        &bench->opponent.machine, (ArenaStart)bench->start) &&
        bench->lesson != NULL && bench->strength.tally.wins >= PASSING_WINS) {
        pass_lesson(bench);
    }
    if (bench->sparring != NULL && !sparring_update(bench->sparring, elapsed_s)) {
        g_clear_pointer(&bench->sparring, sparring_free);
        bench->app->needs_frame = true;
    }
}

// ---- The bar above

static void build_name(Workbench *bench) {
    Ui *ui = bench->app->ui;
    const char *name = page_trimmed(ui, bench->name);
    const Berth *namesake = hangar_find(bench->hangar, name);
    const bool is_taken = namesake != NULL && namesake != hangar_find(bench->hangar, bench->machine.name);
    const char *problem = is_taken ? _("Another machine has that name.") : name_problem(name);
    const UiFieldResponse field =
        UI_FIELD(ui, bench->name, .name = "name", .font = FONT_SUBTITLE, .width = 280, .height = TALL_CONTROL_HEIGHT,
                 .max_characters = MAX_NAME_CHARACTERS, .invalid = problem != NULL);
    if (field.left && !field.cancelled && problem == NULL && !g_str_equal(name, bench->machine.name)) {
        save(bench, name);
    }
    if (!field.focused || field.left) {
        g_string_assign(bench->name, bench->machine.name);
    } else if (problem != NULL) {
        UI_LABEL(ui, problem, .name = "name-problem", .font = FONT_LABEL, .colour = COLOUR_ERROR, .width = 150,
                 .wraps = true);
    }
    if (bench->place.path == NULL && !field.focused) {
        ui_chip(ui, _("Stock machine"), COLOUR_ORE);
    }
}

static void build_history(Workbench *bench) {
    Ui *ui = bench->app->ui;
    const bool undoes =
        UI_BUTTON(ui, .name = "undo", .icon = ICON_UNDO, .height = TALL_CONTROL_HEIGHT,
                  .disabled = !revisions_can_step(&bench->revisions, -1), .tooltip = _("Undo (Ctrl+Z)")) ||
        ui_take_shortcut(ui, SDLK_z, false);
    const bool redoes =
        UI_BUTTON(ui, .name = "redo", .icon = ICON_REDO, .height = TALL_CONTROL_HEIGHT,
                  .disabled = !revisions_can_step(&bench->revisions, 1), .tooltip = _("Redo (Ctrl+Y)")) ||
        ui_take_shortcut(ui, SDLK_y, false) || ui_take_shortcut(ui, SDLK_z, true);
    const int steps = (int)redoes - (int)undoes;
    if (steps != 0 && !ui_is_pressed(ui) && revisions_can_step(&bench->revisions, steps)) {
        revisions_step(&bench->revisions, steps, &bench->machine);
        save(bench, NULL);
    }
}

static BenchWish build_title(Workbench *bench) {
    Ui *ui = bench->app->ui;
    const UiOption pages[] = {
        [SHOWS_HARDWARE] = {.name = "hardware",
                            .text = _("Hardware"),
                            .icon = ICON_REPAIR,
                            .disabled = bench->lesson != NULL,
                            .detail =
                                bench->lesson != NULL ? _("In a lesson, both sides have the same hardware.") : NULL},
        [SHOWS_LOGIC] = {.name = "logic", .text = _("Logic"), .icon = ICON_CPU},
        [SHOWS_CODE] = {.name = "code", .text = _("Show as code"), .icon = ICON_CODE},
    };
    BenchWish wish = BENCH_STAY;
    UI_ROW (ui, .gap = 8) {
        wish = page_title(ui, bench->lesson != NULL ? bench->lesson->title : "", true) ? BENCH_LEAVE : wish;
        if (bench->lesson == NULL) {
            build_name(bench);
        } else if (bench->is_passed) {
            ui_chip(ui, _("Passed"), COLOUR_GOOD);
            wish = UI_BUTTON(ui, .name = "next", .text = _("Go on"), .icon = ICON_RIGHT, .look = LOOK_PRIMARY)
                       ? BENCH_NEXT_LESSON
                       : wish;
        }
        ui_spacer(ui);
        UI_SEGMENTS(ui, &bench->shown, .name = "show", .options = pages, .count = G_N_ELEMENTS(pages), .width = 480,
                    .height = TALL_CONTROL_HEIGHT);
        UI_LEAF(ui, .width = 4);
        build_history(bench);
    }
    return wish;
}

// ---- The bar below

static void build_proving(Workbench *bench) {
    App *app = bench->app;
    Ui *ui = app->ui;
    UI_ROW (ui, .name = "proving", .look = LOOK_PANEL, .height = BAR_HEIGHT, .padding = {14, 0}, .gap = GAP) {
        UI_LABEL(ui, _("Against"), .font = FONT_HEADING);
        UI_ROW (ui, .name = "opponent", .look = bench->lesson == NULL ? LOOK_BUTTON : LOOK_CARD,
                .width = OPPONENT_WIDTH, .height = 46, .padding = {4, 0}, .gap = 8) {
            if (ui_response(ui).clicked) {
                hangar_reload(bench->hangar);
                bench->picker = machine_picker_new(app, bench->hangar, OFFER_OWN_AND_STOCK, _("Choose an opponent"));
            }
            machine_summary_build(ui, bench->wardrobe, bench->hangar, &bench->opponent, 38);
            if (bench->lesson == NULL) {
                ui_icon(ui, ICON_DOWN, 12, COLOUR_DIM);
                UI_LEAF(ui, .width = 1);
            }
        }
        if (bench->lesson == NULL) {
            entry_build_start(ui, &bench->start, 150, false);
        }
        strength_build(&bench->strength, ui, bench->lesson != NULL ? PASSING_WINS : 0);
        if (UI_BUTTON(ui, .name = "test", .text = _("Test fight"), .icon = ICON_PLAY, .look = LOOK_PRIMARY,
                      .height = 42, .min_width = 170, .disabled = !can_fight(bench),
                      .tooltip = can_fight(bench) ? _("Watch one round (F5)") : _("Too heavy to fight")) ||
            (can_fight(bench) && ui_take_key(ui, SDL_SCANCODE_F5))) {
            bench->sparring =
                sparring_start(app, bench->hangar, &bench->machine, &bench->opponent.machine, (ArenaStart)bench->start);
        }
    }
}

static void build_page(Workbench *bench) {
    Ui *ui = bench->app->ui;
    UI_ROW (ui, .grow = 1, .gap = GAP, .align = ALIGN_STRETCH) {
        if (bench->shown == SHOWS_HARDWARE) {
            hardware_page_build(&bench->hardware, ui, &bench->machine);
        } else if (bench->shown == SHOWS_LOGIC) {
            logic_page_build(&bench->logic, ui, &bench->machine, bench->lesson);
        } else {
            code_page_build(bench->code, &bench->machine);
        }
    }
}

BenchWish workbench_build(Workbench *bench) {
    Ui *ui = bench->app->ui;
    if (bench->sparring != NULL) {
        if (!sparring_build(bench->sparring)) {
            g_clear_pointer(&bench->sparring, sparring_free);
        }
        return BENCH_STAY;
    }
    BenchWish wish = BENCH_STAY;
    page_header(bench->app);
    UI_COLUMN (ui, .grow = 1, .padding = {16, GAP}, .gap = GAP) {
        wish = build_title(bench);
        build_page(bench);
        build_proving(bench);
    }
    logic_page_build_carried(&bench->logic, ui, &bench->machine);
    const Machine *opponent = bench->picker != NULL ? machine_picker_build(&bench->picker).machine : NULL;
    if (opponent != NULL) {
        bench->opponent.machine = *opponent;
    }
    // A whole drag is one step to undo.
    if (!ui_is_pressed(ui) && revisions_record(&bench->revisions, &bench->machine)) {
        save(bench, NULL);
    }
    return wish;
}

void workbench_draw(const Workbench *bench) {
    if (bench->sparring != NULL) {
        sparring_draw(bench->sparring);
    }
}
