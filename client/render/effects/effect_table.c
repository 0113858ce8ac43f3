#include "client/render/effects/effect_table.h"

#include "common/base/data_path.h"
#include "common/base/file.h"
#include "common/base/ini.h"
#include "common/base/limits.h"

#include <string.h>

enum { FORMAT_VERSION = 1, THOUSAND = 1000, MOST_VALUE = 1000, MOST_COUNT = 200 };

static const char *const EFFECT_NAMES[EFFECT_COUNT] = {
    "cannon_shot", "impact",       "discharge", "rocket_launch", "rocket_trail", "blast",     "field_hit",
    "destruction", "scorch",       "produced",  "teleport",      "jump",         "tracks",    "wake",
    "digging",     "transferring", "repairing", "charging",      "refining",     "producing", "researching",
    "damaged",     "smouldering",  "gun_fired", "bullet_hit",    "laser",        "blow",      "flare_trail",
};
static const char *const STAMP_NAMES[STAMP_COUNT] = {"glow",  "puff",  "ball",     "ring",   "beam",
                                                     "track", "shard", "crescent", "bubble", "rocket"};
static const char *const LAYER_NAMES[PARTICLE_LAYER_COUNT] = {"ground", "smoke", "fire", "light"};
static const char *const SHAPE_NAMES[SHAPE_COUNT] = {"ring", "end_ring", "line", "span", "bolt", "facing"};
static const char *const RULE_NAMES[RULE_COUNT] = {"none", "turn", "fade", "drift", "slow"};

static float read_number(IniFile *file, const IniEntry *entry, float least, float fallback) {
    return (float)ini_file_decimal(file, entry, THOUSAND, (int64_t)(least * THOUSAND), MOST_VALUE * THOUSAND,
                                   (int64_t)(fallback * THOUSAND)) /
           THOUSAND;
}

// "1 to 2", or one number for both.
static Pair read_pair(IniFile *file, const IniEntry *entry, float least, Pair fallback) {
    if (!entry)
        return fallback;
    g_auto(GStrv) parts = g_strsplit(entry->value, " to ", 2);
    IniEntry part = *entry;
    part.value = parts[0] ? g_strstrip(parts[0]) : "";
    const float first = read_number(file, &part, least, least);
    part.value = parts[0] && parts[1] ? g_strstrip(parts[1]) : part.value;
    return (Pair){first, read_number(file, &part, least, least)};
}

static void read_colour(IniFile *file, const IniEntry *entry, Emitter *emitter) {
    guint64 rgb = 0xFFFFFF;
    emitter->has_team_colour = entry && g_ascii_strcasecmp(entry->value, "team") == 0;
    if (entry && !emitter->has_team_colour &&
        (strlen(entry->value) != 6 || !g_ascii_string_to_unsigned(entry->value, 16, 0, 0xFFFFFF, &rgb, NULL)))
        ini_file_fail(file, entry, "a colour is \"team\" or six hexadecimal digits, such as FF8A2A");
    emitter->colour = colour_hex((uint32_t)rgb);
}

static Emitter read_emitter(IniFile *file, const char *name) {
    Emitter emitter = {0};
    emitter.stamp =
        (Stamp)ini_file_choice(file, ini_file_require(file, name, "sprite"), STAMP_NAMES, STAMP_COUNT, STAMP_GLOW);
    emitter.life = read_pair(file, ini_file_require(file, name, "life"), 0.01F, (Pair){1, 1});
    emitter.count = (int)ini_file_decimal(file, ini_file_find(file, name, "count"), 1, 1, MOST_COUNT, 1);
    emitter.layer = (ParticleLayer)ini_file_choice(file, ini_file_find(file, name, "layer"), LAYER_NAMES,
                                                   PARTICLE_LAYER_COUNT, PARTICLES_LIGHT);
    emitter.shape =
        (EmitterShape)ini_file_choice(file, ini_file_find(file, name, "shape"), SHAPE_NAMES, SHAPE_COUNT, SHAPE_RING);
    emitter.radius = read_pair(file, ini_file_find(file, name, "radius"), 0, (Pair){0, 0});
    emitter.speed = read_pair(file, ini_file_find(file, name, "speed"), -MOST_VALUE, (Pair){0, 0});
    emitter.size = read_pair(file, ini_file_find(file, name, "size"), 0, (Pair){1, 1});
    const IniEntry *opacity = ini_file_find(file, name, "opacity");
    emitter.opacity = read_pair(file, opacity, 0, (Pair){1, 0});
    if (MAX(emitter.opacity.first, emitter.opacity.second) > 4)
        ini_file_fail(file, opacity, "an opacity is at most 4");
    emitter.stretch = read_number(file, ini_file_find(file, name, "stretch"), 0, 1);
    emitter.delay = read_number(file, ini_file_find(file, name, "delay"), 0, 0);
    emitter.rule =
        (ParticleRule)ini_file_choice(file, ini_file_find(file, name, "rule"), RULE_NAMES, RULE_COUNT, RULE_NONE);
    emitter.interval = read_number(file, ini_file_find(file, name, "interval"), 0.01F, 0.05F);
    read_colour(file, ini_file_find(file, name, "colour"), &emitter);
    return emitter;
}

static void read_effect(IniFile *file, EffectKind kind, EffectTable *table) {
    const IniEntry *entry = ini_file_find(file, "effects", EFFECT_NAMES[kind]);
    g_auto(GStrv) names = g_strsplit_set(entry ? entry->value : "", " \t,", -1);
    for (char **name = names; *name; name++) {
        if (**name == '\0')
            continue;
        if (table->emitter_counts[kind] == MOST_EMITTERS) {
            ini_file_fail(file, entry, "an effect has %d emitters at most", MOST_EMITTERS);
            return;
        }
        table->emitters[kind][table->emitter_counts[kind]++] = read_emitter(file, g_intern_string(*name));
    }
}

bool effect_table_parse(EffectTable *table, const char *path, const char *text, GError **error) {
    g_autoptr(IniFile) file = ini_file_parse(path, text);
    memset(table, 0, sizeof *table);
    if (!ini_file_check_version(file, ini_file_find(file, "effects", "version"), FORMAT_VERSION, "these effects are",
                                error))
        return false;
    for (int kind = 0; kind < EFFECT_COUNT; kind++)
        read_effect(file, (EffectKind)kind, table);
    if (ini_file_finish(file, error))
        return true;
    memset(table, 0, sizeof *table);
    return false;
}

bool effect_table_load(EffectTable *table, GError **error) {
    memset(table, 0, sizeof *table);
    g_autofree char *path = data_path("effects.ini");
    g_autofree char *text = file_read_text(path, MAX_SOURCE_BYTES, error);
    return text && effect_table_parse(table, path, text, error);
}
