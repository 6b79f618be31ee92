#include "core/threadmap.h"

enum { TID_SIZE = 4 };

/* Copies at most `most` characters, ends them with a NUL, and returns the bytes written. */
static u32 copy_name(char *to, const char *name, u32 most)
{
    u32 length = 0;
    for (; length < most && name[length]; length++)
        to[length] = name[length];
    to[length] = '\0';
    return length + 1;
}

bool threadmap_add(struct threadmap *map, s32 pid, s32 tid, const char *name)
{
    if (map->count == PERFLET_MOST_THREADS)
        return false;
    struct threadmap_entry *thread = &map->threads[map->count++];
    thread->tid = tid;
    thread->pid = pid;
    copy_name(thread->name, name, THREAD_NAME_SIZE - 1);
    return true;
}

s32 threadmap_find(const struct threadmap *map, s32 tid)
{
    s32 at = (s32)map->count - 1;
    while (at >= 0 && map->threads[at].tid != tid)
        at--;
    return at;
}

u32 threadmap_encode(const struct threadmap *map, u8 *bytes)
{
    u32 size = 0;
    for (u32 i = 0; i < map->count; i++) {
        for (unsigned shift = 0; shift < 8 * TID_SIZE; shift += 8)
            bytes[size++] = (u8)((u32)map->threads[i].tid >> shift);
        size += copy_name((char *)bytes + size, map->threads[i].name,
                          THREADMAP_MOST_ENCODED / map->count - TID_SIZE - 1);
    }
    return size;
}

bool threadmap_decode(struct threadmap *map, const u8 *bytes, u32 size)
{
    map->count = 0;
    for (u32 at = 0; at < size;) {
        u32 end = at + TID_SIZE;
        while (end < size && bytes[end])
            end++;
        if (end >= size)
            return false;
        u32 tid = 0;
        for (unsigned shift = 0; shift < 8 * TID_SIZE; shift += 8)
            tid |= (u32)bytes[at++] << shift;
        if (!threadmap_add(map, (s32)tid, (s32)tid, (const char *)bytes + at))
            return false;
        at = end + 1;
    }
    return true;
}
