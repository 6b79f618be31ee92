/* A histogram as a table in the layout of `perf report --stdio`, flat or as a hierarchy. */
#ifndef HOST_ENTRY_TABLE_H
#define HOST_ENTRY_TABLE_H

#include "platform/host/output/graph_text.h"

struct table_layout {
    struct fields columns;
    const char *separator; /* or NULL, to align the columns */
    bool no_titles;
    bool colour;
    bool hide_unnamed;
    double least_percent;
    struct graph_style graph; /* printed if the histogram is linked */
};

/* The histogram is sorted. `wholes` has for each of its columns the period that is 100%. */
void entry_table_print(FILE *out, const struct table_layout *layout,
                       const struct histogram *histogram, const u64 *wholes);
/* `levels` has a sorted histogram for each key of the layout, keyed by it and those before it. */
void entry_table_print_hierarchy(FILE *out, const struct table_layout *layout,
                                 struct histogram *levels, const u64 *wholes);

/* The escape sequence for a share that stands out, as perf has it; or NULL. */
const char *percent_colour(double percent);
#define PLAIN_COLOUR "\033[39m"

#endif
