/* Apart from count.c, so that only firmware that writes streams links the encoder and its tables.
 */

#include "platform/library/state.h"
#include "platform/target/clock.h"
#include "platform/target/description.h"
#include "platform/target/emit.h"

static struct {
    struct library_state *state; /* NULL outside a stream */
    perflet_write_function *write;
    struct target target; /* for its maps */
    struct stream_writer writer;
} stream;

static bool write_frame(void *context, const void *bytes, size_t size)
{
    return !stream.write(context, bytes, size);
}

static int flush(void)
{
    return stream_flush(&stream.writer) ? 0 : -1;
}

int perflet_stream_begin(struct perflet_counters *counters, const char *title,
                         perflet_write_function *write, void *context)
{
    struct library_state *state = state_of(counters);
    struct target *target = &stream.target;
    struct stream_writer *writer = &stream.writer;
    u32 id = (u32)clock_wall();
    stream.state = state;
    stream.write = write;
    stream_writer_start(writer, id, write_frame, context);
    emitter.stream = writer;
    description_machine(CONTENT_COUNTS, id, 0);
    description_property(PROPERTY_COMMAND, title);
    for (u32 i = 0; i < state->list.count; i++) {
        const struct counter *counter = &state->counters[i];
        u32 flags =
            (counter->supported ? 0 : EVENT_UNSUPPORTED) | (counter->unscaled ? EVENT_UNSCALED : 0);
        description_event(&state->list.events[i], i, flags, 0);
    }
    target->threads.count = 0;
    threadmap_add(&target->threads, state->tid, state->tid, title);
    cpumap_add(&target->cpus, CPU_ANY);
    description_end(target);
    return flush();
}

int perflet_stream_add(void)
{
    struct library_state *state = stream.state;
    if (!state)
        return -1;
    u64 now = clock_now();
    emit_advance(now);
    for (u32 i = 0; i < state->list.count; i++) {
        const struct count *total = &state->counters[i].total;
        counter_update(&state->counters[i]);
        emitter.draft.as.count =
            (struct count_record){i, 0, 0, total->value, total->enabled_ns, total->running_ns};
        emit(RECORD_COUNT, NULL, UNTOLD);
    }
    u64 elapsed_ns = state->elapsed_ns + (state->running ? now - state->started_ns : 0);
    emitter.draft.as.round = (struct round_record){.final = true, .elapsed_ns = elapsed_ns};
    emit(RECORD_ROUND, NULL, UNTOLD);
    return flush();
}

int perflet_stream_end(void)
{
    if (!stream.state)
        return -1;
    stream.state = NULL;
    emit(RECORD_END, NULL, UNTOLD);
    return flush();
}
