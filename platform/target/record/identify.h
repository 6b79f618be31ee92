/* Finds out which build of a file a process has mapped. The module owns a cache of the answers. */
#ifndef RECORD_IDENTIFY_H
#define RECORD_IDENTIFY_H

#include "core/fingerprint.h"

/* Call before the first mapping is read. */
void identify_start(void);
/* `inode` is the low half of the mapped file's, or 0. `age_ns` is how long ago the process was seen
 * to have it. A file that has changed since gets an empty fingerprint, which matches nothing. */
void identify_file(struct identity *identity, u32 pid, const char *path, u32 inode, u64 age_ns);
/* Writes our own vDSO into the stream, if it is the one that a process maps at `start`. */
bool identify_vdso(u64 start, u32 size, bool repeat);

#endif
