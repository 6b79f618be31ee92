#include "platform/target/record/mappings.h"

#include <string.h>

#include "platform/target/clock.h"
#include "platform/target/emit.h"
#include "platform/target/record/identify.h"
#include "platform/target/record/paths.h"

enum { PAGE_SHIFT = 12, NEAR = 1 << 20 };

/* By pid, then by address. */
static struct code_mapping table[MAPPINGS_MOST];
static u32 count;

/* Of 32 and 64-bit processes. A vDSO is large, so a piece repeats it only once. */
static struct vdso {
    u8 told;
    bool repeated;
} vdsos[2];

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
    u64 size = mapping->end - mapping->start;
    struct vdso *vdso = &vdsos[mapping->start >> 32 != 0];
    struct identity identity;
    if (!mapping->path)
        return;
    if (!strcmp(path->text, "[vdso]") && vdso->told != TOLD && !vdso->repeated &&
        identify_vdso(mapping, vdso->told)) {
        vdso->repeated = vdso->told != UNTOLD;
        vdso->told = TOLD;
    }
    /* An old kernel's records are on another clock, which may be far from ours. */
    u64 age = clock_now() - emitter.draft.time;
    identify_file(&identity, mapping, age >> 32 ? 0 : (u32)age);
    emitter.draft.as.map.pid = mapping->pid;
    emitter.draft.as.map.start = mapping->start;
    emitter.draft.as.map.size = size;
    emitter.draft.as.map.offset = (u64)mapping->page << PAGE_SHIFT;
    emit_map(path->text, &identity, mapping->told);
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
    if (address >= mapping->end)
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

static void remove_range(struct code_mapping *first, const struct code_mapping *end)
{
    for (const struct code_mapping *gone = first; gone < end; gone++)
        paths_at(gone->path)->users--;
    move_rest(first, end);
}

/* If the address is inside one of the process's mappings, splits it there. Returns the first
 * mapping from the address on. */
static struct code_mapping *split_at(u32 pid, u64 address)
{
    struct code_mappings all = mappings_of(pid);
    struct code_mapping *mapping = all.first;
    while (mapping < all.end && mapping->end <= address)
        mapping++;
    if (mapping == all.end || mapping->start >= address)
        return mapping;
    move_rest(mapping + 1, mapping);
    paths_at(mapping->path)->users++;
    mapping++->end = address;
    mapping->page += (u32)((address - mapping->start) >> PAGE_SHIFT);
    mapping->start = address;
    return mapping;
}

bool mappings_add(u32 pid, const struct new_mapping *mapping)
{
    u16 path = count + 3 <= MAPPINGS_MOST ? paths_intern(mapping->path, mapping->inode) : 0;
    if (!path)
        return false;
    bool has_file = mapping->path[0] == '/' && mapping->path[1] != '/';
    u32 page = has_file ? (u32)(mapping->offset >> PAGE_SHIFT) : 0;
    struct code_mapping added = {mapping->start, mapping->start + mapping->size, page, pid, path,
                                 UNTOLD};
    struct code_mapping *first = split_at(pid, added.start);
    struct code_mapping *end = split_at(pid, added.end);
    /* A file that is mapped again may have been rebuilt under the same path and inode. */
    if (has_file || first == end ||
        bytes_compare(first, &added, offsetof(struct code_mapping, told)) != 0) {
        remove_range(first, end);
        move_rest(first + 1, first);
        *first = added;
        paths_at(path)->users++;
    }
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
    remove_range(all.first, all.end);
}

void mappings_condense(u32 pid)
{
    mappings_tell_all(pid);
    struct code_mappings all = mappings_of(pid);
    struct code_mapping *kept = all.first;
    for (struct code_mapping *next = all.first; next < all.end; next++) {
        paths_at(next->path)->users--;
        next->path = 0;
        if (kept > all.first && next->start - kept[-1].end <= NEAR)
            kept[-1].end = next->end;
        else
            *kept++ = *next;
    }
    remove_range(MINIMUM(kept, all.first + MAPPINGS_MOST / 2), all.end);
}

void mappings_restart(bool new_piece)
{
    for (u32 i = 0; i < count; i++)
        table[i].told = told_after_restart(table[i].told, new_piece);
    for (struct vdso *vdso = vdsos; vdso < vdsos + LENGTH_OF(vdsos); vdso++) {
        vdso->told = told_after_restart(vdso->told, new_piece);
        vdso->repeated &= !new_piece;
    }
}
