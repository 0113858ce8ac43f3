#include "server/host/store/config.h"

#include "common/base/file.h"
#include "common/base/ini.h"

enum { CONFIG_VERSION = 1, MAX_CONFIG_BYTES = 1 << 20, MANY = 1000000000 };

static void read_address(IniFile *file, const char *key, Invite *address) {
    const IniEntry *entry = ini_file_find(file, "server", key);
    g_autoptr(GError) error = NULL;
    if (entry && !invite_parse(address, entry->value, &error))
        ini_file_fail(file, entry, "%s", error->message);
}

static void read_server(IniFile *file, HostConfig *config) {
    const IniEntry *name = ini_file_find(file, "server", "name");
    g_strlcpy(config->name, ini_file_line(file, name, "the name", MAX_NAME_CHARACTERS, "Mirror-44 server"),
              sizeof config->name);
    config->listen = (Invite){.host = "0.0.0.0", .port = DEFAULT_PORT};
    read_address(file, "listen", &config->listen);
    read_address(file, "metrics", &config->metrics);
    config->discoverable = ini_file_bool(file, ini_file_find(file, "server", "discoverable"), true);
    config->allow_list = ini_file_bool(file, ini_file_find(file, "server", "allow_list"), false);
    config->ladder_interval_s =
        ini_file_decimal(file, ini_file_find(file, "server", "ladder_interval_s"), 1, 0, MANY, 0);
    config->trial_fights = ini_file_decimal(file, ini_file_find(file, "server", "trial_fights"), 1, 0, 1000, 40);
}

static int64_t read_limit(IniFile *file, const char *key, int64_t least, int64_t most, int64_t usual) {
    return ini_file_decimal(file, ini_file_find(file, "limits", key), 1, least, most, usual);
}

static void read_limits(IniFile *file, HostConfig *config) {
    config->players = read_limit(file, "players", 1, MAX_CONFIGURED_PLAYERS, 512);
    config->rooms = read_limit(file, "rooms", 1, MAX_CONFIGURED_PLAYERS, 128);
    config->connections_per_address = read_limit(file, "connections_per_address", 1, MAX_CONFIGURED_PLAYERS, 16);
    config->match_units = read_limit(file, "match_units", 2, MAX_MATCH_UNITS, MAX_MATCH_UNITS);
    config->server_units = read_limit(file, "server_units", 2, MANY, 1000000);
    config->script_memory_mb = read_limit(file, "script_memory_mb", 1, MANY, 8192);
    config->colonies_per_player = read_limit(file, "colonies_per_player", 0, 1000, 50);
    config->machines_per_player = read_limit(file, "machines_per_player", 0, 1000, 20);
    config->colony_quota_mb = read_limit(file, "colony_quota_mb", 0, MANY, 1024);
    config->replay_quota_mb = read_limit(file, "replay_quota_mb", 0, MANY, 1024);
    config->disk_reserve_mb = read_limit(file, "disk_reserve_mb", 0, MANY, 128);
}

const char *host_config_file(const char *path, bool optional) {
    return path && (!optional || g_file_test(path, G_FILE_TEST_EXISTS)) ? path : NULL;
}

bool host_config_load(HostConfig *config, const char *path, GError **error) {
    g_autofree char *text = path ? file_read_text(path, MAX_CONFIG_BYTES, error) : g_strdup("");
    if (!text)
        return false;
    g_autoptr(IniFile) file = ini_file_parse(path ? path : "", text);
    if (!ini_file_check_version(file, ini_file_find(file, "server", "version"), CONFIG_VERSION, "this file is", error))
        return false;
    HostConfig read = {0};
    read_server(file, &read);
    read_limits(file, &read);
    if (!ini_file_finish(file, error))
        return false;
    *config = read;
    return true;
}
