// Puts the player's wishes into the protocol's words.
#pragma once

#include "protocol/view/view.h"

typedef struct {
    void (*send)(void *context, const M44__Command *command);
    void *context;
} CommandSink;

// The argument for one parameter. Only the member that its type needs is read.
typedef struct {
    ViewParameterType type;
    Point point;
    uint32_t object;
    int64_t integer; // also a case's index, and a truth value
    double number;
    const char *text;
} Argument;

typedef struct {
    uint32_t colony, resource, price_t, treaty;
} CommandTerms;

// Zero leaves a field out. The fields that each kind uses are listed in match.proto.
typedef struct {
    M44__Command__Kind kind;
    const GArray *units, *formations; // of uint32_t
    bool army;
    const char *name;
    const Argument *arguments;
    size_t argument_count;
    bool flag;
    const Point *point;
    uint32_t queue_entry;
    const CommandTerms *terms;
} Command;

void command_send(const CommandSink *sink, const Command *command);
#define COMMAND_SEND(sink, kind_name, ...) \
    command_send(sink, &(Command){.kind = M44__COMMAND__KIND__##kind_name, __VA_ARGS__})
