#include "common/script/check/built_ins.h"

#include <glib.h>

#define OPCODE(name) .kind = BUILT_IN_OPCODE, .op = OP_##name
#define SLOW_OPCODE(name) OPCODE(name), .extra_fuel = 9
#define SOURCE .kind = BUILT_IN_SOURCE
#define LAMBDA .kind = BUILT_IN_LAMBDA
#define CHANGES .changes_receiver = true

#define CLAMP_AS(type) \
    "fn clamp(value: " type ", low: " type ", high: " type ") -> " type " { return min(max(value, low), high) }"

#define BEST_BY(name, better)                                             \
    "fn " name "(key: R) -> T? {"                                         \
    "    var best: T? = nil; var record: R? = nil;"                       \
    "    for item in self {"                                              \
    "        let value = key(item);"                                      \
    "        if let old = record, not value " better " old { continue };" \
    "        best = item; record = value"                                 \
    "    };"                                                              \
    "    return best"                                                     \
    "}"

#define MERGE_SORT(keys, items) \
    "var width = 1; while width < " keys ".count { " keys ".mergeRuns(width, " items "); width *= 2 };"

static const BuiltIn table[] = {
    {"", "fn print(value: R)", OPCODE(PRINT)},
    {"", "fn random() -> num", OPCODE(RANDOM)},
    {"", "fn randomInt(count: int) -> int", OPCODE(RANDOM_INT)},
    {"", "let tick: int", OPCODE(TICK)},
    {"", "let time: num", OPCODE(TIME)},
    {"", "const pi = 3.141592653589793", SOURCE},
    {"", "fn abs(value: int) -> int", OPCODE(ABS_INT)},
    {"", "fn abs(value: num) -> num", OPCODE(ABS_NUM)},
    {"", "fn min(a: int, b: int) -> int", OPCODE(MIN_INT)},
    {"", "fn min(a: num, b: num) -> num", OPCODE(MIN_NUM)},
    {"", "fn max(a: int, b: int) -> int", OPCODE(MAX_INT)},
    {"", "fn max(a: num, b: num) -> num", OPCODE(MAX_NUM)},
    {"", CLAMP_AS("int"), SOURCE},
    {"", CLAMP_AS("num"), SOURCE},
    {"", "fn floor(value: num) -> int", OPCODE(FLOOR)},
    {"", "fn ceil(value: num) -> int", OPCODE(CEIL)},
    {"", "fn round(value: num) -> int", OPCODE(ROUND)},
    {"", "fn sqrt(value: num) -> num", OPCODE(SQRT)},
    {"", "fn sin(radians: num) -> num", SLOW_OPCODE(SIN)},
    {"", "fn cos(radians: num) -> num", SLOW_OPCODE(COS)},
    {"", "fn atan2(y: num, x: num) -> num", SLOW_OPCODE(ATAN2)},
    {"", "fn pow(base: num, exponent: num) -> num", SLOW_OPCODE(POW)},

    {"Vec", "let x: num", .kind = BUILT_IN_SLOT, .slot = 0},
    {"Vec", "let y: num", .kind = BUILT_IN_SLOT, .slot = 1},
    {"Vec", "let length: num", OPCODE(LENGTH)},
    {"Vec", "let angle: num", SLOW_OPCODE(ANGLE)},
    {"Vec", "fn distanceTo(other: Vec) -> num", OPCODE(DISTANCE)},
    {"Vec", "fn dot(other: Vec) -> num", OPCODE(DOT)},
    {"Vec", "fn normalized() -> Vec", OPCODE(NORMALIZED)},
    {"Vec", "fn rotated(radians: num) -> Vec", SLOW_OPCODE(ROTATED)},

    {"Action", "let done: bool", OPCODE(ACTION_DONE)},

    {"string", "let count: int", OPCODE(COUNT)},
    {"string", "let isEmpty: bool = self.count == 0", SOURCE},
    {"string", "fn contains(part: string) -> bool", OPCODE(STRING_CONTAINS)},
    {"string", "fn startsWith(part: string) -> bool", OPCODE(STRING_STARTS_WITH)},
    {"string", "fn endsWith(part: string) -> bool", OPCODE(STRING_ENDS_WITH)},
    {"string", "fn slice(from: int, end: int) -> string", OPCODE(STRING_SLICE)},

    {"List", "let count: int", OPCODE(COUNT)},
    {"List", "let isEmpty: bool = self.count == 0", SOURCE},
    {"List", "let first: T? = if self.count > 0 { self[0] } else { nil }", SOURCE},
    {"List", "let last: T? = if self.count > 0 { self[self.count - 1] } else { nil }", SOURCE},
    {"List", "fn push(item: T)", OPCODE(PUSH), CHANGES},
    {"List", "fn pop() -> T", OPCODE(LIST_POP), CHANGES},
    {"List", "fn pop() -> T? { if self.count == 0 { return nil }; return self.pop() }", SOURCE, CHANGES},
    {"List", "fn insert(index: int, item: T)", OPCODE(LIST_INSERT), CHANGES},
    {"List", "fn removeAt(index: int) -> T", OPCODE(LIST_REMOVE_AT), CHANGES},
    {"List", "fn clear()", OPCODE(LIST_CLEAR), CHANGES},
    {"List", "fn copy() -> List<T>", OPCODE(LIST_COPY)},
    {"List", "private fn search(item: T) -> int", OPCODE(LIST_FIND)},
    {"List", "private fn mergeRuns(width: int, companions: R)", OPCODE(LIST_MERGE_RUNS)},
    {"List", "fn contains(item: T) -> bool { return self.search(item) >= 0 }", SOURCE},
    {"List", "fn indexOf(item: T) -> int? { let at = self.search(item); return if at < 0 { nil } else { at } }",
     SOURCE},
    {"List",
     "fn remove(item: T) -> bool { let at = self.search(item); if at >= 0 { self.removeAt(at) }; return at >= 0 }",
     SOURCE, CHANGES},
    {"List",
     "fn reversed() -> List<T> {"
     "    let items = List<T>(); for i in 0..<self.count { items.push(self[self.count - 1 - i]) }; return items"
     "}",
     SOURCE},
    {"List", "fn sort() {" MERGE_SORT("self", "self") "}", SOURCE, CHANGES, .demand = DEMAND_ORDER},
    {"List",
     "fn sortBy(key: R) -> List<T> {"
     "    let keys = List<R>(); let items = List<T>();"
     "    for item in self { keys.push(key(item)); items.push(item) };" MERGE_SORT("keys", "items") "return items }",
     LAMBDA, .demand = DEMAND_ORDER},
    {"List",
     "fn filter(test: bool) -> List<T> {"
     "    let kept = List<T>(); for item in self { if test(item) { kept.push(item) } }; return kept"
     "}",
     LAMBDA},
    {"List",
     "fn map(change: R) -> List<R> {"
     "    let results = List<R>(); for item in self { results.push(change(item)) }; return results"
     "}",
     LAMBDA},
    {"List", BEST_BY("minBy", "<"), LAMBDA, .demand = DEMAND_ORDER},
    {"List", BEST_BY("maxBy", ">"), LAMBDA, .demand = DEMAND_ORDER},
    {"List", "fn sumBy(value: R) -> R { var sum: R = 0; for item in self { sum += value(item) }; return sum }", LAMBDA,
     .demand = DEMAND_NUMBER},
    {"List", "fn find(test: bool) -> T? { for item in self { if test(item) { return item } }; return nil }", LAMBDA},
    {"List", "fn any(test: bool) -> bool { for item in self { if test(item) { return true } }; return false }", LAMBDA},
    {"List", "fn all(test: bool) -> bool { for item in self { if not test(item) { return false } }; return true }",
     LAMBDA},

    {"Map", "let count: int", OPCODE(COUNT)},
    {"Map", "let isEmpty: bool = self.count == 0", SOURCE},
    {"Map", "fn contains(key: K) -> bool", OPCODE(MAP_CONTAINS)},
    {"Map", "fn remove(key: K) -> T?", OPCODE(MAP_REMOVE)},
    {"Map", "fn clear()", OPCODE(MAP_CLEAR)},
    {"Map", "fn keys() -> List<K> { let all = List<K>(); for key, _ in self { all.push(key) }; return all }", SOURCE},
    {"Map", "fn values() -> List<T> { let all = List<T>(); for _, item in self { all.push(item) }; return all }",
     SOURCE},
};

const BuiltIn *built_ins(size_t *count) {
    *count = G_N_ELEMENTS(table);
    return table;
}
