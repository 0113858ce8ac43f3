#include "common/base/file.h"
#include "common/colony/colony.h"
#include "common/colony/packing.h"
#include "protocol/codec/envelope.h"
#include "protocol/codec/room_codec.h"
#include "protocol/session/session_private.h"

#include <glib/gi18n.h>

void session_create_room(Session *session, const char *name, const RoomOptions *options, bool spectate) {
    M44__RoomOptions encoded = room_options_encode(options);
    M44__CreateRoom body = {MESSAGE_OF(create_room), .name = field_of_text(name), .options = &encoded,
                            .spectate = spectate};
    session_request(session, CLIENT_MESSAGE(CREATE_ROOM, .create_room = &body));
}

void session_join_room(Session *session, uint32_t room_id, bool spectate) {
    session_join_locked_room(session, room_id, spectate, "");
}

void session_join_locked_room(Session *session, uint32_t room_id, bool spectate, const char *password) {
    M44__JoinRoom body = {MESSAGE_OF(join_room), .room = room_id, .spectate = spectate, .has_password = true,
                          .password = field_of_text(password)};
    session_request(session, CLIENT_MESSAGE(JOIN_ROOM, .join_room = &body));
}

void session_leave_room(Session *session) {
    session_request(session, CLIENT_MESSAGE(LEAVE_ROOM, .leave_room = EMPTY_MESSAGE));
}

static bool is_stock_name(const Session *session, const char *colony) {
    for (size_t i = 0; i < session->info.colony_count; i++)
        if (g_str_equal(session->info.colonies[i].name, colony))
            return true;
    return stock_has_colony(colony);
}

// NULL after raising a refusal.
static GBytes *zip_colony(Session *session, const char *colony) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Bundle) files = colony_read(colony, &error);
    if (!files)
        session_raise_refusal(session, N_("The colony cannot be read."), error->message);
    else
        g_ptr_array_add(session->uploaded_colonies, g_strdup(colony));
    return files ? packing_write_zip(files) : NULL;
}

// `*zip` holds the bytes that `choice` borrows.
static bool choose(Session *session, const char *colony, M44__ColonyChoice *choice, GBytes **zip) {
    *choice = (M44__ColonyChoice){MESSAGE_OF(colony_choice)};
    if (!colony)
        return true;
    if (is_stock_name(session, colony)) {
        choice->has_stock_name = true;
        choice->stock_name = field_of_text(colony);
        return true;
    }
    *zip = zip_colony(session, colony);
    if (!*zip)
        return false;
    choice->has_archive = true;
    choice->archive = field_of_bytes(*zip);
    return true;
}

void session_choose_colony(Session *session, const char *colony) {
    M44__ColonyChoice choice;
    g_autoptr(GBytes) zip = NULL;
    if (choose(session, colony, &choice, &zip))
        session_request(session, CLIENT_MESSAGE(CHOOSE_COLONY, .choose_colony = &choice));
}

static void add_computer(Session *session, M44__ColonyChoice *choice, uint32_t team, RoomDifficulty difficulty) {
    M44__AddComputer body = {MESSAGE_OF(add_computer), .colony = choice, .has_team = team != OWN_TEAM, .team = team,
                             .difficulty = difficulty};
    session_request(session, CLIENT_MESSAGE(ADD_COMPUTER, .add_computer = &body));
}

void session_add_computer(Session *session, const char *colony, uint32_t team, RoomDifficulty difficulty) {
    M44__ColonyChoice choice;
    g_autoptr(GBytes) zip = NULL;
    if (choose(session, colony, &choice, &zip))
        add_computer(session, &choice, team, difficulty);
}

void session_add_stored_computer(Session *session, uint64_t colony_id, uint32_t team, RoomDifficulty difficulty) {
    add_computer(session, &(M44__ColonyChoice){MESSAGE_OF(colony_choice), .has_stored = true, .stored = colony_id},
                 team, difficulty);
}

static M44__ColonyChoice choice_of_zip(GBytes *zip) {
    return (M44__ColonyChoice){MESSAGE_OF(colony_choice), .has_archive = true, .archive = field_of_bytes(zip)};
}

void session_choose_machine(Session *session, const Bundle *machine) {
    g_autoptr(GBytes) zip = packing_write_zip(machine);
    M44__ColonyChoice choice = choice_of_zip(zip);
    session_request(session, CLIENT_MESSAGE(CHOOSE_COLONY, .choose_colony = &choice));
}

void session_add_machine(Session *session, const Bundle *machine, uint32_t team) {
    g_autoptr(GBytes) zip = packing_write_zip(machine);
    M44__ColonyChoice choice = choice_of_zip(zip);
    add_computer(session, &choice, team, ROOM_NORMAL);
}

void session_store_machine(Session *session, const Bundle *machine) {
    g_autoptr(GBytes) zip = packing_write_zip(machine);
    session_request(session, CLIENT_MESSAGE(STORE_COLONY, .store_colony = field_of_bytes(zip)));
}

void session_store_colony(Session *session, const char *colony) {
    g_autoptr(GBytes) zip = zip_colony(session, colony);
    if (zip)
        session_request(session, CLIENT_MESSAGE(STORE_COLONY, .store_colony = field_of_bytes(zip)));
}

void session_delete_colony(Session *session, uint64_t colony_id) {
    session_request(session, CLIENT_MESSAGE(DELETE_COLONY, .delete_colony = colony_id));
}

void session_set_password(Session *session, const char *password) {
    session_request(session, CLIENT_MESSAGE(SET_PASSWORD, .set_password = field_of_text(password)));
}

void session_kick(Session *session, PlayerId player) {
    session_request(session, CLIENT_MESSAGE(KICK, .kick = player));
}

void session_hand_over(Session *session, PlayerId player) {
    session_request(session, CLIENT_MESSAGE(HAND_OVER, .hand_over = player));
}

void session_set_ready(Session *session, bool ready) {
    M44__Ready body = {MESSAGE_OF(ready), .revision = session->room.revision, .ready = ready};
    session_request(session, CLIENT_MESSAGE(READY, .ready = &body));
}

void session_configure_slot(Session *session, uint32_t slot_id, const SlotSettings *settings) {
    M44__SlotSettings encoded = slot_settings_encode(settings);
    M44__ConfigureSlot body = {MESSAGE_OF(configure_slot), .slot = slot_id, .settings = &encoded};
    session_request(session, CLIENT_MESSAGE(CONFIGURE_SLOT, .configure_slot = &body));
}

void session_say(Session *session, const char *text, bool team_only) {
    M44__Say body = {MESSAGE_OF(say), .text = field_of_text(text), .team_only = team_only};
    session_request(session, CLIENT_MESSAGE(SAY, .say = &body));
}

void session_set_options(Session *session, const RoomOptions *options) {
    M44__RoomOptions body = room_options_encode(options);
    session_request(session, CLIENT_MESSAGE(SET_OPTIONS, .set_options = &body));
}

void session_remove_slot(Session *session, uint32_t slot_id) {
    session_request(session, CLIENT_MESSAGE(REMOVE_SLOT, .remove_slot = slot_id));
}

void session_choose_mission(Session *session, const Bundle *files) {
    g_autoptr(GBytes) zip = files ? packing_write_zip(files) : g_bytes_new_static("", 0);
    session_request(session, CLIENT_MESSAGE(CHOOSE_MISSION, .choose_mission = field_of_bytes(zip)));
}

void session_start(Session *session) {
    session_request(session, CLIENT_MESSAGE(START, .start = EMPTY_MESSAGE));
}

uint32_t session_command(Session *session, const M44__Command *command) {
    if (!session_in_running_match(session))
        return 0;
    GBytes *packed = message_pack(&command->base);
    M44__NumberedCommand body = {MESSAGE_OF(numbered_command), .epoch = session->epoch,
                                 .number = outbox_add(&session->outbox, packed), .command = field_of_bytes(packed)};
    session_request(session, CLIENT_MESSAGE(COMMAND, .command = &body));
    return body.number;
}

void session_play_filler(Session *session, M44__FillerRequest__Kind kind, uint32_t choice) {
    M44__FillerRequest body = {MESSAGE_OF(filler_request), .kind = kind, .choice = choice,
                               .picks = session->filler.picks};
    session_request(session, CLIENT_MESSAGE(FILLER, .filler = &body));
}

void session_beacon(Session *session, uint32_t x_m, uint32_t y_m) {
    M44__Beacon body = {MESSAGE_OF(beacon), .x_m = x_m, .y_m = y_m};
    session_request(session, CLIENT_MESSAGE(BEACON, .beacon = &body));
}

void session_set_pace(Session *session, bool paused, uint32_t speed_percent) {
    M44__Pace body = {MESSAGE_OF(pace), .paused = paused, .speed_percent = speed_percent};
    session_request(session, CLIENT_MESSAGE(PACE, .pace = &body));
}

void session_save_match(Session *session, const char *path) {
    g_queue_push_tail(&session->save_paths, g_strdup(path));
    session_request(session, CLIENT_MESSAGE(SAVE, .save = EMPTY_MESSAGE));
}

void session_load_match(Session *session, const char *path) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) save = file_read(path, MAX_TRANSFER_BYTES, &error);
    if (save)
        session_request(session, CLIENT_MESSAGE(LOAD, .load = field_of_bytes(save)));
    else
        session_raise_refusal(session, N_("The saved match cannot be loaded."), error->message);
}

void session_administer(Session *session, const char *const *words) {
    g_autoptr(GArray) fields = g_array_new(FALSE, FALSE, sizeof(ProtobufCBinaryData));
    for (; *words; words++) {
        const ProtobufCBinaryData field = field_of_text(*words);
        g_array_append_val(fields, field);
    }
    M44__AdminRequest body = {MESSAGE_OF(admin_request), .n_words = fields->len,
                              .words = &g_array_index(fields, ProtobufCBinaryData, 0)};
    session_request(session, CLIENT_MESSAGE(ADMIN, .admin = &body));
}
