/* A tally as pprof's profile.proto, not yet compressed. */
#ifndef HOST_PPROF_H
#define HOST_PPROF_H

#include "platform/host/histogram/tally.h"
#include "platform/host/symbols/symbols.h"

/* Gets the next piece, whose bytes stay the encoder's. */
typedef void pprof_sink(void *context, const u8 *bytes, size_t size);

/* The tally has kept comm, pid and tid. Each event with rows gives two values: its samples and its
 * periods. `main_event`'s periods are the default. */
void pprof_encode(const struct tally *tally, struct symbols *symbols, u32 main_event,
                  pprof_sink *sink, void *context);

#endif
