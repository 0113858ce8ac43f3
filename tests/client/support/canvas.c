#include "tests/client/support/canvas.h"

#include "tests/support/test.h"

#include <sanitizer/lsan_interface.h>

// Fontconfig keeps its caches until the program ends.
const char *__lsan_default_suppressions(void) { // NOLINT(bugprone-reserved-identifier): the sanitizer's own hook
    return "leak:libfontconfig\n";
}

const char *__lsan_default_options(void) { // NOLINT(bugprone-reserved-identifier): likewise
    return "print_suppressions=0";
}

Canvas *canvas_new(int width, int height) {
    Canvas *canvas = g_new(Canvas, 1);
    canvas->surface = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    canvas->renderer = SDL_CreateSoftwareRenderer(canvas->surface);
    ck_assert_msg(canvas->renderer != NULL, "%s", SDL_GetError());
    canvas->batch = batch_new(canvas->renderer);
    return canvas;
}

void canvas_free(Canvas *canvas) {
    batch_free(canvas->batch);
    SDL_DestroyRenderer(canvas->renderer);
    SDL_FreeSurface(canvas->surface);
    g_free(canvas);
}

uint32_t canvas_pixel(const Canvas *canvas, int x, int y) {
    batch_flush(canvas->batch);
    uint32_t pixel = 0;
    SDL_RenderReadPixels(canvas->renderer, &(SDL_Rect){x, y, 1, 1}, SDL_PIXELFORMAT_RGB888, &pixel, sizeof pixel);
    return pixel & 0xFFFFFFU;
}
