#include "client/screens/workshop/prompts.h"

#include "client/screens/match/control/wording.h"
#include "client/screens/page.h"
#include "client/screens/workshop/store/names.h"
#include "client/screens/workshop/store/outline.h"
#include "client/ui/field.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "common/base/data_path.h"
#include "common/base/file.h"
#include "common/base/ini_text.h"
#include "common/base/limits.h"
#include "common/colony/designs.h"
#include "common/colony/packing.h"

typedef struct {
    const char *title, *yes; // marked with N_()
    // Why the name will not do, or NULL.
    const char *(*judge)(const Workshop *workshop, const char *name);
    // Adds the UiOption of each thing to start from; or NULL.
    void (*offer)(const Workshop *workshop, GArray *options);
    void (*finish)(Workshop *workshop, const Prompt *prompt, const char *name, GError **error);
} PromptKind;

struct Prompt {
    const PromptKind *kind;
    char *subject;
    GString *name;
    int choice; // among the options
};

void prompt_free(Prompt *prompt) {
    g_free(prompt->subject);
    g_string_free(prompt->name, true);
    g_free(prompt);
}

static void open_prompt(Workshop *workshop, const PromptKind *kind, const char *subject, const char *name) {
    workshop->prompt = g_new(Prompt, 1);
    *workshop->prompt = (Prompt){.kind = kind, .subject = g_strdup(subject), .name = g_string_new(name)};
}

// ---- Colonies

static const char *judge_colony(const Workshop *workshop, const char *name) {
    return colonies_find(workshop->colonies, name) != NULL ? _("You have a colony of that name already.") : NULL;
}

static const char *judge_renaming(const Workshop *workshop, const char *name) {
    return g_str_equal(name, workshop->project->entry->name) ? NULL : judge_colony(workshop, name);
}

static void offer_colonies(G_GNUC_UNUSED const Workshop *workshop, GArray *options) {
    const UiOption starts[] = {
        {.name = "starter",
         .text = _("A starter"),
         .detail = _("A design, an army module and a test, to read and change")},
        {.name = "empty", .text = _("Nothing"), .detail = _("The stock designs and modules are there all the same")},
    };
    g_array_append_vals(options, starts, G_N_ELEMENTS(starts));
}

static Bundle *first_files(const Prompt *prompt, GError **error) {
    if (prompt->subject != NULL || prompt->choice == 0) {
        return prompt->subject != NULL ? packing_read_folder(prompt->subject, error) : colonies_starter(error);
    }
    g_autoptr(Bundle) files = bundle_new("");
    g_autofree char *manifest = g_strdup_printf("[colony]\nname = New\nlanguage = %d\n", SCRIPT_LANGUAGE_VERSION);
    return bundle_add(files, COLONY_MANIFEST, manifest, strlen(manifest), error) ? g_steal_pointer(&files) : NULL;
}

static void make_colony(Workshop *workshop, const Prompt *prompt, const char *name, GError **error) {
    g_autoptr(Bundle) files = first_files(prompt, error);
    g_autofree char *folder = files != NULL ? colonies_add(workshop->library, files, name, error) : NULL;
    if (folder != NULL && workshop_may_let_go(workshop)) {
        workshop_open_colony(workshop, folder);
    }
}

static void rename_colony(Workshop *workshop, G_GNUC_UNUSED const Prompt *prompt, const char *name, GError **error) {
    if (!workshop_may_let_go(workshop)) {
        return;
    }
    const ColonyEntry *entry = workshop->project->entry;
    g_clear_pointer(&workshop->editor, editor_free);
    g_autofree char *folder = colonies_rename(workshop->library, workshop->drafts, entry, name, error);
    // Undoing would put things back into a folder that is no colony now. They are still in the trash.
    if (folder != NULL && !g_str_equal(folder, entry->folder)) {
        g_ptr_array_set_size(workshop->changes, 0);
    }
    workshop_open_colony(workshop, folder != NULL ? folder : entry->folder);
}

void workshop_new_colony(Workshop *workshop, const char *folder) {
    static const PromptKind making = {N_("New colony"), N_("Create"), judge_colony, offer_colonies, make_colony};
    static const PromptKind copying = {N_("Copy the colony"), N_("Create"), judge_colony, NULL, make_colony};
    const bool is_open = workshop->project != NULL && g_strcmp0(folder, workshop->project->entry->folder) == 0;
    if (is_open && !workshop_save_all(workshop)) {
        return;
    }
    g_autoptr(ColonyEntry) original = folder != NULL ? colony_entry_read(folder) : NULL;
    g_autofree char *name =
        colonies_unique_name(workshop->colonies, original != NULL ? original->name : _("My colony"));
    open_prompt(workshop, folder != NULL ? &copying : &making, folder, name);
}

void workshop_rename_colony(Workshop *workshop, G_GNUC_UNUSED const char *subject) {
    static const PromptKind kind = {N_("Rename the colony"), N_("Rename"), judge_renaming, NULL, rename_colony};
    open_prompt(workshop, &kind, NULL, workshop->project->entry->name);
}

// ---- Designs

static const char *judge_design(const Workshop *workshop, const char *name) {
    return project_has_design_name(workshop->project, name, NULL) ? _("Another design has that name.") : NULL;
}

static void offer_designs(const Workshop *workshop, GArray *options) {
    for (unsigned i = 0; i < workshop->stock->designs->len; i++) {
        const Design *design = workshop->stock->designs->pdata[i];
        g_array_append_vals(options, &(UiOption){.name = design->name, .text = design_label(design)}, 1);
    }
}

static void make_design(Workshop *workshop, const Prompt *prompt, const char *name, GError **error) {
    g_autofree char *stock_text = design_format(workshop->stock->designs->pdata[prompt->choice]);
    g_autoptr(GString) text = g_string_new(prompt->subject != NULL ? prompt->subject : stock_text);
    ini_text_set(text, "design", "name", name);
    g_autofree char *path = project_add_file(workshop->project, name, ".design", text->str, error);
    if (path != NULL) {
        workshop_open_file(workshop, path);
    }
}

void workshop_new_design(Workshop *workshop, const char *path) {
    static const PromptKind making = {N_("New design"), N_("Create"), judge_design, offer_designs, make_design};
    static const PromptKind copying = {N_("Duplicate the design"), N_("Create"), judge_design, NULL, make_design};
    const Sketch *original = path != NULL ? workshop->sketch : NULL;
    g_autofree char *name =
        project_unique_design_name(workshop->project, original != NULL ? original->design->name : _("My design"), NULL);
    open_prompt(workshop, original != NULL ? &copying : &making, original != NULL ? original->text : NULL, name);
    workshop->prompt->choice = MAX(0, designs_find(workshop->stock->designs, "Tank"));
}

// ---- Modules

// Their files are in data/module-templates. Those for units come first.
static const UiOption templates[] = {
    {.name = "fighter", .text = N_("A fighter"), .detail = N_("Answers enemies and recharges by itself")},
    {.name = "miner", .text = N_("A miner"), .detail = N_("Finds ore and takes it home by itself")},
    {.name = "unit", .text = N_("A plain unit"), .detail = N_("Does only what it is told")},
    {.name = "formation", .text = N_("A formation"), .detail = N_("Gives orders to a group")},
    {.name = "army", .text = N_("An army"), .detail = N_("Plays the whole colony alone")},
};

enum { UNIT_TEMPLATES = 3 };

static const char *judge_module(const Workshop *workshop, const char *name) {
    if (!outline_is_name(name)) {
        return _("A module's name is one word of letters and digits, such as Sentry.");
    }
    return project_module(workshop->project, name) != NULL ? _("There is a module of that name already.") : NULL;
}

static void offer_templates(const Workshop *workshop, GArray *options) {
    const size_t count = workshop->prompt->subject != NULL ? UNIT_TEMPLATES : G_N_ELEMENTS(templates);
    for (size_t i = 0; i < count; i++) {
        const UiOption option = {
            .name = templates[i].name, .text = _(templates[i].text), .detail = _(templates[i].detail)};
        g_array_append_val(options, option);
    }
}

static void make_module(Workshop *workshop, const Prompt *prompt, const char *name, GError **error) {
    g_autofree char *relative = g_strdup_printf("module-templates/%s.mir", templates[prompt->choice].name);
    g_autofree char *source = data_path(relative);
    g_autofree char *template = file_read_text(source, MAX_SOURCE_BYTES, error);
    if (template == NULL) {
        return;
    }
    g_autoptr(GString) text = g_string_new(template);
    g_string_replace(text, "NAME", name, 1);
    g_autofree char *path = project_add_file(workshop->project, name, ".mir", text->str, error);
    if (path != NULL && prompt->subject != NULL && workshop->sketch != NULL) {
        settings_set_text(&workshop->sketch->design->module, name);
        workshop_commit(workshop);
        workshop_save_design(workshop, NULL);
    }
    if (path != NULL) {
        workshop_open_file(workshop, path);
    }
}

void workshop_new_module(Workshop *workshop, const char *subject) {
    static const PromptKind kind = {N_("New module"), N_("Create"), judge_module, offer_templates, make_module};
    open_prompt(workshop, &kind, subject, subject != NULL ? subject : "");
}

// ---- The dialog

static void finish_prompt(Workshop *workshop, const char *name) {
    Prompt *prompt = g_steal_pointer(&workshop->prompt);
    g_autoptr(GError) error = NULL;
    prompt->kind->finish(workshop, prompt, name, &error);
    app_check(workshop->app, error);
    prompt_free(prompt);
}

static void build_choice(const Workshop *workshop, Prompt *prompt) {
    enum { MOST_IN_SIGHT = 5 };
    Ui *ui = workshop->app->ui;
    g_autoptr(GArray) options = g_array_new(false, false, sizeof(UiOption));
    prompt->kind->offer(workshop, options);
    page_heading(ui, _("Start from"), NULL);
    if (options->len > MOST_IN_SIGHT) {
        UI_DROPDOWN(ui, &prompt->choice, .name = "from", .options = &g_array_index(options, UiOption, 0),
                    .count = (int)options->len, .height = TALL_CONTROL_HEIGHT);
        return;
    }
    UI_COLUMN (ui, .name = "from", .look = LOOK_WELL, .padding = {4, 4}, .gap = 2) {
        for (int i = 0; i < (int)options->len; i++) {
            prompt->choice =
                ui_option(ui, &g_array_index(options, UiOption, i), i == prompt->choice) ? i : prompt->choice;
        }
    }
}

void prompt_build(Workshop *workshop) {
    Prompt *prompt = workshop->prompt;
    Ui *ui = workshop->app->ui;
    if (workshop->project == NULL && prompt->kind->finish != make_colony) {
        g_clear_pointer(&workshop->prompt, prompt_free);
        return;
    }
    const char *name = page_trimmed(ui, prompt->name);
    const char *problem = name_problem(name) != NULL ? name_problem(name) : prompt->kind->judge(workshop, name);
    const bool is_wrong = problem != NULL && name[0] != '\0';
    Answer answer = ANSWER_NONE;
    UI_DIALOG (ui, "prompt", _(prompt->kind->title), 480) {
        UiFieldResponse field = {0};
        UI_COLUMN (ui, .gap = 8) {
            page_heading(ui, _("Name"), NULL);
            field = UI_FIELD(ui, prompt->name, .name = "name", .height = TALL_CONTROL_HEIGHT, .takes_focus = true,
                             .keeps_focus = true, .max_characters = MAX_NAME_CHARACTERS, .invalid = is_wrong);
            UI_LABEL(ui, is_wrong ? problem : " ", .name = "problem", .font = FONT_LABEL, .colour = COLOUR_ERROR,
                     .wraps = true);
            if (prompt->kind->offer != NULL) {
                build_choice(workshop, prompt);
            }
        }
        answer = ui_answers(ui, _(prompt->kind->yes), _("Cancel"), problem == NULL);
        answer = field.submitted && problem == NULL ? ANSWER_YES : answer;
        answer = field.cancelled ? ANSWER_NO : answer;
    }
    if (answer == ANSWER_YES) {
        workshop_ask(workshop, finish_prompt, name);
    } else if (answer == ANSWER_NO) {
        g_clear_pointer(&workshop->prompt, prompt_free);
    }
}
