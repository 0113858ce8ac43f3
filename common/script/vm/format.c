#include "common/script/vm/format.h"

#include "common/script/vm/map.h"

#include <string.h>

enum { VALUE_FUEL = 2, FRACTION_FUEL = 100 };

static void format_int(GString *text, int64_t value) {
    char digits[24];
    char *first = digits + sizeof digits;
    for (uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value; rest > 0 || first == digits + sizeof digits;
         rest /= 10)
        *--first = (char)('0' + rest % 10);
    if (value < 0)
        *--first = '-';
    g_string_append_len(text, first, digits + sizeof digits - first);
}

enum { FEWEST_DIGITS = 15, MOST_DIGITS = 17 };

// Writes number / 10^decimals, which is not whole.
static void format_decimal(GString *text, uint64_t number, int decimals) {
    for (; number % 10 == 0; number /= 10)
        decimals--;
    char digits[24];
    char *first = digits + sizeof digits;
    for (; number > 0 || decimals >= 0; number /= 10) {
        *--first = (char)('0' + number % 10);
        if (--decimals == 0)
            *--first = '.';
    }
    g_string_append_len(text, first, digits + sizeof digits - first);
}

// For a fraction from 1e-4 to 1e15. There 128 bits hold it exactly, and the C library takes ten times as long.
static void format_plain_fraction(GString *text, double value) {
    __extension__ typedef unsigned __int128 Wide;
    int exponent = 0;
    const uint64_t significand = (uint64_t)(frexp(value, &exponent) * 0x1p53);
    const Wide one = (Wide)1 << (53 - exponent); // so the value is significand / one
    Wide power = 1;
    for (int decimals = 0, digits = FEWEST_DIGITS;; decimals++, power *= 10) {
        const Wide scaled = significand * power;
        uint64_t number = (uint64_t)(scaled >> (53 - exponent));
        if (number < UINT64_C(100000000000000)) // it has fewer than FEWEST_DIGITS
            continue;
        const Wide below = scaled & (one - 1);
        number += 2 * below + number % 2 > one; // halves go to the even side
        if (2 * MIN(below, one - below) < power || digits++ == MOST_DIGITS) {
            format_decimal(text, number, decimals);
            return;
        }
    }
}

// With as few digits as give the same number back.
static void format_num(Formatter *formatter, double value) {
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    if (fabs(value) < 1e15 && value == (double)(int64_t)value) {
        format_int(formatter->text, (int64_t)value);
        g_string_append(formatter->text, ".0");
        return;
    }
    formatter->fuel += FRACTION_FUEL;
    if (fabs(value) >= 1e-4 && fabs(value) < 1e15) {
        if (value < 0)
            g_string_append_c(formatter->text, '-');
        format_plain_fraction(formatter->text, fabs(value));
        return;
    }
    char digits[G_ASCII_DTOSTR_BUF_SIZE] = "nan";
    for (size_t i = 0; i < G_N_ELEMENTS(formats) && !isnan(value); i++)
        if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, formats[i], value), NULL) == value)
            break;
    g_string_append(formatter->text, digits);
    if (!strpbrk(digits, ".en"))
        g_string_append(formatter->text, ".0");
}

static void format_string(Formatter *formatter, const String *string, bool quotes) {
    GString *text = formatter->text;
    const size_t room = formatter->max_bytes - MIN(text->len, formatter->max_bytes);
    const char *end =
        string->size <= room ? string->text + string->size : g_utf8_find_next_char(string->text + room, NULL);
    if (quotes)
        g_string_append_c(text, '"');
    g_string_append_len(text, string->text, end - string->text);
    if (*end)
        g_string_append(text, "...");
    if (quotes)
        g_string_append_c(text, '"');
}

// Writes what comes before an item; false if there is no room for it.
static bool begin_item(Formatter *formatter, bool is_first) {
    if (!is_first)
        g_string_append(formatter->text, ", ");
    if (formatter->items_left-- > 0 && formatter->text->len <= formatter->max_bytes)
        return true;
    g_string_append(formatter->text, "...");
    return false;
}

static void format_list(Formatter *formatter, const List *list) {
    const ScriptType *item_type = list->object.type->element;
    g_string_append_c(formatter->text, '[');
    for (size_t i = 0; i < list->object.count && begin_item(formatter, i == 0); i++)
        format_value(formatter, item_type, &list->items[i * item_type->slots], true);
    g_string_append_c(formatter->text, ']');
}

static void format_map(Formatter *formatter, Map *map) {
    const ScriptType *type = map->object.type;
    uint64_t stamp = 0;
    uint64_t hint = 0;
    g_string_append(formatter->text, map->object.count == 0 ? "[:" : "[");
    for (uint32_t i = 0; i < map->object.count && begin_item(formatter, i == 0); i++) {
        const ScriptValue *entry = map_next(map, &stamp, &hint);
        format_value(formatter, type->key, entry, true);
        g_string_append(formatter->text, ": ");
        format_value(formatter, type->element, &entry[map->key_slots], true);
    }
    g_string_append_c(formatter->text, ']');
}

static void format_instance(Formatter *formatter, ScriptObject *instance) {
    const ScriptVariables fields = instance->type->definition->fields;
    g_string_append(formatter->text, instance->type->name);
    if (!formatter->shows_fields || fields.count == 0)
        return;
    formatter->shows_fields = false;
    g_string_append_c(formatter->text, '(');
    for (uint32_t i = 0; i < fields.count && begin_item(formatter, i == 0); i++) {
        g_string_append_printf(formatter->text, "%s: ", fields.items[i].name);
        format_value(formatter, fields.items[i].type, &fields_of(instance)[fields.items[i].slot], true);
    }
    g_string_append_c(formatter->text, ')');
    formatter->shows_fields = true;
}

static void format_vec(Formatter *formatter, const ScriptValue *value) {
    g_string_append(formatter->text, "Vec(");
    format_num(formatter, value[0].number);
    g_string_append(formatter->text, ", ");
    format_num(formatter, value[1].number);
    g_string_append_c(formatter->text, ')');
}

// It recurses no deeper than types nest, which is limited, and through one object at most.
void format_value(Formatter *formatter, const ScriptType *type, const ScriptValue *value, bool quotes) {
    formatter->fuel += VALUE_FUEL;
    const bool is_nil = (type->kind == SCRIPT_TYPE_OPTIONAL || type->is_object) && !value[type->slots - 1].handle;
    type = type_unwrapped(type);
    switch (is_nil ? SCRIPT_TYPE_NIL : type->kind) {
    case SCRIPT_TYPE_NIL:
        g_string_append(formatter->text, "nil");
        break;
    case SCRIPT_TYPE_INT:
        format_int(formatter->text, value->integer);
        break;
    case SCRIPT_TYPE_NUM:
        format_num(formatter, value->number);
        break;
    case SCRIPT_TYPE_BOOL:
        g_string_append(formatter->text, value->integer ? "true" : "false");
        break;
    case SCRIPT_TYPE_VEC:
        format_vec(formatter, value);
        break;
    case SCRIPT_TYPE_ENUM:
        g_string_append(formatter->text, type->cases[value->integer]);
        break;
    case SCRIPT_TYPE_STRING:
        format_string(formatter, (const String *)value->object, quotes);
        break;
    case SCRIPT_TYPE_LIST:
        format_list(formatter, (const List *)value->object);
        break;
    case SCRIPT_TYPE_MAP:
        format_map(formatter, (Map *)value->object);
        break;
    case SCRIPT_TYPE_CLASS:
        format_instance(formatter, value->object);
        break;
    default:
        g_string_append(formatter->text, type->name);
    }
}
