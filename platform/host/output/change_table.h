/* The tables of `diff`. */
#ifndef HOST_CHANGE_TABLE_H
#define HOST_CHANGE_TABLE_H

#include "platform/host/histogram/changes.h"
#include "platform/host/output/cells.h"

struct change_layout {
    struct fields keys;
    bool accumulated;
    bool colour;
    const char *separator; /* or NULL, to align the columns */
    double least_percent;  /* an entry is shown if it reaches this on either side */
};

/* One event of two stat captures. */
struct count_change {
    const char *event;
    const char *unit; /* or NULL */
    bool counted[SIDES];
    struct change change;
};

void change_table_print(FILE *out, const struct change_layout *layout, const char *event,
                        const struct changes *changes);
/* `repeated`: the captures have several runs, so that noise is known. */
void change_table_print_counts(FILE *out, const struct change_layout *layout,
                               const struct count_change *counts, size_t count, bool repeated);
/* As the table shows it, also where changes_match_functions() took the file's name. */
struct cell change_cell(const struct entry *entry, enum field key);

/* In percent of what it was; infinite if that was nothing. */
double change_growth(const struct change *change);

#endif
