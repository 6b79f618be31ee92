/* Binary search of anything whose keys ascend. Inlined, so the callback costs nothing. */
#ifndef HOST_SEARCH_H
#define HOST_SEARCH_H

#include "core/types.h"

typedef u64 key_callback(const void *items, size_t position);

/* How many of the `count` keys are at most `key`. */
static inline size_t search_count_up_to(const void *items, size_t count, key_callback *key_at,
                                        u64 key)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (key_at(items, middle) <= key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

#endif
