#include "client/screens/missions/ground_picture.h"

#include "client/render/atlas.h"
#include "maps/preview.h"
#include "missions/mission.h"

enum { LONGER_SIDE_PX = 360 };

void ground_picture_make(GroundPicture *picture, SDL_Renderer *renderer, Bundle *mission_files) {
    g_autoptr(Stock) stock = stock_load(NULL);
    g_autoptr(Mission) mission = stock ? mission_compile(stock, mission_files, NULL) : NULL;
    picture->is_only_watched = mission && mission->most_entrants == 0;
    const SectorSpec room = {.width = DEFAULT_SECTOR_SIDE_M, .height = DEFAULT_SECTOR_SIDE_M};
    g_autoptr(Terrain) terrain =
        mission && (mission->map || mission->has_sector) ? mission_terrain(mission, room, NULL) : NULL;
    if (!terrain)
        return;
    const SectorPreview preview = sector_preview_paint(terrain, LONGER_SIDE_PX, false);
    picture->sprite = sprite_of_texture(texture_from_rgba(renderer, preview.rgba, preview.width, preview.height));
    g_free(preview.rgba);
}

void ground_picture_clear(GroundPicture *picture) {
    g_clear_pointer(&picture->sprite.texture, SDL_DestroyTexture);
}

static void paint(G_GNUC_UNUSED Ui *ui, Batch *batch, Rect place, const void *subject) {
    const GroundPicture *picture = subject;
    if (picture->sprite.texture)
        batch_sprite(batch, &picture->sprite, rect_inset(place, 1), COLOUR_WHITE);
}

void ground_picture_build(const GroundPicture *picture, Ui *ui, float side) {
    const Sprite *sprite = &picture->sprite;
    if (!sprite->texture)
        return;
    const float zoom = side / fmaxf(sprite->width, sprite->height);
    UI_COLUMN (ui, .align = ALIGN_START)
        UI_LEAF(ui, .name = "ground", .look = LOOK_WELL, .width = sprite->width * zoom, .height = sprite->height * zoom,
                .paint = paint, .subject = picture);
}
