/* What a histogram can be keyed by, and the figures that it holds, under perf's names. */
#ifndef HOST_FIELDS_H
#define HOST_FIELDS_H

#include "core/text.h"

enum field {
    FIELD_COMM,
    FIELD_PID,
    FIELD_TID,
    FIELD_CPU,
    FIELD_SOCKET,
    FIELD_TIME,
    FIELD_DSO,
    FIELD_SYMBOL,
    FIELD_SRCLINE,
    /* The figures. */
    FIELD_SELF,
    FIELD_SELF_KERNEL,
    FIELD_SELF_USER,
    FIELD_CHILDREN,
    FIELD_CHILDREN_KERNEL,
    FIELD_CHILDREN_USER,
    FIELD_SAMPLES,
    FIELD_PERIOD,
    FIELD_KINDS
};

/* A set of fields is a mask of these. */
#define FIELD_BIT(field) (1U << (field))
#define KEY_FIELDS (FIELD_BIT(FIELD_SELF) - 1)
#define CHILDREN_FIELDS (FIELD_BIT(FIELD_SAMPLES) - FIELD_BIT(FIELD_CHILDREN))

/* Fields in order, each at most once. All zeroes is empty. */
struct fields {
    enum field items[FIELD_KINDS];
    unsigned count;
    u32 mask;
};

void fields_add(struct fields *fields, enum field field);
/* Adds those of `more` that are in `mask`. */
void fields_add_all(struct fields *fields, const struct fields *more, u32 mask);
/* Adds the fields of a list such as "comm,dso"; one that is not in `allowed` is an error. */
bool fields_parse(struct fields *fields, const char *list, u32 allowed, struct error *error);

#endif
