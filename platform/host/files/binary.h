/* The files on the host that match one dso, and the functions that they define. Addresses are the
 * files' own, as the linker gave them. A binary belongs to the `struct files` that found it. */
#ifndef HOST_BINARY_H
#define HOST_BINARY_H

#include "platform/host/files/elf.h"

struct binary {
    /* Holds the code and the loaded tables, unless only a separate debug file was found: then it is
     * that file, and elf_loaded_at() gives nothing. Never NULL. */
    struct elf *runtime;
    /* The best for symbols and .debug_* sections; the runtime file if there is no better. */
    struct elf *debug;
    struct function_index *functions; /* built on first use */
};

struct function {
    u64 start; /* without the mode bit */
    u64 size;
    bool compressed; /* Thumb, MIPS16 or microMIPS code */
    bool sized;      /* the symbol gave the size; else it runs to the next symbol */
    bool plt;        /* an entry of the procedure linkage table */
    u32 number;      /* apart for each function of the binary */
};

/* The address of the code at a file offset; false if no executable segment holds it. */
bool binary_address(const struct binary *binary, u64 offset, u64 *address);
/* The function around `address`; false if there is none. */
bool binary_function(struct binary *binary, u64 address, struct function *function);
/* Interned, as the file spells it: mangled, and for a PLT entry with "@plt". */
const char *binary_function_name(struct binary *binary, const struct function *function);

#endif
