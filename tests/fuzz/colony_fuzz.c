// By the first byte: a .colony file's own bytes; or the files of one, which are compiled, or else unpacked and read as
// a folder.
#include "common/colony/garage.h"
#include "common/colony/packing.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/support/file_set.h"

#include <ftw.h>
#include <stdio.h>

enum { ZIP, COMPILED, UNPACKED, CHOICE_COUNT, OPEN_FOLDERS = 16 };

struct Fuzzer {
    Stock *stock;
};

static const char *const SEEDS[] = {
    "\1\n==> a/b/Colony.INI\n[colony]\nname = A\narmy = Boss\ndescription = 'x' ; y\nlanguage = 1"
    "\n==> a/b/boss.mir\nmodule Boss : Army { algorithm Main() { } }\nmodule M : Unit { }"
    "\n==> a/b/d\\e.design\n[design]\nname = Tank\nmodule = M\n[hull]\nchassis = boat\nchassis_mass = 3",
    "\2\n==> ./colony.ini\n[colony]\nname = A\n==> ж/a.MIR\n\xEF\xBB\xBF\r\n==> __MACOSX/._a.mir\n\xFF\n==> d/\n",
};

Fuzzer *fuzz_begin(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(SEEDS); i++)
        fuzz_seed(SEEDS[i], strlen(SEEDS[i]));
    fuzz_seed_files_after(ZIP, "tests/fixtures/*.colony");
    Stock *stock = file_set_lean_stock();
    Machine machine;
    g_assert_true(garage_read(&machine, stock->parts, "trainer", NULL));
    g_autoptr(Bundle) files = garage_bundle(&machine, stock->parts);
    static const char USER[] = "module Mine : TrainerLogic { }";
    bundle_add(files, "mine.mir", USER, strlen(USER), NULL);
    file_set_seed(COMPILED, files, (const char *[]){"", NULL});
    return g_memdup2(&(Fuzzer){stock}, sizeof(Fuzzer));
}

static void assert_packs_whole(const Bundle *files) {
    g_autoptr(GBytes) zip = packing_write_zip(files);
    g_autoptr(GError) error = NULL;
    g_autoptr(Bundle) again = packing_read_zip("again.colony", zip, &error);
    g_assert_no_error(error);
    g_assert_true(bundle_equal(files, again));
}

static int remove_one(const char *path, const struct stat *status G_GNUC_UNUSED, int kind G_GNUC_UNUSED,
                      struct FTW *place G_GNUC_UNUSED) {
    return remove(path);
}

static void assert_unpacks_whole(const Bundle *files) {
    g_autofree char *folder = fuzz_path("unpacked");
    GError *error = NULL;
    const bool is_written = packing_write_folder(files, folder, &error);
    fuzz_check_outcome(is_written, &error);
    if (is_written) {
        g_autoptr(Bundle) again = packing_read_folder(folder, &error);
        g_assert_no_error(error);
        g_assert_true(bundle_equal(files, again));
    }
    nftw(folder, remove_one, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

void fuzz_one(Fuzzer *fuzzer, const uint8_t *bytes, size_t size) {
    if (size == 0)
        return;
    const int choice = bytes[0] % CHOICE_COUNT;
    g_autoptr(GBytes) zip = choice == ZIP ? g_bytes_new(bytes + 1, size - 1) : file_set_zip(bytes + 1, size - 1);
    if (!zip)
        return;
    GError *error = NULL;
    g_autoptr(Bundle) files = packing_read_zip("f.colony", zip, &error);
    fuzz_check_outcome(files != NULL, &error);
    if (files && choice == COMPILED) {
        g_autoptr(Colony) colony = colony_compile(fuzzer->stock, files, &error);
        fuzz_check_outcome(colony != NULL, &error);
    } else if (files && choice == UNPACKED) {
        assert_unpacks_whole(files);
    } else if (files) {
        assert_packs_whole(files);
    }
}
