// The window and its renderer.
#pragma once

#include "client/screens/app.h"

// Sets the app's window, renderer and size. A width of 0 suits the window to the desktop.
bool display_open(App *app, int width, int height, GError **error);
void display_close(App *app);

// Reads the window's size again.
void display_measure(App *app);

// On a dense display, SDL counts the mouse's travel in larger units than pixels.
void display_convert_to_pixels(const App *app, SDL_Event *event);

void display_set_full_screen(App *app, bool is_full);
double display_frame_seconds(const App *app);
bool display_is_hidden(const App *app);
