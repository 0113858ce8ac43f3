// The names that the player gives to colonies and designs, and the files that are named after them.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Why it cannot be one, in the player's language; or NULL.
const char *name_problem(const char *name);

typedef bool NameIsTaken(const void *context, const char *name);

// The name itself if it is free, or else "Tank 2", "Tank 3" and so on, shortened to fit.
char *name_made_unique(const char *name, NameIsTaken *is_taken, const void *context);

// "Light tank" gives "light-tank".
char *name_as_stem(const char *name);

// A file name that nothing in the folder has: "light-tank.design", or else "light-tank-2.design".
char *name_of_new_file(const char *folder, const char *stem, const char *extension);
