// The sector's number, size and picture.
#include "client/render/shapes.h"
#include "client/screens/lobby/lobby.h"
#include "client/screens/page.h"
#include "client/ui/field.h"
#include "client/ui/overlays.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "maps/landmarks.h"
#include "maps/palette.h"

enum {
    LARGEST_PICTURE_PX = 1024,
    MOST_SECTOR_DIGITS = 20,
    MOST_SIDE_DIGITS = 5,
    START_RADIUS = 15,
    LONGEST_RULER = 120
};

static bool read_number(const GString *text, uint64_t least, uint64_t most, uint64_t *number) {
    return g_ascii_string_to_unsigned(text->str, 10, least, most, number, NULL);
}

static void build_number(Lobby *lobby) {
    Ui *ui = lobby->app->ui;
    RoomOptions *options = &lobby->options;
    const uint64_t before = options->sector;
    uint64_t typed = 0;
    const bool is_valid = lobby->sector_text->len == 0 || read_number(lobby->sector_text, 0, UINT64_MAX, &typed);
    const UiFieldResponse response = UI_FIELD(
        ui, lobby->sector_text, .name = "number", .font = FONT_CODE, .height = TALL_CONTROL_HEIGHT, .grow = 1,
        .max_characters = MOST_SECTOR_DIGITS, .digits_only = true, .disabled = !lobby->may_edit, .invalid = !is_valid);
    if (response.changed && read_number(lobby->sector_text, 0, UINT64_MAX, &typed)) {
        options->sector = typed;
    }
    if (lobby->may_edit && UI_BUTTON(ui, .name = "roll", .icon = ICON_DIE, .height = TALL_CONTROL_HEIGHT,
                                     .tooltip = _("A random sector"))) {
        options->sector = random_sector_number();
    }
    if (!response.focused) {
        lobby->app->needs_frame |= typed != options->sector;
        g_string_printf(lobby->sector_text, "%" G_GUINT64_FORMAT, options->sector);
    }
    if (options->sector != before) {
        session_set_options(lobby->app->session, options);
    }
}

static void set_size(Lobby *lobby, uint32_t width_m, uint32_t height_m) {
    lobby->options.width_m = width_m;
    lobby->options.height_m = height_m;
    session_set_options(lobby->app->session, &lobby->options);
}

static void build_size(Lobby *lobby) {
    static const uint32_t sides_m[] = {256, 512, 1024, 2048};
    enum { OTHER = G_N_ELEMENTS(sides_m) };
    Ui *ui = lobby->app->ui;
    const RoomOptions *options = &lobby->options;
    UiOption sizes[OTHER + 1] = {[OTHER] = {.name = "other", .text = "…", .detail = _("Another size")}};
    int chosen = OTHER;
    for (int i = 0; i < OTHER; i++) {
        sizes[i] = (UiOption){.text = ui_format(ui, "%u", sides_m[i])};
        chosen = options->width_m == sides_m[i] && options->height_m == sides_m[i] ? i : chosen;
    }
    if (!UI_SEGMENTS(ui, &chosen, .name = "size", .options = sizes, .count = OTHER + 1, .height = TALL_CONTROL_HEIGHT,
                     .disabled = !lobby->may_edit, .repeats = true)) {
        return;
    }
    lobby->asks_size = chosen == OTHER;
    if (chosen == OTHER) {
        g_string_printf(lobby->width_text, "%u", options->width_m);
        g_string_printf(lobby->height_text, "%u", options->height_m);
    } else if (options->width_m != sides_m[chosen] || options->height_m != sides_m[chosen]) {
        set_size(lobby, sides_m[chosen], sides_m[chosen]);
    }
}

// Gives 0 for a side that cannot be.
static uint32_t build_side(Ui *ui, const char *name, GString *text, bool *is_submitted) {
    uint64_t side = 0;
    const bool is_valid = read_number(text, MIN_SECTOR_SIDE_M, MAX_SECTOR_SIDE_M, &side);
    *is_submitted |= UI_FIELD(ui, text, .name = name, .font = FONT_CODE, .height = TALL_CONTROL_HEIGHT, .grow = 1,
                              .max_characters = MOST_SIDE_DIGITS, .digits_only = true, .invalid = !is_valid)
                         .submitted;
    return is_valid ? (uint32_t)side : 0;
}

static void build_size_dialog(Lobby *lobby) {
    Ui *ui = lobby->app->ui;
    UI_DIALOG (ui, "custom-size", _("The sector's size"), 440) {
        bool is_submitted = false;
        uint32_t width_m = 0;
        uint32_t height_m = 0;
        UI_LABEL(ui,
                 ui_format(ui, _("Width and height, each from %d to %d metres."), MIN_SECTOR_SIDE_M, MAX_SECTOR_SIDE_M),
                 .colour = COLOUR_DIM, .wraps = true);
        UI_ROW (ui, .gap = 12) {
            width_m = build_side(ui, "width", lobby->width_text, &is_submitted);
            UI_LABEL(ui, "×", .colour = COLOUR_DIM);
            height_m = build_side(ui, "height", lobby->height_text, &is_submitted);
        }
        const bool is_valid = width_m > 0 && height_m > 0;
        const Answer given = ui_answers(ui, _("OK"), _("Cancel"), is_valid);
        const Answer answer = is_submitted && is_valid ? ANSWER_YES : given;
        if (answer == ANSWER_YES) {
            set_size(lobby, width_m, height_m);
        }
        lobby->asks_size = answer == ANSWER_NONE;
    }
}

static void paint_start(Ui *ui, Batch *batch, Vec2 centre, const RoomState *room, uint32_t index) {
    const float radius = START_RADIUS * ui_scale(ui);
    const bool is_taken = index < room->slot_count;
    const Colour colour = is_taken ? team_colour(room->slots[index].settings.colour) : COLOUR_DIM;
    const bool is_dark = !is_taken || team_is_dark(room->slots[index].settings.colour);
    shape_disc(batch, centre, 2.3F * radius, colour_fade(COLOUR_VOID, 0.25F));
    shape_dashed_ring(batch, centre, 2.3F * radius, 1.4F * ui_scale(ui), 4 * ui_scale(ui),
                      colour_mix(colour, COLOUR_WHITE, 0.35F));
    shape_disc(batch, centre, 1.2F * radius, COLOUR_VOID);
    shape_disc(batch, centre, radius, is_taken ? colour : COLOUR_PANEL);
    ui_draw_text(ui, ui_format(ui, "%u", index + 1), FONT_RESOURCE, centre, ALIGN_CENTRE,
                 is_dark ? COLOUR_WHITE : COLOUR_VOID);
}

// The longest of 1, 2, 5, 10, 20... metres that fits.
static void paint_ruler(Ui *ui, Batch *batch, Rect picture, float pixels_per_metre) {
    const float scale = ui_scale(ui);
    const float room_m = LONGEST_RULER * scale / pixels_per_metre;
    const float decade = powf(10, floorf(log10f(room_m)));
    const float short_step = room_m >= 2 * decade ? 2 : 1;
    const float length_m = decade * (room_m >= 5 * decade ? 5 : short_step);
    const char *text = ui_format(ui, _("%u m"), (unsigned)lroundf(length_m));
    const float length = roundf(length_m * pixels_per_metre);
    const Rect plate = {picture.x + 10 * scale, picture.y + picture.height - 36 * scale,
                        length + (32 + ui_text_width(ui, text, FONT_SMALL)) * scale, 26 * scale};
    const Vec2 left = {roundf(plate.x + 12 * scale) + 0.5F, roundf(rect_centre(plate).y + 3 * scale) + 0.5F};
    const Vec2 line[] = {
        {left.x, left.y - 6 * scale}, left, {left.x + length, left.y}, {left.x + length, left.y - 6 * scale}};
    shape_rounded(batch, plate, 3 * scale, colour_fade(COLOUR_VOID, 0.8F));
    shape_polyline(batch, line, G_N_ELEMENTS(line), scale, COLOUR_TEXT);
    ui_draw_text(ui, text, FONT_SMALL, (Vec2){left.x + length + 8 * scale, rect_centre(plate).y}, ALIGN_START,
                 COLOUR_TEXT);
}

static void paint_picture(Ui *ui, Batch *batch, Rect place, const void *subject) {
    const Lobby *lobby = subject;
    const SectorView *view = sector_picture_view(lobby->picture);
    if (view->sprite.texture == NULL) {
        return;
    }
    const Rect inner = rect_inset(place, 1);
    const float pixels_per_metre =
        fminf(inner.width / (float)view->spec.width, inner.height / (float)view->spec.height);
    const Rect picture = rect_around(rect_centre(inner), (float)view->spec.width * pixels_per_metre,
                                     (float)view->spec.height * pixels_per_metre);
    batch_push_clip(batch, inner);
    batch_sprite(batch, &view->sprite, picture, colour_fade(COLOUR_WHITE, view->is_current ? 1 : 0.6F));
    for (int32_t i = 0; i < view->spec.start_count; i++) {
        const Vec2 centre = {picture.x + view->starts[i].x * picture.width,
                             picture.y + view->starts[i].y * picture.height};
        paint_start(ui, batch, centre, lobby->room, (uint32_t)i);
    }
    paint_ruler(ui, batch, (Rect){picture.x, inner.y, picture.width, inner.height}, pixels_per_metre);
    batch_pop_clip(batch);
}

static bool is_unknown(const Lobby *lobby) {
    return lobby->options.unknown_sector || lobby->options.rated;
}

static void build_picture(Lobby *lobby) {
    Ui *ui = lobby->app->ui;
    if (is_unknown(lobby)) {
        UI_COLUMN (ui, .look = LOOK_WELL, .grow = 1) {
            page_empty_note(ui, ICON_DIE, _("An unknown sector"),
                            _("The server draws the sector at the start. You learn its land as you explore, and its "
                              "number at the end."));
        }
        return;
    }
    const SectorView *view = sector_picture_view(lobby->picture);
    const char *shown = view->is_current ? ui_format(ui, "%" G_GUINT64_FORMAT " %dx%d", view->spec.number,
                                                     view->spec.width, view->spec.height)
                                         : "";
    const Rect place = UI_LEAF(ui, .name = "picture", .value = shown, .look = LOOK_WELL, .grow = 1,
                               .paint = paint_picture, .subject = lobby)
                           .place;
    const int side_px = MIN(LARGEST_PICTURE_PX, (int)fmaxf(place.width, place.height));
    lobby->app->needs_frame |= side_px == 0 || side_px != lobby->picture_px;
    lobby->picture_px = side_px;
}

static void build_shape(Lobby *lobby, const char *name, const char *label, const char *tooltip, bool *on) {
    Ui *ui = lobby->app->ui;
    UI_ROW (ui, .name = ui_format(ui, "%s-row", name), .gap = 8, .tooltip = tooltip) {
        if (ui_toggle(ui, name, on, !lobby->may_edit)) {
            session_set_options(lobby->app->session, &lobby->options);
        }
        UI_LABEL(ui, label, .colour = COLOUR_TEXT);
    }
}

static void build_legend(Ui *ui) {
    static const struct {
        TerrainKind kind;
        const char *name;
    } kinds[] = {{TERRAIN_PLAIN, N_("Plain")},
                 {TERRAIN_SAND, N_("Sand")},
                 {TERRAIN_SWAMP, N_("Swamp")},
                 {TERRAIN_ROCK, N_("Rock")},
                 {TERRAIN_SHALLOW_WATER, N_("Shallows")},
                 {TERRAIN_DEEP_WATER, N_("Deep water")}};
    UI_ROW (ui, .gap = 5) {
        for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
            const Colour colour = colour_hex(terrain_kind_rgb(kinds[i].kind));
            UI_LEAF(ui, .width = 11, .height = 11, .fill = colour, .border = colour_mix(colour, COLOUR_WHITE, 0.25F));
            UI_LABEL(ui, _(kinds[i].name), .font = FONT_LABEL, .colour = COLOUR_DIM);
            UI_LEAF(ui, .grow = 1, .max_width = 14);
        }
    }
}

void sector_panel_build(Lobby *lobby) {
    enum { ROOM_ABOVE_AND_BELOW = 264, LEAST_WIDTH = 470, LEAST_BESIDE = 810 };
    Ui *ui = lobby->app->ui;
    const Vec2 window = ui_size(ui);
    const float width = fmaxf(LEAST_WIDTH, fminf(window.y - ROOM_ABOVE_AND_BELOW, window.x - LEAST_BESIDE));
    UI_COLUMN (ui, .name = "sector", .look = LOOK_PANEL, .width = width, .padding = {20, 16}, .gap = 12) {
        UI_ROW (ui, .gap = 16) {
            UI_COLUMN (ui, .grow = 1, .gap = 7) {
                UI_LABEL(ui, _("Sector number"), .font = FONT_HEADING);
                UI_ROW (ui, .gap = 6) {
                    if (is_unknown(lobby)) {
                        UI_ROW (ui, .look = LOOK_WELL, .height = TALL_CONTROL_HEIGHT, .grow = 1, .padding = {11, 0},
                                .disabled = true) {
                            UI_LABEL(ui, _("Secret"), .colour = COLOUR_DIM);
                        }
                    } else {
                        build_number(lobby);
                    }
                }
            }
            UI_COLUMN (ui, .grow = 1.3F, .gap = 7) {
                UI_LABEL(ui, ui_format(ui, _("Size: %u × %u m"), lobby->options.width_m, lobby->options.height_m),
                         .font = FONT_HEADING);
                build_size(lobby);
            }
        }
        UI_ROW (ui, .gap = 24, .justify = ALIGN_START) {
            build_shape(lobby, "islands", _("Islands"), _("Each colony starts on an island of its own."),
                        &lobby->options.islands);
            build_shape(lobby, "wraps", _("Wraps round"), _("The east edge joins the west."), &lobby->options.wraps);
            if (!lobby->options.rated) {
                build_shape(lobby, "unknown", _("Unknown"), _("Nobody sees the land before exploring it."),
                            &lobby->options.unknown_sector);
            }
        }
        build_picture(lobby);
        build_legend(ui);
        UI_LABEL(
            ui,
            ui_format(ui, _("Ore more than %d m from your start is hidden until you find it."), KNOWN_DEPOSIT_RANGE_M),
            .font = FONT_LABEL, .colour = COLOUR_FAINT, .wraps = true);
    }
    if (lobby->asks_size && lobby->may_edit) {
        build_size_dialog(lobby);
    }
}
