#include "common/script/check/symbols.h"

#include <string.h>

typedef struct {
    const char *name;
    Variable *variable;
    guint hidden; // the number, from 1, of the outer variable with this name
} Local;

static void table_free(void *table) {
    g_hash_table_unref(table);
}

void symbols_init(Checker *checker) {
    for (int layer = 0; layer < SCRIPT_LAYER_COUNT; layer++)
        checker->globals[layer] = g_hash_table_new(NULL, NULL);
    checker->members = g_hash_table_new_full(NULL, NULL, NULL, table_free);
    checker->symbols = g_ptr_array_new();
    checker->locals = g_array_new(false, false, sizeof(Local));
    checker->locals_by_name = g_hash_table_new(NULL, NULL);
}

void symbols_clear(Checker *checker) {
    for (int layer = 0; layer < SCRIPT_LAYER_COUNT; layer++)
        g_hash_table_unref(checker->globals[layer]);
    g_hash_table_unref(checker->members);
    g_ptr_array_unref(checker->symbols);
    g_array_unref(checker->locals);
    g_hash_table_unref(checker->locals_by_name);
}

Symbol *symbol_new(Checker *checker, SymbolKind kind, const char *name, const Declaration *declaration) {
    Symbol *symbol = ARENA_NEW(checker->arena, Symbol, 1);
    *symbol = (Symbol){kind, name, checker->context.layer, declaration, .owner = checker->context.owner};
    g_ptr_array_add(checker->symbols, symbol);
    return symbol;
}

void report_duplicate(Checker *checker, Name name, ScriptSpan first) {
    report_error(checker->reporter, name.span, "'%s' is declared twice", name.text);
    report_help(checker->reporter, "the other is at %s:%u", first.file->source.name, first.line);
}

void add_symbol(Checker *checker, GHashTable *table, Symbol *symbol) {
    Symbol *other = g_hash_table_lookup(table, symbol->name);
    if (!other || other->layer < symbol->layer) {
        g_hash_table_insert(table, (void *)symbol->name, symbol);
    } else if (symbol->layer == SCRIPT_LAYER_BUILT_IN) {
        while (other->overload)
            other = other->overload;
        other->overload = symbol;
    } else {
        report_duplicate(checker, symbol->declaration->name, other->declaration->name.span);
    }
}

static GHashTable *table_for(Checker *checker, const void *owner) {
    GHashTable *table = g_hash_table_lookup(checker->members, owner);
    if (!table) {
        table = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(checker->members, (void *)owner, table);
    }
    return table;
}

GHashTable *members_of_kind(Checker *checker, ScriptTypeKind kind) {
    return table_for(checker, GINT_TO_POINTER(kind));
}

GHashTable *members_of(Checker *checker, const ScriptType *type) {
    return type->element ? members_of_kind(checker, type->kind) : table_for(checker, type);
}

Symbol *find_global(const Checker *checker, const char *name) {
    Symbol *symbol = NULL;
    for (int layer = checker->context.layer; layer >= 0 && !symbol; layer--)
        symbol = g_hash_table_lookup(checker->globals[layer], name);
    return symbol;
}

Symbol *find_global_of_kind(const Checker *checker, const char *name, SymbolKind kind) {
    for (int layer = checker->context.layer; layer >= 0; layer--) {
        Symbol *symbol = g_hash_table_lookup(checker->globals[layer], name);
        if (symbol && symbol->kind == kind)
            return symbol;
    }
    return NULL;
}

static bool may_use(const Checker *checker, const Symbol *member) {
    return !member->declaration || !member->declaration->is_private ||
           (member->owner == checker->context.owner && member->layer == checker->context.layer);
}

Symbol *find_member(Checker *checker, const ScriptType *type, const char *name) {
    for (; type; type = parent_type(type)) {
        Symbol *member = g_hash_table_lookup(members_of(checker, type), name);
        if (member && may_use(checker, member))
            return member;
    }
    return NULL;
}

guint scope_open(Checker *checker) {
    const guint outer_scope = checker->context.first_local_of_scope;
    checker->context.first_local_of_scope = checker->locals->len;
    return outer_scope;
}

void scope_close(Checker *checker, guint outer_scope) {
    for (guint i = checker->locals->len; i-- > checker->context.first_local_of_scope;) {
        const Local *local = &g_array_index(checker->locals, Local, i);
        g_hash_table_insert(checker->locals_by_name, (void *)local->name, GUINT_TO_POINTER(local->hidden));
    }
    g_array_set_size(checker->locals, checker->context.first_local_of_scope);
    checker->context.first_local_of_scope = outer_scope;
}

Context context_enter(Checker *checker, Context context) {
    const Context outer = checker->context;
    context.first_visible_local = context.first_local_of_scope = checker->locals->len;
    checker->context = context;
    return outer;
}

void context_leave(Checker *checker, Context outer) {
    scope_close(checker, 0);
    checker->context = outer;
}

static guint local_number(const Checker *checker, const char *name) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(checker->locals_by_name, name));
}

Variable *hidden_variable(Checker *checker, const ScriptType *type) {
    Variable *variable = ARENA_NEW(checker->arena, Variable, 1);
    variable->type = type;
    return variable;
}

Variable *declare_variable(Checker *checker, Name name, const ScriptType *type, bool is_mutable) {
    Variable *variable = hidden_variable(checker, type);
    if (strcmp(name.text, "_") == 0)
        return variable;
    *variable = (Variable){checker->context.use ? NULL : name.text, type, name.span, .is_mutable = is_mutable};
    note_mention(checker, (Mention){MENTION_DECLARED, name, .variable = variable});
    const Local local = {name.text, variable, local_number(checker, name.text)};
    if (local.hidden > checker->context.first_local_of_scope)
        report_duplicate(checker, name, find_variable(checker, name.text)->span);
    g_array_append_val(checker->locals, local);
    g_hash_table_insert(checker->locals_by_name, (void *)name.text, GUINT_TO_POINTER(checker->locals->len));
    return variable;
}

Variable *find_variable(const Checker *checker, const char *name) {
    const guint number = local_number(checker, name);
    return number > checker->context.first_visible_local ? g_array_index(checker->locals, Local, number - 1).variable
                                                         : NULL;
}

void note_mention(Checker *checker, Mention mention) {
    Probe *probe = checker->probe;
    const ScriptSpan span = mention.name.span;
    if (!probe || span.file != probe->file || span.offset != probe->offset || !*mention.name.text)
        return;
    probe->mention = mention;
    probe->context = checker->context;
    g_ptr_array_set_size(probe->locals, 0);
    for (guint i = checker->context.first_visible_local; i < checker->locals->len; i++) {
        const Local *local = &g_array_index(checker->locals, Local, i);
        if (local->variable == find_variable(checker, local->name))
            g_ptr_array_add(probe->locals, local->variable);
    }
}

const char *local_name(const Checker *checker, guint index) {
    return g_array_index(checker->locals, Local, index).name;
}
