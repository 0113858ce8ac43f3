#include "client/screens/sector_picture.h"

#include "maps/preview.h"

#include <SDL_events.h>
#include <pthread.h>
#include <stdatomic.h>

// The painter's thread owns this from its start until it sets `is_done`.
typedef struct {
    SectorSpec spec;
    int longer_side_px;
    SectorPreview preview;
    Vec2 starts[MAX_COLONIES];
    atomic_bool is_done;
} Job;

struct SectorPicture {
    SDL_Renderer *renderer;
    SectorView view;
    Job job;
    pthread_t painter;
    bool is_painting;
};

SectorPicture *sector_picture_new(SDL_Renderer *renderer) {
    SectorPicture *picture = g_new0(SectorPicture, 1);
    picture->renderer = renderer;
    return picture;
}

static void *paint(void *data) {
    Job *job = data;
    g_autoptr(Terrain) terrain = terrain_generate(job->spec, NULL);
    if (terrain != NULL) {
        job->preview = sector_preview_paint(terrain, job->longer_side_px, false);
        for (size_t i = 0; i < terrain_start_count(terrain); i++) {
            const Point start = terrain_start(terrain, i);
            job->starts[i] = (Vec2){(float)start.x / METRE / (float)job->spec.width,
                                    (float)start.y / METRE / (float)job->spec.height};
        }
    }
    atomic_store(&job->is_done, true);
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
    return NULL;
}

static void drop_texture(SectorView *view) {
    g_clear_pointer(&view->sprite.texture, SDL_DestroyTexture);
}

static void collect(SectorPicture *picture) {
    pthread_join(picture->painter, NULL);
    picture->is_painting = false;
    SectorPreview *preview = &picture->job.preview;
    drop_texture(&picture->view);
    if (preview->rgba != NULL) {
        picture->view.sprite =
            sprite_of_texture(texture_from_rgba(picture->renderer, preview->rgba, preview->width, preview->height));
    }
    g_clear_pointer(&preview->rgba, g_free);
    picture->view.spec = picture->job.spec;
    memcpy(picture->view.starts, picture->job.starts, sizeof picture->view.starts);
}

void sector_picture_free(SectorPicture *picture) {
    if (picture->is_painting) {
        collect(picture);
    }
    drop_texture(&picture->view);
    g_free(picture);
}

static bool specs_equal(SectorSpec a, SectorSpec b) {
    return a.number == b.number && a.width == b.width && a.height == b.height && a.start_count == b.start_count &&
           a.islands == b.islands && a.wraps == b.wraps;
}

void sector_picture_update(SectorPicture *picture, SectorSpec spec, int longer_side_px) {
    Job *job = &picture->job;
    if (picture->is_painting && atomic_load(&job->is_done)) {
        collect(picture);
    }
    picture->view.is_current = specs_equal(picture->view.spec, spec);
    if (!picture->is_painting && (!picture->view.is_current || job->longer_side_px < longer_side_px)) {
        job->spec = spec;
        job->longer_side_px = longer_side_px;
        atomic_store(&job->is_done, false);
        picture->is_painting = pthread_create(&picture->painter, NULL, paint, job) == 0;
    }
}

const SectorView *sector_picture_view(const SectorPicture *picture) {
    return &picture->view;
}
