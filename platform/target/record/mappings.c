#include "platform/target/record/mappings.h"

#include <string.h>

#include "platform/target/record/emit.h"
#include "platform/target/record/identify.h"
#include "platform/target/record/paths.h"
#include "platform/target/signals.h"

enum { PAGE_SHIFT = 12, NEAR = 1 << 20 };
#define LARGEST_SIZE 0xffff0000U

/* By pid, then by address. */
static struct code_mapping table[MAPPINGS_MOST];
static u32 count;

/* The vDSO is large, so a piece repeats it only once. */
static struct {
    u8 told;
    bool repeated;
} vdso;

static struct code_mapping *first_from(u32 pid)
{
    u32 low = 0;
    for (u32 high = count; low < high;) {
        u32 middle = (low + high) / 2;
        if (table[middle].pid < pid)
            low = middle + 1;
        else
            high = middle;
    }
    return table + low;
}

struct code_mappings mappings_of(u32 pid)
{
    return (struct code_mappings){first_from(pid), first_from(pid + 1)};
}

static void tell(struct code_mapping *mapping)
{
    const struct path *path = paths_at(mapping->path);
    struct identity identity;
    if (mapping->told == TOLD || !mapping->path)
        return;
    if (!strcmp(path->text, "[vdso]") && vdso.told != TOLD && !vdso.repeated &&
        identify_vdso(mapping->start, mapping->size, vdso.told != UNTOLD)) {
        vdso.repeated = vdso.told != UNTOLD;
        vdso.told = TOLD;
    }
    /* An old kernel's records are on another clock, which may be far from ours. */
    u64 age = clock_now() - emitter.time;
    identify_file(&identity, mapping->pid, path->text, path->inode,
                  age < 4 * NS_PER_SECOND ? age : 0);
    emit_map(&(struct map_record){.pid = mapping->pid,
                                  .start = mapping->start,
                                  .size = mapping->size,
                                  .offset = (u64)mapping->page << PAGE_SHIFT},
             path->text, &identity, mapping->told);
    mapping->told = TOLD;
}

bool mappings_touch(const struct code_mappings *mappings, u64 address)
{
    struct code_mapping *mapping = mappings->first;
    u32 left = (u32)(mappings->end - mapping);
    if (!left || address < mapping->start)
        return false;
    for (; left > 1; left -= left / 2)
        if (mapping[left / 2].start <= address)
            mapping += left / 2;
    if (address - mapping->start >= mapping->size)
        return false;
    if (mapping->told != TOLD)
        tell(mapping);
    return true;
}

void mappings_tell_all(u32 pid)
{
    for (struct code_mappings all = mappings_of(pid); all.first < all.end; all.first++)
        if (all.first->told == UNTOLD)
            tell(all.first);
}

static void move_rest(struct code_mapping *to, const struct code_mapping *from)
{
    memmove(to, from, (size_t)(table + count - from) * sizeof *table);
    count += (u32)(to - from);
}

/* Puts `added` in place of the mappings from `first` up to `end`. */
static void splice_in(struct code_mapping *first, struct code_mapping *end,
                      const struct code_mapping *added, u32 added_count)
{
    for (u32 i = 0; i < added_count; i++)
        paths_at(added[i].path)->users++;
    for (const struct code_mapping *gone = first; gone < end; gone++)
        paths_at(gone->path)->users--;
    move_rest(first + added_count, end);
    for (u32 i = 0; i < added_count; i++)
        first[i] = added[i];
}

bool mappings_add(u32 pid, const struct new_mapping *mapping)
{
    u16 path = count + 2 <= MAPPINGS_MOST ? paths_intern(mapping->path, mapping->inode) : 0;
    if (!path)
        return false;
    bool has_file = mapping->path[0] == '/' && mapping->path[1] != '/';
    struct code_mapping added = {mapping->start,
                                 (u32)MINIMUM(mapping->size, LARGEST_SIZE),
                                 has_file ? (u32)(mapping->offset >> PAGE_SHIFT) : 0,
                                 pid,
                                 path,
                                 UNTOLD};
    u64 added_end = added.start + added.size;
    struct code_mappings all = mappings_of(pid);
    struct code_mapping *first = all.first;
    while (first < all.end && first->start + first->size <= added.start)
        first++;
    struct code_mapping *end = first;
    while (end < all.end && end->start < added_end)
        end++;
    if (first < end && !bytes_compare(first, &added, offsetof(struct code_mapping, told)))
        return true;

    struct code_mapping parts[3];
    struct code_mapping *part = parts;
    if (first < end && first->start < added.start) {
        *part = *first;
        part++->size = (u32)(added.start - first->start);
    }
    *part++ = added;
    if (first < end && added_end - end[-1].start < end[-1].size) {
        u32 covered = (u32)(added_end - end[-1].start);
        *part = end[-1];
        part->start = added_end;
        part->size -= covered;
        part++->page += covered >> PAGE_SHIFT;
    }
    splice_in(first, end, parts, (u32)(part - parts));
    return true;
}

bool mappings_copy(u32 pid, u32 parent)
{
    struct code_mappings source = mappings_of(parent);
    u32 copied = (u32)(source.end - source.first);
    if (count + copied > MAPPINGS_MOST)
        return false;
    struct code_mapping *copy = first_from(pid);
    move_rest(copy + copied, copy);
    source.first += parent > pid ? copied : 0;
    for (; copied--; copy++) {
        *copy = *source.first++;
        copy->pid = pid;
        copy->told = UNTOLD;
        paths_at(copy->path)->users++;
    }
    return true;
}

void mappings_drop(u32 pid)
{
    struct code_mappings all = mappings_of(pid);
    splice_in(all.first, all.end, NULL, 0);
}

void mappings_condense(u32 pid)
{
    mappings_tell_all(pid);
    struct code_mappings all = mappings_of(pid);
    struct code_mapping *kept = all.first;
    for (struct code_mapping *next = all.first; next < all.end; next++) {
        paths_at(next->path)->users--;
        next->path = 0;
        u64 distance = kept > all.first ? next->start - kept[-1].start : ~0U;
        if (distance + next->size <= LARGEST_SIZE && distance - kept[-1].size <= NEAR)
            kept[-1].size = (u32)distance + next->size;
        else
            *kept++ = *next;
    }
    splice_in(MINIMUM(kept, all.first + MAPPINGS_MOST / 2), all.end, NULL, 0);
}

void mappings_restart(bool new_piece)
{
    for (u32 i = 0; i < count; i++)
        table[i].told = told_after_restart(table[i].told, new_piece);
    vdso.told = told_after_restart(vdso.told, new_piece);
    vdso.repeated &= !new_piece;
}
