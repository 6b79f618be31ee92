/* Where each CPU sits, read once and remembered, also while the CPU is offline. The caller owns the
 * cache; all zeroes is an empty one.
 *
 * Ids are kept as the kernel gives them: any may be -1, and a core's id may repeat between clusters
 * and sockets. So a place is named by all of its ids together, and no id is ever an index. */
#ifndef CORE_TOPOLOGY_H
#define CORE_TOPOLOGY_H

#include "core/cpumap.h"
#include "core/record.h"

/* Outermost first. */
enum topology_level { LEVEL_SOCKET, LEVEL_DIE, LEVEL_CLUSTER, LEVEL_CORE, TOPOLOGY_LEVELS };

struct cpu_place {
    s32 ids[TOPOLOGY_LEVELS];
    bool known;
};

struct topology {
    struct cpu_place places[PERFLET_MOST_CPUS]; /* by CPU number */
};

/* Gives the number in that file of the CPU's sysfs `topology` folder, or -1. */
typedef s32 topology_reader(s32 cpu, const char *file);

/* The CPU's place, which is read only if it is not yet known. */
const struct cpu_place *topology_learn(struct topology *topology, s32 cpu, topology_reader *read);
/* Takes a place from a capture. False if the CPU is out of range. */
bool topology_apply(struct topology *topology, const struct cpu_record *record);
/* The record for a known CPU. */
void topology_describe(const struct topology *topology, s32 cpu, struct cpu_record *record);

#endif
