/* Sorts many items by several numeric keys without comparing the items themselves, which for large
 * ones would miss the cache each time. Give the least significant key first: each sort is stable.
 */
#ifndef HOST_RANKING_H
#define HOST_RANKING_H

#include "core/types.h"

struct ranking {
    size_t count;
    u32 *order; /* the items' positions, at first as they come */
    u64 *keys;  /* by position; the caller fills them before each sort */
    struct ranked_item *scratch;
};

void ranking_init(struct ranking *ranking, size_t count);
/* Smallest key first. */
void ranking_sort(struct ranking *ranking);
void ranking_free(struct ranking *ranking);

#endif
