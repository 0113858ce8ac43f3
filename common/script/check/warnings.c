#include "common/script/check/warnings.h"

#include <string.h>

static bool begins_action(const Node *statement, const char *name) {
    return statement->kind == NODE_SERVICE && statement->op == OP_NATIVE &&
           statement->type->kind == SCRIPT_TYPE_ACTION && strcmp(statement->with.native->name, name) == 0;
}

// The variable that holds the unit which the statement moves, or NULL.
static const Variable *moved_by(const Node *statement) {
    const bool moves_variable = begins_action(statement, "moveTo") && statement->operands[0]->kind == NODE_VARIABLE;
    return moves_variable ? statement->operands[0]->variable : NULL;
}

void warn_of_missing_awaits(Checker *checker, const Node *block) {
    if (!checker->reporter->warnings)
        return;
    const char *help = is_inside(checker, SCRIPT_FUNCTION_ALGORITHM)
                           ? "write 'await' before it"
                           : "only an algorithm can wait: move this into one, and write 'await' before it";
    for (uint32_t i = 0; i < block->count; i++) {
        const Node *statement = block->operands[i];
        if (begins_action(statement, "sleep"))
            report_warning(checker->reporter, statement->span, "this does not wait, since it is not awaited", help);
        else if (i + 1 < block->count && moved_by(statement) && moved_by(statement) == moved_by(block->operands[i + 1]))
            report_warning(checker->reporter, statement->span, "the next move replaces this one at once", help);
    }
}
