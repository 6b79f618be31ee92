#include "core/topology.h"

const struct cpu_place *topology_learn(struct topology *topology, s32 cpu, topology_reader *read)
{
    static const char *const files[TOPOLOGY_LEVELS] = {"physical_package_id", "die_id",
                                                       "cluster_id", "core_id"};
    struct cpu_place *place = &topology->places[cpu];
    if (place->known)
        return place;
    for (unsigned level = 0; level < TOPOLOGY_LEVELS; level++)
        place->ids[level] = read(cpu, files[level]);
    /* Such a kernel may give every core the id 0, so name the core by its first CPU. */
    if (place->ids[LEVEL_SOCKET] < 0 && place->ids[LEVEL_CLUSTER] < 0) {
        s32 first = read(cpu, "thread_siblings_list");
        place->ids[LEVEL_CORE] = first < 0 ? cpu : first;
    }
    place->known = true;
    return place;
}

bool topology_apply(struct topology *topology, const struct cpu_record *record)
{
    if (record->cpu >= PERFLET_MOST_CPUS)
        return false;
    topology->places[record->cpu] = (struct cpu_place){
        {(s32)record->socket, (s32)record->die, (s32)record->cluster, (s32)record->core}, true};
    return true;
}

void topology_describe(const struct topology *topology, s32 cpu, struct cpu_record *record)
{
    const s32 *ids = topology->places[cpu].ids;
    *record = (struct cpu_record){(u32)cpu, ids[LEVEL_SOCKET], ids[LEVEL_DIE], ids[LEVEL_CLUSTER],
                                  ids[LEVEL_CORE]};
}
