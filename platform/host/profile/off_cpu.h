/* Turns the moments at which threads left the CPU into the time that they then spent blocked or
 * runnable. All zeroes is an empty state, which owns copies of the samples that it holds.
 *
 * Give off_cpu_leave each sample of an EVENT_OFF_CPU event in place of passing it on, give
 * off_cpu_apply every other record, and after each take what off_cpu_next has. */
#ifndef HOST_OFF_CPU_H
#define HOST_OFF_CPU_H

#include "platform/host/profile/profile.h"

struct off_cpu {
    ARRAY(struct absence *) absences; /* one for each thread that has left the CPU */
    struct table by_thread;
    ARRAY(struct absence *) ended;
    u64 now;
};

void off_cpu_leave(struct off_cpu *state, const struct profile_sample *sample);
void off_cpu_apply(struct off_cpu *state, const struct record *record);
/* At the end of a capture, or at a gap: waits that are going on count up to the last record. */
void off_cpu_finish(struct off_cpu *state);
/* A sample as it was left, but with the wait's length in ns as its period and the wait's end as its
 * time. The caller sets its event. Valid until the next call of any of these. */
bool off_cpu_next(struct off_cpu *state, struct profile_sample *sample, bool *runnable);
/* For renumbering: the stack of the held sample `index`, in place; NULL past the last. */
u32 *off_cpu_stack(struct off_cpu *state, size_t index);
void off_cpu_free(struct off_cpu *state);

#endif
