/* Every sample of a profile in a few characters, for the page to narrow by time, thread and CPU.
 * page/capture.js decodes them. All zeroes is an empty list; page_samples_free() ends it. */
#ifndef HOST_PAGE_SAMPLES_H
#define HOST_PAGE_SAMPLES_H

#include "platform/host/histogram/keyset.h"
#include "platform/host/output/bytes.h"
#include "platform/host/profile/profile.h"

struct page_thread {
    const struct capture *capture;
    const char *comm;
    u32 pid;
    u32 tid;
};

struct page_samples {
    byte_array digits;
    size_t count;
    struct keyset threads;
    /* The clock in µs at the first sample. Each capture's times count from its own first. */
    u64 start;
    /* Private: what the next sample is coded against. */
    const struct capture *capture;
    u64 origin;
    u64 time;
    u64 period;
    u32 cpu;
    u32 thread;
};

/* `row` is the sample's row in a tally. */
void page_samples_add(struct page_samples *samples, const struct profile_sample *sample, u32 row);
void page_samples_free(struct page_samples *samples);
/* Appends a number as base64 digits of five bits, lowest first; the sixth bit says more follow. */
void page_put_number(byte_array *digits, u64 number);

#endif
