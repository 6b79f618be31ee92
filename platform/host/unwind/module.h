/* Chooses the rule for an address of one binary among its tables and the analyses of its code. A
 * module owns the indexes that it builds; the binary must outlive it. */
#ifndef HOST_UNWIND_MODULE_H
#define HOST_UNWIND_MODULE_H

#include "platform/host/files/binary.h"
#include "platform/host/unwind/cfi_table.h"
#include "platform/host/unwind/from_entry.h"

struct module {
    struct binary *binary;
    const struct architecture *architecture;
    struct cfi_table eh_frame;
    struct cfi_table debug_frame; /* opened on first use, since it may need decompressing */
    ARRAY(struct function_rules) functions;
    struct table function_positions; /* by start */
};

/* NULL if the binary is for an architecture that we do not know. */
struct module *module_new(struct binary *binary);
void module_free(struct module *module);

/* `address` may have a mode bit. */
struct site module_site(struct module *module, u64 address, bool interrupted);
/* False if the code is not there, or is in an instruction set that we cannot read. */
bool module_listing(const struct module *module, const struct site *site, struct listing *listing);
struct rule module_rule(struct module *module, const struct site *site);
/* The two sources that module_rule() chooses between; false if they have no rule. */
bool module_table_rule(struct module *module, const struct site *site, struct rule *rule);
bool module_code_rule(struct module *module, const struct site *site, struct rule *rule);
/* For when a frame pointer is not known: a rule without it, if the frame has a fixed size. */
bool module_rule_from_sp(struct module *module, const struct site *site, struct rule *rule);
/* The target of the call before a return address; 0 if the instruction does not give it. */
u64 module_callee(const struct module *module, const struct site *site);
/* Whether the site is in the function that starts at `entry`. */
bool module_is_entered_at(struct module *module, const struct site *site, u64 entry);
/* See the architecture's find_trap(). */
struct trap module_trap(const struct module *module, const struct site *site);
/* Whether the code shows that the function never returns. */
bool module_never_returns(struct module *module, const struct site *site);

#endif
