/* Puts in the stream the kernel symbols that samples hit, in fixed space that the module owns.
 *
 * Reading /proc/kallsyms is dear, so new addresses are looked up in batches, ever less often. A
 * pass is made in steps, between which the caller empties the rings. */
#ifndef RECORD_KERNEL_SYMBOLS_H
#define RECORD_KERNEL_SYMBOLS_H

#include "core/types.h"

enum { KERNEL_MOST_RANGES = 4096 };

/* Call before writing the sample that holds the address. */
void kernel_symbols_touch(u64 address);
void kernel_symbols_each_second(void);
/* Goes on with the pass, if one is under way; true if it then still is. */
bool kernel_symbols_step(void);
/* Names every address touched so far. */
void kernel_symbols_finish(void);
void kernel_symbols_restart(bool new_piece);
/* Why addresses went without names; NULL if none did. */
const char *kernel_symbols_trouble(void);

#endif
