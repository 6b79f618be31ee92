/* A set of CPUs in ascending order, in fixed space that the caller owns. All zeroes is empty. */
#ifndef CORE_CPUMAP_H
#define CORE_CPUMAP_H

#include "core/types.h"

/* CPU numbers are below this. A board build may set it, up to the host's. */
#ifndef PERFLET_MOST_CPUS
#ifdef PERFLET_BOARD
#define PERFLET_MOST_CPUS 1024
#else
#define PERFLET_MOST_CPUS 8192
#endif
#endif

enum {
    CPU_ANY = -1, /* wherever the thread runs */
    CPUMAP_MOST_ENCODED = 1 + 2 * (PERFLET_MOST_CPUS + 1)
};

/* The first byte of an encoded map. */
enum cpumap_encoding {
    CPUMAP_LIST, /* two bytes a CPU, low byte first; CPU_ANY is 0xffff */
    CPUMAP_MASK  /* CPU n is bit n % 8 of byte n / 8 */
};

struct cpumap {
    u32 count;
    s16 cpus[PERFLET_MOST_CPUS + 1];
};

/* False if the number is out of range. A CPU that is already there is left alone. */
bool cpumap_add(struct cpumap *map, s32 cpu);
/* The CPU's position, or -1. */
s32 cpumap_find(const struct cpumap *map, s32 cpu);
/* Replaces the map by a list such as "0-3,8", which a newline may end. False if the list is empty,
 * malformed or out of range. */
bool cpumap_parse(struct cpumap *map, const char *list);

/* Writes the smaller of list and mask, at most CPUMAP_MOST_ENCODED bytes, and returns the size. */
u32 cpumap_encode(const struct cpumap *map, u8 *bytes);
/* False if the bytes are no map, or name a CPU out of range. */
bool cpumap_decode(struct cpumap *map, const u8 *bytes, u32 size);

#endif
