#include "common/base/data_path.h"
#include "common/base/text.h"
#include "common/colony/packing.h"
#include "missions/pack.h"
#include "server/lab/commands.h"

ExitStatus new_command(int argc, char **argv) {
    gboolean is_pack = FALSE;
    const GOptionEntry options[] = {
        {"pack", 0, 0, G_OPTION_ARG_NONE, &is_pack, "Make a pack of one mission, and not a colony", NULL},
        G_OPTION_ENTRY_NULL};
    cli_parse(&(CommandLine){.name = "mirror44-lab new",
                             .operands = "DIR",
                             .options = options,
                             .min_operands = 1,
                             .max_operands = 1,
                             .summary = "Makes a small working colony to start from, in a new or empty folder."},
              &argc, &argv);
    g_autoptr(GError) error = NULL;
    g_autofree char *template = data_path(is_pack ? "pack-template" : "template");
    g_autoptr(Bundle) files = packing_read_folder_of(is_pack ? &PACK_PACKING : &COLONY_PACKING, template, &error);
    if (!files || !packing_write_folder(files, argv[1], &error))
        return cli_fail(error);
    g_autofree char *path =
        g_path_is_absolute(argv[1]) || argv[1][0] == '.' ? g_strdup(argv[1]) : g_build_filename(".", argv[1], NULL);
    g_autofree char *quoted = g_shell_quote(path);
    g_autofree char *shown = text_printable(quoted, false);
    if (is_pack)
        printf("Made a pack. To try it:\n\n    mirror44-lab missions %s\n    mirror44 --mission %s/01-ambush\n", shown,
               shown);
    else
        printf(
            "Made a colony. To try it:\n\n    mirror44-lab match --sector 1 %s idle\n    mirror44 --watch 1 %s swarm\n",
            shown, shown);
    return EXIT_DONE;
}
