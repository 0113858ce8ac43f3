#include "common/base/file.h"
#include "common/base/text.h"
#include "protocol/replay/replay_file.h"
#include "server/match/match_state.h"

#define SAVE_KIND "save"
enum { SAVE_VERSION = 3 };

// Brings an older file to the one shape that the loaders know.
static void migrate(Archive *archive) {
    static const struct {
        uint32_t version;
        const char *column;
    } ADDITIONS[] = {
#define ADDED(version, column) {version, column},
#include "server/match/save_migrations.def"
#undef ADDED
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ADDITIONS); i++) {
        if (archive_stored_version(archive) < ADDITIONS[i].version)
            archive_add_zeros(archive, ADDITIONS[i].column);
    }
}

static void archive_name(char name[NAME_SIZE], Archive *archive) {
    g_autofree char *text = g_strdup(name);
    archive_text(archive, "slot.name", &text);
    if (!archive_loading(archive))
        return;
    if (text && text_check_line("a name", text, strlen(text), MAX_NAME_CHARACTERS, NULL))
        g_strlcpy(name, text, NAME_SIZE);
    else
        archive_fail(archive, "a player's name is not valid");
}

// All but the colonies' files.
static void archive_setup(MatchSetup *setup, Archive *archive) {
    ARCHIVE(archive, "setup.sector", setup->sector);
    ARCHIVE_RARE(archive, "setup.unknown_sector", setup->unknown_sector, 0, 1);
    ARCHIVE_IN(archive, "setup.unit_limit", setup->unit_limit, 0, MAX_MATCH_UNITS);
    ARCHIVE(archive, "setup.time_limit_s", setup->time_limit_s);
    ARCHIVE(archive, "setup.renewable_ore", setup->renewable_ore);
    ARCHIVE_RARE(archive, "setup.supply_lines", setup->supply_lines, 0, 1);
    ARCHIVE(archive, "setup.staged", setup->staged);
    ARCHIVE_IN(archive, "setup.slot_count", setup->slot_count, 1, MAX_COLONIES);
    for (size_t i = 0; i < setup->slot_count; i++) {
        MatchSlot *slot = &setup->slots[i];
        archive_name(slot->name, archive);
        ARCHIVE_IN(archive, "slot.team", slot->team, 0, MAX_COLONIES - 1);
        ARCHIVE_IN(archive, "slot.colour", slot->colour, 0, MAX_COLONIES - 1);
        ARCHIVE(archive, "slot.is_person", slot->is_person);
        ARCHIVE_IN(archive, "slot.difficulty", slot->difficulty, DIFFICULTY_EASY, DIFFICULTY_HARD);
    }
}

static bool archive_has_mission(const MatchSetup *setup, Archive *archive) {
    return archive_value(archive, "setup.mission", setup->mission != NULL, 0, 1);
}

typedef struct {
    Behaviour *behaviour;
    Archive *part;
} ProgramsJob;

static void *archive_programs(void *context) {
    const ProgramsJob *job = context;
    behaviour_archive(job->behaviour, job->part);
    return NULL;
}

// The match waits for a save or a hash, so in a large one the two halves, which share nothing, are visited at once.
static void archive_world_and_programs(Match *match, Archive *archive) {
    const bool in_parts = !archive_loading(archive) && match_is_large(match);
    ProgramsJob job = {match->behaviour, in_parts ? archive_new_part(archive) : archive};
    GThread *thread = in_parts ? g_thread_try_new("saver", archive_programs, &job, NULL) : NULL;
    world_archive(match->world, archive);
    if (thread)
        g_thread_join(thread);
    else if (archive_ok(archive))
        archive_programs(&job);
    if (in_parts)
        archive_join(archive, job.part);
}

// What ticks change, but for the terrain, which a loader needs first.
static void archive_state(Match *match, Archive *archive) {
    archive_world_and_programs(match, archive);
    if (match->referee && archive_ok(archive))
        referee_archive(match->referee, archive);
    history_archive(&match->history, match->setup.slot_count, archive);
}

uint64_t match_hash(Match *match) {
    g_autoptr(Archive) archive = archive_new_hasher();
    terrain_archive(&match->terrain, archive);
    archive_state(match, archive);
    return archive_hash(archive);
}

static Archive *begin_snapshot(Match *match) {
    Archive *archive = archive_new_saver();
    archive_setup(&match->setup, archive);
    bundle_archive(&match->setup.slots[0].colony->stock->files, archive);
    for (size_t i = 0; i < match->setup.slot_count; i++)
        bundle_archive(&match->setup.slots[i].colony->files, archive);
    if (archive_has_mission(&match->setup, archive))
        bundle_archive(&match->setup.mission->files, archive);
    return archive;
}

Archive *match_snapshot(Match *match, uint64_t *hash) {
    Archive *archive = begin_snapshot(match);
    if (hash)
        archive_begin_hashing(archive);
    terrain_archive(&match->terrain, archive);
    archive_state(match, archive);
    if (hash)
        *hash = archive_hash(archive);
    return archive;
}

GBytes *match_pack_snapshot(const Archive *snapshot) {
    return archive_pack(snapshot, SAVE_KIND, SAVE_VERSION);
}

GBytes *match_save(Match *match) {
    g_autoptr(Archive) snapshot = match_snapshot(match, NULL);
    return match_pack_snapshot(snapshot);
}

static Bundle *load_files(Archive *archive, GError **error) {
    g_autoptr(Bundle) files = NULL;
    bundle_archive(&files, archive);
    return archive_ok(archive) || archive_finish(archive, error) ? g_steal_pointer(&files) : NULL;
}

static Stock *make_stock(Bundle *files, const Match *like, GError **error) {
    return like ? stock_ref(like->setup.slots[0].colony->stock) : stock_from_files(files, error);
}

static Colony *make_colony(Stock *stock, Bundle *files, const Match *like, size_t slot, GError **error) {
    Colony *known = like ? like->setup.slots[slot].colony : NULL;
    return known && bundle_equal(known->files, files) ? colony_ref(known) : colony_compile(stock, files, error);
}

static bool load_colonies(MatchSetup *setup, Archive *archive, const Match *like, GError **error) {
    g_autoptr(Bundle) stock_files = load_files(archive, error);
    g_autoptr(Stock) stock = stock_files ? make_stock(stock_files, like, error) : NULL;
    for (size_t i = 0; stock && i < setup->slot_count; i++) {
        g_autoptr(Bundle) files = load_files(archive, error);
        setup->slots[i].colony = files ? make_colony(stock, files, like, i, error) : NULL;
        if (!setup->slots[i].colony)
            return false;
    }
    return stock != NULL;
}

static bool load_mission(MatchSetup *setup, Archive *archive, const Match *like, GError **error) {
    if (!archive_has_mission(setup, archive))
        return true;
    g_autoptr(Bundle) files = load_files(archive, error);
    if (files && like) {
        setup->mission = mission_ref(like->setup.mission);
        return true;
    }
    setup->mission = files ? mission_restore(setup->slots[0].colony->stock, files, error) : NULL;
    return setup->mission && (setup->mission->party_count <= setup->slot_count ||
                              error_set(error, "the save is damaged: its mission has parties that it lacks"));
}

Match *match_load_like(GBytes *save, const Match *like, GError **error) {
    g_autoptr(Archive) archive = archive_new_loader(save, SAVE_KIND, SAVE_VERSION, error);
    if (!archive)
        return NULL;
    migrate(archive);
    g_auto(MatchSetup) setup = {0};
    archive_setup(&setup, archive);
    if (!load_colonies(&setup, archive, like, error) || !load_mission(&setup, archive, like, error))
        return NULL;
    Terrain *terrain = NULL;
    terrain_archive(&terrain, archive);
    if (!terrain) {
        archive_finish(archive, error);
        return NULL;
    }
    g_autoptr(Match) match = match_new_on(&setup, terrain, error);
    if (!match)
        return NULL;
    archive_state(match, archive);
    return archive_finish(archive, error) ? g_steal_pointer(&match) : NULL;
}

Match *match_load(GBytes *save, GError **error) {
    return match_load_like(save, NULL, error);
}

Match *match_load_file(const char *path, GBytes **replay, GError **error) {
    g_autoptr(GBytes) save = file_read(path, MAX_SAVE_BYTES, error);
    Match *match = save ? match_load(save, error) : NULL;
    if (save && !match)
        g_prefix_error(error, "%s: ", path);
    if (match && replay)
        *replay = replay_file_of_saved_game(save);
    return match;
}
