#include "platform/target/cpus.h"

#include <sys/syscall.h>
#include <unistd.h>

#include "platform/target/files.h"

#define CPU_FOLDER "/sys/devices/system/cpu/"

static bool read_cpus(struct cpumap *map, const char *file)
{
    char list[4096];
    if (file_read(list, sizeof list, CPU_FOLDER "%s", file) > 0)
        return cpumap_parse(map, list);
    map->count = 0;
    enum { WORD_BITS = 8 * sizeof(long) };
    unsigned long allowed[PERFLET_MOST_CPUS / WORD_BITS + 1] = {1};
    syscall(SYS_sched_getaffinity, 0L, sizeof allowed, allowed);
    for (s32 cpu = 0; cpu < PERFLET_MOST_CPUS; cpu++)
        if (allowed[cpu / WORD_BITS] >> cpu % WORD_BITS & 1)
            cpumap_add(map, cpu);
    return true;
}

bool cpus_online(struct cpumap *map)
{
    return read_cpus(map, "online");
}

void cpus_present(struct cpumap *map)
{
    if (!read_cpus(map, "present"))
        cpus_online(map);
}

static s32 read_id(s32 cpu, const char *file)
{
    return file_number(-1, CPU_FOLDER "cpu%d/topology/%s", cpu, file);
}

const struct topology *cpus_topology(const struct cpumap *online)
{
    static struct topology topology;
    for (u32 i = 0; i < online->count; i++)
        topology_learn(&topology, online->cpus[i], read_id);
    return &topology;
}
