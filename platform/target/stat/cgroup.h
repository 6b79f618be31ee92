/* Finds a cgroup for -G. The caller owns the descriptor. */
#ifndef TARGET_STAT_CGROUP_H
#define TARGET_STAT_CGROUP_H

#include "core/text.h"

/* The cgroup's folder, named from the root of the hierarchy that has perf_event; or -1. */
int cgroup_open(const char *name, struct error *error);

/* Adds to the reason why an event did not open in a cgroup. Always false. */
bool cgroup_explain(struct error *error);

#endif
