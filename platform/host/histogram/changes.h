/* What changed between two captures, perhaps of different builds, and whether chance explains it.
 */
#ifndef HOST_CHANGES_H
#define HOST_CHANGES_H

#include "platform/host/histogram/histogram.h"

enum side { OLD, NEW, SIDES };

/* In percent, or for counts in their own unit. */
struct change {
    double before;
    double after;
    bool noise; /* the difference is within what chance gives */
};

struct entry_change {
    const struct entry *entry;
    struct change self;
    struct change total;
};

/* The caller frees `entries.items`. */
struct changes {
    struct weight wholes[SIDES];
    bool absolute; /* both sides are percentages of the old whole, rather than each of its own */
    struct change whole;                /* always absolute */
    ARRAY(struct entry_change) entries; /* real changes first, the largest leading */
};

/* Renames the frames of both trees so that a function is the same in both builds: it loses the
 * suffixes that compilers add, and the name of its file if only one side has such a file. Addresses
 * with no name become one frame a file. */
void changes_match_functions(struct call_tree trees[SIDES]);
/* Fills in the rest from `wholes`, `absolute` and a histogram with a column for each side. */
void changes_find(struct changes *changes, const struct histogram *histogram);

#endif
