/* Sorts records by time in bounded memory: the description first, and equal times in order of
 * arrival. Past ORDER_MOST_MEMORY, what waits goes to a temporary file. Records are copied in; one
 * that is taken is valid until the next call. */
#ifndef HOST_PERF_ORDER_H
#define HOST_PERF_ORDER_H

#include "core/record.h"
#include "core/text.h"

enum { ORDER_MOST_MEMORY = 4 << 20 };

struct order;

struct order *order_new(void);
/* Ignores times from now on, for a file in which only some records have them. */
void order_keep_arrival(struct order *order);
void order_add(struct order *order, const struct record *record);
/* Marks the end of a pass over all rings: nothing that follows is older than the newest record
 * before the previous mark. */
void order_end_round(struct order *order);
/* Nothing more will be added. */
void order_finish(struct order *order);
/* False if no record is ready. */
bool order_take(struct order *order, struct record *record);
/* Why records were lost, if the temporary file failed; else NULL. */
const struct error *order_failure(const struct order *order);
void order_free(struct order *order);

#endif
