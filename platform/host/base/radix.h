/* One stable pass of a radix sort, between two arrays that the caller owns. It is inline so that
 * the items' size and key are compiled into its loops. */
#ifndef HOST_RADIX_H
#define HOST_RADIX_H

#include <string.h>

#include "core/types.h"

enum { RADIX_BITS = 11, RADIX = 1 << RADIX_BITS };

/* Orders by the RADIX_BITS bits of each key from `shift` up. */
static inline void radix_pass(const void *from, void *to, size_t count, size_t size,
                              u64 (*key_of)(const void *item), int shift)
{
    const u8 *first = from;
    u32 starts[RADIX + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(key_of(first + i * size) >> shift) % RADIX + 1]++;
    for (size_t digit = 1; digit < RADIX; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++) {
        const u8 *item = first + i * size;
        memcpy((u8 *)to + starts[(key_of(item) >> shift) % RADIX]++ * size, item, size);
    }
}

#endif
