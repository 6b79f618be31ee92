/* Writes the description that opens a stream, or each piece of one: description_begin, the caller's
 * event records, description_end. A failed write shows in the writer. */
#ifndef TARGET_DESCRIPTION_H
#define TARGET_DESCRIPTION_H

#include "core/stream/writer.h"
#include "platform/target/target.h"

/* The machine, its properties and its online CPUs. The first call starts a recording, and each
 * later one its next piece. */
void description_begin(struct stream_writer *writer, const struct target *target,
                       enum capture_content content);
/* The cpu and thread maps and the end mark. */
void description_end(struct stream_writer *writer, const struct target *target);

#endif
