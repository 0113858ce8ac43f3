#include "tests/missions/samples.h"

Bundle *sample_files(const char *const *pairs) {
    Bundle *files = bundle_new("");
    for (; *pairs; pairs += 2)
        ck_assert(bundle_add(files, pairs[0], pairs[1], strlen(pairs[1]), NULL));
    bundle_add(files, MISSION_MANIFEST, SAMPLE_MANIFEST, strlen(SAMPLE_MANIFEST), NULL);
    bundle_add(files, "judge.mir", SAMPLE_REFEREE, strlen(SAMPLE_REFEREE), NULL);
    return files;
}

Mission *sample_compile(Bundle *files, GError **error) {
    g_autoptr(Stock) stock = stock_load(NULL);
    return mission_compile(stock, files, error);
}
