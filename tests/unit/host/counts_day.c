/* A day of one-second intervals, each in its own frame, with the noise that a real board's have. */
#include "core/stream/writer.h"
#include "platform/host/input/stream_input.h"
#include "platform/host/machine/counts.h"
#include "tests/support/check.h"

/* What `stat record` counts for a process on a machine without a PMU. */
enum { EVENTS = 4, ROUNDS = 86400 };
/* The sizes of perf's STAT and STAT_ROUND records. */
enum { PERF_BYTES = ROUNDS * (EVENTS * 48 + 24) };

static ARRAY(u8) stream;
static size_t consumed;
static u64 totals[EVENTS];

static bool keep(void *context, const void *bytes, size_t size)
{
    (void)context;
    ARRAY_RESERVE(stream, stream.count + size);
    bytes_copy(stream.items + stream.count, bytes, size);
    stream.count += size;
    return true;
}

static size_t give_back(void *context, void *bytes, size_t size)
{
    (void)context;
    size = MINIMUM(size, stream.count - consumed);
    bytes_copy(bytes, stream.items + consumed, size);
    consumed += size;
    return size;
}

static void write_day(void)
{
    static struct stream_writer writer;
    stream_writer_start(&writer, 1, keep, NULL);
    for (u64 i = 0; i < EVENTS; i++)
        stream_write(&writer, &(struct record){.kind = RECORD_EVENT,
                                               .as.event = {.index = i, .type = PERF_TYPE_RAW}});
    stream_write(
        &writer,
        &(struct record){.kind = RECORD_CPU_MAP, .data = (const u8 *)"\0\377\377", .data_size = 3});
    stream_write(&writer, &(struct record){.kind = RECORD_THREAD_MAP,
                                           .data = (const u8 *)"\1\0\0\0",
                                           .data_size = 5});
    for (u64 round = 1; round <= ROUNDS; round++) {
        u64 now = round * 1000000000 + 50000 + random_below(200000);
        totals[0] += 20000000 + random_below(20000000);
        totals[1] += random_below(200);
        totals[2] += random_below(8);
        totals[3] += random_below(1000);
        for (u64 i = 0; i < EVENTS; i++)
            stream_write(&writer,
                         &(struct record){.kind = RECORD_COUNT,
                                          .time = now,
                                          .as.count = {i, 0, 0, totals[i], totals[0], totals[0]}});
        stream_write(&writer, &(struct record){
                                  .kind = RECORD_ROUND, .time = now, .as.round.elapsed_ns = now});
        stream_flush(&writer);
    }
}

static void a_day_takes_a_fifth_of_perfs_bytes_and_adds_up(void)
{
    static struct counts counts;
    struct input_state state = {0};
    struct record record;
    u32 rounds = 0;
    write_day();
    CHECK(stream.count <= PERF_BYTES / 5);
    void *input = stream_input_open(give_back, NULL, "day", STREAM_NAMES, &state);
    while (stream_input_next(input, &record))
        rounds += counts_apply(&counts, &record) == COUNTS_ROUND;
    if (CHECK_EQUAL(rounds, ROUNDS))
        for (u32 i = 0; i < EVENTS; i++)
            CHECK_EQUAL(counts_total(&counts, i).value, totals[i]);
    stream_input_close(input);
    counts_free(&counts);
    free(stream.items);
}

int main(void)
{
    RUN(a_day_takes_a_fifth_of_perfs_bytes_and_adds_up);
    return check_status();
}
