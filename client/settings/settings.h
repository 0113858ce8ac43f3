// What the player has chosen, kept in settings.ini in the home folder.
#pragma once

#include "client/settings/keys.h"

enum {
    LEAST_SCROLL_SPEED_PERCENT = 25,
    MOST_SCROLL_SPEED_PERCENT = 300,
    MOST_PARTICLES_PERCENT = 300,
    MAX_ADDRESS_CHARACTERS = 320
};

typedef struct {
    char *name;
    char *language;        // a Language's code; empty follows the system
    char *last_server;     // HOST[:PORT]; may be empty
    char *colony_folder;   // where a colony was last loaded from; may be empty
    char *listen_address;  // for hosting; empty for the usual one
    GPtrArray *favourites; // of servers' addresses
    int scale_percent;     // 0 follows the window's height
    bool full_screen;
    int frame_limit;       // frames a second; 0 follows the display
    int particles_percent; // of the usual limit
    bool edge_scrolling;
    bool shows_hints;
    int scroll_speed_percent;                               // 100 is the usual speed
    int volume_percent, effects_percent, interface_percent; // the last two are shares of the first
    KeyBindings keys;

    char *path;
    char *saved_text;   // these settings as they were last loaded or saved
    char *damaged_copy; // where the file was copied, if it was damaged
    bool is_read_only;  // the file is a newer version's, or could not be read, and is left as it is
} Settings;

// Always gives usable settings. Where the file is damaged, every sound line still counts, the file is copied aside,
// and `problem` says where and why.
Settings *settings_load(const char *home, GError **problem);
// Writes what has changed since it was loaded or saved. What another game or an editor has changed meanwhile stays.
bool settings_save(Settings *settings, GError **error);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

// For the texts above.
void settings_set_text(char **setting, const char *text);
