/* Writes the description that opens a stream, or each piece of one: description_begin, the caller's
 * event records, description_end. A failed write shows in the writer. */
#ifndef TARGET_DESCRIPTION_H
#define TARGET_DESCRIPTION_H

#include "platform/target/events/events.h"
#include "platform/target/output.h"
#include "platform/target/target.h"

/* The machine, its properties, the program's command line and the online CPUs. */
void description_begin(struct output *output, const struct target *target,
                       enum capture_content content);
/* The records of an event that is counted, not sampled. `cgroup` may be NULL. */
void description_counted_event(struct stream_writer *writer, const struct event_list *list,
                               u32 index, u32 flags, const char *cgroup);
/* The cpu and thread maps and the end mark. */
void description_end(struct stream_writer *writer, const struct target *target);

/* The parts of description_begin. */
void description_machine(struct stream_writer *writer, enum capture_content content, u32 recording,
                         u32 piece);
void description_property(struct stream_writer *writer, enum property key, const char *value);
void description_cpus(struct stream_writer *writer);
/* The program and its arguments with spaces between. */
void description_command(struct text *text, char **program);

#endif
