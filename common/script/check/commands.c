// The statements by which modules command and inform one another.
#include "common/script/check/flow.h"
#include "common/script/check/grammar.h"
#include "common/script/check/nodes.h"
#include "common/script/check/symbols.h"
#include "common/script/check/unknown_names.h"

// The host's part of each: making a task or a message, and queueing it.
enum { COMMAND_FUEL = 20 };

const Node *check_start(Checker *checker, const Statement *statement) {
    const Expression *call = statement->value;
    const bool is_start = statement->kind == STATEMENT_START;
    const bool names_callee =
        call->kind == EXPRESSION_CALL && (call->left->kind == EXPRESSION_NAME || call->left->kind == EXPRESSION_MEMBER);
    const Target target = names_callee ? resolve_target(checker, call->left, USE_START) : (Target){0};
    if (names_callee && !target.symbol && !target.variable)
        return node_invalid(checker, call->span);
    if (!target.symbol || !symbol_is_algorithm(target.symbol) || target.is_super) {
        const Node *invalid =
            refuse(checker, call->span, "'%s' needs a call of an algorithm", is_start ? "start" : "interrupt");
        report_help(checker->reporter, target.symbol && target.symbol->native
                                           ? "an action begins by itself: write the call alone"
                                           : "for example: start Mine(at), or start unit.Mine(at)");
        return invalid;
    }
    if (target.is_on_self)
        require_whole_self(checker, target.name.span);
    const ScriptFunction *algorithm = target.symbol->function;
    Node *command = node_service(checker, is_start ? OP_START : OP_INTERRUPT, checker->types.nothing, call->span,
                                 algorithm->parameters.count + 1);
    command->with.function = algorithm;
    node_add(command, target.receiver);
    check_arguments(checker, command, algorithm->name, algorithm->parameters, call->items);
    command->stop = next_stop(checker);
    charge(checker, COMMAND_FUEL);
    return command;
}

const Node *check_send(Checker *checker, const Statement *statement) {
    const Expression *call = statement->value;
    if (call->kind != EXPRESSION_CALL || call->left->kind != EXPRESSION_NAME)
        return refuse(checker, call->span, "'send' needs an event with its arguments, such as Alarm()");
    const Symbol *symbol = find_global_of_kind(checker, call->left->name.text, SYMBOL_EVENT);
    note_mention(checker, (Mention){MENTION_EVENT, call->left->name, .symbol = symbol});
    if (!symbol) {
        report_unknown_global(checker, call->left->name, SYMBOL_EVENT);
        return node_invalid(checker, call->span);
    }
    const ScriptEvent *event = symbol->event;
    Node *command = node_service(checker, OP_SEND, checker->types.nothing, call->span, event->parameters.count + 1);
    command->with.event = event;
    check_arguments(checker, command, event->name, event->parameters, call->items);
    const Node *receiver = check_value(checker, statement->target, NULL);
    if (!type_is_module(receiver->type) && !type_is_invalid(receiver->type)) {
        refuse(checker, receiver->span, "an event goes to a unit, a formation or the army, but this is %s",
               receiver->type->name);
        explain_wrapper(checker, receiver->type);
    }
    node_add(command, receiver);
    charge(checker, COMMAND_FUEL);
    return command;
}

const Node *check_forward(Checker *checker, const Statement *statement) {
    if (!is_inside(checker, SCRIPT_FUNCTION_HANDLER))
        return refuse(checker, statement->span, "'forward' hands on the present event, so it belongs in a handler");
    charge(checker, COMMAND_FUEL);
    return node_service(checker, OP_FORWARD, checker->types.nothing, statement->span, 0);
}
