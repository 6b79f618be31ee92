/* Finds out which build of a file a process has mapped. The module owns a cache of the answers. */
#ifndef RECORD_IDENTIFY_H
#define RECORD_IDENTIFY_H

#include "platform/target/record/emit.h"
#include "platform/target/record/mappings.h"

/* Call before the first mapping is read. */
void identify_start(void);
/* `age_ns` is how long ago the process was seen to have the file. A file that has changed since
 * gets an empty fingerprint, which matches nothing. */
void identify_file(struct identity *identity, const struct code_mapping *mapping, u32 age_ns);
/* Writes our own vDSO into the stream, if it is the one that a process maps at `start`. */
bool identify_vdso(u64 start, u32 size, enum told told);

#endif
