// What a host offers to scripts, as a table of declarations written in Mirror.
#pragma once

#include <stddef.h>
#include <stdint.h>

// `declaration` takes one of these forms:
//     handle Contact                          a type whose values are 64-bit numbers of the host's; 0 is nil
//     enum Tech { armour, speed }             values are 0, 1...
//     event Hit(by: Contact?, damage: num)
//     let position: Vec                       read-only; every read calls the host
//     fn moveTo(to: Vec) -> Action<bool>      an action's result is bool or an optional module, such as Unit?
// `owner` is "" for a global name, or else Unit, Formation, Army, Scenario, Action or a handle declared in the table.
// Functions with one owner and name are overloads; the first whose parameters fit is chosen.
// Saves know an action or event by its owner and declaration, so rows may be added and moved, but those never reworded.
typedef struct {
    const char *owner;
    const char *declaration;
    uint32_t fuel; // charged for each call
    const char *doc;
} ScriptApiEntry;

// An enum's cases from `first` on came after its first release, so a `match` may leave them out.
typedef struct {
    const char *type;
    const char *first;
} ScriptLaterCases;

// An entry's index is its id.
typedef struct {
    const ScriptApiEntry *entries;
    size_t count;
    const ScriptLaterCases *later_cases;
    size_t later_cases_count;
} ScriptApi;
