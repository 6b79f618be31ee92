/* The histogram engine's last step: samples -> tally -> call tree -> histogram. It collapses call
 * trees by any keys into entries with self and accumulated figures, a column for each event or
 * capture. A sample counts once in an entry, however many of its frames fall there. */
#ifndef HOST_HISTOGRAM_H
#define HOST_HISTOGRAM_H

#include "platform/host/histogram/call_tree.h"
#include "platform/host/histogram/filter.h"

/* What is not among the histogram's keys is zero. */
struct entry_key {
    u64 time;
    u32 pid;
    u32 tid;
    u32 cpu;
    s32 socket;
    struct named_function function; /* FIELD_DSO alone keeps only its `dso_name` */
    const char *comm;
    const char *process;
    const char *thread;
    const char *line;
};

struct figures {
    struct weight self;
    struct weight total; /* with everything that it called */
    u64 self_kernel;     /* the parts of the two periods that were sampled in the kernel */
    u64 total_kernel;
};

struct entry {
    struct entry_key key;
    const struct dso *dso; /* of its latest frame */
    u32 number;            /* its position */
    u32 first_node;        /* of the linked tree */
    u32 open_node;         /* while adding: the innermost node of it on the path */
    u32 depth;             /* of its outermost frame in any stack, from 1 */
    struct figures columns[];
};

/* What a node of the linked tree has to do with the entries. */
struct node_link {
    u32 next;  /* the entry's next node */
    u32 outer; /* the nearest caller in the same entry, or 0 */
};

struct histogram_options {
    u32 keys;
    unsigned column_count;
    bool accumulate; /* without it callers make no entries, and `total` is `self` */
    bool link;       /* keep what graphs need, for the tree of column 0 */
    /* If set, --dsos and --symbols choose the frames that make entries. Those entries have the
     * figures that they would have without the filter. */
    struct filter *filter;
    const u32 *only_pid; /* if set, leave out other processes */
};

struct histogram {
    struct histogram_options options;
    struct keyset entries;
    struct weight *counted; /* for each column, the samples that are in some entry */
    const struct call_tree *linked;
    struct node_link *links;
    ARRAY(struct entry *) sorted;
};

/* The detail that a call tree needs for these keys and this filter, which may be NULL. */
enum frame_detail histogram_detail(u32 keys, const struct filter *filter);

void histogram_init(struct histogram *histogram, const struct histogram_options *options);
/* Fills a column with one event's samples. */
void histogram_add(struct histogram *histogram, unsigned column, const struct call_tree *tree,
                   u32 event);
/* The entry that an entry of a histogram with more keys, of the same trees, is a part of. */
struct entry *histogram_parent(struct histogram *histogram, const struct entry *part);
/* Lists the entries in `sorted`: figures largest first, beginning with `first_column`; keys
 * ascending; ties in a fixed order. */
void histogram_sort(struct histogram *histogram, const struct fields *order, unsigned first_column);
/* Leaves all zeroes, which it also takes. */
void histogram_free(struct histogram *histogram);

/* The value of a field from FIELD_SELF on. */
u64 figures_value(const struct figures *figures, enum field field);

static inline double percent_of(u64 part, u64 whole)
{
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

#endif
