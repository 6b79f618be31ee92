/* The way into the stream, and what a writer remembers of having said something. The module owns
 * the draft; the stream belongs to whoever sets it here. */
#ifndef TARGET_EMIT_H
#define TARGET_EMIT_H

#include "core/fingerprint.h"
#include "core/stream/writer.h"

/* Names are told when a sample first needs them, and again after each key frame. */
enum told { UNTOLD, TOLD, TOLD_BEFORE_KEY };

struct emitter {
    struct record draft; /* all zeroes but for the fields of the next record, and the time */
    struct stream_writer *stream; /* NULL if nothing is recorded */
};

extern struct emitter emitter;

/* Sets the time that what is emitted takes on. It never goes back. */
static inline void emit_advance(u64 time)
{
    emitter.draft.time = MAXIMUM(emitter.draft.time, time);
}

/* Writes the draft and clears it. `told` is what was said of the same thing before. */
void emit(enum record_kind kind, const char *text, enum told told);
/* Sets the draft's first three fields. */
void emit_fields(u32 first, u32 second, u32 third);
/* A record with only those. */
void emit_numbers(enum record_kind kind, u32 first, u32 second, u32 third);
void emit_sample(const struct sample *sample);
/* Writes the draft as a mapping of this file. */
void emit_map(const char *path, const struct identity *identity, enum told told);

/* What `told` becomes when a key frame starts, or a new piece. */
u8 told_after_restart(u8 told, bool new_piece);

#endif
