/* Samples by process name, for the closing summary. The module owns a small table, in which the
 * rarest name gives way. */
#ifndef RECORD_BUSIEST_H
#define RECORD_BUSIEST_H

#include "core/threadmap.h"

void busiest_add(const char name[THREAD_NAME_SIZE], u32 samples);
/* Prints the first few, with their shares of `total`. */
void busiest_print(u64 total);

#endif
