#include "client/screens/arena/hardware/hardware_page.h"

#include "client/screens/arena/hardware/part_words.h"
#include "client/screens/arena/hardware/readout.h"
#include "client/screens/page.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum {
    SOCKETS_WIDTH = 264,
    CATALOGUE_WIDTH = 372,
    PADDING = 12,
    FIRST_POD = SOCKET_FIRST_WEAPON + SLOT_FIRST_SUB_WEAPON,
    FUEL_STEP = 10
};

static const char *const SOCKET_NAMES[SOCKET_COUNT] = {"platform", "cpu",   "generator", "armour", "right",
                                                       "left",     "sub-1", "sub-2",     "sub-3",  "sub-4"};

static void build_picture(const HardwarePage *page, Ui *ui, const Hardware *hardware, Socket socket, float side) {
    const PartKind kind = socket_kind(socket);
    if (kind == PART_PLATFORM) {
        portrait_build(ui, portrait_of(page->wardrobe, hardware, page->parts, 0), side);
    } else if (socket >= SOCKET_FIRST_WEAPON) {
        portrait_build(
            ui, (Portrait){page->wardrobe, .weapon = socket_part(hardware, page->parts, socket)->weapon.type}, side);
    } else {
        UI_ROW (ui, .look = LOOK_CARD, .fill = COLOUR_WELL, .width = side, .height = side, .justify = ALIGN_CENTRE) {
            ui_icon(ui,
                    kind == PART_CPU         ? ICON_CPU
                    : kind == PART_GENERATOR ? ICON_BOLT
                                             : ICON_ARMOUR,
                    side / 2,
                    kind == PART_CPU         ? COLOUR_ORE
                    : kind == PART_GENERATOR ? COLOUR_WARNING
                                             : COLOUR_GOOD);
        }
    }
}

static void build_socket(HardwarePage *page, Ui *ui, const Hardware *hardware, Socket socket) {
    UI_ROW (ui, .name = SOCKET_NAMES[socket], .look = LOOK_CARD, .clickable = true, .grow = 1, .max_height = 76,
            .padding = {5, 0}, .gap = 10, .active = socket == page->socket) {
        page->socket = ui_response(ui).clicked ? socket : page->socket;
        build_picture(page, ui, hardware, socket, 42);
        UI_COLUMN (ui, .grow = 1) {
            UI_LABEL(ui, socket_title(ui, socket), .font = FONT_SMALL, .colour = COLOUR_FAINT);
            UI_LABEL(ui, part_name(socket_part(hardware, page->parts, socket)), .font = FONT_NAME);
        }
        ui_icon(ui, ICON_RIGHT, 12, socket == page->socket ? COLOUR_ACCENT : COLOUR_DISABLED);
    }
}

static void build_pods(HardwarePage *page, Ui *ui, const Hardware *hardware, int32_t pod_count) {
    UI_ROW (ui, .height = 24) {
        UI_LABEL(ui, _("Sub-weapons"), .font = FONT_HEADING);
    }
    UI_ROW (ui, .gap = 5) {
        for (Socket socket = (Socket)FIRST_POD; socket < SOCKET_COUNT; socket++) {
            const bool is_missing = (int32_t)socket - FIRST_POD >= pod_count;
            UI_ROW (ui, .name = SOCKET_NAMES[socket], .look = LOOK_BUTTON, .grow = 1, .height = 54,
                    .justify = ALIGN_CENTRE, .active = socket == page->socket, .disabled = is_missing,
                    .tooltip = is_missing ? _("This platform has no such slot")
                                          : ui_format(ui, "%s: %s", socket_title(ui, socket),
                                                      part_name(socket_part(hardware, page->parts, socket)))) {
                page->socket = ui_response(ui).clicked ? socket : page->socket;
                if (is_missing) {
                    ui_icon(ui, ICON_LOCK, 14, COLOUR_DISABLED);
                } else {
                    build_picture(page, ui, hardware, socket, 44);
                }
            }
        }
    }
}

static void build_fuel(Ui *ui, Hardware *hardware, double greatest) {
    UI_ROW (ui, .height = 24) {
        UI_LABEL(ui, _("Fuel"), .font = FONT_HEADING, .grow = 1);
        UI_LABEL(ui, ui_format(ui, "%d / %g", hardware->fuel, greatest), .name = "load", .font = FONT_MONO);
    }
    float share = (float)(hardware->fuel / greatest);
    if (ui_slider(ui, "fuel", &share, SOCKETS_WIDTH - 2 * PADDING)) {
        hardware->fuel = (int32_t)fmin(greatest, FUEL_STEP * fmax(1, round(share * greatest / FUEL_STEP)));
    }
}

static void build_sockets(HardwarePage *page, Ui *ui, Hardware *hardware) {
    const MachineFigures figures = hardware_figures(hardware, page->parts);
    page->socket = (int32_t)page->socket - FIRST_POD < figures.sub_weapon_slots ? page->socket : SOCKET_PLATFORM;
    UI_COLUMN (ui, .name = "sockets", .look = LOOK_PANEL, .width = SOCKETS_WIDTH, .padding = {PADDING, PADDING},
               .gap = 4) {
        for (Socket socket = 0; socket < (Socket)FIRST_POD; socket++) {
            build_socket(page, ui, hardware, socket);
        }
        build_pods(page, ui, hardware, figures.sub_weapon_slots);
        build_fuel(ui, hardware, figures.platform->greatest_fuel);
    }
}

// The part's card shows what it would do to the machine. While the pointer is on it, so does `offered`.
static void build_offer(const HardwarePage *page, Ui *ui, Machine *machine, int32_t number, Hardware *offered) {
    Machine fitted = *machine;
    const int32_t lost_chips = refit(&fitted, page->parts, page->socket, number);
    const PartKind kind = socket_kind(page->socket);
    const Part *part = socket_part(&fitted.hardware, page->parts, page->socket);
    const MachineFigures figures = hardware_figures(&fitted.hardware, page->parts);
    const double weight =
        kind == PART_ARMOUR ? figures.platform->armour_weight * part->armour.weight_factor : part->weight;
    const bool overloads = hardware_check(&fitted.hardware, page->parts) == HARDWARE_TOO_HEAVY;
    const char *details = part_details(ui, kind, part, page->parts);
    UI_ROW (ui, .name = part->name, .look = LOOK_CARD, .clickable = true, .padding = {8, 7}, .gap = 10,
            .active = number == socket_number(&machine->hardware, page->socket)) {
        *offered = ui_response(ui).hovered ? fitted.hardware : *offered;
        *machine = ui_response(ui).clicked ? fitted : *machine;
        build_picture(page, ui, &fitted.hardware, page->socket, 56);
        UI_COLUMN (ui, .grow = 1, .gap = 1) {
            UI_ROW (ui, .gap = 8) {
                UI_LABEL(ui, part_name(part), .font = FONT_NAME, .grow = 1);
                UI_LABEL(ui, ui_format(ui, _("weighs %g"), weight), .font = FONT_SMALL,
                         .colour = overloads ? COLOUR_ERROR : COLOUR_FAINT);
            }
            UI_LABEL(ui, part_headline(ui, kind, part), .font = FONT_LABEL, .colour = COLOUR_SHIELD, .wraps = true);
            if (details[0] != '\0') {
                UI_LABEL(ui, details, .font = FONT_LABEL, .colour = COLOUR_DIM, .wraps = true);
            }
            if (lost_chips > 0) {
                UI_LABEL(ui, ui_format(ui, _("Chips that would not fit: %d"), lost_chips), .font = FONT_LABEL,
                         .colour = COLOUR_WARNING);
            }
        }
    }
}

void hardware_page_build(HardwarePage *page, Ui *ui, Machine *machine) {
    build_sockets(page, ui, &machine->hardware);
    const PartKind kind = socket_kind(page->socket);
    Hardware offered = machine->hardware;
    UI_COLUMN (ui, .name = "parts", .look = LOOK_PANEL, .width = CATALOGUE_WIDTH, .padding = {PADDING, 14}, .gap = 8) {
        page_heading(ui, socket_title(ui, page->socket), NULL);
        UI_LABEL(ui, part_kind_help(kind), .font = FONT_LABEL, .colour = COLOUR_FAINT, .wraps = true);
        UI_COLUMN (ui, .name = PART_KIND_NAMES[kind], .grow = 1, .gap = 4, .scrolls = true) {
            for (int32_t number = 0; number < page->parts->counts[kind]; number++) {
                build_offer(page, ui, machine, number, &offered);
            }
        }
    }
    UI_COLUMN (ui, .grow = 1, .gap = PADDING) {
        readout_build(ui, page->wardrobe, page->parts, machine, &offered, page->socket);
    }
}
