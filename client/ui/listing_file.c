#include "client/ui/listing_file.h"

#include "client/ui/listing.h"
#include "common/base/error.h"

#include <errno.h>
#include <glib/gstdio.h>

void listing_file_clear(ListingFile *file) {
    g_free(file->written);
    *file = (ListingFile){0};
}

bool listing_file_holds_screen(const ListingFile *file) {
    return file->marks % 2 == 1;
}

bool listing_file_take_event(ListingFile *file, const SDL_Event *event) {
    if (file->path == NULL || (event->type != SDL_KEYDOWN && event->type != SDL_KEYUP) ||
        event->key.keysym.scancode != SDL_SCANCODE_PAUSE) {
        return false;
    }
    file->marks += (event->type == SDL_KEYDOWN) != listing_file_holds_screen(file);
    return true;
}

// A reader never sees half of it. GLib's own way to that would wait for the disk in every frame.
static bool replace(const char *path, const char *text, GError **error) {
    g_autofree char *draft = g_strconcat(path, ".new", NULL);
    return g_file_set_contents_full(draft, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error) &&
           (g_rename(draft, path) == 0 || error_at(error, path, 0, 0, "%s", g_strerror(errno)));
}

bool listing_file_write(ListingFile *file, const Ui *ui, GError **error) {
    if (file->path == NULL) {
        return true;
    }
    g_autofree char *listing = ui_listing(ui);
    g_autofree char *before = file->written;
    file->written = g_strdup_printf("marks\t0\t0\t0\t0\t\t%u\n%s", file->marks, listing);
    if (g_strcmp0(before, file->written) == 0 || replace(file->path, file->written, error)) {
        return true;
    }
    listing_file_clear(file);
    return false;
}
