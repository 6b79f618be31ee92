#include "core/cpumap.h"

#include "core/text.h"

/* Where the CPU is, or belongs. */
static u32 position_of(const struct cpumap *map, s32 cpu)
{
    u32 low = 0;
    u32 high = map->count;
    while (low < high) {
        u32 middle = (low + high) / 2;
        if (map->cpus[middle] < cpu)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

s32 cpumap_find(const struct cpumap *map, s32 cpu)
{
    u32 at = position_of(map, cpu);
    return at < map->count && map->cpus[at] == cpu ? (s32)at : -1;
}

bool cpumap_add(struct cpumap *map, s32 cpu)
{
    if (cpu < CPU_ANY || cpu >= PERFLET_MOST_CPUS)
        return false;
    if (cpumap_find(map, cpu) < 0) {
        u32 at = map->count++;
        for (; at && map->cpus[at - 1] > cpu; at--)
            map->cpus[at] = map->cpus[at - 1];
        map->cpus[at] = (s16)cpu;
    }
    return true;
}

bool cpumap_parse(struct cpumap *map, const char *list)
{
    map->count = 0;
    do {
        u32 first;
        u32 last;
        if (!(list = text_decimal(list, &first)))
            return false;
        last = first;
        if (*list == '-' && !(list = text_decimal(list + 1, &last)))
            return false;
        if (first > last || last >= PERFLET_MOST_CPUS)
            return false;
        for (s32 cpu = (s32)first; cpu <= (s32)last; cpu++)
            cpumap_add(map, cpu);
    } while (*list++ == ',');
    return !list[-1] || list[-1] == '\n';
}

u32 cpumap_encode(const struct cpumap *map, u8 *bytes)
{
    u32 list_size = 2 * map->count;
    bool fits_mask = map->count && map->cpus[0] != CPU_ANY;
    u32 mask_size = fits_mask ? (u32)map->cpus[map->count - 1] / 8 + 1 : list_size;
    bool as_mask = mask_size < list_size;

    *bytes++ = as_mask ? CPUMAP_MASK : CPUMAP_LIST;
    bytes_fill(bytes, 0, MINIMUM(mask_size, list_size));
    for (size_t i = 0; i < map->count; i++) {
        u16 cpu = (u16)map->cpus[i];
        if (as_mask) {
            bytes[cpu / 8] |= (u8)(1 << cpu % 8);
        } else {
            bytes[2 * i] = (u8)cpu;
            bytes[2 * i + 1] = (u8)(cpu >> 8);
        }
    }
    return 1 + MINIMUM(mask_size, list_size);
}

bool cpumap_decode(struct cpumap *map, const u8 *bytes, u32 size)
{
    bool valid = size && size <= CPUMAP_MOST_ENCODED;
    map->count = 0;
    if (valid && bytes[0] == CPUMAP_MASK) {
        for (s32 cpu = 0; valid && (u32)cpu / 8 + 1 < size; cpu++)
            valid = !(bytes[1 + cpu / 8] >> cpu % 8 & 1) || cpumap_add(map, cpu);
        return valid;
    }
    valid = valid && bytes[0] == CPUMAP_LIST && size % 2;
    for (u32 at = 1; valid && at < size; at += 2)
        valid = cpumap_add(map, (s16)(bytes[at] | bytes[at + 1] << 8));
    return valid;
}
