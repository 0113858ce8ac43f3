#include "client/screens/arcade/arcade_screen.h"
#include "client/screens/connection.h"
#include "client/screens/filler/filler_screen.h"
#include "client/screens/missions/launch.h"
#include "client/screens/missions/library.h"
#include "client/screens/page.h"
#include "client/screens/screens.h"
#include "client/screens/sector_picture.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { ENTRY_WIDTH = 360, MENU_WIDTH = 2 * ENTRY_WIDTH + 10, BACKDROP_PX = 1400, SHADE_STEPS = 256 };

typedef struct {
    App *app;
    SectorPicture *backdrop;
    Sprite shade;
} Menu;

// Darkest at the left, where the buttons are. It is a picture, not shaded corners, since SDL's software renderer
// overflows and crashes on a very large textured triangle, and only evenly tinted rectangles escape that path.
static Sprite make_shade(SDL_Renderer *renderer) {
    Colour strip[SHADE_STEPS];
    for (int i = 0; i < SHADE_STEPS; i++) {
        const float light = CLAMP(((float)i / SHADE_STEPS - 0.1F) / 0.75F, 0, 1);
        strip[i] = colour_fade(COLOUR_VOID, 0.93F - 0.83F * light * light * (3 - 2 * light));
    }
    return sprite_of_texture(texture_from_rgba(renderer, (const uint8_t *)strip, SHADE_STEPS, 1));
}

static void *open_menu(App *app) {
    Menu *menu = g_new(Menu, 1);
    *menu = (Menu){app, sector_picture_new(app->renderer), make_shade(app->renderer)};
    return menu;
}

static void close_menu(void *state) {
    Menu *menu = state;
    sector_picture_free(menu->backdrop);
    SDL_DestroyTexture(menu->shade.texture);
    g_free(menu);
}

static void update_menu(void *state, G_GNUC_UNUSED float elapsed_seconds) {
    Menu *menu = state;
    const SectorSpec scenery = {.number = 3, .width = 480, .height = 270, .start_count = 2};
    sector_picture_update(menu->backdrop, scenery, MIN(BACKDROP_PX, (int)menu->app->size.x));
}

static void draw_menu(void *state) {
    const Menu *menu = state;
    const Sprite *sprite = &sector_picture_view(menu->backdrop)->sprite;
    if (sprite->texture == NULL) {
        return;
    }
    const Vec2 size = menu->app->size;
    const float zoom = fmaxf(size.x / sprite->width, size.y / sprite->height);
    batch_sprite(menu->app->batch, sprite, (Rect){0, 0, sprite->width * zoom, sprite->height * zoom}, COLOUR_WHITE);
    batch_sprite(menu->app->batch, &menu->shade, (Rect){0, 0, size.x, size.y}, COLOUR_WHITE);
}

static void open_skirmish(App *app) {
    app_open_skirmish(app, &(SkirmishPlan){.sector = random_sector_number(),
                                           .colonies = (const char *[]){"swarm", NULL},
                                           .difficulty = ROOM_EASY});
}

static void open_campaign(App *app) {
    app_go_to_mission(app, CAMPAIGN_PACK, WISH_TO_READ);
}

static void open_servers(App *app) {
    app->next_screen = SCREEN_SERVERS;
}

static void open_workshop(App *app) {
    app->tab = TAB_WORKSHOP;
}

static void open_arena(App *app) {
    app->tab = TAB_ARENA;
}

static void open_watching(App *app) {
    app_open_skirmish(app, &(SkirmishPlan){.sector = random_sector_number(),
                                           .colonies = (const char *[]){"swarm", "swarm", NULL},
                                           .difficulty = ROOM_HARD,
                                           .is_watched = true});
}

static void open_great_battle(App *app) {
    app_open_mission(app, &(MissionPlan){.mission = "great-battle", .is_watched = true, .return_screen = SCREEN_MENU});
}

static void open_saves(App *app) {
    app->next_screen = SCREEN_SAVES;
}

typedef struct {
    const char *name;
    Icon icon;
    const char *text, *detail;
    void (*open)(App *app);
} Entry;

// Two to a row. The first stands out, and answers to Enter.
static const Entry ENTRIES[] = {
    {"skirmish", ICON_PLAY, N_("Skirmish"), N_("Play against computer colonies"), open_skirmish},
    {"campaign", ICON_FLAG, N_("Campaign"), N_("New here? Ten missions that teach the game"), open_campaign},
    {"multiplayer", ICON_GLOBE, N_("Multiplayer"), N_("Join a server, and play with others"), open_servers},
    {"workshop", ICON_REPAIR, N_("Workshop"), N_("Design units, and program them"), open_workshop},
    {"arena", ICON_ATTACK, N_("Arena"), N_("Build a machine that fights by itself"), open_arena},
    {"bastion", ICON_HOME, N_("Bastion"), N_("A tank arcade, for one or two"), app_open_bastion},
    {"filler", ICON_FIRST_TEAM_SHAPE + TEAM_SHAPE_DIAMOND, N_("Filler"), N_("A board game of diamonds, for two"),
     app_open_filler},
    {"great-battle", ICON_UNITS, N_("Great battle"), N_("Watch 20,000 programmed units fight"), open_great_battle},
    {"watch", ICON_EYE, N_("Watch"), N_("Let colonies play each other"), open_watching},
    {"saves", ICON_SAVE, N_("Saved games"), N_("Go on from where you stopped"), open_saves},
};

static void build_entry(App *app, const Entry *entry) {
    Ui *ui = app->ui;
    const bool is_primary = entry == ENTRIES;
    const Colour ink = is_primary ? COLOUR_ON_ACCENT : COLOUR_TEXT;
    const UiResponse response = ui_open(ui, &(UiBox){.name = entry->name,
                                                     .row = true,
                                                     .look = is_primary ? LOOK_PRIMARY : LOOK_BUTTON,
                                                     .width = ENTRY_WIDTH,
                                                     .height = 62,
                                                     .padding = {18, 0},
                                                     .gap = 16});
    ui_icon(ui, entry->icon, 20, is_primary ? ink : COLOUR_ACCENT);
    UI_COLUMN (ui, .grow = 1, .gap = 2) {
        UI_LABEL(ui, _(entry->text), .font = FONT_RESOURCE, .colour = ink);
        UI_LABEL(ui, _(entry->detail), .font = FONT_LABEL, .colour = is_primary ? ink : COLOUR_DIM);
    }
    ui_close(ui);
    if (response.clicked || (is_primary && ui_take_key(ui, SDL_SCANCODE_RETURN))) {
        entry->open(app);
    }
}

static void build_entries(App *app) {
    Ui *ui = app->ui;
    for (size_t first = 0; first < G_N_ELEMENTS(ENTRIES); first += 2) {
        UI_ROW (ui, .gap = 10, .justify = ALIGN_START) {
            for (size_t i = first; i < MIN(first + 2, G_N_ELEMENTS(ENTRIES)); i++) {
                build_entry(app, &ENTRIES[i]);
            }
        }
    }
    UI_ROW (ui, .gap = 10) {
        if (UI_BUTTON(ui, .name = "replays", .text = _("Replays"), .icon = ICON_CLOCK, .height = 44, .grow = 1)) {
            app->tab = TAB_REPLAYS;
        }
        if (UI_BUTTON(ui, .name = "settings", .text = _("Settings"), .icon = ICON_GEAR, .height = 44, .grow = 1)) {
            app->tab = TAB_SETTINGS;
        }
        app->wants_to_quit |=
            UI_BUTTON(ui, .name = "quit", .text = _("Quit"), .icon = ICON_EXIT, .height = 44, .grow = 1);
    }
}

static void build_menu(void *state) {
    const Menu *menu = state;
    Ui *ui = menu->app->ui;
    if (sector_picture_view(menu->backdrop)->is_current) {
        ui_annotate(ui, "backdrop", "", (Rect){0, 0, menu->app->size.x, menu->app->size.y});
    }
    UI_COLUMN (ui, .anchor = ANCHOR_LEFT, .offset = {96, 0}, .width = MENU_WIDTH, .gap = 10) {
        UI_ROW (ui, .justify = ALIGN_START) {
            ui_icon(ui, ICON_LOGO, 62, COLOUR_ACCENT);
            UI_LEAF(ui, .width = 18);
            UI_LABEL(ui, "MIRROR", .font = FONT_BANNER);
            UI_LABEL(ui, "-44", .font = FONT_BANNER, .colour = COLOUR_ACCENT);
        }
        UI_LABEL(ui, _("Command a colony of robots with the mouse, or write the programs that they think with."),
                 .font = FONT_LEAD, .colour = COLOUR_DIM, .wraps = true);
        UI_LEAF(ui, .height = 22);
        build_entries(menu->app);
    }
    UI_ROW (ui, .anchor = ANCHOR_BOTTOM_LEFT, .offset = {96, 24}) {
        UI_LABEL(ui, ui_format(ui, _("Version %s"), MIRROR44_VERSION), .font = FONT_LABEL, .colour = COLOUR_FAINT);
    }
}

const ScreenType menu_screen = {.name = "menu",
                                .open = open_menu,
                                .close = close_menu,
                                .update = update_menu,
                                .build = build_menu,
                                .draw = draw_menu};
