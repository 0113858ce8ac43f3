// The syntax tree. Lists are linked through `next`, and names are interned. Nothing changes it after parsing.
#pragma once

#include "common/script/syntax/lexer.h"

typedef struct {
    const char *text;
    ScriptSpan span;
} Name;

typedef struct TypeSyntax {
    Name name;
    struct TypeSyntax *arguments;
    bool is_optional;
    struct TypeSyntax *next;
} TypeSyntax;

typedef enum {
    EXPRESSION_INVALID,
    EXPRESSION_LITERAL, // `token`
    EXPRESSION_TEXT,    // a string with interpolations: `items`
    EXPRESSION_NAME,
    EXPRESSION_SELF,
    EXPRESSION_SUPER,
    EXPRESSION_LIST,        // [items]
    EXPRESSION_NEW,         // type(items), as in List<int>()
    EXPRESSION_MEMBER,      // left.name
    EXPRESSION_CHAIN,       // left?.right, where `right` has a CHAINED at its far left
    EXPRESSION_CHAINED,     // the value before the ?.
    EXPRESSION_CALL,        // left(items)
    EXPRESSION_INDEX,       // left[right]
    EXPRESSION_UNARY,       // token left
    EXPRESSION_BINARY,      // left token right
    EXPRESSION_CAST,        // left as type
    EXPRESSION_AWAIT,       // await left within right
    EXPRESSION_LAMBDA,      // name => left
    EXPRESSION_CONDITIONAL, // if items { left } else { right }
    EXPRESSION_BINDING,     // let name = left, among conditions
} ExpressionKind;

typedef struct Expression {
    ExpressionKind kind;
    uint32_t height; // of the tree below it; limited, since the checker recurses
    ScriptSpan span;
    union {
        Name name;
        const Token *token;
        const TypeSyntax *type;
    };
    const struct Expression *left;
    const struct Expression *right;
    const struct Expression *items;
    struct Expression *next;
} Expression;

typedef struct Statement Statement;

// A branch of an `if` or a `match`, or a `while`. The `else` has no tests.
typedef struct Arm {
    const Expression *tests; // conditions or patterns
    const Statement *body;
    struct Arm *next;
} Arm;

typedef enum {
    STATEMENT_LET, // name: type = value
    STATEMENT_VAR,
    STATEMENT_ASSIGN, // target token value
    STATEMENT_EXPRESSION,
    STATEMENT_IF,
    STATEMENT_WHILE,
    STATEMENT_FOR, // for name, second_name in value { arms->body }
    STATEMENT_MATCH,
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN,
    STATEMENT_START,
    STATEMENT_INTERRUPT,
    STATEMENT_SEND, // send value to target
    STATEMENT_FORWARD,
    STATEMENT_PARENT_INIT, // `value` is the call of super.init
} StatementKind;

struct Statement {
    StatementKind kind;
    ScriptSpan span; // of its first token
    Name name;
    const Name *second_name;
    const Token *token;
    const TypeSyntax *type;
    const Expression *target;
    const Expression *value;
    const Arm *arms;
    Statement *next;
};

typedef struct Parameter {
    Name name;
    const TypeSyntax *type; // NULL for an enum's case
    struct Parameter *next;
} Parameter;

typedef enum {
    DECLARATION_CONST,
    DECLARATION_ENUM,
    DECLARATION_CLASS,
    DECLARATION_MODULE,
    DECLARATION_EVENT,
    DECLARATION_HANDLE,
    DECLARATION_FN,
    DECLARATION_ALGORITHM,
    DECLARATION_HANDLER,
    DECLARATION_INIT,
    DECLARATION_LET,
    DECLARATION_VAR,
} DeclarationKind;

typedef struct Declaration {
    DeclarationKind kind;
    Name name;
    ScriptSpan start; // its first token
    ScriptSpan end;   // a body's closing brace
    bool is_private;
    bool is_override;
    bool calls_parent_init;
    const Parameter *parameters; // an enum's cases too
    const TypeSyntax *type;      // a value's type, a function's result, or a class's parent
    const Expression *value;
    const Statement *body;
    const struct Declaration *members;
    struct Declaration *next;
} Declaration;
