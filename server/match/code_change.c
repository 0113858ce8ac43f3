#include "server/match/code_change.h"

#include "common/base/file.h"
#include "protocol/codec/message.h"
#include "server/match/match_state.h"

static bool add_changed_file(Bundle *files, const M44__SourceFile *file, GError **error) {
    g_autofree char *path = field_printable(file->path);
    if (!file_has_extension(path, ".mir"))
        return error_at(error, path, 0, 0, "only source files can change while a match runs");
    return bundle_add(files, path, file->text.len > 0 ? file->text.data : (const void *)"", file->text.len, error);
}

Colony *code_change_compile(const Match *match, size_t slot, const M44__CodeChange *change, GError **error) {
    const Colony *old = match->setup.slots[slot].colony;
    g_autoptr(Bundle) files = bundle_new("");
    for (size_t i = 0; i < change->n_files; i++)
        if (!add_changed_file(files, change->files[i], error))
            return NULL;
    for (guint i = 0; i < old->files->files->len; i++) {
        const BundleFile *file = bundle_file(old->files, i);
        if (!bundle_find(files, file->path) && !bundle_add(files, file->path, file->text, strlen(file->text), error))
            return NULL;
    }
    return colony_compile(old->stock, files, error);
}

void code_change_apply(Match *match, size_t slot, Colony *colony) {
    Colony *old = match->setup.slots[slot].colony;
    match->setup.slots[slot].colony = colony_ref(colony);
    behaviour_change_program(match->behaviour, slot, colony->program);
    if (match->first_colonies[slot])
        colony_unref(old);
    else
        match->first_colonies[slot] = old;
}
