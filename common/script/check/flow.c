#include "common/script/check/flow.h"

void flow_merge(Flow *into, const Flow *other) {
    if (!into->is_reachable) {
        *into = *other;
    } else if (other->is_reachable) {
        into->has_parent_init_run &= other->has_parent_init_run;
        for (size_t i = 0; i < G_N_ELEMENTS(into->set_fields); i++)
            into->set_fields[i] &= other->set_fields[i];
    }
}

void flow_set_field(Checker *checker, const Symbol *field) {
    checker->body.flow.set_fields[field->field_number / 64] |= UINT64_C(1) << field->field_number % 64;
}

bool flow_has_field(const Checker *checker, const Symbol *field) {
    return checker->body.flow.set_fields[field->field_number / 64] >> field->field_number % 64 & 1;
}

// One of the present class's own fields, or NULL.
static const Symbol *flow_unset_field(const Checker *checker) {
    const GPtrArray *fields = checker->context.owner->fields;
    for (guint i = 0; i < fields->len; i++)
        if (!flow_has_field(checker, fields->pdata[i]))
            return fields->pdata[i];
    return NULL;
}

static bool is_building_self(const Checker *checker) {
    return is_inside(checker, SCRIPT_FUNCTION_INIT) && checker->context.owner && checker->body.flow.is_reachable;
}

bool init_uses_self(const ClassInfo *info) {
    while (info && !info->init_uses_self)
        info = info->parent;
    return info != NULL;
}

void require_whole_self(Checker *checker, ScriptSpan span) {
    if (!is_building_self(checker))
        return;
    checker->context.owner->init_uses_self = true;
    const Symbol *unset = flow_unset_field(checker);
    if (unset) {
        report_error(checker->reporter, span, "'self' cannot be used until every field is set");
        report_help(checker->reporter, "set '%s' first", unset->name);
    } else if (!checker->body.flow.has_parent_init_run) {
        report_error(checker->reporter, span, "'self' cannot be used before super.init");
    }
}

void require_field_set(Checker *checker, const Symbol *field, ScriptSpan span) {
    if (!is_building_self(checker))
        return;
    if (field->owner != checker->context.owner && !checker->body.flow.has_parent_init_run)
        report_error(checker->reporter, span, "'%s' is not set until super.init has run", field->name);
    else if (field->owner == checker->context.owner && !flow_has_field(checker, field))
        report_error(checker->reporter, span, "'%s' is read before it is set", field->name);
}

void note_parent_init(Checker *checker, ScriptSpan span) {
    const ClassInfo *parent = checker->context.owner->parent;
    const Symbol *unset = flow_unset_field(checker);
    if (init_uses_self(parent) && unset) {
        report_error(checker->reporter, span, "the init of %s uses 'self', but '%s' is not set yet", parent->type->name,
                     unset->name);
        report_help(checker->reporter, "set '%s' first, and then call super.init", unset->name);
    }
    checker->body.flow.has_parent_init_run = true;
}

void require_init_complete(Checker *checker, ScriptSpan span) {
    if (!is_building_self(checker))
        return;
    const Symbol *unset = flow_unset_field(checker);
    if (unset) {
        report_error(checker->reporter, span, "init can end here without setting '%s'", unset->name);
        report_help(checker->reporter, "set it on every path, or give it a first value where it is declared");
    } else if (!checker->body.flow.has_parent_init_run) {
        report_error(checker->reporter, span, "init can end here without calling super.init");
    }
}
