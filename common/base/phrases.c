#include "common/base/phrases.h"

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

// A NULL language is any.
static const char *find_in(const GArray *phrases, const char *language, const char *key) {
    for (guint i = 0; i < phrases->len; i++) {
        const Phrase *phrase = &g_array_index(phrases, Phrase, i);
        if (g_str_equal(phrase->key, key) && (!language || g_str_equal(phrase->language, language)))
            return phrase->text;
    }
    return NULL;
}

bool phrases_add(GArray *phrases, const char *language, const char *key, const char *text) {
    if (find_in(phrases, language, key))
        return false;
    const Phrase phrase = {g_strdup(language), g_strdup(key), g_strdup(text)};
    g_array_append_val(phrases, phrase);
    return true;
}

const char *phrases_find(const GArray *phrases, const char *language, const char *key) {
    const char *text = find_in(phrases, language, key);
    if (!text)
        text = find_in(phrases, "en", key);
    return text ? text : find_in(phrases, NULL, key);
}
