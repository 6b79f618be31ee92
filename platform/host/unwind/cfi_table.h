/* Finds the entry for an address in DWARF call frame information: .eh_frame or .debug_frame. The
 * bytes stay the ELF file's; a table owns only the index that it builds on first use. */
#ifndef HOST_UNWIND_CFI_TABLE_H
#define HOST_UNWIND_CFI_TABLE_H

#include "platform/host/base/cursor.h"
#include "platform/host/base/memory.h"
#include "platform/host/files/elf.h"

struct cfi_start {
    u64 address;
    size_t offset;
};

struct cfi_table {
    const struct elf *elf;
    bool debug;       /* .debug_frame's dialect */
    u64 address_mask; /* clears a mode bit */
    struct elf_range frames;
    struct elf_range header; /* .eh_frame_hdr, if its search table is usable */
    const u8 *search;
    size_t search_count;
    bool indexed;
    ARRAY(struct cfi_start) index; /* for want of a search table */
    bool damaged;
};

/* A frame description, with what it takes from its common entry. */
struct cfi_entry {
    u64 start;
    u64 size;
    u64 code_factor;
    s64 data_factor;
    u64 return_column;
    u8 encoding;
    bool signal;
    struct cursor common_program;
    struct cursor program;
};

/* Without `frames`, .eh_frame is found from its segment. */
void cfi_table_open(struct cfi_table *table, const struct elf *elf, struct elf_range frames,
                    bool debug, u64 address_mask);
/* False if no entry covers the address. */
bool cfi_table_find(struct cfi_table *table, u64 address, struct cfi_entry *entry);
void cfi_table_close(struct cfi_table *table);

/* Reads a number or address in a DW_EH_PE encoding from a cursor on the frames. */
u64 cfi_encoded(const struct cfi_table *table, struct cursor *cursor, unsigned encoding);
/* Signed LEB128. */
s64 cfi_signed(struct cursor *cursor);

#endif
