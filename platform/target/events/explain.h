/* Why something does not work on this board, and the remedy: the same words for `check` and for
 * every command's errors and notices. */
#ifndef TARGET_EXPLAIN_H
#define TARGET_EXPLAIN_H

#include "core/text.h"

enum cause {
    CAUSE_NO_PERF_EVENTS,
    CAUSE_FILTERED,
    CAUSE_NO_EVENTS_FOR_USER,
    CAUSE_NO_KERNEL_FOR_USER, /* also why a capture holds user space only */
    CAUSE_NO_CPUS_FOR_USER,
    CAUSE_NO_TRACING_FOR_USER,
    CAUSE_NOT_OWNER,
    CAUSE_GONE,
    CAUSE_CPUS_ONLY,
    CAUSE_BAD_GROUP,
    CAUSE_NO_PRECISION,
    CAUSE_NO_PMU,
    CAUSE_NO_SUCH_EVENT,
    CAUSE_NO_MODE_FILTER,
    CAUSE_NO_INTERRUPT,
    CAUSE_SILENT_INTERRUPT,
    CAUSE_DESCRIPTORS,
    CAUSE_LOCKED_MEMORY, /* not even the smallest rings can be mapped */
    CAUSE_NO_USER_CHAINS,
    CAUSE_NO_STACK_COPIES,
    CAUSE_NO_KALLSYMS,
    CAUSE_HIDDEN_KALLSYMS, /* its addresses read as 0 */
    CAUSE_NO_TRACEFS,
    CAUSE_NO_TRACING,
    CAUSE_NO_PROC,
    CAUSE_NO_SYS,
    CAUSES
};

/* "cause; remedy", in lower case, with no full stop. */
const char *explanation(enum cause cause);
/* Makes that the error; always false. */
bool explain(struct error *error, enum cause cause);

bool explain_has_proc(void);
bool explain_has_sys(void);

#endif
