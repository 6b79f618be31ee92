/* The entries of a binary's procedure linkage tables, which have no symbols of their own. */
#ifndef HOST_PLT_H
#define HOST_PLT_H

#include "platform/host/files/binary.h"
#include "platform/host/files/elf_symbols.h"

struct plt_entry {
    u64 start;
    u32 size;
    u32 name;     /* in the dynamic symbol table's names; 0 if it leads to an indirect function */
    u64 resolver; /* that function */
};

/* Visits none of a table whose layout is unknown. */
void plt_each(const struct binary *binary, const struct symbol_table *dynamic,
              void (*visit)(void *context, const struct plt_entry *entry), void *context);

#endif
