/* Compiles DWARF call frame information to a rule. */
#ifndef HOST_UNWIND_CFI_H
#define HOST_UNWIND_CFI_H

#include "platform/host/unwind/cfi_table.h"
#include "platform/host/unwind/rule.h"

/* False if the table has nothing for the address, or nothing that a rule can express. */
bool cfi_rule(struct cfi_table *table, const struct architecture *architecture, u64 address,
              struct rule *rule);

/* The value of a DWARF expression at `address`, with `first` on its stack. */
struct term cfi_expression(struct cursor program, const struct architecture *architecture,
                           u64 address, struct term first);

#endif
