#include "server/host/store/config.h"
#include "tests/support/test.h"

TEST(a_configuration_of_version_1_is_read_to_its_last_key) {
    HostConfig config;
    g_autoptr(GError) error = NULL;
    host_config_load(&config, SOURCE_DIR "/tests/fixtures/server-1.ini", &error);
    ASSERT_NO_ERROR(error);
    ck_assert_str_eq(config.name, "Old faithful");
    ck_assert_int_eq(config.disk_reserve_mb, 7);
}
