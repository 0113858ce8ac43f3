#include "client/ui/typesetter.h"
#include "tests/client/support/canvas.h"
#include "tests/support/test.h"

// `*watched` becomes NULL when the text is forgotten.
static void shape_and_watch(Typesetter *typesetter, const char *text, Font font, void **watched) {
    *watched = typesetter_shape(typesetter, &(TextRequest){.text = text, .font = font})->layout;
    g_object_add_weak_pointer(*watched, watched);
}

TEST(a_few_long_texts_are_forgotten_once_nobody_asks_for_them) {
    g_autoptr(Canvas) canvas = canvas_new(8, 8);
    Typesetter *typesetter = typesetter_new(canvas->renderer);
    void *first = NULL;
    shape_and_watch(typesetter, "first", FONT_BODY, &first);
    for (size_t i = 0; i < 8; i++) {
        g_autofree char *text = g_strnfill(40000 + i, ' ');
        typesetter_shape(typesetter, &(TextRequest){.text = text});
        typesetter_sweep(typesetter);
    }
    ck_assert_ptr_null(first);
    typesetter_free(typesetter);
}

TEST(a_flood_of_different_letters_does_not_fill_the_memory) {
    g_autoptr(Canvas) canvas = canvas_new(8, 8);
    Typesetter *typesetter = typesetter_new(canvas->renderer);
    typesetter_set_scale(typesetter, 6);
    void *first = NULL;
    shape_and_watch(typesetter, "A", FONT_BANNER, &first);
    // No font has these, so each is a box with its number.
    for (gunichar letter = 0xA0000; first != NULL; letter++) {
        ck_assert_uint_lt(letter, 0xA0000 + 500);
        char text[8] = {0};
        g_unichar_to_utf8(letter, text);
        typesetter_shape(typesetter, &(TextRequest){.text = text, .font = FONT_BANNER});
        typesetter_sweep(typesetter);
    }
    typesetter_free(typesetter);
}
