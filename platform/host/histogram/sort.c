/* The order of a histogram's entries. */
#include <string.h>

#include "platform/host/histogram/histogram.h"

/* qsort passes its callback nothing but the two items. */
static struct {
    struct fields order;
    unsigned first_column;
    unsigned column_count;
} sorting;

/* No name comes last. */
static int compare_names(const char *a, const char *b)
{
    if (a == b)
        return 0;
    return a && b ? strcmp(a, b) : a ? -1 : 1;
}

static int compare_functions(const struct named_function *a, const struct named_function *b)
{
    int order = compare_names(a->name, b->name);
    if (!order)
        order = compare_names(a->dso_name, b->dso_name);
    return order ? order : COMPARE(a->address, b->address);
}

static int compare_figures(const struct entry *a, const struct entry *b, enum field field)
{
    unsigned column = sorting.first_column;
    for (unsigned next = 0;; column = next++) {
        u64 left = figures_value(&a->columns[column], field);
        u64 right = figures_value(&b->columns[column], field);
        if (left != right || next == sorting.column_count)
            return COMPARE(right, left);
    }
}

static int compare_field(const struct entry *a, const struct entry *b, enum field field)
{
    switch (field) {
    case FIELD_COMM:
        return compare_names(a->key.comm, b->key.comm);
    case FIELD_PID:
        return COMPARE(a->key.pid, b->key.pid);
    case FIELD_TID:
        return COMPARE(a->key.tid, b->key.tid);
    case FIELD_CPU:
        return COMPARE(a->key.cpu, b->key.cpu);
    case FIELD_SOCKET:
        return COMPARE(a->key.socket, b->key.socket);
    case FIELD_TIME:
        return COMPARE(a->key.time, b->key.time);
    case FIELD_DSO:
        return compare_names(a->key.function.dso_name, b->key.function.dso_name);
    case FIELD_SYMBOL:
        return compare_functions(&a->key.function, &b->key.function);
    case FIELD_SRCLINE:
        return compare_names(a->key.line, b->key.line);
    default:
        return compare_figures(a, b, field);
    }
}

static int compare_entries(const void *left, const void *right)
{
    const struct entry *a = *(struct entry *const *)left, *b = *(struct entry *const *)right;
    for (unsigned i = 0; i < sorting.order.count; i++) {
        enum field field = sorting.order.items[i];
        int order = compare_field(a, b, field);
        /* Of entries that only pass calls on, the caller comes before what it calls. */
        if (!order && field == FIELD_SELF && !a->columns->self.samples && !b->columns->self.samples)
            order = COMPARE(a->depth, b->depth);
        if (order)
            return order;
    }
    return COMPARE(a->number, b->number);
}

void histogram_sort(struct histogram *histogram, const struct fields *order, unsigned first_column)
{
    sorting.order = *order;
    sorting.first_column = first_column;
    sorting.column_count = histogram->options.column_count;
    for (enum field field = 0; field < FIELD_SELF; field++)
        if (histogram->options.keys & FIELD_BIT(field))
            fields_add(&sorting.order, field);

    histogram->sorted.count = 0;
    for (size_t i = 0; i < histogram->entries.count; i++)
        *ARRAY_PUSH(histogram->sorted) = keyset_item(&histogram->entries, i);
    ARRAY_SORT(histogram->sorted, compare_entries);
}
