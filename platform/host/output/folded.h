/* Folded stacks, as flame graph tools take them: `comm;outermost;...;leaf WEIGHT`. */
#ifndef HOST_FOLDED_H
#define HOST_FOLDED_H

#include <stdio.h>

#include "platform/host/histogram/call_tree.h"
#include "platform/host/histogram/filter.h"

/* Prints one event's stacks whose leaf passes the filter, weighted by period; returns how many. */
size_t folded_print(FILE *out, const struct call_tree *tree, u32 event, struct filter *filter);

#endif
