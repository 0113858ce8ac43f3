#include "client/screens/workshop/store/names.h"

#include "client/screens/workshop/store/disk.h"
#include "client/ui/translate.h"
#include "common/base/file.h"
#include "common/base/ini_text.h"
#include "common/base/limits.h"
#include "common/base/text.h"

const char *name_problem(const char *name) {
    if (name[0] == '\0') {
        return _("It needs a name.");
    }
    if (!text_check_line("", name, strlen(name), MAX_NAME_CHARACTERS, NULL)) {
        return _("A name is one short line of plain text.");
    }
    return ini_text_can_hold(name) ? NULL : _("In its file, part of that name would be taken for a comment.");
}

char *name_made_unique(const char *name, NameIsTaken *is_taken, const void *context) {
    const char *space = strrchr(name, ' ');
    const bool is_numbered = space != NULL && g_ascii_string_to_unsigned(space + 1, 10, 0, G_MAXINT, NULL, NULL);
    const long length = g_utf8_strlen(name, is_numbered ? space - name : -1);
    char *unique = g_strdup(name);
    for (int number = 2; is_taken(context, unique); number++) {
        g_autofree char *suffix = g_strdup_printf(" %d", number);
        g_autofree char *start = g_utf8_substring(name, 0, MIN(length, MAX_NAME_CHARACTERS - (long)strlen(suffix)));
        g_free(unique);
        unique = g_strconcat(start, suffix, NULL);
    }
    return unique;
}

char *name_as_stem(const char *name) {
    g_autofree char *lower = g_utf8_strdown(name, -1);
    return file_name_from_text(g_strdelimit(lower, " ", '-'));
}

char *name_of_new_file(const char *folder, const char *stem, const char *extension) {
    g_autofree char *name = g_strconcat(stem, extension, NULL);
    g_autofree char *path = disk_free_path(folder, name);
    return g_path_get_basename(path);
}
