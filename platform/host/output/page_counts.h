/* The counts of a `stat record` capture at the end of each interval, for the page's charts. All
 * zeroes is an empty series; page_counts_free() ends it. */
#ifndef HOST_PAGE_COUNTS_H
#define HOST_PAGE_COUNTS_H

#include <stdio.h>

#include "platform/host/machine/capture.h"
#include "platform/host/machine/counts.h"

struct page_counts {
    const struct capture *capture; /* the first that holds counts; NULL if none does */
    struct counts *counts;
    bool failed;          /* counts->error says why */
    bool skipped;         /* a further capture held counts too */
    u64 start;            /* the clock in µs when counting began; 0 if unknown */
    ARRAY(double) rounds; /* for each interval: its end in µs, then each event's total so far */
};

/* Takes any record of any capture. */
void page_counts_apply(struct page_counts *series, const struct capture *capture,
                       const struct record *record);
bool page_counts_any(const struct page_counts *series);
/* As a JSON object, or null. */
void page_counts_print(FILE *out, const struct page_counts *series);
void page_counts_free(struct page_counts *series);

#endif
