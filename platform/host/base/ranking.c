#include "platform/host/base/ranking.h"

#include "platform/host/base/memory.h"
#include "platform/host/base/radix.h"

struct ranked_item {
    u64 key;
    u32 position;
} __attribute__((packed, aligned(4)));

void ranking_init(struct ranking *ranking, size_t count)
{
    *ranking =
        (struct ranking){count, memory_new(count, sizeof(u32)), memory_new(count, sizeof(u64)),
                         memory_new(count, 2 * sizeof *ranking->scratch)};
    for (u32 i = 0; i < count; i++)
        ranking->order[i] = i;
}

static u64 key_of(const void *item)
{
    return ((const struct ranked_item *)item)->key;
}

void ranking_sort(struct ranking *ranking)
{
    size_t count = ranking->count;
    u64 varying = 0;
    for (size_t i = 0; i < count; i++)
        varying |= ranking->keys[i] ^ ranking->keys[0];
    if (!varying)
        return;

    struct ranked_item *from = ranking->scratch, *to = from + count;
    for (size_t i = 0; i < count; i++)
        from[i] = (struct ranked_item){ranking->keys[ranking->order[i]], ranking->order[i]};
    while (varying) {
        int shift = __builtin_ctzll(varying);
        struct ranked_item *sorted = to;
        radix_pass(from, to, count, sizeof *to, key_of, shift);
        to = from;
        from = sorted;
        varying &= ~((RADIX - 1ULL) << shift);
    }
    for (size_t i = 0; i < count; i++)
        ranking->order[i] = from[i].position;
}

void ranking_free(struct ranking *ranking)
{
    free(ranking->order);
    free(ranking->keys);
    free(ranking->scratch);
}
