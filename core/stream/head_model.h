/* The model of a sample's head: CPU, event, thread, period, address and mode. */
#ifndef CORE_STREAM_HEAD_MODEL_H
#define CORE_STREAM_HEAD_MODEL_H

#include "core/sample.h"
#include "core/stream/dictionary.h"

enum { HEAD_LANES = 128, HEAD_RECENT_THREADS = 32 };

struct thread_id {
    u32 pid;
    u32 tid;
};

/* What one event last did on one CPU. */
struct lane {
    u64 period;
    struct thread_id thread;
    u32 next_cpu; /* of the sample that followed */
    u16 next_event;
};

/* Everything before `addresses` starts as zeroes. */
struct head_model {
    u32 lane;
    u32 lane_history;
    u32 thread_history; /* a bit for each sample: whether its lane changed threads */
    u32 newest_tid;
    u8 modes[8]; /* by the address's top bits */
    struct probability lane_as_expected[4], same_thread[8], same_mode;
    struct thread_id recent_threads[HEAD_RECENT_THREADS];
    struct number_model names_before, cpu, event, thread_rank, tid, pid, period, mode;
    struct lane lanes[HEAD_LANES];
    struct dictionary addresses;
};

void head_model_reset(struct head_model *model);
void code_head(struct coder *coder, struct head_model *model, struct sample *sample);

#endif
