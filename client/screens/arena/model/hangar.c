#include "client/screens/arena/model/hangar.h"

#include "client/screens/workshop/store/names.h"
#include "common/base/compare.h"
#include "common/base/file.h"

#include "client/screens/workshop/store/disk.h"
#include <glib/gstdio.h>

static void free_berth(void *data) {
    Berth *berth = data;
    g_free(berth->path);
    g_free(berth->problem);
    g_free(berth);
}

bool hangar_read(const Hangar *hangar, const char *path, Machine *machine, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, MAX_SOURCE_BYTES, error);
    return bytes != NULL && machine_parse_draft(machine, hangar->parts, path, g_bytes_get_data(bytes, NULL),
                                                g_bytes_get_size(bytes), error);
}

bool hangar_write(const Hangar *hangar, const char *path, const Machine *machine, GError **error) {
    g_autofree char *text = machine_format(machine, hangar->parts);
    return disk_rewrite(path, text, error);
}

static Berth *read_berth(const Hangar *hangar, const char *file) {
    Berth *berth = g_new0(Berth, 1);
    g_autoptr(GError) error = NULL;
    berth->path = g_build_filename(hangar->folder, file, NULL);
    if (!hangar_read(hangar, berth->path, &berth->machine, &error)) {
        g_autofree char *shown = g_filename_display_name(file);
        berth->problem = g_strdup(error->message);
        berth->machine = machine_new("", hangar->parts);
        g_utf8_strncpy(berth->machine.name, shown, MAX_NAME_CHARACTERS);
    }
    return berth;
}

static int64_t changed_ns(const Berth *berth) {
    GStatBuf status = {0};
    g_stat(berth->path, &status);
    return status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec;
}

static int latest_first(const void *first, const void *second) {
    const int64_t first_ns = changed_ns(*(const Berth *const *)first);
    const int64_t second_ns = changed_ns(*(const Berth *const *)second);
    return COMPARE(second_ns, first_ns);
}

void hangar_reload(Hangar *hangar) {
    g_ptr_array_set_size(hangar->own, 0);
    g_autoptr(GPtrArray) files = file_list_folder(hangar->folder, NULL);
    for (unsigned i = 0; files != NULL && i < files->len; i++) {
        if (file_has_extension(files->pdata[i], MACHINE_EXTENSION)) {
            g_ptr_array_add(hangar->own, read_berth(hangar, files->pdata[i]));
        }
    }
    g_ptr_array_sort(hangar->own, latest_first);
}

Hangar *hangar_new(const char *home, GError **error) {
    Stock *stock = stock_load(error);
    if (stock == NULL) {
        return NULL;
    }
    g_autoptr(Hangar) hangar = g_new(Hangar, 1);
    *hangar = (Hangar){stock,
                       stock->parts,
                       g_build_filename(home, "machines", NULL),
                       g_build_filename(home, "machines", "deleted", NULL),
                       g_ptr_array_new_with_free_func(free_berth),
                       g_ptr_array_new_with_free_func(free_berth)};
    g_auto(GStrv) names = garage_stock_names();
    for (char **name = names; *name != NULL; name++) {
        Berth *berth = g_new0(Berth, 1);
        g_ptr_array_add(hangar->stock_machines, berth);
        if (!garage_read(&berth->machine, hangar->parts, *name, error)) {
            return NULL;
        }
    }
    if (hangar->stock_machines->len == 0) {
        error_set(error, "the game's data holds no machines");
        return NULL;
    }
    hangar_reload(hangar);
    return g_steal_pointer(&hangar);
}

void hangar_free(Hangar *hangar) {
    g_ptr_array_unref(hangar->stock_machines);
    g_ptr_array_unref(hangar->own);
    g_free(hangar->trash);
    g_free(hangar->folder);
    stock_unref(hangar->stock);
    g_free(hangar);
}

static gboolean has_name(const void *berth, const void *name) {
    g_autofree char *own = g_utf8_casefold(((const Berth *)berth)->machine.name, -1);
    g_autofree char *sought = g_utf8_casefold(name, -1);
    return g_str_equal(own, sought);
}

const Berth *hangar_find(const Hangar *hangar, const char *name) {
    unsigned index = 0;
    if (g_ptr_array_find_with_equal_func(hangar->own, name, has_name, &index)) {
        return hangar->own->pdata[index];
    }
    return g_ptr_array_find_with_equal_func(hangar->stock_machines, name, has_name, &index)
               ? hangar->stock_machines->pdata[index]
               : NULL;
}

bool hangar_can_fight(const Hangar *hangar, const Berth *berth) {
    return berth->problem == NULL && hardware_check(&berth->machine.hardware, hangar->parts) == HARDWARE_SOUND;
}

const Machine *hangar_favourite(const Hangar *hangar) {
    for (unsigned i = 0; i < hangar->own->len; i++) {
        const Berth *berth = hangar->own->pdata[i];
        if (hangar_can_fight(hangar, berth)) {
            return &berth->machine;
        }
    }
    return &((const Berth *)hangar->stock_machines->pdata[0])->machine;
}

static char *file_name_of(const char *name) {
    g_autofree char *stem = name_as_stem(name);
    return g_strconcat(stem, MACHINE_EXTENSION, NULL);
}

static bool is_taken(const void *hangar, const char *name) {
    return hangar_find(hangar, name) != NULL;
}

static gboolean has_path(const void *berth, const void *path) {
    return g_str_equal(((const Berth *)berth)->path, path);
}

// By its file, since one that was copied by hand may have the name of another.
static const Berth *reload_and_find(Hangar *hangar, const char *path, GError **error) {
    hangar_reload(hangar);
    unsigned index = 0;
    if (!g_ptr_array_find_with_equal_func(hangar->own, path, has_path, &index)) {
        error_at(error, path, 0, 0, "the file was written, but is not in its folder's list");
        return NULL;
    }
    return hangar->own->pdata[index];
}

const Berth *hangar_add(Hangar *hangar, const Machine *machine, GError **error) {
    Machine copy = *machine;
    g_autofree char *name = name_made_unique(machine->name, is_taken, hangar);
    g_strlcpy(copy.name, name, sizeof copy.name);
    g_autofree char *file = file_name_of(name);
    g_autofree char *path = disk_free_path(hangar->folder, file);
    return hangar_write(hangar, path, &copy, error) ? reload_and_find(hangar, path, error) : NULL;
}

const Berth *hangar_import(Hangar *hangar, const char *path, GError **error) {
    Machine machine;
    return hangar_read(hangar, path, &machine, error) ? hangar_add(hangar, &machine, error) : NULL;
}

const Berth *hangar_rename(Hangar *hangar, const char *path, const Machine *renamed, GError **error) {
    g_autofree char *old_file = g_path_get_basename(path);
    g_autofree char *file = file_name_of(renamed->name);
    g_autofree char *new_path = g_str_equal(file, old_file) ? g_strdup(path) : disk_free_path(hangar->folder, file);
    const bool is_done = hangar_write(hangar, path, renamed, error) && disk_move(path, new_path, error);
    return is_done ? reload_and_find(hangar, new_path, error) : NULL;
}

static void look_at(MachinePlace *place, const char *path) {
    const MachinePlace now = {g_strdup(path), file_read_text(path, MAX_SOURCE_BYTES, NULL)};
    machine_place_clear(place);
    *place = now;
}

bool machine_place_open(MachinePlace *place, const Hangar *hangar, const char *path, Machine *machine, GError **error) {
    look_at(place, path);
    Machine stored = *machine;
    if (disk_has(path) && !hangar_read(hangar, path, &stored, error)) {
        machine_place_clear(place);
        return false;
    }
    *machine = stored;
    return true;
}

void machine_place_clear(MachinePlace *place) {
    g_clear_pointer(&place->path, g_free);
    g_clear_pointer(&place->seen, g_free);
}

bool machine_place_is_changed(const MachinePlace *place) {
    if (place->path == NULL || !disk_has(place->path)) {
        return false;
    }
    g_autofree char *text = file_read_text(place->path, MAX_SOURCE_BYTES, NULL);
    return text == NULL || g_strcmp0(text, place->seen) != 0;
}

bool hangar_store(Hangar *hangar, MachinePlace *place, Machine *machine, bool is_renamed, GError **error) {
    const bool needs_copy = place->path == NULL || machine_place_is_changed(place);
    if (!needs_copy && !is_renamed) {
        const bool is_written = hangar_write(hangar, place->path, machine, error);
        look_at(place, place->path);
        return is_written;
    }
    hangar_reload(hangar);
    const Berth *berth =
        needs_copy ? hangar_add(hangar, machine, error) : hangar_rename(hangar, place->path, machine, error);
    if (berth != NULL) {
        look_at(place, berth->path);
        g_strlcpy(machine->name, berth->machine.name, sizeof machine->name);
    }
    return berth != NULL;
}

char *hangar_discard(Hangar *hangar, const Berth *berth, GError **error) {
    char *discarded = disk_move_into(berth->path, hangar->trash, error);
    hangar_reload(hangar);
    return discarded;
}

// A machine whose name has been taken meanwhile gets a number.
bool hangar_restore(Hangar *hangar, const char *discarded, GError **error) {
    Machine machine;
    if (hangar_read(hangar, discarded, &machine, NULL) && is_taken(hangar, machine.name)) {
        return hangar_add(hangar, &machine, error) != NULL && disk_erase(discarded, error);
    }
    g_autofree char *path = disk_move_into(discarded, hangar->folder, error);
    hangar_reload(hangar);
    return path != NULL;
}

char *hangar_lesson_path(const Hangar *hangar, const Lesson *lesson, bool passed) {
    return g_strconcat(hangar->folder, passed ? "/lessons/passed/" : "/lessons/", lesson->name, MACHINE_EXTENSION,
                       NULL);
}

bool machines_are_alike(const Machine *one, const Machine *other) {
    return memcmp(&one->hardware, &other->hardware, sizeof one->hardware) == 0 &&
           memcmp(&one->grid, &other->grid, sizeof one->grid) == 0;
}
