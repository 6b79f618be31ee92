/* Exact arithmetic on 64-bit counts, with neither floating point nor a wider type. */
#ifndef CORE_RATIO_H
#define CORE_RATIO_H

#include "core/types.h"

/* value * times / over, to the nearest. Too large a result, or no divisor, gives the largest. */
u64 ratio_scale(u64 value, u64 times, u64 over);

enum { RATIO_TEXT_SIZE = 32 };

/* Writes value * times / over with up to 9 decimals into `buffer`, and returns that. */
char *ratio_format(char buffer[RATIO_TEXT_SIZE], u64 value, u64 times, u64 over, unsigned decimals);

enum { SPREAD_MOST_VALUES = 100000 };

/* How values scatter. All zeroes is an empty one. */
struct spread {
    u32 count;
    u32 shift; /* of each distance before it is squared, so that the sum fits */
    u64 first;
    s64 distances; /* from the first value, summed */
    u64 squares;
};

void spread_add(struct spread *spread, u64 value);
/* The standard error of the values' sum, times `times` over `over`. */
u64 spread_error(const struct spread *spread, u64 times, u64 over);

#endif
