#include "tests/server/match/fixture.h"

#include "server/sim/unit.h"

MatchSetup fixture_setup(const char *first, const char *second, int32_t side_m) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Stock) stock = stock_load(&error);
    ASSERT_NO_ERROR(error);
    MatchSetup setup = {.sector = 7, .width_m = side_m, .height_m = side_m, .slot_count = 2};
    const char *const names[] = {first, second};
    for (uint32_t slot = 0; slot < 2; slot++) {
        g_autoptr(Colony) colony =
            names[slot] ? colony_load(stock, names[slot], &error) : colony_compile(stock, NULL, &error);
        ASSERT_NO_ERROR(error);
        setup.slots[slot] =
            (MatchSlot){.team = slot, .colour = slot, .is_person = !names[slot], .difficulty = DIFFICULTY_HARD};
        match_slot_seat(&setup.slots[slot], colony);
    }
    return setup;
}

Match *fixture_match(const char *first, const char *second, int32_t side_m) {
    g_auto(MatchSetup) setup = fixture_setup(first, second, side_m);
    g_autoptr(GError) error = NULL;
    Match *match = match_new(&setup, &error);
    ASSERT_NO_ERROR(error);
    return match;
}

ObjectId fixture_base(const Match *match, size_t slot) {
    return unit_id(world_unit_at(match_world(match), slot, 0));
}

bool fixture_order(Match *match, size_t slot, ObjectId unit, const char *algorithm, M44__Argument *argument,
                   GError **error) {
    g_autofree char *name = g_strdup(algorithm);
    M44__Command command = M44__COMMAND__INIT;
    command.kind = M44__COMMAND__KIND__ORDER;
    command.n_units = 1;
    command.units = &unit;
    command.name = (ProtobufCBinaryData){strlen(name), (uint8_t *)name};
    command.n_arguments = argument != NULL;
    command.arguments = &argument;
    return match_apply_command(match, slot, &command, error);
}

void fixture_move(Match *match, size_t slot, ObjectId unit, Point to) {
    M44__Position position = M44__POSITION__INIT;
    position.x = to.x;
    position.y = to.y;
    M44__Argument argument = M44__ARGUMENT__INIT;
    argument.point = &position;
    ck_assert(fixture_order(match, slot, unit, "Move", &argument, NULL));
}

void fixture_produce(Match *match, size_t slot, const char *design) {
    g_autofree char *name = g_strdup(design);
    M44__Argument argument = M44__ARGUMENT__INIT;
    argument.has_text = true;
    argument.text = (ProtobufCBinaryData){strlen(name), (uint8_t *)name};
    ck_assert(fixture_order(match, slot, fixture_base(match, slot), "Produce", &argument, NULL));
}

static void take_news(void *context, const M44__MatchNews *news) {
    Client *client = context;
    uint8_t bytes[48 << 10];
    ck_assert_uint_le(m44__match_news__get_packed_size(news), sizeof bytes);
    g_checksum_update(client->transcript, bytes, (gssize)m44__match_news__pack(news, bytes));
    g_autoptr(GError) error = NULL;
    if (client->view)
        view_apply_news(client->view, news, &error);
    else
        client->view = view_new(news, &error);
    ASSERT_NO_ERROR(error);
}

static void take_packet(void *context, const uint8_t *bytes, size_t size) {
    Client *client = context;
    g_checksum_update(client->transcript, bytes, (gssize)size);
    ck_assert(view_apply_packet(client->view, bytes, size));
}

void client_exchange(Client *client) {
    viewer_send(client->viewer, &(ViewerSink){take_news, take_packet, client});
    uint8_t acknowledgement[MAX_ACKNOWLEDGEMENT_BYTES];
    viewer_acknowledge(client->viewer, acknowledgement, view_write_acknowledgement(client->view, acknowledgement));
    view_advance(client->view, 1.0 / TICKS_PER_SECOND, TICKS_PER_SECOND);
}

Client *client_new(Match *match, size_t slot) {
    Client *client = g_new(Client, 1);
    *client = (Client){.viewer = viewer_new(match, slot, 1), .transcript = g_checksum_new(G_CHECKSUM_SHA256)};
    for (int frame = 0; frame < 10; frame++)
        client_exchange(client);
    return client;
}

void client_free(Client *client) {
    viewer_free(client->viewer);
    view_free(client->view);
    g_checksum_free(client->transcript);
    g_free(client);
}

void fixture_run(Match *match, Client *client, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        match_tick(match);
        if (client) {
            viewer_observe(client->viewer);
            client_exchange(client);
        }
    }
}
