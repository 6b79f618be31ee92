#include "platform/host/base/parallel.h"

#include <pthread.h>

#include "platform/host/base/shortcuts.h"

struct jobs {
    parallel_job *job;
    void *context;
    size_t count;
    size_t next;
};

static void *work(void *context)
{
    struct jobs *jobs = context;
    for (size_t number;
         (number = __atomic_fetch_add(&jobs->next, 1, __ATOMIC_RELAXED)) < jobs->count;)
        jobs->job(jobs->context, number);
    return NULL;
}

void parallel_run(parallel_job *job, void *context, size_t count)
{
    struct jobs jobs = {job, context, count, 1};
    pthread_t thread;
    bool helped =
        count > 1 && shortcut_allowed("threads") && !pthread_create(&thread, NULL, work, &jobs);
    if (count)
        job(context, 0);
    work(&jobs);
    if (helped)
        pthread_join(thread, NULL);
}
