// What the screens outside a match have in common.
#pragma once

#include "client/screens/app.h"
#include "client/ui/overlays.h"
#include "client/ui/widgets.h"

enum { PAGE_GAP = 16, HEADER_HEIGHT = 56 };

// A tab in a bar of that height. Returns whether it was clicked.
bool page_tab(Ui *ui, const char *name, const char *text, bool is_current);

// The bar along the top of the window: the game's name, the tabs, the ping and the player.
void page_header(App *app);

// The header, then a column that fills the rest of the window, with margins.
bool page_open(App *app);
#define PAGE(app) UI_SCOPE((app)->ui, page_open(app), ui_close)

// A back button and a title, for a row. Returns whether the player clicked it, or pressed Escape where that may do.
bool page_title(Ui *ui, const char *title, bool takes_escape);

// The heading of a panel, with a note at the right if there is one.
void page_heading(Ui *ui, const char *heading, const char *note);

// Opens a row with a label at its left, and its control to come at the right.
bool page_setting_open(Ui *ui, const char *name, const char *label, const char *tooltip);
#define PAGE_SETTING(ui, name, label, tooltip) UI_SCOPE(ui, page_setting_open(ui, name, label, tooltip), ui_close)

// A sunk list that scrolls. It needs a name, and a height or a share of the room.
#define PAGE_LIST(ui, ...) UI_COLUMN (ui, .look = LOOK_WELL, .padding = {4, 4}, .gap = 2, .scrolls = true, __VA_ARGS__)

// A square button of three dots, named "more". The block is the popup that it drops down.
bool page_menu_open(Ui *ui, Look look, float side);
void page_menu_close(Ui *ui);
#define PAGE_MENU(ui, look, side) UI_SCOPE(ui, page_menu_open(ui, look, side), page_menu_close)
// A row of a popup, which a click on it closes.
bool page_menu_option(Ui *ui, const UiOption *option);

typedef struct {
    Icon icon;
    const char *text; // marked with N_()
} PageStep;

// A heading, and a row for each step of an explanation.
void page_steps(Ui *ui, const char *heading, const PageStep *steps, size_t count);

// A field's text without the blanks at its ends. It lasts for the pass.
const char *page_trimmed(Ui *ui, const GString *text);

// Fills a panel that has nothing to list.
void page_empty_note(Ui *ui, Icon icon, const char *text, const char *advice);

// A field for the player's name, which it stores.
void page_name_field(App *app, GString *text, float width, float height);

// "Team A", and "14:32" or "1:02:03".
const char *page_team_name(Ui *ui, uint32_t team);
const char *page_duration(Ui *ui, uint64_t seconds);

typedef struct {
    const char *name;
    const uint32_t *numbers;
    int count;
    const char *(*describe)(Ui *ui, uint32_t number);
    uint32_t least, most; // those outside cannot be chosen; a `most` of 0 is no limit
    float width;
    bool disabled;
} NumberChoice;

// A drop-down of the usual values of a number, which shows any other value too.
bool page_number_choice(Ui *ui, uint32_t *number, const NumberChoice *choice);

// A row with the title of a tab, whose back button goes to the Play tab.
void page_tab_title(App *app, const char *title);

void page_column_title(Ui *ui, const char *title, float width, Align align);

// The player's own row of a list is tinted.
Colour page_card_colour(bool is_own);

// An icon and a figure, for a row.
void page_ping(Ui *ui, uint32_t round_trip_ms);

// HOST:PORT, without an invite's scheme and key.
const char *page_short_address(Ui *ui, const char *address);

// A star that adds the server to the favourites, or takes it out.
void page_favourite_button(App *app, const char *address);

// Copies the server's invite link to the clipboard.
void page_invite_button(App *app);

// For a dialog. Escape counts too.
bool page_cancel_button(Ui *ui);

Answer page_confirm_deletion(Ui *ui, const char *name);
Answer page_confirm_replacing(Ui *ui, const char *name);
Answer page_ask_password(Ui *ui, GString *password, const char *text, const char *yes);
