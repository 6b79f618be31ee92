/* The recorder's way into the stream, and what it remembers of having said something. The stream
 * belongs to whoever sets it here. */
#ifndef RECORD_EMIT_H
#define RECORD_EMIT_H

#include "core/fingerprint.h"
#include "core/stream/writer.h"

/* Names are told when a sample first needs them, and again after each key frame. */
enum told { UNTOLD, TOLD, TOLD_BEFORE_KEY };

struct emitter {
    struct stream_writer *stream;
    u64 time; /* of the kernel's record in hand; it never goes back */
};

extern struct emitter emitter;

/* Writes the record at the present time. */
void emit(struct record *record);
/* A record whose fields are these three numbers. */
void emit_numbers(enum record_kind kind, u32 first, u32 second, u32 third);
void emit_map(const struct map_record *map, const char *path, const struct identity *identity,
              enum told told);

/* What `told` becomes when a key frame starts, or a new piece. */
u8 told_after_restart(u8 told, bool new_piece);

#endif
