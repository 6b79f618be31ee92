/* Compiles ARM's exception index to a rule. It describes a function's body only: it is wrong in a
 * prologue or an epilogue. */
#ifndef HOST_UNWIND_EXIDX_H
#define HOST_UNWIND_EXIDX_H

#include "platform/host/files/elf.h"
#include "platform/host/unwind/rule.h"

/* False if the index has nothing for the address, or says that it cannot be unwound. Sets
 * `*damaged` on meeting something malformed. */
bool exidx_rule(const struct elf *elf, u64 address, struct rule *rule, bool *damaged);

#endif
