/* The order of a histogram's entries. */
#include <string.h>

#include "platform/host/base/ranking.h"
#include "platform/host/histogram/histogram.h"

struct sorting {
    const struct histogram *histogram;
    struct ranking ranking;
    unsigned first_column;
    bool dso_comes_first; /* before the symbol */
};

static const struct entry *entry_at(const struct sorting *sorting, size_t position)
{
    return keyset_item(&sorting->histogram->entries, position);
}

/* Sorts by `key`, an expression of `entry`. */
#define SORT_BY(sorting, key)                                                                      \
    do {                                                                                           \
        for (size_t position = 0; position < (sorting)->ranking.count; position++) {               \
            const struct entry *entry = entry_at(sorting, position);                               \
            (sorting)->ranking.keys[position] = (key);                                             \
        }                                                                                          \
        ranking_sort(&(sorting)->ranking);                                                         \
    } while (0)

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* By the name at that offset in the key; no name comes last. */
static void sort_by_name(struct sorting *sorting, size_t offset)
{
    u64 *keys = sorting->ranking.keys;
    struct table ranks = {0};
    ARRAY(const char *) names = {0};
    for (size_t i = 0; i < sorting->ranking.count; i++) {
        const char *name;
        memcpy(&name, (const char *)&entry_at(sorting, i)->key + offset, sizeof name);
        bool as_before = i && keys[i - 1] == (size_t)name;
        u32 *seen = name && !as_before ? table_slot(&ranks, (size_t)name) : NULL;
        if (seen && !*seen) {
            *seen = true;
            *ARRAY_PUSH(names) = name;
        }
        keys[i] = (size_t)name;
    }
    ARRAY_SORT(names, compare_names);
    for (u32 i = 0; i < names.count; i++)
        *table_slot(&ranks, (size_t)names.items[i]) = i + 1;
    for (size_t i = 0; i < sorting->ranking.count; i++)
        keys[i] = keys[i] ? table_get(&ranks, keys[i]) : names.count + 1;
    ranking_sort(&sorting->ranking);
    table_free(&ranks);
    free(names.items);
}

static void sort_by_figures(struct sorting *sorting, enum field field)
{
    /* Of entries that only pass calls on, the caller comes before what it calls. */
    if (field == FIELD_SELF)
        SORT_BY(sorting, entry->columns->self.samples ? 0 : entry->depth);
    for (unsigned column = sorting->histogram->options.column_count; column--;)
        if (column != sorting->first_column)
            SORT_BY(sorting, ~figures_value(&entry->columns[column], field));
    SORT_BY(sorting, ~figures_value(&entry->columns[sorting->first_column], field));
}

static u64 number_in(const struct entry_key *key, enum field field)
{
    return field == FIELD_PID      ? key->pid
           : field == FIELD_TID    ? key->tid
           : field == FIELD_CPU    ? key->cpu
           : field == FIELD_SOCKET ? (u32)key->socket ^ 1U << 31
                                   : key->time;
}

static void sort_by_field(struct sorting *sorting, enum field field)
{
    if (field == FIELD_COMM) {
        sort_by_name(sorting, offsetof(struct entry_key, comm));
    } else if (field == FIELD_DSO) {
        sort_by_name(sorting, offsetof(struct entry_key, function.dso_name));
    } else if (field == FIELD_SYMBOL) {
        SORT_BY(sorting, entry->key.function.address);
        if (!sorting->dso_comes_first)
            sort_by_field(sorting, FIELD_DSO);
        sort_by_name(sorting, offsetof(struct entry_key, function.name));
    } else if (field == FIELD_SRCLINE) {
        sort_by_name(sorting, offsetof(struct entry_key, line));
    } else if (field < FIELD_SELF) {
        SORT_BY(sorting, number_in(&entry->key, field));
    } else {
        sort_by_figures(sorting, field);
    }
}

void histogram_sort(struct histogram *histogram, const struct fields *order, unsigned first_column)
{
    struct sorting sorting = {.histogram = histogram, .first_column = first_column};
    struct fields fields = *order;
    for (enum field field = 0; field < FIELD_SELF; field++)
        if (histogram->options.keys & FIELD_BIT(field))
            fields_add(&fields, field);

    for (unsigned i = 0; i < fields.count && fields.items[i] != FIELD_SYMBOL; i++)
        sorting.dso_comes_first |= fields.items[i] == FIELD_DSO;
    ranking_init(&sorting.ranking, histogram->entries.count);
    for (unsigned i = fields.count; i--;)
        sort_by_field(&sorting, fields.items[i]);
    histogram->sorted.count = 0;
    for (size_t i = 0; i < histogram->entries.count; i++)
        *ARRAY_PUSH(histogram->sorted) = keyset_item(&histogram->entries, sorting.ranking.order[i]);
    ranking_free(&sorting.ranking);
}
