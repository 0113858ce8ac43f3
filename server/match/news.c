#include "server/match/news.h"

#include "maps/unknown_land.h"
#include "protocol/codec/bulletin_codec.h"
#include "server/match/messages.h"

enum {
    BATCH_BYTES = 24 << 10, // a message stops growing here
    PIECE_BYTES = 16 << 10, // and no item is larger, so it stays under 48 KiB
    PRINT_BACKLOG_ITEMS = 512,
    WORD_BYTES = 1000,
};

struct News {
    const Match *match;
    size_t slot;
    Arena arena;
    GPtrArray *queue; // of ProtobufCMessage
    guint taken;

    int32_t *design_numbers[MAX_COLONIES];
    int32_t design_count;
    GHashTable *name_numbers;  // by address
    int64_t bulletin_revision; // the last that was sent, or -1
    int32_t name_count;
    Bundle *told_files; // of the colony whose modules the client has
    uint32_t module_count;
};

static void queue_map(News *news, M44__MatchStart *start) {
    Terrain *terrain = match_terrain(news->match);
    g_autoptr(GBytes) map = start->unknown_sector ? terrain_pack_outline(terrain) : terrain_pack_origin(terrain);
    const size_t size = g_bytes_get_size(map);
    uint8_t *bytes = arena_copy(&news->arena, g_bytes_get_data(map, NULL), size);
    start->has_map_bytes = start->has_wraps = true;
    start->map_bytes = (uint32_t)size;
    start->wraps = terrain_wraps(terrain);
    for (size_t done = 0; done < size; done += PIECE_BYTES) {
        M44__MapNews *item = MESSAGE_NEW(&news->arena, m44__map_news);
        item->piece = (ProtobufCBinaryData){MIN(size - done, PIECE_BYTES), bytes + done};
        g_ptr_array_add(news->queue, item);
    }
}

static void queue_start(News *news, uint8_t epoch, bool hides_sector) {
    const MatchSetup *setup = match_setup(news->match);
    M44__MatchStart *start = MESSAGE_NEW(&news->arena, m44__match_start);
    start->epoch = epoch;
    start->sector = hides_sector ? 0 : setup->sector;
    start->has_unknown_sector = start->unknown_sector = hides_sector;
    start->width_m = setup->width_m;
    start->height_m = setup->height_m;
    start->rules = message_text(&news->arena, setup->slots[0].colony->stock->rules_text, PIECE_BYTES);
    start->n_participants = setup->slot_count;
    start->participants = ARENA_NEW(&news->arena, M44__Participant *, setup->slot_count);
    for (size_t i = 0; i < setup->slot_count; i++)
        start->participants[i] = message_participant(&news->arena, &setup->slots[i]);
    start->has_own_colony = news->slot < setup->slot_count;
    start->own_colony = (uint32_t)news->slot;
    start->time_limit_s = setup->time_limit_s;
    if (setup->mission) {
        start->has_mission = start->has_hands_off = true;
        start->mission = message_text(&news->arena, mission_parameter(setup->mission, "id"), WORD_BYTES);
        start->hands_off = setup->mission->hands_off;
        start->has_drives = start->drives = setup->mission->drives;
    }
    start->has_supply_lines = start->supply_lines = setup->supply_lines;
    start->has_is_fight = start->is_fight = match_is_fight(news->match);
    start->tick = (uint32_t)match_now(news->match);
    g_ptr_array_add(news->queue, start);
    queue_map(news, start);
}

int32_t news_design(News *news, size_t colony, size_t design) {
    int32_t *number = &news->design_numbers[colony][design];
    if (*number != 0)
        return *number;
    const World *world = match_world(news->match);
    // A spectator's numbers are the same for every viewer, so that a replay's stay good across a save and a load.
    const size_t colony_count = world_colony_count(world);
    *number = news->slot < colony_count ? ++news->design_count : (int32_t)(1 + design * colony_count + colony);
    // Hardware can be seen; what runs on it cannot.
    Design shown = *world_design(world, colony, design);
    char plain_module[] = "Unit";
    if (colony != news->slot)
        shown.module = plain_module;
    g_autofree char *text = design_format(&shown);
    for (const char *rest = text; *rest;) {
        M44__DesignNews *piece = MESSAGE_NEW(&news->arena, m44__design_news);
        piece->number = *number;
        piece->colony = (uint32_t)colony;
        piece->buildable = colony == news->slot && world_can_build(world, colony, design);
        piece->text = message_text(&news->arena, rest, PIECE_BYTES);
        rest += piece->text.len;
        piece->has_continues = piece->continues = *rest != '\0';
        g_ptr_array_add(news->queue, piece);
    }
    return *number;
}

int32_t news_name(News *news, const char *name) {
    if (!name)
        return 0;
    const int32_t known = GPOINTER_TO_INT(g_hash_table_lookup(news->name_numbers, name));
    if (known != 0)
        return known;
    M44__NameNews *item = MESSAGE_NEW(&news->arena, m44__name_news);
    item->text = message_text(&news->arena, name, WORD_BYTES);
    g_ptr_array_add(news->queue, item);
    const int32_t number = ++news->name_count;
    g_hash_table_insert(news->name_numbers, (void *)name, GINT_TO_POINTER(number));
    return number;
}

size_t news_deposit(News *news, size_t index) {
    g_autoptr(GBytes) packed = terrain_pack_deposit(match_terrain(news->match), index);
    const size_t size = g_bytes_get_size(packed);
    M44__DepositNews *item = MESSAGE_NEW(&news->arena, m44__deposit_news);
    item->packed = (ProtobufCBinaryData){size, arena_copy(&news->arena, g_bytes_get_data(packed, NULL), size)};
    g_ptr_array_add(news->queue, item);
    return size;
}

void news_notice(News *news, NoticeKind kind, uint32_t object, const Point *point, const char *text) {
    if (kind == NOTICE_PRINT && news->queue->len - news->taken > PRINT_BACKLOG_ITEMS)
        return;
    M44__Notice *notice = MESSAGE_NEW(&news->arena, m44__notice);
    notice->kind = kind;
    notice->tick = (uint32_t)match_now(news->match);
    notice->has_object = object != 0;
    notice->object = object;
    notice->has_text = *text != '\0';
    notice->text = message_text(&news->arena, text, PIECE_BYTES);
    if (point) {
        notice->point = MESSAGE_NEW(&news->arena, m44__position);
        notice->point->x = point->x;
        notice->point->y = point->y;
    }
    g_ptr_array_add(news->queue, notice);
}

static ViewParameterType how_to_ask(const ScriptType *type) {
    switch (type->kind) {
    case SCRIPT_TYPE_VEC:
        return ASK_POINT;
    case SCRIPT_TYPE_INT:
        return ASK_INTEGER;
    case SCRIPT_TYPE_NUM:
        return ASK_NUMBER;
    case SCRIPT_TYPE_BOOL:
        return ASK_BOOLEAN;
    case SCRIPT_TYPE_STRING:
        return ASK_TEXT;
    case SCRIPT_TYPE_ENUM:
        return ASK_CASE;
    case SCRIPT_TYPE_HANDLE:
        return g_str_equal(type->name, "Contact") ? ASK_CONTACT : ASK_NOTHING_FITS;
    case SCRIPT_TYPE_CLASS:
        return type->definition->root == SCRIPT_ROOT_UNIT ? ASK_UNIT : ASK_NOTHING_FITS;
    default:
        return ASK_NOTHING_FITS;
    }
}

static M44__ParameterNews *describe_parameter(Arena *arena, const ScriptVariable *variable) {
    const ScriptType *type = variable->type->kind == SCRIPT_TYPE_OPTIONAL ? variable->type->element : variable->type;
    M44__ParameterNews *parameter = MESSAGE_NEW(arena, m44__parameter_news);
    parameter->name = message_text(arena, variable->name, WORD_BYTES);
    parameter->type = how_to_ask(type);
    parameter->type_name = message_text(arena, type->name, WORD_BYTES);
    parameter->n_cases = MIN(type->case_count, PIECE_BYTES);
    parameter->cases = ARENA_NEW(arena, ProtobufCBinaryData, parameter->n_cases);
    for (size_t i = 0; i < parameter->n_cases; i++)
        parameter->cases[i] = message_text(arena, type->cases[i], WORD_BYTES);
    return parameter;
}

static void queue_algorithm(News *news, uint32_t module, const ScriptFunction *function) {
    Arena *arena = &news->arena;
    M44__AlgorithmNews *algorithm = MESSAGE_NEW(arena, m44__algorithm_news);
    algorithm->module = module;
    algorithm->name = message_text(arena, function->name, WORD_BYTES);
    algorithm->description = message_text(arena, function->doc, WORD_BYTES);
    algorithm->parameters = ARENA_NEW(arena, M44__ParameterNews *, function->parameters.count);
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        algorithm->parameters[algorithm->n_parameters++] = describe_parameter(arena, &function->parameters.items[i]);
        if (protobuf_c_message_get_packed_size(&algorithm->base) > PIECE_BYTES) {
            g_autofree char *warning =
                g_strdup_printf("%s has too many parameters or cases for the palette", function->full_name);
            news_notice(news, NOTICE_WARNING, 0, NULL, warning);
            return;
        }
    }
    g_ptr_array_add(news->queue, algorithm);
}

static void queue_module(News *news, const ScriptClass *module, uint32_t number, uint32_t parent) {
    static const ViewLevel LEVELS[] = {[SCRIPT_ROOT_UNIT] = VIEW_LEVEL_UNIT,
                                       [SCRIPT_ROOT_FORMATION] = VIEW_LEVEL_FORMATION,
                                       [SCRIPT_ROOT_ARMY] = VIEW_LEVEL_ARMY};
    M44__ModuleNews *item = MESSAGE_NEW(&news->arena, m44__module_news);
    item->name = message_text(&news->arena, module->name, WORD_BYTES);
    item->description = message_text(&news->arena, module->doc, WORD_BYTES);
    item->level = LEVELS[module->root];
    item->parent = parent;
    item->has_renews = item->renews = number > 1 && module->index == 0;
    g_ptr_array_add(news->queue, item);
    for (uint32_t i = 0; i < module->algorithms.count; i++) {
        const ScriptFunction *algorithm = module->algorithms.items[i];
        if (algorithm->owner == module && script_is_in_palette(algorithm))
            queue_algorithm(news, number, algorithm);
    }
}

// In source order, but that a parent goes before its children.
static void queue_modules(News *news) {
    const Colony *colony = match_setup(news->match)->slots[news->slot].colony;
    const ScriptProgram *program = colony->program;
    g_clear_pointer(&news->told_files, bundle_unref);
    news->told_files = bundle_ref(colony->files);
    g_autofree uint32_t *numbers = g_new0(uint32_t, script_class_count(program));
    for (size_t i = 0; i < script_class_count(program); i++) {
        while (script_class_at(program, i)->root <= SCRIPT_ROOT_ARMY && numbers[i] == 0) {
            const ScriptClass *eldest = script_class_at(program, i);
            while (eldest->parent && numbers[eldest->parent->index] == 0)
                eldest = eldest->parent;
            numbers[eldest->index] = ++news->module_count;
            queue_module(news, eldest, news->module_count, eldest->parent ? numbers[eldest->parent->index] : 0);
        }
    }
}

static void queue_phrases(News *news, const GArray *phrases) {
    for (guint i = 0; i < phrases->len; i++) {
        const Phrase *phrase = &g_array_index(phrases, Phrase, i);
        M44__PhraseNews *item = MESSAGE_NEW(&news->arena, m44__phrase_news);
        item->language = message_text(&news->arena, phrase->language, WORD_BYTES);
        item->key = message_text(&news->arena, phrase->key, WORD_BYTES);
        item->text = message_text(&news->arena, phrase->text, PIECE_BYTES);
        g_ptr_array_add(news->queue, item);
    }
}

void news_repeat_bulletin(News *news) {
    news->bulletin_revision = -1;
}

static bool is_bulletin_due(const News *news) {
    const Referee *referee = match_referee(news->match);
    return referee && referee_bulletin(referee)->revision != news->bulletin_revision;
}

News *news_new(const Match *match, size_t slot, uint8_t epoch, bool hides_sector) {
    News *news = g_new(News, 1);
    *news =
        (News){.match = match, .slot = slot, .queue = g_ptr_array_new(), .name_numbers = g_hash_table_new(NULL, NULL)};
    const World *world = match_world(match);
    for (size_t colony = 0; colony < world_colony_count(world); colony++)
        news->design_numbers[colony] = g_new0(int32_t, world_design_count(world, colony));
    queue_start(news, epoch, hides_sector);
    news_repeat_bulletin(news);
    if (match_setup(match)->mission)
        queue_phrases(news, match_setup(match)->mission->phrases);
    if (slot < world_colony_count(world)) {
        for (size_t design = 0; design < world_design_count(world, slot); design++)
            news_design(news, slot, design);
        queue_modules(news);
    }
    return news;
}

void news_follow_code(News *news) {
    g_hash_table_remove_all(news->name_numbers);
    news_repeat_bulletin(news);
    if (news->told_files && !bundle_equal(news->told_files, match_setup(news->match)->slots[news->slot].colony->files))
        queue_modules(news);
}

void news_free(News *news) {
    g_clear_pointer(&news->told_files, bundle_unref);
    for (size_t colony = 0; colony < MAX_COLONIES; colony++)
        g_free(news->design_numbers[colony]);
    g_hash_table_unref(news->name_numbers);
    g_ptr_array_unref(news->queue);
    arena_free(&news->arena);
    g_free(news);
}

// The queued items of one type, up to `end`.
static void *gather(News *news, guint end, const ProtobufCMessageDescriptor *type, size_t *count) {
    void **items = ARENA_NEW(&news->arena, void *, end - news->taken);
    for (guint i = news->taken; i < end; i++) {
        ProtobufCMessage *item = g_ptr_array_index(news->queue, i);
        if (item->descriptor == type)
            items[(*count)++] = item;
    }
    return items;
}

const M44__MatchNews *news_take(News *news) {
    if (news->taken == news->queue->len) {
        g_ptr_array_set_size(news->queue, 0);
        news->taken = 0;
        arena_reset(&news->arena);
        if (!is_bulletin_due(news))
            return NULL;
    }
    guint end = news->taken;
    size_t bytes = 0;
    M44__BulletinNews *bulletin = NULL;
    if (is_bulletin_due(news)) {
        const Bulletin *present = referee_bulletin(match_referee(news->match));
        news->bulletin_revision = present->revision;
        bulletin = bulletin_encode(present, match_now(news->match), &news->arena);
        bytes = m44__bulletin_news__get_packed_size(bulletin);
    }
    // Each item is framed by a tag and a length.
    for (; end < news->queue->len && (bytes < BATCH_BYTES || end == news->taken); end++)
        bytes += protobuf_c_message_get_packed_size(g_ptr_array_index(news->queue, end)) + 4;

    M44__MatchNews *message = MESSAGE_NEW(&news->arena, m44__match_news);
    size_t start_count = 0;
    void **starts = gather(news, end, &m44__match_start__descriptor, &start_count);
    message->start = start_count > 0 ? starts[0] : NULL;
    message->bulletin = bulletin;
    message->phrases = gather(news, end, &m44__phrase_news__descriptor, &message->n_phrases);
    message->map = gather(news, end, &m44__map_news__descriptor, &message->n_map);
    message->deposits = gather(news, end, &m44__deposit_news__descriptor, &message->n_deposits);
    message->designs = gather(news, end, &m44__design_news__descriptor, &message->n_designs);
    message->modules = gather(news, end, &m44__module_news__descriptor, &message->n_modules);
    message->algorithms = gather(news, end, &m44__algorithm_news__descriptor, &message->n_algorithms);
    message->names = gather(news, end, &m44__name_news__descriptor, &message->n_names);
    message->notices = gather(news, end, &m44__notice__descriptor, &message->n_notices);
    news->taken = end;
    return message;
}
