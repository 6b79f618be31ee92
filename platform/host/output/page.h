/* The self-contained page: the files of page/, then the data that its script reads. page/data.js
 * describes that data. The caller owns all that a side points to. */
#ifndef HOST_PAGE_H
#define HOST_PAGE_H

#include "platform/host/histogram/call_tree.h"
#include "platform/host/output/page_counts.h"
#include "platform/host/output/page_samples.h"

struct page_side {
    const struct tally *tally;    /* which kept FIELD_COMM */
    const struct call_tree *tree; /* samples whose row has node 0 here are left out */
    struct page_samples samples;
    struct page_counts counts;
};

/* `baseline` may be NULL. */
void page_print(FILE *out, const struct page_side *current, const struct page_side *baseline,
                bool filtered);

#endif
