// The delta codec, from a Sender to a View.
#include "common/base/data_path.h"
#include "common/base/file.h"
#include "common/base/random.h"
#include "protocol/view/sender.h"
#include "protocol/view/view.h"
#include "tests/support/test.h"

enum { SIDE_M = 1000, EPOCH = 7, OBJECTS = 300, EMPTY_PACKET_BYTES = 6 };

typedef struct {
    Sender *sender;
    View *view;
    int32_t tick;
    ObjectRecord truth[OBJECTS]; // an id of 0 is absent
    Random random;
    uint64_t trouble_percent; // the chance of each of loss, duplication and delay
    GBytes *delayed;
    size_t bytes;
} Link;

static Link *link_new(uint64_t seed, uint8_t client_epoch) {
    g_autofree char *path = data_path("rules.ini");
    g_autofree char *rules = file_read_text(path, SIZE_MAX, NULL);
    M44__Participant participant = M44__PARTICIPANT__INIT;
    M44__MatchStart start = M44__MATCH_START__INIT;
    start.epoch = client_epoch;
    start.width_m = start.height_m = SIDE_M;
    start.rules = (ProtobufCBinaryData){strlen(rules), (uint8_t *)rules};
    start.n_participants = 3;
    start.participants = (M44__Participant *[]){&participant, &participant, &participant};
    M44__MatchNews news = M44__MATCH_NEWS__INIT;
    news.start = &start;

    Link *link = g_new0(Link, 1);
    link->sender = sender_new((FieldContext){SIDE_M, SIDE_M, 3, 0}, EPOCH);
    link->view = view_new(&news, NULL);
    link->random = (Random){seed};
    ck_assert_ptr_nonnull(link->view);
    return link;
}

static void link_free(Link *link) {
    sender_free(link->sender);
    view_free(link->view);
    g_bytes_unref(link->delayed);
    g_free(link);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Link, link_free)

static bool troubled(Link *link) {
    return random_below(&link->random, 100) < link->trouble_percent;
}

static void carry(void *context, const uint8_t *bytes, size_t size) {
    Link *link = context;
    ck_assert_uint_le(size, MAX_STATE_PACKET_BYTES);
    link->bytes += size;
    g_autoptr(GBytes) late = g_steal_pointer(&link->delayed);
    if (troubled(link))
        link->delayed = g_bytes_new(bytes, size);
    if (!troubled(link))
        view_apply_packet(link->view, bytes, size);
    if (late)
        view_apply_packet(link->view, g_bytes_get_data(late, NULL), g_bytes_get_size(late));
}

static void run_frames(Link *link, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        link->tick++;
        for (size_t i = 0; i < OBJECTS; i++) {
            Course *course = &link->truth[i].course;
            *course = (Course){point_add(course->position, course->velocity), course->velocity, link->tick};
            if (link->truth[i].id != 0)
                sender_show(link->sender, RECORD_OBJECT, &link->truth[i], URGENCY_ON_SCREEN);
        }
        sender_flush(link->sender, link->tick, carry, link);
        uint8_t acknowledgement[MAX_ACKNOWLEDGEMENT_BYTES];
        if (!troubled(link))
            sender_acknowledge(link->sender, acknowledgement, view_write_acknowledgement(link->view, acknowledgement));
        view_advance(link->view, 1.0 / TICKS_PER_SECOND, TICKS_PER_SECOND);
    }
}

static void disturb(Link *link) {
    Random *random = &link->random;
    const uint32_t index = (uint32_t)random_below(random, OBJECTS);
    ObjectRecord *object = &link->truth[index];
    const uint64_t choice = random_below(random, 5);
    if (object->id == 0)
        *object = (ObjectRecord){.id = 1 + index * 37,
                                 .course.position = {SIDE_M * METRE / 2, SIDE_M * METRE / 2},
                                 .colony = 2,
                                 .radius = 900};
    else if (choice == 0)
        *object = (ObjectRecord){0};
    else if (choice == 1)
        object->course.velocity = (Point){random_between(random, -METRE, METRE), random_between(random, -METRE, METRE)};
    else if (choice == 2)
        object->armour = random_between(random, 0, 2) * 50000;
    else
        object->running.algorithm = random_between(random, 0, 3);
}

static void assert_view_is_true(const Link *link) {
    size_t present = 0;
    for (size_t i = 0; i < OBJECTS; i++) {
        const ObjectRecord *truth = &link->truth[i];
        if (truth->id == 0)
            continue;
        present++;
        const ViewObject *object = view_object(link->view, truth->id);
        ck_assert_ptr_nonnull(object);
        ObjectRecord seen = object->record;
        const Point travelled = point_scale(seen.course.velocity, link->tick - seen.course.tick, 1);
        ck_assert_int_le(point_distance(point_add(seen.course.position, travelled), truth->course.position), METRE / 4);
        seen.course = truth->course;
        ck_assert_mem_eq(&seen, truth, sizeof seen);
    }
    size_t count = 0;
    view_objects(link->view, &count);
    ck_assert_uint_eq(count, present);
}

TEST_LOOP(the_view_agrees_again_after_loss_duplicates_and_reordering, 8) {
    g_autoptr(Link) link = link_new(run, EPOCH);
    for (int spell = 0; spell < 3; spell++) {
        link->trouble_percent = run * 14;
        for (int frame = 0; frame < 100; frame++) {
            for (int change = 0; change < 40; change++)
                disturb(link);
            run_frames(link, 1);
        }
        link->trouble_percent = 0;
        run_frames(link, 10);
        assert_view_is_true(link);
    }
}

TEST(a_unit_that_keeps_its_velocity_costs_no_bytes_and_is_drawn_on_course) {
    g_autoptr(Link) link = link_new(1, EPOCH);
    for (uint32_t i = 0; i < OBJECTS; i++)
        link->truth[i] = (ObjectRecord){.id = i + 1, .course = {{METRE, METRE}, {0, METRE / 4}}};
    run_frames(link, 2);
    link->bytes = 0;
    run_frames(link, 100);
    ck_assert_uint_le(link->bytes, 100 / 4 * EMPTY_PACKET_BYTES);
    const Pose pose = view_object(link->view, 1)->pose;
    ck_assert_float_eq_tol(pose.y, 1 + 102 / 4.0F, 0.05F);
    ck_assert_float_eq_tol(pose.heading, (float)M_PI_2, 0.01F);
}

TEST(a_flood_keeps_to_the_budget_and_what_is_in_focus_goes_first) {
    enum { ACROSS = SIDE_M / VIEW_TILE_M, TILES = ACROSS * ACROSS };
    g_autoptr(Link) link = link_new(1, EPOCH);
    for (uint32_t i = 0; i < TILES; i++)
        sender_show(link->sender, RECORD_TILE,
                    &(TileRecord){.id = tile_id(i % ACROSS, i / ACROSS), .flags = TILE_EXPLORED, .ore_t = 5000},
                    i == TILES - 1 ? URGENCY_IN_FOCUS : URGENCY_OFF_SCREEN);
    run_frames(link, 1);
    size_t count = 0;
    const TileRecord *tiles = view_tiles(link->view, &count);
    ck_assert_uint_lt(link->bytes, 40000);
    ck_assert_uint_lt(count, TILES);
    ck_assert_uint_eq(tiles[count - 1].id, tile_id(ACROSS - 1, ACROSS - 1));
}

TEST(a_tile_outside_the_sector_is_refused) {
    g_autoptr(Link) link = link_new(1, EPOCH);
    sender_show(link->sender, RECORD_TILE, &(TileRecord){.id = tile_id(SIDE_M / VIEW_TILE_M, 0)}, URGENCY_ON_SCREEN);
    run_frames(link, 1);
    size_t count = 0;
    view_tiles(link->view, &count);
    ck_assert_uint_eq(count, 0);
}

TEST(silence_is_counted_until_the_next_packet) {
    g_autoptr(Link) link = link_new(1, EPOCH);
    for (int frame = 0; frame < 10; frame++)
        view_advance(link->view, 0.25, 0);
    ck_assert_double_eq_tol(view_silence_s(link->view), 2.5, 0.001);
    run_frames(link, 4);
    ck_assert_double_lt(view_silence_s(link->view), 0.25);
}

TEST(packets_of_another_epoch_are_ignored) {
    g_autoptr(Link) link = link_new(1, EPOCH + 1);
    link->truth[0].id = 1;
    run_frames(link, 3);
    ck_assert_ptr_null(view_object(link->view, 1));
}

TEST(the_focus_reaches_the_server) {
    g_autoptr(Link) link = link_new(1, EPOCH);
    Focus focus = {{1, 2}, {300, 400}, .formation = UINT32_MAX};
    for (size_t i = 0; i < MAX_FOCUS; i++)
        focus.objects[i] = UINT32_MAX - (uint32_t)i;
    view_set_focus(link->view, &focus);
    run_frames(link, 1);
    ck_assert_mem_eq(sender_focus(link->sender), &focus, sizeof focus);
}

TEST(random_bytes_leave_every_value_within_its_bounds) {
    g_autoptr(Link) link = link_new(1, EPOCH);
    for (uint32_t sequence = 1; sequence < 3000; sequence++) {
        uint8_t bytes[64] = {0};
        Bits bits = {.output = bytes, .size = sizeof bytes};
        bits_fixed(&bits, EPOCH, 8);
        bits_unsigned(&bits, sequence, 14);
        while (!bits_overran(&bits))
            bits_fixed(&bits, (uint32_t)random_next(&link->random), 32);
        view_apply_packet(link->view, bytes, sizeof bytes);
        sender_acknowledge(link->sender, bytes, sequence % sizeof bytes);
    }
    view_advance(link->view, 1, TICKS_PER_SECOND);
    size_t count = 0;
    const ViewObject *objects = view_objects(link->view, &count);
    ck_assert_uint_gt(count, 0);
    for (size_t i = 0; i < count; i++)
        ck_assert(objects[i].record.colony < 3 && objects[i].record.course.position.x < SIDE_M * METRE);
}
