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
    /* The kernel's and modules' places are addresses on the board: this far above the files'. */
    bool in_kernel;
    u64 slide;
    struct function_index *functions; /* built on first use */
};

enum { FUNCTION_MOST_NAMES = 64 };

struct function {
    u64 start; /* without the mode bit */
    u64 size;
    bool compressed; /* Thumb, MIPS16 or microMIPS code */
    bool sized;      /* the symbol gave the size; else it runs to the next symbol */
    bool plt;        /* an entry of the procedure linkage table */
    u32 number;      /* apart for each function of the binary */
};

/* The address of the code at a place's offset; false if no executable segment holds it. */
bool binary_address(const struct binary *binary, u64 offset, u64 *address);
/* Does now what the first binary_function() would. Two threads may, for different binaries. */
void binary_index(struct binary *binary);
/* The function around `address`; false if there is none. */
bool binary_function(struct binary *binary, u64 address, struct function *function);
/* Interned, as the file spells it: mangled, and for a PLT entry with "@plt". */
const char *binary_function_name(struct binary *binary, const struct function *function);
/* The same for each of the function's aliases that only their spelling can choose among. Fills
 * `names` and returns how many there are, at least one. */
size_t binary_function_names(struct binary *binary, const struct function *function,
                             const char *names[FUNCTION_MOST_NAMES]);
/* Whether perf would show the name `a` rather than its alias `b`. */
bool name_is_better(const char *a, const char *b);
/* A loaded section's bytes, even if only the debug file still has a section table. */
struct elf_range binary_loaded_section(const struct binary *binary, const char *name);
/* What to add to the addresses in a debug file: prelinking moves the runtime file alone. */
u64 binary_shift_of(const struct binary *binary, const struct elf *debug);
/* Closes the files and frees the index. */
void binary_close(struct binary *binary);

#endif
