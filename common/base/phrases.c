#include "common/base/phrases.h"

#include "common/base/text.h"

static void clear_phrase(void *item) {
    Phrase *phrase = item;
    g_free(phrase->language);
    g_free(phrase->key);
    g_free(phrase->text);
}

GArray *phrases_new(void) {
    GArray *phrases = g_array_new(FALSE, FALSE, sizeof(Phrase));
    g_array_set_clear_func(phrases, clear_phrase);
    return phrases;
}

static gboolean same_key(const void *a, const void *b) {
    return text_same_name(a, b);
}

// A NULL language is any.
static const char *find_in(const GArray *phrases, const char *language, const char *key, GEqualFunc matches) {
    for (guint i = 0; i < phrases->len; i++) {
        const Phrase *phrase = &g_array_index(phrases, Phrase, i);
        if ((!language || g_str_equal(phrase->language, language)) && matches(phrase->key, key))
            return phrase->text;
    }
    return NULL;
}

bool phrases_add(GArray *phrases, const char *language, const char *key, const char *text) {
    if (find_in(phrases, language, key, g_str_equal))
        return false;
    const Phrase phrase = {g_strdup(language), g_strdup(key), g_strdup(text)};
    g_array_append_val(phrases, phrase);
    return true;
}

const char *phrases_find(const GArray *phrases, const char *language, const char *key) {
    const char *const languages[] = {language, "en", NULL};
    const char *text = NULL;
    for (size_t i = 0; !text && i < G_N_ELEMENTS(languages); i++) {
        text = find_in(phrases, languages[i], key, g_str_equal);
        text = text ? text : find_in(phrases, languages[i], key, same_key);
    }
    return text;
}
