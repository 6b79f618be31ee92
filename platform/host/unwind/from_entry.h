/* Code analysis that starts at a function's entry and follows it to every instruction. It needs no
 * way out of the function, so it serves loops that never end. */
#ifndef HOST_UNWIND_FROM_ENTRY_H
#define HOST_UNWIND_FROM_ENTRY_H

#include "platform/host/unwind/walk.h"

/* The rule at each instruction of a function. Owns its arrays. */
struct function_rules {
    u64 start;
    u64 size;
    u8 alignment;
    u16 *rows; /* for each unit of code, a position in `rules` plus one; 0 if it was not reached */
    ARRAY(struct rule) rules;
    struct rule at_switch; /* at a jump through a table, whose cases cannot be reached */
    bool returns;
    /* One past the lowest call that has the stack aligned to 16 bytes, and that has not; or 0. */
    u64 aligned_call;
    u64 misaligned_call;
};

/* Gives no rules if the code contradicts the idea that a function starts there. */
void function_rules_build(struct function_rules *function, const struct listing *listing, u64 start,
                          u64 size);
/* NULL if the address was not reached. */
const struct rule *function_rules_at(const struct function_rules *function, u64 address);
void function_rules_free(struct function_rules *function);

/* For code with no symbol: whether a function that starts at `entry` runs on to the site. */
bool entry_leads_to(const struct listing *listing, u64 entry, const struct site *site);
/* For code with no symbol: looks back for a prologue that leads to the site, and returns its
 * address; 0 if there is none. */
u64 rule_from_prologue(const struct listing *listing, const struct site *site, struct rule *rule);

#endif
