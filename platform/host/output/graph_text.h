/* Call graphs as text, in perf's four forms, and the -g option that chooses among them. */
#ifndef HOST_GRAPH_TEXT_H
#define HOST_GRAPH_TEXT_H

#include <stdio.h>

#include "platform/host/histogram/graph.h"

enum graph_form { GRAPH_TREE, GRAPH_FRACTAL, GRAPH_FLAT, GRAPH_FOLDED, GRAPH_NONE };
enum graph_order { ORDER_DEFAULT, ORDER_CALLER, ORDER_CALLEE };
enum graph_value { VALUE_PERCENT, VALUE_PERIOD, VALUE_COUNT };

struct graph_style {
    enum graph_form form;
    enum graph_order order;
    enum graph_value value;
    bool by_line;
    bool omit_entry;  /* a tree does not start by repeating the function that leads its row */
    double threshold; /* percent */
    u32 most_paths;   /* of an entry, or of a fork in a tree; 0 for all */
};

/* Changes what a list such as "fractal,2,callee" names. */
bool graph_style_parse(struct graph_style *style, const char *list, struct error *error);
/* Reads "2.5" or "2.5%", from 0 to 100. */
bool parse_percent(const char *text, double *percent, struct error *error);

/* Builds the entry's graph in `graph` and prints it; percentages are of the period `whole`. */
void graph_print(FILE *out, struct graph *graph, const struct histogram *histogram,
                 const struct entry *entry, const struct graph_style *style, u64 whole);

/* False if graph_print() would surely print nothing. */
bool graph_is_shown(const struct entry *entry, const struct graph_style *style, u64 whole);

#endif
