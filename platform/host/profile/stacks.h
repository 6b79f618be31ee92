/* Interned code locations and call stacks, so that later stages handle each distinct one once.
 * Both are numbered from 1 in order of first use, and a stack's callers have lower numbers. */
#ifndef HOST_STACKS_H
#define HOST_STACKS_H

#include "platform/host/base/table.h"
#include "platform/host/machine/dso.h"

struct location {
    struct place place;
    bool kernel;
    bool is_return;  /* a return address: the call itself is just before it */
    u32 first_stack; /* set by stacks_push() */
};

/* A stack is its innermost location, called from another stack; stack 0 is the empty one. */
struct stack {
    u32 callers;
    u32 location;
};

struct stacks {
    ARRAY(struct location) locations;
    ARRAY(struct stack) nodes;
    struct table location_numbers;
    u32 *node_index;
    size_t node_index_size;
    size_t indexed_nodes;
};

void stacks_init(struct stacks *stacks);
u32 stacks_location(struct stacks *stacks, const struct location *location);
u32 stacks_push(struct stacks *stacks, u32 callers, u32 location);
/* Renumbers everything so that only the stacks that `kept` points to remain, and rewrites those. */
void stacks_keep(struct stacks *stacks, u32 *const *kept, size_t count);
void stacks_free(struct stacks *stacks);

#endif
