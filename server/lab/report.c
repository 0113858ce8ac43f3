#include "server/lab/report.h"

void report_print(json_t *figures, bool as_json) {
    if (as_json) {
        cli_print_json(figures);
        return;
    }
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (figures, name, value) {
        if (json_is_string(value))
            printf("%-30s %s\n", name, json_string_value(value));
        else
            printf("%-30s %.6g\n", name, json_number_value(value));
    }
    json_decref(figures);
}
