// Keeps the listing (listing.h) in a file, and lets the program that reads it keep in step, by the Pause key.
//
// Each press and each release of that key is a mark. The file's first line has the path "marks", and their number for
// its text, so a reader that sees it grow knows that all earlier input has been taken in. While the key is down,
// nothing but input changes the screen, so a click lands on what the file shows.
#pragma once

#include "client/ui/ui.h"

// With a NULL path, it takes no event and writes nothing.
typedef struct {
    const char *path;
    char *written;
    unsigned marks;
} ListingFile;

void listing_file_clear(ListingFile *file);

// Returns whether the event was of that key. A pass should then follow, and be written.
bool listing_file_take_event(ListingFile *file, const SDL_Event *event);

bool listing_file_holds_screen(const ListingFile *file);

// Of the last pass. After a failure it has no path.
bool listing_file_write(ListingFile *file, const Ui *ui, GError **error);
