#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/rules/amounts.h"
#include "maps/map_file.h"
#include "maps/preview.h"
#include "server/lab/commands.h"

#include <png.h>
#include <stdio.h>

enum { DEFAULT_PICTURE_SIDE = 1024, LEAST_PICTURE_SIDE = 16, MOST_PICTURE_SIDE = 8192 };

static bool write_picture(const Terrain *terrain, int32_t side_px, const char *path, GError **error) {
    const SectorPreview preview = sector_preview_paint(terrain, side_px, true);
    g_autofree uint8_t *pixels = preview.rgba;
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)preview.width,
        .height = (png_uint_32)preview.height,
        .format = PNG_FORMAT_RGBA,
        .flags = PNG_IMAGE_FLAG_FAST,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree void *file = g_malloc(size);
    if (!png_image_write_to_memory(&image, file, &size, false, pixels, 0, NULL))
        return error_at(error, path, 0, 0, "%s", image.message);
    return file_write(path, file, size, error);
}

static json_t *place_json(Point point) {
    return json_pack("{s:f, s:f}", "x", in_metres(point.x), "y", in_metres(point.y));
}

static json_t *terrain_json(const Terrain *terrain) {
    json_t *starts = json_array();
    for (size_t i = 0; i < terrain_start_count(terrain); i++)
        json_array_append_new(starts, place_json(terrain_start(terrain, i)));
    json_t *deposits = json_array();
    for (size_t i = 0; i < terrain_deposit_count(terrain); i++) {
        const TerrainDeposit *deposit = terrain_deposit(terrain, i);
        json_t *entry = place_json(deposit->centre);
        json_object_set_new(entry, "radius", json_integer(deposit->radius_m));
        json_object_set_new(entry, "ore", json_integer(deposit->ore_g / TONNE));
        json_array_append_new(deposits, entry);
    }
    return json_pack("{s:i, s:i, s:s, s:o, s:o}", "width", terrain_width(terrain), "height", terrain_height(terrain),
                     "description", terrain_description(terrain), "starts", starts, "deposits", deposits);
}

static void print_summary(const Terrain *terrain) {
    int64_t ore_g = 0;
    for (size_t i = 0; i < terrain_deposit_count(terrain); i++)
        ore_g += terrain_deposit(terrain, i)->ore_g;
    const char *description = terrain_description(terrain);
    printf("%d x %d m%s%s\nstarts: %zu\ndeposits: %zu, with %" G_GINT64_FORMAT " t of ore\n", terrain_width(terrain),
           terrain_height(terrain), *description ? ": " : "", description, terrain_start_count(terrain),
           terrain_deposit_count(terrain), ore_g / TONNE);
}

ExitStatus sector_command(int argc, char **argv) {
    g_autofree char *size = NULL;
    g_autofree char *starts = NULL;
    g_autofree char *pixels = NULL;
    g_autofree char *picture = NULL;
    gboolean json = false;
    gboolean islands = false;
    gboolean wraps = false;
    const GOptionEntry options[] = {
        {"size", 0, 0, G_OPTION_ARG_STRING, &size, "Metres, from 64 to 65535 (512)", "W[xH]"},
        {"starts", 0, 0, G_OPTION_ARG_STRING, &starts, "How many colonies it is laid out for (2)", "N"},
        {"islands", 0, 0, G_OPTION_ARG_NONE, &islands, "An island for each start", NULL},
        {"wrap", 0, 0, G_OPTION_ARG_NONE, &wraps, "The east edge joins the west", NULL},
        {"png", 0, 0, G_OPTION_ARG_FILENAME, &picture, "Draw it, with its starts and deposits", "FILE"},
        {"pixels", 0, 0, G_OPTION_ARG_STRING, &pixels, "The picture's longer side (1024)", "N"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "List its starts and deposits as JSON", NULL},
        G_OPTION_ENTRY_NULL,
    };
    cli_parse(&(CommandLine){"mirror44-lab sector", "NUMBER|FILE.map",
                             "Describe and draw a sector, or a hand-made map.", options, 1, 1, false},
              &argc, &argv);

    g_autoptr(GError) error = NULL;
    const bool is_file = file_has_extension(argv[1], ".map");
    SectorSpec spec = {
        .width = DEFAULT_SECTOR_SIDE_M, .height = DEFAULT_SECTOR_SIDE_M, .islands = islands, .wraps = wraps};
    uint64_t start_count = 2;
    uint64_t side_px = DEFAULT_PICTURE_SIDE;
    if (is_file && (size || starts || islands || wraps))
        return cli_usage_error("a map file has its own size, starts and land");
    if ((!is_file && !cli_number("the sector's number", argv[1], 0, UINT64_MAX, &spec.number, &error)) ||
        (size && !sector_spec_read_size(&spec, size, &error)) ||
        (starts && !cli_number("--starts", starts, 2, MAX_COLONIES, &start_count, &error)) ||
        (pixels && !cli_number("--pixels", pixels, LEAST_PICTURE_SIDE, MOST_PICTURE_SIDE, &side_px, &error)))
        return cli_fail(error);
    spec.start_count = (int32_t)start_count;

    g_autoptr(Terrain) terrain = is_file ? map_file_load(argv[1], &error) : terrain_generate(spec, &error);
    if (!terrain || (picture && !write_picture(terrain, (int32_t)side_px, picture, &error)))
        return cli_fail(error);
    if (json)
        cli_print_json(terrain_json(terrain));
    else
        print_summary(terrain);
    return EXIT_DONE;
}
