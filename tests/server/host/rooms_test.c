#include "server/host/core/rooms.h"
#include "tests/support/test.h"

TEST(one_address_cannot_take_every_room_but_loopback_can) {
    Server server = {.rooms = g_ptr_array_new_with_free_func((GDestroyNotify)rooms_free_room)};
    ck_assert(host_config_load(&server.config, NULL, NULL));
    const RoomOptions options = room_default_options(1);
    g_autoptr(GError) error = NULL;
    while (rooms_add(&server, &(Client){.address = "192.0.2.1"}, "Room", &options, &error))
        continue;
    ASSERT_ERROR(error, "from your address");
    ck_assert_uint_eq(server.rooms->len, 16);
    ck_assert_ptr_nonnull(rooms_add(&server, &(Client){.address = "192.0.2.10"}, "Room", &options, NULL));

    while (rooms_add(&server, &(Client){.address = "127.0.0.1"}, "Room", &options, &error))
        continue;
    ASSERT_ERROR(error, "as many rooms as it allows");
    ck_assert_uint_eq(server.rooms->len, 128);
    g_ptr_array_unref(server.rooms);
}
