#include "maps/sector.h"

#include "common/base/limits.h"

static bool read_side(const char *text, int32_t *side) {
    guint64 value = 0;
    if (!text || !g_ascii_string_to_unsigned(text, 10, MIN_SECTOR_SIDE_M, MAX_SECTOR_SIDE_M, &value, NULL))
        return false;
    *side = (int32_t)value;
    return true;
}

bool sector_spec_read_size(SectorSpec *spec, const char *text, GError **error) {
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", 2);
    if (read_side(sides[0], &spec->width) && read_side(sides[1] ? sides[1] : sides[0], &spec->height))
        return true;
    return error_set(error, "a sector's size is W or WxH, each from %d to %d m, not \"%s\"", MIN_SECTOR_SIDE_M,
                     MAX_SECTOR_SIDE_M, text);
}
