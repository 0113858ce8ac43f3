#include "client/screens/missions/prose.h"

#include "client/ui/overlays.h"

#define CODE_INDENT "    "
#define ITEM_MARK "- "

enum { DIALOG_WIDTH = 760, TALLEST_DIALOG_TEXT = 500 };

typedef enum { BLOCK_OF_WORDS, BLOCK_OF_ITEM, BLOCK_OF_CODE } ProseBlock;

static void flush(Ui *ui, GString *text, ProseBlock block, Font font) {
    if (text->len == 0)
        return;
    if (block == BLOCK_OF_CODE) {
        UI_COLUMN (ui, .fill = COLOUR_WELL, .border = COLOUR_LINE, .padding = {12, 8})
            UI_LABEL(ui, text->str, .font = FONT_MONO, .colour = COLOUR_SHIELD, .wraps = true);
    } else if (block == BLOCK_OF_ITEM) {
        UI_ROW (ui, .gap = 8, .align = ALIGN_START) {
            UI_LABEL(ui, "•", .font = font, .colour = COLOUR_ACCENT);
            UI_LABEL(ui, text->str, .font = font, .grow = 1, .wraps = true);
        }
    } else {
        UI_LABEL(ui, text->str, .font = font, .wraps = true);
    }
    g_string_truncate(text, 0);
}

void prose_build(Ui *ui, const char *text, Font font) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GString) gathered = g_string_new(NULL);
    ProseBlock block = BLOCK_OF_WORDS;
    for (char **line = lines; *line; line++) {
        const bool is_code = g_str_has_prefix(*line, CODE_INDENT);
        const bool is_item = g_str_has_prefix(*line, ITEM_MARK);
        if (**line == '\0' || is_item || is_code != (block == BLOCK_OF_CODE)) {
            flush(ui, gathered, block, font);
            block = is_code ? BLOCK_OF_CODE : (is_item ? BLOCK_OF_ITEM : BLOCK_OF_WORDS);
        }
        if (gathered->len > 0)
            g_string_append_c(gathered, is_code ? '\n' : ' ');
        g_string_append(gathered, is_code ? *line + strlen(CODE_INDENT) : g_strchug(*line + (is_item ? 1 : 0)));
    }
    flush(ui, gathered, block, font);
}

bool prose_dialog_build(Ui *ui, const char *title, const char *text, const char *button) {
    bool is_done = false;
    UI_DIALOG (ui, "briefing", title, DIALOG_WIDTH) {
        UI_COLUMN (ui, .name = "text", .max_height = TALLEST_DIALOG_TEXT, .gap = 12, .scrolls = true)
            prose_build(ui, text, FONT_LEAD);
        is_done = ui_answers(ui, button, NULL, true) != ANSWER_NONE;
    }
    return is_done;
}
