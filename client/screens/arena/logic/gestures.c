#include "client/screens/arena/logic/gestures.h"

#include "client/ui/shortcut.h"

#include <SDL_keyboard.h>

enum { LEAST_DRAG = 5 }; // points

void gestures_take_new_chip(Gestures *gestures, const Ui *ui, Chip chip) {
    gestures->grip = GRIP_NEW_CHIP;
    gestures->new_chip = chip;
    gestures->pressed_at = ui_pointer(ui);
    gestures->has_moved = false;
}

static void press(Gestures *gestures, const Ui *ui, const ChipGrid *grid, const UiResponse *response) {
    const ExitHandle exit = board_exit_at(ui, grid, response->place, response->pointer);
    const int32_t cell = exit.cell != NO_CELL ? exit.cell : board_cell_at(ui, grid, response->place, response->pointer);
    gestures->pressed_at = response->pointer;
    gestures->has_moved = false;
    gestures->pressed = (ExitHandle){cell, exit.is_branch};
    if (cell == NO_CELL) {
        gestures->selected = 0;
    } else if (exit.cell != NO_CELL || grid->chips[cell].kind == CHIP_EMPTY) {
        gestures->grip = exit.cell != NO_CELL ? GRIP_EXIT : GRIP_BOX;
        gestures->selected = cells_of(cell);
    } else if (SDL_GetModState() & KMOD_SHIFT) {
        gestures->selected = (gestures->selected & grid_occupied(grid)) ^ cells_of(cell);
    } else {
        gestures->grip = GRIP_CHIPS;
        gestures->selected = gestures->selected & cells_of(cell) ? gestures->selected : cells_of(cell);
    }
}

// A chip that replaces another keeps its way on, so that the logic stays joined.
static Cells place_chip(ChipGrid *grid, Chip chip, int32_t cell) {
    if (cell == NO_CELL) {
        return 0;
    }
    const Chip *former = &grid->chips[cell];
    chip.exit = former->exit != CHIP_EXIT_NONE ? former->exit : chip.exit;
    if (chip.branch_exit != CHIP_EXIT_NONE && former->branch_exit != CHIP_EXIT_NONE) {
        chip.branch_exit = former->branch_exit;
    }
    grid->chips[cell] = chip;
    return cells_of(cell);
}

// The selected cell if it is empty, and otherwise the logic's first loose end.
static int32_t vacancy(const Gestures *gestures, const ChipGrid *grid) {
    const int32_t selected = cells_first(gestures->selected & ~grid_occupied(grid));
    return selected != NO_CELL ? selected : grid_next_vacancy(grid);
}

static ChipExit way_towards(Vec2 from, Vec2 to) {
    if (fabsf(to.x - from.x) > fabsf(to.y - from.y)) {
        return to.x > from.x ? CHIP_EXIT_RIGHT : CHIP_EXIT_LEFT;
    }
    return to.y > from.y ? CHIP_EXIT_DOWN : CHIP_EXIT_UP;
}

static ChipExit *exit_of(ChipGrid *grid, ExitHandle handle) {
    return handle.is_branch ? &grid->chips[handle.cell].branch_exit : &grid->chips[handle.cell].exit;
}

// Does to `grid` what letting go would do, and gives the cells that would then be selected; 0 if nothing would happen.
static Cells let_go(const Gestures *gestures, const Ui *ui, ChipGrid *grid, const UiResponse *response) {
    const int32_t pointed = board_cell_at(ui, grid, response->place, response->pointer);
    const int32_t pressed = gestures->pressed.cell;
    if (gestures->grip == GRIP_NEW_CHIP) {
        return place_chip(grid, gestures->new_chip, gestures->has_moved ? pointed : vacancy(gestures, grid));
    }
    if (gestures->grip == GRIP_EXIT) {
        ChipExit *exit = exit_of(grid, gestures->pressed);
        *exit = gestures->has_moved
                    ? way_towards(rect_centre(board_chip_place(ui, grid, response->place, pressed)), response->pointer)
                    : exit_turned(*exit);
        return cells_of(pressed);
    }
    if (!gestures->has_moved) {
        return cells_of(pressed);
    }
    if (gestures->grip == GRIP_CHIPS && !rect_contains(response->place, response->pointer)) {
        grid_erase(grid, gestures->selected);
    }
    if (pointed == NO_CELL) {
        return 0;
    }
    return gestures->grip == GRIP_BOX
               ? grid_cells_between(grid, pressed, pointed) & grid_occupied(grid)
               : grid_carry(grid, gestures->selected, pressed, pointed, SDL_GetModState() & KMOD_CTRL);
}

static void show_drag(const Gestures *gestures, const Ui *ui, Board *board, const UiResponse *response) {
    ChipGrid outcome = board->grid;
    board->targets = let_go(gestures, ui, &outcome, response);
    board->lifted = gestures->grip == GRIP_CHIPS && !(SDL_GetModState() & KMOD_CTRL) ? gestures->selected : 0;
    if (gestures->grip == GRIP_EXIT) {
        board->grid = outcome;
        board->targets = 0;
    }
}

Board gestures_follow(Gestures *gestures, Ui *ui, ChipGrid *grid) {
    const UiResponse response = ui_response(ui);
    gestures->selected &= grid_cells_between(grid, 0, grid->side * grid->side - 1);
    if (response.pressed) {
        press(gestures, ui, grid, &response);
    }
    const int32_t pointed = board_cell_at(ui, grid, response.place, response.pointer);
    if (response.right_clicked && pointed != NO_CELL && gestures->grip == GRIP_NONE) {
        gestures->selected = cells_of(pointed);
        gestures_command(gestures, grid, SDL_GetModState() & KMOD_SHIFT ? EDIT_TURN_BRANCH : EDIT_TURN);
    }
    gestures->has_moved |= hypotf(response.pointer.x - gestures->pressed_at.x,
                                  response.pointer.y - gestures->pressed_at.y) > LEAST_DRAG * ui_scale(ui);
    if (gestures->grip != GRIP_NONE && !ui_is_pressed(ui)) {
        const Cells selected = let_go(gestures, ui, grid, &response);
        gestures->selected = selected != 0 ? selected : gestures->selected & grid_occupied(grid);
        gestures->grip = GRIP_NONE;
    }
    Board board = {.grid = *grid, .selected = gestures->selected};
    if (gestures->grip != GRIP_NONE && gestures->has_moved) {
        show_drag(gestures, ui, &board, &response);
    }
    return board;
}

const Chip *gestures_carried(const Gestures *gestures, const ChipGrid *grid) {
    if (!gestures->has_moved || (gestures->grip != GRIP_NEW_CHIP && gestures->grip != GRIP_CHIPS)) {
        return NULL;
    }
    return gestures->grip == GRIP_NEW_CHIP ? &gestures->new_chip : &grid->chips[gestures->pressed.cell];
}

static void paste(Gestures *gestures, ChipGrid *grid) {
    const int32_t cell = vacancy(gestures, grid);
    const Cells pasted = cell != NO_CELL ? grid_paste(grid, &gestures->clipboard, cell) : 0;
    gestures->selected = pasted != 0 ? pasted : gestures->selected;
}

void gestures_command(Gestures *gestures, ChipGrid *grid, GridCommand command) {
    const Cells chips = gestures->selected & grid_occupied(grid);
    if ((command == EDIT_COPY || command == EDIT_CUT) && chips != 0) {
        gestures->clipboard = grid_copy(grid, chips);
    }
    if (command == EDIT_CUT || command == EDIT_DELETE) {
        grid_erase(grid, chips);
        gestures->selected &= -gestures->selected;
    } else if (command == EDIT_PASTE) {
        paste(gestures, grid);
    } else if (command == EDIT_SELECT_ALL) {
        gestures->selected = grid_occupied(grid);
    }
    for (Cells left = command == EDIT_TURN || command == EDIT_TURN_BRANCH ? chips : 0; left != 0; left &= left - 1) {
        const int32_t cell = cells_first(left);
        const bool is_branch =
            command == EDIT_TURN_BRANCH && CHIP_TYPES[grid->chips[cell].kind].group == CHIP_GROUP_BRANCH;
        ChipExit *exit = exit_of(grid, (ExitHandle){cell, is_branch});
        *exit = exit_turned(*exit);
    }
}

void gestures_take_keys(Gestures *gestures, Ui *ui, ChipGrid *grid) {
    static const SDL_Keycode SHORTCUTS[] = {
        [EDIT_COPY] = SDLK_c, [EDIT_CUT] = SDLK_x, [EDIT_PASTE] = SDLK_v, [EDIT_SELECT_ALL] = SDLK_a};
    // A field that has the keyboard has these keys too.
    if (gestures->grip != GRIP_NONE || ui_has_keyboard(ui)) {
        return;
    }
    for (GridCommand command = 0; command < G_N_ELEMENTS(SHORTCUTS); command++) {
        if (ui_take_shortcut(ui, SHORTCUTS[command], false)) {
            gestures_command(gestures, grid, command);
        }
    }
    if (ui_take_key(ui, SDL_SCANCODE_DELETE) || ui_take_key(ui, SDL_SCANCODE_BACKSPACE)) {
        gestures_command(gestures, grid, EDIT_DELETE);
    } else if (ui_take_key(ui, SDL_SCANCODE_R)) {
        gestures_command(gestures, grid, SDL_GetModState() & KMOD_SHIFT ? EDIT_TURN_BRANCH : EDIT_TURN);
    }
}
