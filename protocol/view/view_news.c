#include "protocol/view/view_state.h"

#include "common/base/phrases.h"
#include "common/base/text.h"
#include "protocol/codec/bulletin_codec.h"

#include <string.h>

enum { MAX_DESIGN_NUMBER = 1 << 16 };

static char *printable(ProtobufCBinaryData bytes, bool keep_lines) {
    g_autofree char *text = g_strndup(bytes.len > 0 ? (const char *)bytes.data : "", bytes.len);
    return text_printable(text, keep_lines);
}

static char *keep_text(View *view, ProtobufCBinaryData bytes, bool keep_lines) {
    g_autofree char *text = printable(bytes, keep_lines);
    return arena_text(&view->arena, text, strlen(text));
}

static const void *numbered(const GPtrArray *items, int32_t number) {
    return number > 0 && (guint)number <= items->len ? g_ptr_array_index(items, number - 1) : NULL;
}

GBytes *view_map(const View *view) {
    return view->map;
}

GBytes *const *view_packed_deposits(const View *view, size_t *count) {
    *count = view->packed_deposits->len;
    return (GBytes *const *)view->packed_deposits->pdata;
}

static bool refuse(GError **error, const char *what) {
    return error_set(error, "the server sent %s that makes no sense", what);
}

static bool is_sector_side(uint32_t side_m) {
    return side_m >= 1 && side_m <= MAX_SECTOR_SIDE_M;
}

static bool read_start(View *view, const M44__MatchStart *start, GError **error) {
    if (!start || !is_sector_side(start->width_m) || !is_sector_side(start->height_m) || start->n_participants == 0 ||
        start->n_participants > MAX_COLONIES || (start->has_own_colony && start->own_colony >= start->n_participants))
        return refuse(error, "a start");
    if (start->map_bytes > MAX_SAVE_BYTES)
        return refuse(error, "a map");
    view->map_bytes = start->map_bytes;
    ViewMatch *match = &view->match;
    match->wraps = start->wraps;
    match->sector = start->sector;
    match->unknown_sector = start->unknown_sector;
    match->width_m = (int32_t)start->width_m;
    match->height_m = (int32_t)start->height_m;
    match->participant_count = (int32_t)start->n_participants;
    match->own_colony = start->has_own_colony ? (int32_t)start->own_colony : -1;
    view->eyes = match->own_colony;
    match->time_limit_s = start->time_limit_s;
    match->mission = start->has_mission ? keep_text(view, start->mission, false) : NULL;
    match->hands_off = start->hands_off;
    match->drives = start->drives;
    match->supply_lines = start->supply_lines;
    match->is_fight = start->is_fight;
    for (size_t i = 0; i < start->n_participants; i++) {
        const M44__Participant *participant = start->participants[i];
        if (participant->team >= MAX_COLONIES || participant->colour >= MAX_COLONIES)
            return refuse(error, "a participant");
        match->participants[i] = (ViewParticipant){keep_text(view, participant->name, false), participant->team,
                                                   participant->colour, participant->is_person};
    }
    view->context =
        (FieldContext){match->width_m, match->height_m, match->participant_count, (int32_t)(start->tick & INT32_MAX)};
    view->drawn_tick = view->context.tick;
    view->acknowledgement = (Acknowledgement){.epoch = (uint8_t)start->epoch, .focus = focus_whole_sector()};
    return rules_parse(&match->rules, "the server's rules", (const char *)start->rules.data, start->rules.len, error);
}

static bool add_design(View *view, const M44__DesignNews *news, GError **error) {
    GString *text = g_string_append_len(view->design_text, (const char *)news->text.data, (gssize)news->text.len);
    if (news->colony >= (uint32_t)view->match.participant_count || text->len > MAX_SOURCE_BYTES || news->number == 0 ||
        news->number > MAX_DESIGN_NUMBER)
        return refuse(error, "a design");
    if (news->continues)
        return true;
    g_autoptr(Design) design = design_parse(&view->match.rules, "the server's design", text->str, text->len, error);
    g_string_truncate(text, 0);
    if (!design)
        return false;
    // A replay tells of a design again after its match was loaded from a save.
    if (view_design(view, (int32_t)news->number))
        return true;
    ViewDesign *entry = ARENA_NEW(&view->arena, ViewDesign, 1);
    *entry = (ViewDesign){g_steal_pointer(&design), (int32_t)news->colony, news->buildable};
    g_ptr_array_set_size(view->designs, (gint)MAX(view->designs->len, news->number));
    view->designs->pdata[news->number - 1] = entry;
    return true;
}

static bool add_module(View *view, const M44__ModuleNews *news, GError **error) {
    if (news->level >= VIEW_LEVEL_COUNT || news->parent > view->modules->len)
        return refuse(error, "a module");
    ViewModule *module = ARENA_NEW(&view->arena, ViewModule, 1);
    *module = (ViewModule){keep_text(view, news->name, false), keep_text(view, news->description, true), news->level,
                           numbered(view->modules, (int32_t)news->parent), g_ptr_array_new()};
    if (news->renews)
        view->replaced_modules = view->modules->len;
    g_ptr_array_add(view->modules, module);
    return true;
}

static ViewParameter read_parameter(View *view, const M44__ParameterNews *news) {
    const char **cases = ARENA_NEW(&view->arena, const char *, news->n_cases);
    for (size_t i = 0; i < news->n_cases; i++)
        cases[i] = keep_text(view, news->cases[i], false);
    return (ViewParameter){keep_text(view, news->name, false), MIN(news->type, ASK_NOTHING_FITS),
                           keep_text(view, news->type_name, false), cases, news->n_cases};
}

static bool add_algorithm(View *view, const M44__AlgorithmNews *news, GError **error) {
    const ViewModule *module = numbered(view->modules, (int32_t)news->module);
    if (!module)
        return refuse(error, "an algorithm");
    ViewAlgorithm *algorithm = ARENA_NEW(&view->arena, ViewAlgorithm, 1);
    *algorithm = (ViewAlgorithm){keep_text(view, news->name, false), keep_text(view, news->description, true),
                                 ARENA_NEW(&view->arena, ViewParameter, news->n_parameters), news->n_parameters};
    for (size_t i = 0; i < news->n_parameters; i++)
        algorithm->parameters[i] = read_parameter(view, news->parameters[i]);
    g_ptr_array_add(module->algorithms, algorithm);
    return true;
}

static bool add_notice(View *view, const M44__Notice *news, GError **error) {
    if (news->kind >= NOTICE_KIND_COUNT)
        return refuse(error, "a notice");
    if (view->notices.arriving->len >= MAX_ARRIVING)
        return true;
    ViewNotice notice = {news->kind, (int32_t)news->tick, news->object, news->point != NULL,
                         .text = printable(news->text, true)};
    if (news->point)
        notice.point = (Point){news->point->x, news->point->y};
    g_array_append_val(view->notices.arriving, notice);
    return true;
}

// A replay tells of the map again after its match was loaded from a save.
static void add_map_pieces(View *view, const M44__MatchNews *news) {
    if (view->map)
        return;
    if (news->start)
        g_byte_array_set_size(view->arriving_map, 0);
    for (size_t i = 0; i < news->n_map; i++)
        g_byte_array_append(view->arriving_map, news->map[i]->piece.data, (guint)news->map[i]->piece.len);
    if (view->arriving_map->len >= view->map_bytes)
        view->map = g_byte_array_free_to_bytes(g_steal_pointer(&view->arriving_map));
}

static void add_phrase(View *view, const M44__PhraseNews *news) {
    g_autofree char *language = printable(news->language, false);
    g_autofree char *key = printable(news->key, false);
    g_autofree char *text = printable(news->text, true);
    phrases_add(view->phrases, language, key, text);
}

void view_show_bulletin(View *view, const M44__BulletinNews *news) {
    bulletin_decode(news, &view->bulletin);
}

const Bulletin *view_bulletin(const View *view) {
    return &view->bulletin;
}

const char *view_phrase(const View *view, const char *language, const char *key) {
    const char *text = phrases_find(view->phrases, language, key);
    return text ? text : key;
}

bool view_apply_news(View *view, const M44__MatchNews *news, GError **error) {
    if (news->start)
        g_string_truncate(view->design_text, 0);
    add_map_pieces(view, news);
    for (size_t i = 0; i < news->n_deposits; i++)
        g_ptr_array_add(view->packed_deposits,
                        g_bytes_new(news->deposits[i]->packed.data, news->deposits[i]->packed.len));
    for (size_t i = 0; i < news->n_phrases && view->phrases->len < MAX_PHRASES; i++)
        add_phrase(view, news->phrases[i]);
    if (news->bulletin)
        view_show_bulletin(view, news->bulletin);
    bool ok = true;
    for (size_t i = 0; i < news->n_names; i++)
        g_ptr_array_add(view->names, keep_text(view, news->names[i]->text, false));
    for (size_t i = 0; ok && i < news->n_designs; i++)
        ok = add_design(view, news->designs[i], error);
    for (size_t i = 0; ok && i < news->n_modules; i++)
        ok = add_module(view, news->modules[i], error);
    for (size_t i = 0; ok && i < news->n_algorithms; i++)
        ok = add_algorithm(view, news->algorithms[i], error);
    for (size_t i = 0; ok && i < news->n_notices; i++)
        ok = add_notice(view, news->notices[i], error);
    return ok;
}

static void clear_notice(void *notice) {
    g_free(((ViewNotice *)notice)->text);
}

static void clear_design(void *entry) {
    if (entry)
        design_free(((ViewDesign *)entry)->design);
}

static void clear_module(void *module) {
    g_ptr_array_unref(((ViewModule *)module)->algorithms);
}

static Inbox inbox_new(guint item_size, GDestroyNotify clear_item) {
    const Inbox inbox = {g_array_new(FALSE, FALSE, item_size), g_array_new(FALSE, FALSE, item_size)};
    g_array_set_clear_func(inbox.arriving, clear_item);
    g_array_set_clear_func(inbox.shown, clear_item);
    return inbox;
}

static void inbox_free(Inbox inbox) {
    g_array_unref(inbox.arriving);
    g_array_unref(inbox.shown);
}

View *view_new(const M44__MatchNews *first, GError **error) {
    g_autoptr(View) view = g_new0(View, 1);
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++)
        table_init(&view->tables[kind], kind == RECORD_OBJECT ? sizeof(ViewObject) : record_size(kind));
    view->notices = inbox_new(sizeof(ViewNotice), clear_notice);
    view->spectacles = inbox_new(sizeof(Spectacle), NULL);
    view->changed_tiles = inbox_new(sizeof(uint32_t), NULL);
    view->arriving_map = g_byte_array_new();
    view->packed_deposits = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    view->design_text = g_string_new(NULL);
    view->designs = g_ptr_array_new_with_free_func(clear_design);
    view->modules = g_ptr_array_new_with_free_func(clear_module);
    view->names = g_ptr_array_new();
    view->phrases = phrases_new();
    return read_start(view, first->start, error) && view_apply_news(view, first, error) ? g_steal_pointer(&view) : NULL;
}

void view_free(View *view) {
    if (!view)
        return;
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++)
        table_clear(&view->tables[kind]);
    inbox_free(view->notices);
    inbox_free(view->spectacles);
    inbox_free(view->changed_tiles);
    g_clear_pointer(&view->arriving_map, g_byte_array_unref);
    g_bytes_unref(view->map);
    g_ptr_array_unref(view->packed_deposits);
    g_string_free(view->design_text, TRUE);
    g_ptr_array_unref(view->designs);
    g_ptr_array_unref(view->modules);
    g_ptr_array_unref(view->names);
    g_array_unref(view->phrases);
    arena_free(&view->arena);
    g_free(view);
}

size_t view_design_count(const View *view) {
    return view->designs->len;
}

const ViewDesign *view_design(const View *view, int32_t number) {
    return numbered(view->designs, number);
}

const char *view_name(const View *view, int32_t number) {
    const char *name = numbered(view->names, number);
    return name ? name : "";
}

size_t view_module_count(const View *view) {
    return view->modules->len - view->replaced_modules;
}

const ViewModule *view_module(const View *view, int32_t number) {
    return number > 0 ? numbered(view->modules, number + (int32_t)view->replaced_modules) : NULL;
}

// From the last, since a colony's own module hides a stock one of the same name.
const ViewModule *view_find_module(const View *view, const char *name) {
    for (int32_t number = (int32_t)view_module_count(view); number > 0; number--) {
        if (g_str_equal(view_module(view, number)->name, name))
            return view_module(view, number);
    }
    return NULL;
}

GPtrArray *view_module_palette(const ViewModule *module) {
    GPtrArray *palette = g_ptr_array_new();
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; module; module = module->parent) {
        for (guint i = 0; i < module->algorithms->len; i++) {
            ViewAlgorithm *algorithm = g_ptr_array_index(module->algorithms, i);
            if (g_hash_table_add(taken, g_strdup(algorithm->name)))
                g_ptr_array_add(palette, algorithm);
        }
    }
    return palette;
}
