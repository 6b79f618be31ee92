/* Parses the C expressions of a tracepoint's `print fmt` line into a tree. */
#ifndef HOST_TRACE_SYNTAX_H
#define HOST_TRACE_SYNTAX_H

#include "platform/host/output/trace_fields.h"

enum trace_operation {
    TERM_NUMBER,
    TERM_UNKNOWN_NAME, /* a constant that the kernel left unresolved */
    TERM_TEXT,
    TERM_FIELD, /* `number` is its position */
    TERM_ITEM,  /* a field, then an index */
    TERM_CAST,  /* `number` is the size, or 0 for a word */
    TERM_SIGNED_CAST,
    TERM_UNARY, /* `number` is the operator's characters */
    TERM_BINARY,
    TERM_CHOICE,
    TERM_LIST,     /* in braces */
    TERM_LENGTH,   /* a dynamic field */
    TERM_FLAGS,    /* a value, a separator, then lists of a mask and a name */
    TERM_SYMBOLIC, /* a value, then lists of a value and a name */
    TERM_HEX,      /* a field, then a length */
    TERM_HEX_JOINED,
    TERM_ARRAY /* a field, a count, then an item's size */
};

#define OPERATOR(first, second) ((first) << 8 | (second))

/* Terms refer to each other by position. Term 0 is the number 0, and stands for "none". */
struct trace_term {
    enum trace_operation operation;
    u32 first; /* operand */
    u32 next;  /* operand of the same term */
    u64 number;
    const char *text; /* interned */
};

/* The caller frees `items`. */
typedef ARRAY(struct trace_term) trace_terms;

/* Returns the first of the comma-separated expressions; 0 if they use something that we lack. */
u32 trace_parse(trace_terms *terms, const trace_fields *fields, const char *source);

#endif
