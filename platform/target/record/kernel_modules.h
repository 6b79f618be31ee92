/* Where the kernel and its modules lie. Each enters the stream when a sample first hits it. The
 * module owns the table. */
#ifndef RECORD_KERNEL_MODULES_H
#define RECORD_KERNEL_MODULES_H

#include "core/types.h"

struct kernel_module {
    u64 start;
    u32 size;
    u8 told; /* enum told */
    char name[59];
};

/* Puts the kernel's place in the stream, from one of its symbols; NULL and 0 if none is known. */
void kernel_tell(const char *symbol, u64 address, u8 told);
/* The module that holds the address, which the stream then has; NULL if none does. */
const struct kernel_module *kernel_modules_touch(u64 address);
/* Modules come and go: the list is read again when it is next needed. */
void kernel_modules_expire(void);
void kernel_modules_restart(bool new_piece);

#endif
