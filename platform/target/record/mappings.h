/* The executable mappings of the processes that the recorder follows, in one fixed table that the
 * module owns. A mapping enters the stream only when a sample needs it. */
#ifndef RECORD_MAPPINGS_H
#define RECORD_MAPPINGS_H

#include "core/types.h"

enum { MAPPINGS_MOST = 2048 };

struct code_mapping {
    u64 start;
    u64 end;
    u32 page; /* the offset in the file, in units of 4 KiB */
    u32 pid;
    u16 path; /* 0 once condensed */
    u8 told;  /* enum told */
};

/* One process's mappings, ascending. Valid until the table changes. */
struct code_mappings {
    struct code_mapping *first;
    struct code_mapping *end;
};

/* A mapping as the kernel reports it. */
struct new_mapping {
    u64 start;
    u64 size;
    u64 offset;
    u32 inode;
    const char *path;
};

struct code_mappings mappings_of(u32 pid);
/* Whether the address is in one of them; if so, the stream now has that mapping. */
bool mappings_touch(const struct code_mappings *mappings, u64 address);
/* Puts them all in the stream, for a process that is about to be forgotten. */
void mappings_tell_all(u32 pid);

/* Replaces what the mapping overlaps. False if there is no room. */
bool mappings_add(u32 pid, const struct new_mapping *mapping);
/* Gives a process that has none its parent's. False if there is no room. */
bool mappings_copy(u32 pid, u32 parent);
void mappings_drop(u32 pid);
/* Makes room when one process fills the table: tells its mappings, then keeps only where they lie,
 * with near ones joined. */
void mappings_condense(u32 pid);

void mappings_restart(bool new_piece);

#endif
