/* The call paths of one histogram entry, merged into a tree. Only branches that pass the threshold
 * are worked out, so the cost follows what is shown. The paths are those that perf shows:
 *  - innermost first: from the entry's innermost frame in each sample, up through its callers;
 *  - outermost first: the whole stack of the entry's own samples, and for accumulated ones the
 *    stack from the entry's outermost frame down. */
#ifndef HOST_GRAPH_H
#define HOST_GRAPH_H

#include "platform/host/histogram/histogram.h"

struct graph_options {
    bool outermost_first;
    bool by_line;     /* keep calls from different lines of a function apart */
    bool relative;    /* the threshold is a share of the branch above, not of `whole` */
    double threshold; /* percent */
    u64 whole;
};

/* Branch 0 is the root, which has no frame. Forks are next to each other, heaviest first. */
struct branch {
    const struct frame *frame;
    struct weight weight;
    struct weight ending; /* of the paths that end here */
    u32 from;             /* the branch that it forks from */
    u32 first_fork;
    u32 fork_count;
};

/* Starts as all zeroes, and may serve for one entry after another of the same histogram. */
struct graph {
    ARRAY(struct branch) branches;
    struct graph_scratch *scratch;
};

/* The histogram has the `link` option. */
void graph_build(struct graph *graph, const struct histogram *histogram, const struct entry *entry,
                 const struct graph_options *options);
void graph_free(struct graph *graph);

#endif
