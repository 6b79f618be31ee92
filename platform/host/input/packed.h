/* A record with its text and arrays as one block of bytes, in this machine's own layout. Blocks
 * start and end on 8-byte boundaries. */
#ifndef HOST_PACKED_H
#define HOST_PACKED_H

#include "core/record.h"

/* Leads each block. */
struct packed {
    u64 time;
    u32 size;
    u8 kind;
    bool repeat;
    bool long_sample; /* has user state or raw data */
};

/* For a record that keeps to the limits in record.h and sample.h. */
enum { PACKED_MOST_BYTES = 192 << 10 };

void packed_write(struct packed *packed, const struct record *record);
/* The record points into the block, and to `sample` if it is one. */
void packed_read(const struct packed *packed, struct record *record, struct sample *sample);

#endif
