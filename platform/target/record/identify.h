/* Finds out which build of a file a process has mapped. The module owns a cache of the answers. */
#ifndef RECORD_IDENTIFY_H
#define RECORD_IDENTIFY_H

#include "platform/target/emit.h"
#include "platform/target/record/mappings.h"

/* Call before the first mapping is read. */
void identify_start(void);
/* `age_ns` is how long ago the process was seen to have the file. A file that has changed since
 * gets an empty fingerprint, which matches nothing. */
void identify_file(struct identity *identity, const struct code_mapping *mapping, u32 age_ns);
/* Writes the image of a mapped vDSO into the stream. Returns whether it could be had. */
bool identify_vdso(const struct code_mapping *mapping, enum told told);

#endif
