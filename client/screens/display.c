#include "client/screens/display.h"

#include "client/ui/translate.h"
#include "common/base/error.h"

#include <SDL.h>

enum {
    USUAL_WIDTH = 1600,
    USUAL_HEIGHT = 900,
    LEAST_WIDTH = 800,
    LEAST_HEIGHT = 450,
    USUAL_REFRESH_RATE = 60,
    ICON_SIZE = 64
};

// SDL 2.26 leaves a released key's text unterminated if it fills its block, as a Cyrillic letter does, and then takes
// its length. So each of SDL's blocks ends in a zero.
static void *reallocate_terminated(void *block, size_t size) {
    char *bytes = realloc(block, size + 1);
    if (bytes != NULL) {
        bytes[size] = '\0';
    }
    return bytes;
}

static void *allocate_terminated(size_t size) {
    return reallocate_terminated(NULL, size);
}

// With no display, SDL quietly falls back to a driver that shows nothing.
static bool start_video(GError **error) {
    SDL_SetMemoryFunctions(allocate_terminated, calloc, reallocate_terminated, free);
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    const bool is_started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    if (!is_started || g_str_equal(SDL_GetCurrentVideoDriver(), "offscreen") ||
        g_str_equal(SDL_GetCurrentVideoDriver(), "dummy")) {
        return error_set(error, "%s",
                         _("there is no display to open the game on. Start it from a desktop, or check DISPLAY or "
                           "WAYLAND_DISPLAY. mirror44-lab plays matches with no window."));
    }
    return true;
}

static void set_icon(SDL_Window *window) {
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, ICON_SIZE, ICON_SIZE);
    cairo_t *cairo = cairo_create(picture);
    icon_paint(cairo, ICON_LOGO, ICON_SIZE);
    cairo_set_operator(cairo, CAIRO_OPERATOR_IN);
    paint_with(cairo, COLOUR_ACCENT);
    cairo_paint(cairo);
    cairo_set_operator(cairo, CAIRO_OPERATOR_DEST_OVER);
    paint_with(cairo, COLOUR_PANEL);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    SDL_Surface *icon =
        SDL_CreateRGBSurfaceWithFormatFrom(cairo_image_surface_get_data(picture), ICON_SIZE, ICON_SIZE, 32,
                                           cairo_image_surface_get_stride(picture), SDL_PIXELFORMAT_ARGB8888);
    SDL_SetWindowIcon(window, icon);
    SDL_FreeSurface(icon);
    cairo_surface_destroy(picture);
}

bool display_open(App *app, int width, int height, GError **error) {
    if (!start_video(error)) {
        return false;
    }
    SDL_Rect desktop = {.w = USUAL_WIDTH, .h = USUAL_HEIGHT};
    SDL_GetDisplayUsableBounds(0, &desktop);
    if (width == 0) {
        height = MIN(MAX(USUAL_HEIGHT, desktop.h * 5 / 6), desktop.h);
        width = MIN(height * USUAL_WIDTH / USUAL_HEIGHT, desktop.w);
    }
    // Nothing uses a depth buffer, and Mesa's software renderer takes its fast paths only without one.
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    app->window = SDL_CreateWindow("Mirror-44", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                   SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    app->renderer = app->window != NULL ? SDL_CreateRenderer(app->window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (app->renderer == NULL) {
        return error_set(error, _("cannot open a window: %s"), SDL_GetError());
    }
    SDL_SetWindowMinimumSize(app->window, LEAST_WIDTH, LEAST_HEIGHT);
    set_icon(app->window);
    SDL_ShowWindow(app->window);
    display_measure(app);
    return true;
}

void display_close(App *app) {
    g_clear_pointer(&app->renderer, SDL_DestroyRenderer);
    g_clear_pointer(&app->window, SDL_DestroyWindow);
    SDL_Quit();
}

void display_measure(App *app) {
    int width = 1;
    int height = 1;
    SDL_GetRendererOutputSize(app->renderer, &width, &height);
    app->size = (Vec2){(float)width, (float)height};
}

void display_convert_to_pixels(const App *app, SDL_Event *event) {
    int width = 1;
    SDL_GetWindowSize(app->window, &width, NULL);
    const int pixels = (int)app->size.x;
    if (event->type == SDL_MOUSEMOTION) {
        event->motion.x = event->motion.x * pixels / width;
        event->motion.y = event->motion.y * pixels / width;
        event->motion.xrel = event->motion.xrel * pixels / width;
        event->motion.yrel = event->motion.yrel * pixels / width;
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        event->button.x = event->button.x * pixels / width;
        event->button.y = event->button.y * pixels / width;
    }
}

void display_set_full_screen(App *app, bool is_full) {
    if (is_full != ((SDL_GetWindowFlags(app->window) & SDL_WINDOW_FULLSCREEN) != 0)) {
        SDL_SetWindowFullscreen(app->window, is_full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
}

double display_frame_seconds(const App *app) {
    if (app->settings->frame_limit > 0) {
        return 1.0 / app->settings->frame_limit;
    }
    // A little short, so that where the display paces the frames, this never makes one miss its turn.
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(app->window), &mode);
    return 0.9 / (mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_RATE);
}

bool display_is_hidden(const App *app) {
    return (SDL_GetWindowFlags(app->window) & SDL_WINDOW_MINIMIZED) != 0;
}
