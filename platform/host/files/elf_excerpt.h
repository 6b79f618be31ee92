/* A tiny ELF file that holds one function, for a disassembler. It spares the tool a huge symbol
 * table, and serves as well for code that has no file or no section table. */
#ifndef HOST_ELF_EXCERPT_H
#define HOST_ELF_EXCERPT_H

#include <stdio.h>

#include "platform/host/files/binary.h"

/* False, having written nothing, if the binary does not hold the function's code. */
bool elf_write_excerpt(FILE *file, const struct binary *binary, const struct function *function);

#endif
