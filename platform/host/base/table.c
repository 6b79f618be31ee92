#include "platform/host/base/table.h"

#include <string.h>

#include "platform/host/base/memory.h"

static size_t home_of(const struct table *table, u64 key)
{
    return (size_t)hash_mix(key >> 32, key) & (table->capacity - 1);
}

static struct table_entry *find(const struct table *table, u64 key)
{
    size_t at = home_of(table, key);
    while (table->entries[at].value && table->entries[at].key != key)
        at = (at + 1) & (table->capacity - 1);
    return &table->entries[at];
}

static bool has_room(size_t capacity, size_t count)
{
    return count <= capacity - capacity / 4;
}

void table_reserve(struct table *table, size_t count)
{
    struct table old = *table;
    if (has_room(old.capacity, count))
        return;
    for (table->capacity = 16; !has_room(table->capacity, count);)
        table->capacity *= 2;
    table->entries = memory_cleared(table->capacity, sizeof *table->entries);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].value)
            *find(table, old.entries[i].key) = old.entries[i];
    free(old.entries);
}

u32 table_get(const struct table *table, u64 key)
{
    return table->count ? find(table, key)->value : 0;
}

u32 *table_slot(struct table *table, u64 key)
{
    if (!has_room(table->capacity, table->count + 1))
        table_reserve(table, table->count + 1);
    struct table_entry *entry = find(table, key);
    if (!entry->value) {
        entry->key = key;
        table->count++;
    }
    return &entry->value;
}

void table_remove(struct table *table, u64 key)
{
    if (!table_get(table, key))
        return;
    size_t mask = table->capacity - 1;
    size_t hole = (size_t)(find(table, key) - table->entries);
    /* Entries that probed past the hole move back into it. */
    for (size_t at = (hole + 1) & mask; table->entries[at].value; at = (at + 1) & mask) {
        if (((at - home_of(table, table->entries[at].key)) & mask) >= ((at - hole) & mask)) {
            table->entries[hole] = table->entries[at];
            hole = at;
        }
    }
    table->entries[hole].value = 0;
    table->count--;
}

void table_free(struct table *table)
{
    free(table->entries);
    *table = (struct table){0};
}

u64 hash_bytes(const void *bytes, size_t size)
{
    u64 hash = hash_mix(0, size);
    const u8 *at = bytes;
    u64 word;
    for (; size >= sizeof word; size -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = hash_mix(hash, word);
    }
    for (word = 0; size--;)
        word = word << 8 | at[size];
    return hash_mix(hash, word);
}
