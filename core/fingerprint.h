/* Tells one build of an ELF file from another, the same way on the board and on the host, for
 * either class and byte order. FORMAT.md defines the fingerprint. Nothing is kept between calls. */
#ifndef CORE_FINGERPRINT_H
#define CORE_FINGERPRINT_H

#include "core/record_tasks.h"

struct identity {
    u8 kind; /* enum identity_kind */
    u8 size;
    u8 bytes[IDENTITY_MOST_BYTES];
};

/* Like pread: returns how many bytes it gave, which is fewer only at the end or on an error. */
typedef size_t read_at_callback(void *context, u64 offset, void *bytes, size_t size);

/* The file's build-id if a PT_NOTE holds one, else its fingerprint; IDENTITY_NONE if it is not ELF
 * or has no code. With `wanted` IDENTITY_FINGERPRINT, a build-id is passed over. Stripping, sstrip
 * and rewriting the run path change neither. */
void identity_of_file(struct identity *identity, enum identity_kind wanted, read_at_callback *read,
                      void *context);
/* Sets the identity if the ELF notes hold a build-id. */
bool identity_of_notes(struct identity *identity, const u8 *notes, size_t size, bool big_endian);

#endif
