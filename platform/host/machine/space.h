/* Address spaces: which code lies where. */
#ifndef HOST_SPACE_H
#define HOST_SPACE_H

#include "platform/host/machine/dso.h"

struct mapping {
    u64 start;
    u64 end;
    u64 bias; /* an address minus this is its place's offset */
    struct dso *dso;
};

/* A process's executable mappings. */
struct address_space {
    struct mapping_tree *mappings;
    struct mapping_tree *before_exec; /* those of the program before, during an exec */
    u32 users;
    /* Unique among all spaces, and new after each change: a key for caches. Never 0. */
    u32 version;
};

/* Gives it a new version. */
void space_renew(struct address_space *space);
/* Makes `space` a copy of `from`, or empty if that is NULL, which frees what it held. */
void space_reset(struct address_space *space, const struct address_space *from);
/* The kernel finishes an exec with the old program's registers, so the old mappings stay, under any
 * new ones, from space_begin_exec() until the new program is seen to run. */
void space_begin_exec(struct address_space *space);
void space_end_exec(struct address_space *space);
/* Whatever the mapping overlaps is cut away. */
void space_map(struct address_space *space, const struct mapping *mapping);
/* NULL if the address is in none. */
const struct mapping *space_find(const struct address_space *space, u64 address);
/* Whether only the program before the exec had the address. */
bool space_left_by_exec(const struct address_space *space, u64 address);
/* In all spaces; those that a child still shares with its parent count once. */
size_t space_mappings_held(void);

#endif
