#include "platform/host/output/trace_syntax.h"

#include <ctype.h>

#include "core/text.h"
#include "platform/host/base/names.h"

enum { MOST_NESTING = 200, MOST_TERMS = 8192 };

struct parser {
    const char *at;
    const trace_fields *fields;
    trace_terms *terms;
    u32 nesting;
    u32 list_nesting;
    bool failed;
};

static u32 expression(struct parser *parser);
static u32 unary(struct parser *parser);

static u32 fail(struct parser *parser)
{
    parser->failed = true;
    parser->at = "";
    return 0;
}

static char peek(struct parser *parser)
{
    parser->at += strspn(parser->at, " \t\n");
    return *parser->at;
}

static bool accept(struct parser *parser, const char *token)
{
    peek(parser);
    const char *rest = text_after(parser->at, token);
    parser->at = rest ? rest : parser->at;
    return rest != NULL;
}

static void expect(struct parser *parser, const char *token)
{
    if (!accept(parser, token))
        fail(parser);
}

static const char *word(struct parser *parser)
{
    peek(parser);
    const char *start = parser->at;
    while (isalnum((u8)*parser->at) || *parser->at == '_')
        parser->at++;
    return name_intern_length(start, (size_t)(parser->at - start));
}

static u32 add(struct parser *parser, enum trace_operation operation, u64 number, u32 first)
{
    if (parser->failed || parser->terms->count >= MOST_TERMS)
        return fail(parser);
    *ARRAY_PUSH(*parser->terms) = (struct trace_term){operation, first, 0, number, ""};
    return (u32)parser->terms->count - 1;
}

/* Returns `first`. */
static u32 link(struct parser *parser, u32 first, u32 next)
{
    if (first)
        parser->terms->items[first].next = next;
    return first;
}

static u32 list(struct parser *parser)
{
    u32 first = expression(parser);
    for (u32 last = first, next; accept(parser, ","); last = next) {
        next = expression(parser);
        link(parser, last, next);
    }
    return first;
}

static u32 string(struct parser *parser)
{
    ARRAY(char) text = {0};
    while (accept(parser, "\"")) {
        for (; *parser->at && *parser->at != '"'; parser->at++) {
            bool escaped = *parser->at == '\\' && parser->at[1];
            parser->at += escaped;
            *ARRAY_PUSH(text) = (char)(escaped && strchr("ntr", *parser->at) ? ' ' : *parser->at);
        }
        expect(parser, "\"");
    }
    *ARRAY_PUSH(text) = 0;
    u32 term = add(parser, TERM_TEXT, 0, 0);
    parser->terms->items[term].text = name_intern(text.items);
    free(text.items);
    return term;
}

static u32 field(struct parser *parser)
{
    const char *name = word(parser);
    for (size_t i = 0; i < parser->fields->count; i++)
        if (parser->fields->items[i].name == name)
            return add(parser, TERM_FIELD, i, 0);
    return fail(parser);
}

static u32 call(struct parser *parser, const char *name)
{
    static const struct {
        const char *name;
        enum trace_operation operation;
    } functions[] = {{"__get_str", TERM_FIELD},
                     {"__get_rel_str", TERM_FIELD},
                     {"__get_dynamic_array", TERM_FIELD},
                     {"__get_rel_dynamic_array", TERM_FIELD},
                     {"__get_dynamic_array_len", TERM_LENGTH},
                     {"__get_rel_dynamic_array_len", TERM_LENGTH},
                     {"__print_flags", TERM_FLAGS},
                     {"__print_flags_u64", TERM_FLAGS},
                     {"__print_symbolic", TERM_SYMBOLIC},
                     {"__print_symbolic_u64", TERM_SYMBOLIC},
                     {"__print_hex", TERM_HEX},
                     {"__print_hex_str", TERM_HEX_JOINED},
                     {"__print_array", TERM_ARRAY}};
    for (size_t i = 0; i < LENGTH_OF(functions); i++) {
        enum trace_operation operation = functions[i].operation;
        if (strcmp(name, functions[i].name) != 0)
            continue;
        u32 first = text_after(name, "__get") ? field(parser) : list(parser);
        expect(parser, ")");
        return operation == TERM_FIELD ? first : add(parser, operation, 0, first);
    }
    return fail(parser);
}

static u32 named(struct parser *parser)
{
    const char *name = word(parser);
    if (isdigit((u8)*name))
        return add(parser, TERM_NUMBER, strtoull(name, NULL, 0), 0);
    if (!strcmp(name, "REC") && accept(parser, "->"))
        return field(parser);
    if (!strcmp(name, "true") || !strcmp(name, "false"))
        return add(parser, TERM_NUMBER, *name == 't', 0);
    if (*name && accept(parser, "("))
        return call(parser, name);
    return *name && parser->list_nesting ? add(parser, TERM_UNKNOWN_NAME, 0, 0) : fail(parser);
}

/* After "(": reads a type and its ")", if that is what follows. */
static bool cast_type(struct parser *parser, struct trace_term *cast)
{
    static const struct {
        const char *word;
        u8 size;
    } sizes[] = {{"long long", 8}, {"long", 0}, {"char", 1}, {"8", 1},   {"short", 2},
                 {"16", 2},        {"32", 4},   {"64", 8},   {"int", 4}, {"", 8}};
    const char *end = parser->at;
    while (isalnum((u8)*end) || (*end && strchr("_ *", *end)))
        end++;
    const char *type = name_intern_length(parser->at, (size_t)(end - parser->at));
    const char *operand = *end == ')' ? end + 1 + strspn(end + 1, " ") : "";
    if (isdigit((u8)peek(parser)) || !*operand ||
        !(isalnum((u8)*operand) || strchr("_(-~!\"", *operand)))
        return false;
    size_t i = 0;
    while (!strstr(type, sizes[i].word))
        i++;
    bool is_unsigned = strchr(type, '*') || strchr(type, 'u');
    cast->operation = is_unsigned ? TERM_CAST : TERM_SIGNED_CAST;
    cast->number = strchr(type, '*') ? 0 : sizes[i].size;
    parser->at = operand;
    return true;
}

static u32 primary(struct parser *parser)
{
    struct trace_term cast;
    u32 term;
    if (peek(parser) == '"')
        return string(parser);
    if (accept(parser, "'") && parser->at[0]) {
        term = add(parser, TERM_NUMBER, (u8)*parser->at++, 0);
        expect(parser, "'");
    } else if (accept(parser, "{")) {
        parser->list_nesting++;
        term = add(parser, TERM_LIST, 0, peek(parser) == '}' ? 0 : list(parser));
        parser->list_nesting--;
        expect(parser, "}");
    } else if (!accept(parser, "(")) {
        term = named(parser);
    } else if (cast_type(parser, &cast)) {
        term = add(parser, cast.operation, cast.number, unary(parser));
    } else {
        term = expression(parser);
        expect(parser, ")");
    }
    return term;
}

static u32 unary(struct parser *parser)
{
    char sign = peek(parser);
    u32 term;
    if (++parser->nesting > MOST_NESTING)
        return fail(parser);
    if (sign && strchr("-+~!", sign)) {
        parser->at++;
        term = add(parser, TERM_UNARY, (u8)sign, unary(parser));
    } else {
        term = primary(parser);
    }
    if (accept(parser, "[")) {
        term = add(parser, TERM_ITEM, 0, link(parser, term, expression(parser)));
        expect(parser, "]");
    }
    parser->nesting--;
    return term;
}

static u32 binary(struct parser *parser, u32 least_precedence)
{
    static const struct {
        char text[3];
        u8 precedence;
    } operators[] = {{"||", 1}, {"&&", 2}, {"==", 6}, {"!=", 6}, {"<=", 7}, {">=", 7}, {"<<", 8},
                     {">>", 8}, {"|", 3},  {"^", 4},  {"&", 5},  {"<", 7},  {">", 7},  {"+", 9},
                     {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}, {"", 0}};
    for (u32 left = unary(parser);;) {
        size_t i = 0;
        peek(parser);
        while (!text_after(parser->at, operators[i].text))
            i++;
        if (operators[i].precedence < least_precedence)
            return left;
        const char *text = operators[i].text;
        parser->at += strlen(text);
        u32 right = binary(parser, operators[i].precedence + 1U);
        left = add(parser, TERM_BINARY, (u64)OPERATOR(text[0], text[1]), link(parser, left, right));
    }
}

static u32 expression(struct parser *parser)
{
    u32 condition = binary(parser, 1);
    if (!accept(parser, "?"))
        return condition;
    if (++parser->nesting > MOST_NESTING)
        return fail(parser);
    u32 chosen = expression(parser);
    expect(parser, ":");
    link(parser, condition, link(parser, chosen, expression(parser)));
    parser->nesting--;
    return add(parser, TERM_CHOICE, 0, condition);
}

u32 trace_parse(trace_terms *terms, const trace_fields *fields, const char *source)
{
    struct parser parser = {.at = source, .fields = fields, .terms = terms};
    add(&parser, TERM_NUMBER, 0, 0);
    u32 first = list(&parser);
    return parser.failed || peek(&parser) || terms->items[first].operation != TERM_TEXT ? 0 : first;
}
