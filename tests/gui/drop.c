#include "tests/gui/drop.h"

#include "tests/support/test.h"

#include <X11/Xlib.h>

enum { XDND_VERSION = 5, XDND_VERSION_SHIFT = 24 };

static void send_message(Display *display, Window target, const char *type, const long data[5]) {
    XEvent event = {
        .xclient = {
            .type = ClientMessage, .window = target, .message_type = XInternAtom(display, type, False), .format = 32}};
    memcpy(event.xclient.data.l, data, sizeof event.xclient.data.l);
    XSendEvent(display, target, False, NoEventMask, &event);
}

static XEvent wait_for(Display *display, int type) {
    XEvent event;
    do {
        XNextEvent(display, &event);
    } while (event.type != type);
    return event;
}

static void hand_over(Display *display, const char *const *paths) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (const char *const *path = paths; *path != NULL; path++) {
        g_autofree char *uri = g_filename_to_uri(*path, NULL, NULL);
        g_string_append_printf(list, "%s\r\n", uri);
    }
    const XSelectionRequestEvent request = wait_for(display, SelectionRequest).xselectionrequest;
    XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                    (const unsigned char *)list->str, (int)list->len);
    XEvent answer = {.xselection = {.type = SelectionNotify,
                                    .requestor = request.requestor,
                                    .selection = request.selection,
                                    .target = request.target,
                                    .property = request.property}};
    XSendEvent(display, request.requestor, False, NoEventMask, &answer);
}

void window_drop(TestWindow *window, const char *const *paths) {
    Display *display = XOpenDisplay(window_display_name(window));
    ck_assert_ptr_nonnull(display);
    Window game = None;
    int on_losing_focus = 0;
    XGetInputFocus(display, &game, &on_losing_focus);
    const Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, XInternAtom(display, "XdndSelection", False), source, CurrentTime);
    const long type = (long)XInternAtom(display, "text/uri-list", False);
    send_message(display, game, "XdndEnter", (long[5]){(long)source, XDND_VERSION << XDND_VERSION_SHIFT, type});
    send_message(display, game, "XdndDrop", (long[5]){(long)source});
    hand_over(display, paths);
    wait_for(display, ClientMessage); // XdndFinished
    XCloseDisplay(display);
}
