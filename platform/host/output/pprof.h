/* A tally as pprof's profile.proto, not yet compressed. */
#ifndef HOST_PPROF_H
#define HOST_PPROF_H

#include "platform/host/histogram/tally.h"
#include "platform/host/output/bytes.h"
#include "platform/host/symbols/symbols.h"

/* The tally has kept comm, pid and tid. Each event with rows gives two values: its samples and its
 * periods. `main_event`'s periods are the default. */
void pprof_encode(byte_array *out, const struct tally *tally, struct symbols *symbols,
                  u32 main_event);

#endif
