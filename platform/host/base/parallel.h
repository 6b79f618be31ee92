/* Shares jobs that do not touch each other's data between this thread and a second one. */
#ifndef HOST_PARALLEL_H
#define HOST_PARALLEL_H

#include "core/types.h"

typedef void parallel_job(void *context, size_t number);

/* Runs the jobs numbered below `count`, and returns when all are done. Job 0 has this thread,
 * whose stack may be the larger. */
void parallel_run(parallel_job *job, void *context, size_t count);

#endif
