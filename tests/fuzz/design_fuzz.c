// A .design file: read, written again, and mended as the designer would.
#include "common/base/text.h"
#include "common/colony/stock.h"
#include "common/rules/design_edit.h"
#include "common/rules/figures.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_MENDS = 20 };

struct Fuzzer {
    Stock *stock;
};

Fuzzer *fuzz_begin(void) {
    static const char TYPED[] = BYTE_ORDER_MARK "[Design] # mine\r\nName: 'a ; b' ; c\r\nversion=1\r\n[ hull ]\r\n"
                                                "chassis\u00A0= \"ROTOR\"\r\nchassis_mass = .5\u00A0; t\r\n[blocks]\r\n"
                                                "shield = 9 radius = 1 recharge=0.5\r\nanalyser =\r\nhold = 2500";
    fuzz_seed(TYPED, strlen(TYPED));
    fuzz_seed_files("data/designs/*.design");
    fuzz_seed_files("data/designs/supply/*.design");
    return g_memdup2(&(Fuzzer){stock_load(NULL)}, sizeof(Fuzzer));
}

static void assert_reads_as(const Design *design, const Rules *rules, const char *text) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Design) read = design_read(rules, "again.design", text, strlen(text), &error);
    g_assert_no_error(error);
    g_assert_cmpstr(read->name, ==, design->name);
    g_assert_cmpstr(read->module, ==, design->module);
    g_autofree char *expected = design_format(design);
    g_autofree char *found = design_format(read);
    g_assert_cmpstr(found, ==, expected);
}

static void mend(Design *design, const Rules *rules) {
    for (int i = 0; i < MOST_MENDS; i++) {
        g_autoptr(GArray) faults = design_faults(design, rules);
        if (faults->len == 0)
            return;
        design_mend(design, rules, &g_array_index(faults, DesignFault, 0));
    }
}

void fuzz_one(Fuzzer *fuzzer, const uint8_t *bytes, size_t size) {
    const Rules *rules = &fuzzer->stock->rules;
    GError *error = NULL;
    g_autoptr(Design) design = design_read(rules, "f.design", (const char *)bytes, size, &error);
    fuzz_check_outcome(design != NULL, &error);
    if (!design)
        return;
    fuzz_check_outcome(design_check(design, rules, "f.design", &error), &error);
    g_auto(Figures) figures = {0};
    figures_derive(&figures, design, rules, NULL);
    g_autofree char *formatted = design_format(design);
    assert_reads_as(design, rules, formatted);

    g_autofree char *text = text_decode("f.design", bytes, size, NULL);
    g_autofree char *unchanged = design_rewrite(design, rules, text);
    g_assert_cmpstr(unchanged, ==, text);
    mend(design, rules);
    design->armour_g /= 2;
    if (!design_check(design, rules, "f.design", NULL))
        return;
    g_autofree char *rewritten = design_rewrite(design, rules, text);
    assert_reads_as(design, rules, rewritten);
}
