/* Emits the description that opens a stream, or each piece of one: description_begin, the caller's
 * events, description_end. A failed write shows in the writer. */
#ifndef TARGET_DESCRIPTION_H
#define TARGET_DESCRIPTION_H

#include "platform/target/events/events.h"
#include "platform/target/output/output.h"
#include "platform/target/target.h"

/* Also after each key frame, for a reader that has missed the start. */
static inline bool description_is_due(const struct output *output)
{
    return output->described_keys != output->stream.keys;
}

/* The machine, its properties, the program's command line and the online CPUs. If the piece has
 * been described before, all up to description_end is marked as repeated. */
void description_begin(struct output *output, const struct target *target,
                       enum capture_content content);
/* The event, as number `index`, with its unit or its tracepoint's format. `flags` (enum
 * event_flags) adds to the exclusions that it has. `period` is 0 if it is only counted. */
void description_event(const struct event_spec *event, u32 index, u32 flags, u32 period);
/* The cpu and thread maps and the end mark. */
void description_end(const struct target *target);

/* Emits the draft, with these bytes, as a record of the description. */
void description_add(enum record_kind kind, const char *text, const void *data, size_t size);

/* The parts of description_begin. */
void description_machine(enum capture_content content, u32 recording, u32 piece);
void description_property(enum property key, const char *value);
void description_cpus(void);
/* The program and its arguments with spaces between. */
void description_command(struct text *text, char **program);

#endif
