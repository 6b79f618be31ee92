/* Follows every path through code from one address, visiting each instruction once and keeping what
 * the registers hold in terms of what they held at the start. A walk owns its lists; the code is
 * the file's. */
#ifndef HOST_UNWIND_WALK_H
#define HOST_UNWIND_WALK_H

#include "platform/host/base/memory.h"
#include "platform/host/base/table.h"
#include "platform/host/unwind/rule.h"

/* Code, and how to read it. */
struct listing {
    const struct architecture *architecture;
    const struct instruction_set *set;
    struct code code;
};

/* Outside the code, the flow stops. */
void listing_decode(const struct listing *listing, u64 address, struct instruction *instruction);

enum { MOST_SAVES = 12, MOST_OPEN_CALLS = 4 };

/* A call that a path has passed, and whose sp no later call has had or risen above. */
struct open_call {
    struct term sp;
    u64 callee; /* or 0 */
};

/* A word that was stored and may matter to a frame. */
struct save {
    struct term place;
    struct term value;
};

/* The state before an instruction, on the first path that reached it. */
struct path {
    u64 address;
    struct term registers[REGISTER_COUNT];
    struct save saves[MOST_SAVES];
    u8 save_count;
    u8 guarded;   /* how many instructions are still conditional */
    bool unsure;  /* a conditional instruction just now may have moved sp */
    bool jumped;  /* it came here by a branch or jump */
    bool strayed; /* it ran past a call that never returns, into another function */
    u8 call_count;
    struct open_call calls[MOST_OPEN_CALLS];
};

struct walk {
    const struct listing *listing;
    /* Paths that run on past `end` are dropped; so are jumps out of the range, unless `roams`. */
    u64 start;
    u64 end;
    bool roams;
    struct path path;
    struct instruction instruction;
    bool pending;  /* the instruction is yet to be followed */
    bool mismatch; /* two paths met with different stack pointers */
    bool dynamic;  /* sp moved by an amount that may vary */
    ARRAY(struct path) branches;
    ARRAY(struct path) after_calls;
    struct table depths; /* of the addresses visited */
};

/* Starts with the registers known that a sample has. */
void walk_start(struct walk *walk, const struct listing *listing, u64 address);
/* Makes a path what it is after a call. */
void path_call(const struct architecture *architecture, struct path *path, u64 callee);
/* Moves to the next instruction, on this path or another; false when there are no more. */
bool walk_next(struct walk *walk);
/* The state after the current instruction's steps. */
struct path walk_result(struct walk *walk);
void walk_end(struct walk *walk);

#endif
