/* One counter's reading, and its arithmetic. */
#ifndef CORE_STAT_COUNT_H
#define CORE_STAT_COUNT_H

#include "core/types.h"

struct count {
    u64 value;
    u64 enabled_ns;
    u64 running_ns;
};

void count_add(struct count *sum, const struct count *more);
struct count count_since(const struct count *now, const struct count *before);
/* The value that the counter would have reached had it never waited for its turn. */
u64 count_scaled(const struct count *count);

#endif
