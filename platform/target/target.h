/* What a command measures: a program that it starts, running processes or threads, or whole CPUs.
 * The caller owns the target, in static storage. A command goes through:
 *
 *     options_parse, target_resolve, (open events, open the output), workload_release,
 *     target_wait until it returns false, (finish the output), workload_finish
 *
 * It may simply return after a failure before the release: the held program then never runs. */
#ifndef TARGET_TARGET_H
#define TARGET_TARGET_H

#include <poll.h>

#include "core/threadmap.h"
#include "core/topology.h"
#include "platform/common/options.h"

struct output;

struct target {
    /* Set by target_options. */
    const char *cpu_list;
    const char *pid_list;
    const char *tid_list;
    bool system_wide; /* -a; once resolved, also -C, or no target at all */
    bool no_inherit;
    /* Set by the command: with -a, measure each thread that is running now, not each CPU. */
    bool every_thread;
    /* Set by target_resolve. */
    bool attached;            /* -p, -t or every_thread */
    bool starts_at_exec;      /* the program is what is measured: open with enable_on_exec */
    char **program;           /* NULL if none; with any other target it is only the timer */
    u64 checked_ns;           /* when the attached threads were last seen alive */
    struct cpumap cpus;       /* those of -C, else all that are online */
    struct threadmap threads; /* the held program, the attached threads, or THREAD_ANY alone */
};

/* -a -C -p -t -i; its settings are a struct target. */
extern const struct option_group target_options;

/* Fills the maps, catches signals, and forks `program` (the operands; may be empty) and holds it.
 */
bool target_resolve(struct target *target, char **program, struct error *error);

#define NO_DEADLINE (~0ULL)

/* Sleeps until a descriptor is ready (see its revents), a signal comes, or the deadline on
 * clock_now() passes; it may return early. False once measuring should end: at Ctrl-C, SIGTERM or
 * SIGHUP, when the program has exited, or, with no program, within a second of the last attached
 * process or thread doing so. Meanwhile it feeds the link of `output`, unless that is NULL, using
 * fds[count]; an output that must stop also ends measuring. */
bool target_wait(struct target *target, struct output *output, struct pollfd *fds, unsigned count,
                 u64 deadline_ns);

#endif
