// The operator's settings. deploy/server.ini describes each.
#pragma once

#include "common/base/error.h"
#include "common/base/limits.h"
#include "protocol/channel/invite.h"

#define CONFIG_FILE "server.ini"

#define MEBIBYTE (INT64_C(1) << 20)

typedef struct {
    char name[NAME_SIZE];
    Invite listen;
    Invite metrics; // its host is empty for none
    bool discoverable;
    bool allow_list;
    int64_t ladder_interval_s; // 0 for no matches but trial fights
    int64_t trial_fights;

    int64_t players;
    int64_t rooms;
    int64_t connections_per_address;
    int64_t match_units;
    int64_t server_units;
    int64_t script_memory_mb;
    int64_t colonies_per_player;
    int64_t machines_per_player;
    int64_t colony_quota_mb;
    int64_t replay_quota_mb;
    int64_t disk_reserve_mb;
} HostConfig;

enum { MAX_CONFIGURED_PLAYERS = 2000 }; // ENet has 4,095 links, and each player may need two while reconnecting

// A few more than an address may keep, so that the rest can be told why, and a player can replace a dead link.
static inline size_t host_config_links_per_address(const HostConfig *config) {
    enum { SPARE_LINKS = 8 };
    return (size_t)config->connections_per_address + SPARE_LINKS;
}

// `path`, which may be NULL; or NULL if it is optional and is not there.
const char *host_config_file(const char *path, bool optional);

// With a NULL path, the defaults. `config` is untouched on failure.
bool host_config_load(HostConfig *config, const char *path, GError **error);
