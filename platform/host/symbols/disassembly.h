/* A function's instructions as text, from objdump or llvm-objdump. The caller frees `items`. */
#ifndef HOST_DISASSEMBLY_H
#define HOST_DISASSEMBLY_H

#include "platform/host/symbols/demangle.h"

struct disassembled {
    u64 address;
    const char *text; /* printable, with the names of the functions that it refers to */
};

/* By address. */
typedef ARRAY(struct disassembled) disassembly;

bool disassemble(struct binary *binary, const struct function *function,
                 struct demangler *demangler, disassembly *instructions, struct error *error);

#endif
