// By the first byte: the files of a pack, whose first mission is then played; or a player's progress.
#include "missions/pack.h"
#include "missions/progress.h"
#include "server/match/match.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/support/file_set.h"

enum { PACK, PROGRESS, CHOICE_COUNT, TICKS = 3, PLAYED_SIDE_M = 128 };

struct Fuzzer {
    Stock *stock;
};

#define PACK_HEAD \
    "\2\n==> pack.ini\n[pack]\nversion = 1\n==> common/j.mir\nmodule J : Scenario { algorithm Main() { } }"

static const char *const SEEDS[] = {
    PACK_HEAD
    "\n==> 1/mission.ini\n[mission]\nreferee = J\nsector = 4\nsize = 64x96\nunit_limit = 9\ntime_limit = 5\n"
    "renewable_ore = on\nsupply_lines = no\n[player]\nleast = 1\nmost = 2\nteam = any\nbase = yes\nmetal = 2.5\n"
    "builds = Tank, base\nhands_off = no\ndrives = no\n[units player]\nTank = 30, 30 2",
    PACK_HEAD "\n==> 1/Mission.ini\n[mission]\nreferee = J\nmap = G.map\n[party a]\ncolony = C\nstart = 2\nmain = yes\n"
              "difficulty = easy\n[units a]\nOdd = 9 9\n==> 1/g.map\nmirror44 map 2\nscale 16\n1...\n.B..\n..W.\n...2\n"
              "\n==> 1/colonies/c/colony.ini\n[colony]\nname = C\n==> common/Stock/odd.design\n[design]\nname = Odd\n"
              "[hull]\nchassis = rotor\nchassis_mass = 3\n==> 1/rules.ini\n[hull]\nsight = 30\nradius_factor = 1",
    PACK_HEAD
    "\n==> text/en.md\n# title\nA\n==> common/text/ru.md\n# won\nДа\n==> 1/Text/EN.md\n# Title\nB\n\n# won\n- c"
    "\n==> 1/mission.ini\n[mission]\nreferee = J\nsize = 64\n[player]\n==> 1/starter/colony.ini\n[colony]\n"
    "name = S\n==> 1/solution/s.mir\nconst A = 1",
};

Fuzzer *fuzz_begin(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(SEEDS); i++)
        fuzz_seed(SEEDS[i], strlen(SEEDS[i]));
    g_autoptr(Pack) bastion = pack_read("bastion", NULL);
    file_set_seed(PACK, bastion->files, (const char *[]){"01-outskirts/", "pack.ini", "common/", NULL});
    fuzz_seed_files_after(PROGRESS, "tests/fixtures/progress-*.json");
    return g_memdup2(&(Fuzzer){file_set_lean_stock()}, sizeof(Fuzzer));
}

static void play(Stock *stock, Bundle *files) {
    g_autoptr(GBytes) zip = packing_write_zip(files);
    GError *error = NULL;
    g_autoptr(Bundle) sent = mission_read_zip("sent", zip, &error);
    g_assert_no_error(error);
    g_autoptr(Mission) mission = mission_compile(stock, sent, &error);
    g_assert_no_error(error);
    if (MAX(mission->width_m, mission->height_m) > PLAYED_SIDE_M)
        return;
    g_autoptr(Colony) guest = colony_compile(mission->stock, NULL, NULL);
    MatchSetup setup = {.width_m = MIN_SECTOR_SIDE_M, .height_m = MIN_SECTOR_SIDE_M, .mission = mission};
    for (uint32_t i = 0; guest && i < mission->least_entrants; i++)
        setup.slots[setup.slot_count++] = (MatchSlot){.colony = guest, .team = i, .colour = i, .is_person = true};
    g_autoptr(Match) match = match_new(&setup, &error);
    fuzz_check_outcome(match != NULL, &error);
    for (int tick = 0; match && tick < TICKS && !match_over(match); tick++)
        match_tick(match);
}

static void try_pack(Stock *stock, const uint8_t *bytes, size_t size) {
    g_autoptr(GBytes) zip = file_set_zip(bytes, size);
    if (!zip)
        return;
    g_autofree char *path = fuzz_write("f" PACK_EXTENSION, g_bytes_get_data(zip, NULL), g_bytes_get_size(zip));
    GError *error = NULL;
    g_autoptr(Pack) pack = pack_read(path, &error);
    const bool is_sound = pack && pack_check(pack, stock, NULL, &error);
    fuzz_check_outcome(is_sound, &error);
    if (is_sound)
        play(stock, pack_mission(pack, 0)->files);
}

static void try_progress(const uint8_t *bytes, size_t size) {
    g_autofree char *path = fuzz_write(PROGRESS_FILE, bytes, size);
    GError *error = NULL;
    const bool is_noted = progress_note_win(path, "stock/campaign/01-landfall", 7, 9, &error);
    fuzz_check_outcome(is_noted, &error);
    if (!is_noted)
        return;
    g_autoptr(Progress) progress = progress_read(path, &error);
    g_assert_no_error(error);
    const MissionRecord record = progress_record(progress, "stock/campaign/01-landfall");
    g_assert_true(record.is_won && record.score >= 7 && record.ticks <= 9);
}

void fuzz_one(Fuzzer *fuzzer, const uint8_t *bytes, size_t size) {
    if (size == 0)
        return;
    if (bytes[0] % CHOICE_COUNT == PACK)
        try_pack(fuzzer->stock, bytes + 1, size - 1);
    else
        try_progress(bytes + 1, size - 1);
}
