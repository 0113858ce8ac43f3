// The match screen, with no window, while a server sends any records that the codec can carry and a player clicks and
// presses at random. The sanitizers and GLib's checks are the judges.
#include "client/screens/match/match_screen.h"
#include "client/ui/input.h"
#include "client/ui/paint.h"
#include "client/ui/pass.h"
#include "common/base/random.h"
#include "protocol/view/packet.h"
#include "tests/client/support/canvas.h"
#include "tests/e2e/support/stage.h"

enum { WIDTH = 480, HEIGHT = 270, FRAMES = 30, RECORDS_A_FRAME = 12, IDS = 6, MOST_WORDS = 64 };

typedef struct {
    App app;
    void *screen;
    View *view;
    Random random;
} Trial;

static uint32_t roll(Trial *trial, uint32_t count) {
    return (uint32_t)(random_fraction(&trial->random) * count);
}

// Mostly small, so that records refer to each other and to real designs.
static int32_t odd_number(Trial *trial) {
    return (int32_t)roll(trial, roll(trial, 2) == 0 ? IDS : 2U << roll(trial, 29));
}

// One packet with one record, or a spectacle.
static void send_odd_item(Trial *trial, int32_t tick) {
    uint8_t bytes[MAX_STATE_PACKET_BYTES] = {0};
    Acknowledgement known = {0};
    packet_code_acknowledgement(&(Bits){.input = bytes, .size = view_write_acknowledgement(trial->view, bytes)},
                                &known);
    Bits bits = {.output = memset(bytes, 0, sizeof bytes), .size = sizeof bytes};
    packet_code_header(&bits, &(PacketHeader){known.epoch, known.newest + 1, tick});

    union {
        int32_t words[MOST_WORDS];
        Spectacle spectacle;
    } item;
    for (size_t i = 0; i < MOST_WORDS; i++)
        item.words[i] = odd_number(trial);
    const ViewMatch *match = view_match(trial->view);
    const FieldContext context = {match->width_m, match->height_m, match->participant_count, tick};
    const RecordKind kind = roll(trial, 3) == 0 ? RECORD_OBJECT : (RecordKind)roll(trial, RECORD_KIND_COUNT + 1);
    ItemHeader header = {.section = SECTION_SPECTACLES};
    if (kind < RECORD_KIND_COUNT)
        header = (ItemHeader){kind, (uint32_t)odd_number(trial), CHANGE_WHOLE, record_nonzero_fields(kind, &item)};
    if (kind == RECORD_TILE)
        header.id = tile_id(roll(trial, IDS), roll(trial, IDS));
    packet_code_item_header(&bits, &(ItemHeader){0}, &header);
    if (kind < RECORD_KIND_COUNT)
        record_code(&bits, &context, kind, &item, header.fields, NULL);
    else
        spectacle_code(&bits, &context, &(Spectacle){0}, &item.spectacle);
    packet_code_item_header(&bits, &header, &(ItemHeader){.section = SECTION_END});
    ck_assert(view_apply_packet(trial->view, bytes, bits_bytes_used(&bits)));
}

static void run_pass(Trial *trial) {
    App *app = &trial->app;
    ui_begin(app->ui, match_screen.name, app->size, ui_scale_for(app->size, 0), app->seconds);
    match_screen.build(trial->screen);
    ui_end(app->ui);
}

static void feed(Trial *trial, SDL_Event event) {
    if (!ui_feed(trial->app.ui, &event, false))
        match_screen.handle_event(trial->screen, &event);
    run_pass(trial);
}

static void fidget(Trial *trial) {
    static const SDL_Scancode KEYS[] = {
        SDL_SCANCODE_Q,         SDL_SCANCODE_A, SDL_SCANCODE_Z, SDL_SCANCODE_B, SDL_SCANCODE_PERIOD, SDL_SCANCODE_GRAVE,
        SDL_SCANCODE_BACKSPACE, SDL_SCANCODE_N, SDL_SCANCODE_Y, SDL_SCANCODE_M, SDL_SCANCODE_TAB,    SDL_SCANCODE_F1};
    const SDL_Scancode key = KEYS[roll(trial, G_N_ELEMENTS(KEYS))];
    feed(trial, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = key}});
    SDL_Event click = {.button = {.type = SDL_MOUSEBUTTONDOWN, .clicks = 1}};
    click.button.button = roll(trial, 3) == 0 ? SDL_BUTTON_RIGHT : SDL_BUTTON_LEFT;
    click.button.x = (int)roll(trial, WIDTH);
    click.button.y = HEIGHT / 8 + (int)roll(trial, HEIGHT * 7 / 8); // below the menu's button
    feed(trial, click);
    click.type = SDL_MOUSEBUTTONUP;
    feed(trial, click);
    feed(trial, (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = (float)roll(trial, 21) - 10}});
}

static Session *begin_match(Stage *stage, bool is_watched) {
    Player *player = stage_connect(stage, "Ada", NULL);
    RoomOptions options = stage_room_options();
    options.supply_lines = options.allow_spectators = true;
    options.wraps = is_watched;
    session_create_room(player->session, "Odd", &options, is_watched);
    for (int i = 0; i <= is_watched; i++)
        session_add_computer(player->session, "idle", OWN_TEAM, ROOM_NORMAL);
    session_start(player->session);
    AWAIT(stage, session_view(player->session) && player_tick(player) > TICKS_PER_SECOND / 2);
    return player->session;
}

TEST_LOOP(no_record_upsets_a_player_s_or_a_spectator_s_screen, 2) {
    g_autoptr(Stage) stage = stage_new();
    g_autoptr(Canvas) canvas = canvas_new(WIDTH, HEIGHT);
    g_autofree char *home = test_path("home");
    Trial trial = {.app = {.renderer = canvas->renderer,
                           .batch = canvas->batch,
                           .ui = ui_new(canvas->batch, true),
                           .settings = settings_load(home, NULL),
                           .home = home,
                           .session = begin_match(stage, run % 2 == 1),
                           .size = {WIDTH, HEIGHT}},
                   .random = {(uint64_t)run}};
    trial.view = session_view(trial.app.session);
    trial.screen = match_screen.open(&trial.app);
    for (int frame = 0; frame < FRAMES; frame++) {
        const int32_t tick = roll(&trial, 8) == 0 ? odd_number(&trial) : view_tick(trial.view) + 1;
        for (int i = 0; frame > 0 && i < RECORDS_A_FRAME; i++)
            send_odd_item(&trial, tick);
        trial.app.seconds++;
        match_screen.update(trial.screen, 1.0F / TICKS_PER_SECOND);
        run_pass(&trial);
        fidget(&trial);
        match_screen.draw(trial.screen);
        ui_draw(trial.app.ui);
        ck_assert_uint_ne(canvas_pixel(canvas, 1, 1), 0); // the top bar
    }
    match_screen.close(trial.screen);
    ui_free(trial.app.ui);
    settings_free(trial.app.settings);
}
