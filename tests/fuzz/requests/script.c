#include "tests/fuzz/requests/script.h"

#include "common/colony/packing.h"
#include "missions/mission.h"
#include "protocol/codec/envelope.h"
#include "protocol/codec/room_codec.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

#define REQUEST(script, actor, BODY, member) add_step(script, actor, DEED_REQUEST, CLIENT_MESSAGE(BODY, member))

// Takes the message.
static void add_step(GByteArray *script, Actor actor, Deed deed, GBytes *message) {
    g_byte_array_append(script, &(uint8_t){(uint8_t)(actor + ACTOR_COUNT * deed)}, 1);
    g_byte_array_append(script, g_bytes_get_data(message, NULL), (guint)g_bytes_get_size(message));
    g_byte_array_append(script, (const uint8_t *)STEP_SEPARATOR, strlen(STEP_SEPARATOR));
    g_bytes_unref(message);
}

static void finish(GByteArray *script) {
    fuzz_seed(script->data, script->len);
    g_byte_array_unref(script);
}

static GByteArray *begin_in_room(bool is_private, RoomOptions options) {
    GByteArray *script = g_byte_array_append(g_byte_array_new(), &(uint8_t){is_private}, 1);
    options.width_m = options.height_m = MIN_SECTOR_SIDE_M + MIN_SECTOR_SIDE_M / 2;
    options.allow_spectators = true;
    options.spectator_delay_s = MIN(options.spectator_delay_s, 1);
    M44__RoomOptions encoded = room_options_encode(&options);
    M44__CreateRoom body = {MESSAGE_OF(create_room), .name = field_of_text("Room"), .options = &encoded};
    REQUEST(script, ACTOR_HOST, CREATE_ROOM, .create_room = &body);
    return script;
}

static void join(GByteArray *script, Actor actor, bool spectate) {
    M44__JoinRoom body = {MESSAGE_OF(join_room), .room = 1, .spectate = spectate, .has_password = true,
                          .password = field_of_text("word")};
    REQUEST(script, actor, JOIN_ROOM, .join_room = &body);
}

static void add_computer(GByteArray *script, const char *stock_name, uint64_t stored) {
    M44__ColonyChoice choice = {MESSAGE_OF(colony_choice), .has_stock_name = stored == 0,
                                .stock_name = field_of_text(stock_name), .has_stored = stored != 0, .stored = stored};
    M44__AddComputer body = {MESSAGE_OF(add_computer), .colony = &choice, .has_team = true, .team = 1};
    REQUEST(script, ACTOR_HOST, ADD_COMPUTER, .add_computer = &body);
}

static void administer(GByteArray *script, const char *line) {
    g_auto(GStrv) words = g_strsplit(line, " ", 0);
    g_autofree ProtobufCBinaryData *fields = g_new(ProtobufCBinaryData, g_strv_length(words));
    M44__AdminRequest body = {MESSAGE_OF(admin_request), .words = fields};
    for (; words[body.n_words]; body.n_words++)
        fields[body.n_words] = field_of_text(words[body.n_words]);
    REQUEST(script, ACTOR_OPERATOR, ADMIN, .admin = &body);
}

// Paths and texts by turns, then NULL.
static GBytes *zip_of(const char *const *files) {
    g_autoptr(Bundle) bundle = bundle_new("");
    for (; *files; files += 2)
        g_assert_true(bundle_add(bundle, files[0], files[1], strlen(files[1]), NULL));
    return packing_write_zip(bundle);
}

static void seed_set_up(void) {
    RoomOptions options = room_default_options(1);
    GByteArray *script = begin_in_room(false, options);
    REQUEST(script, ACTOR_HOST, SET_PASSWORD, .set_password = field_of_text("word"));
    join(script, ACTOR_GUEST, false);
    join(script, ACTOR_THIRD, true);
    M44__SlotSettings settings = slot_settings_encode(&(SlotSettings){2, 1, ROOM_HARD});
    M44__ConfigureSlot slot = {MESSAGE_OF(configure_slot), .slot = 1, .settings = &settings};
    REQUEST(script, ACTOR_HOST, CONFIGURE_SLOT, .configure_slot = &slot);
    for (M44__FillerRequest__Kind kind = M44__FILLER_REQUEST__KIND__OPEN; kind <= M44__FILLER_REQUEST__KIND__LEAVE;
         kind++) {
        M44__FillerRequest filler = {MESSAGE_OF(filler_request), .kind = kind};
        REQUEST(script, kind % 2 ? ACTOR_HOST : ACTOR_GUEST, FILLER, .filler = &filler);
    }
    REQUEST(script, ACTOR_HOST, KICK, .kick = 3);
    REQUEST(script, ACTOR_HOST, HAND_OVER, .hand_over = 2);
    REQUEST(script, ACTOR_GUEST, REMOVE_SLOT, .remove_slot = 1);
    finish(script);
}

static void seed_uploads(void) {
    g_autoptr(GBytes) colony = zip_of((const char *[]){COLONY_MANIFEST, "[colony]\nname = Own\n", NULL});
    g_autoptr(GBytes) mission = zip_of(
        (const char *[]){MISSION_MANIFEST, "[mission]\nreferee = Judge\nsize = 64\n[player]\nbase = yes\n", "judge.mir",
                         "module Judge : Scenario { algorithm Main() { } }", "text/en.md", "# title\nTry\n", NULL});
    RoomOptions options = room_default_options(1);
    GByteArray *script = begin_in_room(false, options);
    REQUEST(script, ACTOR_HOST, CHOOSE_MISSION, .choose_mission = field_of_bytes(mission));
    M44__RoomOptions encoded = room_options_encode(&options);
    REQUEST(script, ACTOR_HOST, SET_OPTIONS, .set_options = &encoded);
    M44__ColonyChoice choice = {MESSAGE_OF(colony_choice), .has_archive = true, .archive = field_of_bytes(colony)};
    REQUEST(script, ACTOR_HOST, CHOOSE_COLONY, .choose_colony = &choice);
    REQUEST(script, ACTOR_HOST, START, .start = EMPTY_MESSAGE);
    finish(script);

    script = begin_in_room(false, options);
    REQUEST(script, ACTOR_GUEST, STORE_COLONY, .store_colony = field_of_bytes(colony));
    add_computer(script, "", 100);
    REQUEST(script, ACTOR_GUEST, DELETE_COLONY, .delete_colony = 100);
    REQUEST(script, ACTOR_GUEST, LIST_LADDER, .list_ladder = LADDER_PLAYERS);
    finish(script);
}

static void seed_match_of_people(void) {
    RoomOptions options = room_default_options(1);
    options.rated = true;
    GByteArray *script = begin_in_room(false, options);
    join(script, ACTOR_GUEST, false);
    M44__Ready ready = {MESSAGE_OF(ready), .revision = 2, .ready = true};
    REQUEST(script, ACTOR_GUEST, READY, .ready = &ready);
    REQUEST(script, ACTOR_HOST, START, .start = EMPTY_MESSAGE);
    join(script, ACTOR_THIRD, true);
    M44__Say say = {MESSAGE_OF(say), .text = field_of_text("Hello")};
    REQUEST(script, ACTOR_GUEST, SAY, .say = &say);
    M44__Beacon beacon = {MESSAGE_OF(beacon), .x_m = 5, .y_m = 7};
    REQUEST(script, ACTOR_GUEST, BEACON, .beacon = &beacon);
    add_step(script, ACTOR_GUEST, DEED_HANG_UP, g_bytes_new("", 0));
    M44__Pace pace = {MESSAGE_OF(pace), .paused = true, .speed_percent = NORMAL_SPEED_PERCENT};
    REQUEST(script, ACTOR_GUEST, PACE, .pace = &pace);
    REQUEST(script, ACTOR_HOST, LEAVE_ROOM, .leave_room = EMPTY_MESSAGE);
    REQUEST(script, ACTOR_HOST, LIST_REPLAYS, .list_replays = 0);
    M44__FetchReplay fetch = {MESSAGE_OF(fetch_replay), .match = 1};
    REQUEST(script, ACTOR_HOST, FETCH_REPLAY, .fetch_replay = &fetch);
    finish(script);
}

static GByteArray *begin_skirmish(bool is_private) {
    RoomOptions options = room_default_options(1);
    options.supply_lines = !is_private;
    GByteArray *script = begin_in_room(is_private, options);
    add_computer(script, "idle", 0);
    REQUEST(script, ACTOR_HOST, START, .start = EMPTY_MESSAGE);
    return script;
}

static void seed_commands(void) {
    M44__Position point = {MESSAGE_OF(position), .x = 50000, .y = 60000};
    M44__Argument *argument = &(M44__Argument){MESSAGE_OF(argument), .point = &point};
    M44__Terms terms = {MESSAGE_OF(terms), .has_colony = true, .colony = 1, .has_price_t = true, .price_t = 5};
    M44__Command command = {MESSAGE_OF(command),
                            .n_units = 1,
                            .units = &(uint32_t){1},
                            .has_name = true,
                            .name = field_of_text("Move"),
                            .n_arguments = 1,
                            .arguments = &argument,
                            .point = &point,
                            .terms = &terms};
    GByteArray *script = begin_skirmish(false);
    for (unsigned i = 0; i < m44__command__kind__descriptor.n_values; i++) {
        command.kind = (M44__Command__Kind)m44__command__kind__descriptor.values[i].value;
        if (command.kind != M44__COMMAND__KIND__RESIGN)
            add_step(script, ACTOR_HOST, DEED_COMMAND, message_pack(&command.base));
    }
    finish(script);
    script = begin_skirmish(false);
    g_autoptr(GBytes) packed = message_pack(&command.base);
    ProtobufCBinaryData field = field_of_bytes(packed);
    const M44__Input input = {MESSAGE_OF(input), .epoch = 1,      .view_acknowledgement = field_of_text("\1\2\3\4\5\6"),
                              .first_number = 1, .n_commands = 1, .commands = &field};
    add_step(script, ACTOR_HOST, DEED_INPUT, message_pack(&input.base));
    M44__NumberedCommand numbered = {MESSAGE_OF(numbered_command), .epoch = 1, .number = 2, .command = field};
    REQUEST(script, ACTOR_HOST, COMMAND, .command = &numbered);
    finish(script);
}

static void seed_single_player(void) {
    M44__DebugSubject subject = {MESSAGE_OF(debug_subject), .id = 1};
    M44__Breakpoint *breakpoint = &(M44__Breakpoint){MESSAGE_OF(breakpoint), .file = field_of_text("a.mir"), .line = 1};
    M44__SourceFile *file = &(M44__SourceFile){MESSAGE_OF(source_file), .path = field_of_text("a.mir"),
                                               .text = field_of_text("module Own : Unit { }")};
    M44__CodeChange change = {MESSAGE_OF(code_change), .n_files = 1, .files = &file};
    ProtobufCBinaryData expanded = field_of_text("unit");
    M44__DebugRequest request = {MESSAGE_OF(debug_request), .subject = &subject, .n_expanded = 1,
                                 .expanded = &expanded,     .n_breakpoints = 1,  .breakpoints = &breakpoint,
                                 .has_tick = true,          .change = &change};
    GByteArray *script = begin_skirmish(true);
    for (request.kind = M44__DEBUG_REQUEST__KIND__INSPECT; request.kind <= M44__DEBUG_REQUEST__KIND__CLOSE;
         request.kind++)
        REQUEST(script, ACTOR_HOST, DEBUG, .debug = &request);
    finish(script);
    script = begin_skirmish(true);
    REQUEST(script, ACTOR_HOST, SAVE, .save = EMPTY_MESSAGE);
    REQUEST(script, ACTOR_HOST, LOAD, .load = field_of_text("not a save"));
    finish(script);
}

static void seed_arena(void) {
    GByteArray *script = begin_in_room(false, room_arena_options(1, ARENA_RANDOM));
    REQUEST(script, ACTOR_HOST, LIST_LADDER, .list_ladder = LADDER_MACHINES);
    add_computer(script, "", 8);
    REQUEST(script, ACTOR_HOST, START, .start = EMPTY_MESSAGE);
    finish(script);
}

static void seed_administration(void) {
    static const char *const LINES[][4] = {
        {"status", "players", "rooms", "say Hello"},
        {"pause 1", "resume 1", "close 1", "kick 1 Rude"},
        {"mute 1 30m", "ban 127.0.0.1 7d Rude", "bans", "unban 1"},
        {"results 5", "ladder", "colonies", "machines"},
        {"discard 100", "replays", "export 1", "parked retry 1"},
        {"grant 9f0c2b7e41d85a3360be17c4a2d9e05f moderator A", "keys", "revoke 9f0c2b7e41d85a3360be17c4a2d9e05f",
         "audit"},
        {"backup", "reload", "drain", "shutdown"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(LINES); i++) {
        GByteArray *script = begin_in_room(false, room_default_options(1));
        for (size_t j = 0; j < G_N_ELEMENTS(LINES[i]); j++)
            administer(script, LINES[i][j]);
        finish(script);
    }
}

void script_seed(void) {
    seed_set_up();
    seed_uploads();
    seed_match_of_people();
    seed_commands();
    seed_single_player();
    seed_arena();
    seed_administration();
}
