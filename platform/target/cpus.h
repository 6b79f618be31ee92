/* This machine's CPUs, from sysfs. The module owns the topology cache. */
#ifndef TARGET_CPUS_H
#define TARGET_CPUS_H

#include "core/topology.h"

/* Those online now; without /sys, those that we may run on. False if some are beyond the
 * map's limit. */
bool cpus_online(struct cpumap *map);
/* Those fitted, online or not. */
void cpus_present(struct cpumap *map);
/* The cache, which now also holds each CPU of `online`. */
const struct topology *cpus_topology(const struct cpumap *online);

#endif
