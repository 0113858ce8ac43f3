#include "tests/client/render/diorama.h"

#include "common/base/data_path.h"
#include "common/base/file.h"
#include "common/rules/figures.h"

#include <string.h>

enum { SETTLING_TICKS = 12, WAIT_MICROSECONDS = 20000 };

static ProtobufCBinaryData as_bytes(char *text) {
    return (ProtobufCBinaryData){strlen(text), (uint8_t *)text};
}

static View *start_view(SectorSpec sector, int32_t own_colony) {
    g_autofree char *path = data_path("rules.ini");
    g_autofree char *rules = file_read_text(path, MAX_SOURCE_BYTES, NULL);
    char name[] = "colony";
    M44__Participant participants[MAX_COLONIES];
    M44__Participant *pointers[MAX_COLONIES];
    for (uint32_t i = 0; i < MAX_COLONIES; i++) {
        m44__participant__init(&participants[i]);
        participants[i].name = as_bytes(name);
        participants[i].team = participants[i].colour = i;
        pointers[i] = &participants[i];
    }
    M44__MatchStart start = M44__MATCH_START__INIT;
    start.sector = sector.number;
    start.width_m = (uint32_t)sector.width;
    start.height_m = (uint32_t)sector.height;
    start.rules = as_bytes(rules);
    start.participants = pointers;
    start.n_participants = (size_t)sector.start_count;
    start.has_own_colony = own_colony >= 0;
    start.own_colony = (uint32_t)own_colony;
    M44__MatchNews news = M44__MATCH_NEWS__INIT;
    news.start = &start;
    GError *error = NULL;
    View *view = view_new(&news, &error);
    g_assert_no_error(error);
    return view;
}

Diorama *diorama_new(Batch *batch, SectorSpec sector, int32_t own_colony, int32_t width, int32_t height) {
    Diorama *diorama = g_new0(Diorama, 1);
    diorama->sender = sender_new((FieldContext){sector.width, sector.height, sector.start_count, 0}, 0);
    diorama->view = start_view(sector, own_colony);
    diorama->scene = scene_new(batch, NULL, diorama->view);
    diorama->terrain = terrain_generate(sector, NULL);
    const Point start = terrain_start(diorama->terrain, 0);
    diorama->camera =
        (Camera){{(double)start.x / METRE, (double)start.y / METRE}, CAMERA_DEFAULT_PIXELS_PER_METRE, width, height, 0};
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++)
        diorama->records[kind] = g_array_new(false, true, (guint)record_size(kind));
    return diorama;
}

void diorama_free(Diorama *diorama) {
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++)
        g_array_unref(diorama->records[kind]);
    terrain_free(diorama->terrain);
    scene_free(diorama->scene);
    view_free(diorama->view);
    sender_free(diorama->sender);
    g_free(diorama);
}

int32_t diorama_add_design(Diorama *diorama, const char *text) {
    g_autofree char *copy = g_strdup(text);
    M44__DesignNews design = M44__DESIGN_NEWS__INIT;
    design.number = (uint32_t)view_design_count(diorama->view) + 1;
    design.text = as_bytes(copy);
    M44__MatchNews news = M44__MATCH_NEWS__INIT;
    news.designs = (M44__DesignNews *[]){&design};
    news.n_designs = 1;
    GError *error = NULL;
    view_apply_news(diorama->view, &news, &error);
    g_assert_no_error(error);
    return (int32_t)view_design_count(diorama->view);
}

ObjectRecord *diorama_add_unit(Diorama *diorama, int32_t design, int32_t colony, WorldPoint place) {
    GArray *units = diorama->records[RECORD_OBJECT];
    g_auto(Figures) figures = {0};
    figures_derive(&figures, view_design(diorama->view, design)->design, &view_match(diorama->view)->rules, NULL);
    const ObjectRecord unit = {
        .id = units->len + 1,
        .course.position = {(int32_t)(place.x * METRE), (int32_t)(place.y * METRE)},
        .colony = colony,
        .design = design,
        .radius = figures.radius,
        .sight_m = colony == view_match(diorama->view)->own_colony ? figures.sight / METRE : 0,
    };
    g_array_append_val(units, unit);
    return &g_array_index(units, ObjectRecord, units->len - 1);
}

static void deliver(void *view, const uint8_t *bytes, size_t size) {
    view_apply_packet(view, bytes, size);
}

static void follow(Course *course, int32_t tick) {
    *course = (Course){point_add(course->position, course->velocity), course->velocity, tick};
}

void diorama_tick(Diorama *diorama) {
    diorama->tick++;
    for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++) {
        for (guint i = 0; i < diorama->records[kind]->len; i++) {
            void *record = diorama->records[kind]->data + i * record_size(kind);
            if (kind == RECORD_OBJECT)
                follow(&((ObjectRecord *)record)->course, diorama->tick);
            if (kind == RECORD_ROCKET)
                follow(&((RocketRecord *)record)->course, diorama->tick);
            sender_show(diorama->sender, kind, record, URGENCY_ON_SCREEN);
        }
    }
    g_array_set_size(diorama->records[RECORD_TILE], 0); // the sender keeps tiles
    sender_flush(diorama->sender, diorama->tick, deliver, diorama->view);
    uint8_t acknowledgement[MAX_ACKNOWLEDGEMENT_BYTES];
    sender_acknowledge(diorama->sender, acknowledgement, view_write_acknowledgement(diorama->view, acknowledgement));
    view_advance(diorama->view, 1.0 / TICKS_PER_SECOND, TICKS_PER_SECOND);
    scene_update(diorama->scene, &diorama->camera, 1.0F / TICKS_PER_SECOND);
}

void diorama_draw(const Diorama *diorama) {
    scene_draw_ground(diorama->scene);
    scene_draw_actors(diorama->scene);
}

void diorama_settle(Diorama *diorama) {
    for (int tick = 0; tick < SETTLING_TICKS; tick++)
        diorama_tick(diorama);
    for (diorama_draw(diorama); !scene_is_ground_sharp(diorama->scene); diorama_draw(diorama))
        g_usleep(WAIT_MICROSECONDS);
}
