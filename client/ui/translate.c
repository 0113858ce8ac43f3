#include "client/ui/translate.h"

#include "common/base/data_path.h"

#include <locale.h>
#include <stdbool.h>

const Language *language_at(size_t index) {
    static const Language languages[LANGUAGE_COUNT] = {{"en", "English"}, {"ru", "Русский"}};
    return &languages[index];
}

const char *language_in_use(void) {
    return C_("the code of this language", "en");
}

// The player's own LANGUAGE is set aside, so that "follow the system" can be chosen again later.
static void choose_catalogue(const char *code) {
    static const char kept[] = "MIRROR44_SYSTEM_LANGUAGE";
    const char *system = g_getenv("LANGUAGE");
    g_setenv(kept, system != NULL ? system : "", false);
    g_setenv("LANGUAGE", code[0] != '\0' ? code : g_getenv(kept), true);
}

void language_use(const char *code) {
    static const char domain[] = "mirror44";
    choose_catalogue(code);

    // gettext translates nothing in the plain C locale. Numbers stay in that locale, as files need.
    const char *locale = setlocale(LC_MESSAGES, "");
    if (locale == NULL || g_str_equal(locale, "C")) {
        setlocale(LC_MESSAGES, "C.UTF-8");
    }
    g_autofree char *beside_data = data_path("../locale");
    g_autofree char *catalogues = g_canonicalize_filename(beside_data, NULL);
    bindtextdomain(domain, catalogues);
    bind_textdomain_codeset(domain, "UTF-8");
    textdomain(domain); // also drops what gettext has cached of the last language
}
