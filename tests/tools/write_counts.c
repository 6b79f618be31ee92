/* write_counts EVENT COUNT...: prints a capture of `stat record -I 100` that began at 5 s on the
 * clock, with one count for each interval. */
#include <stdlib.h>
#include <unistd.h>

#include "core/abi.h"
#include "core/stream/writer.h"
#include "platform/common/message.h"

#define START_NS 5000000000ULL
enum { INTERVAL_NS = 100000000 };

static struct stream_writer writer;

static void put(struct record record)
{
    if (!stream_write(&writer, &record))
        exit(1);
}

int main(int count, char **arguments)
{
    int fd = STDOUT_FILENO;
    if (count < 3)
        return 2;
    stream_writer_start(&writer, 1, write_to_descriptor, &fd);
    put((struct record){.kind = RECORD_MACHINE, .as.machine = {CONTENT_COUNTS, .word_size = 8}});
    put((struct record){
        .kind = RECORD_EVENT, .text = arguments[1], .as.event.type = PERF_TYPE_RAW});
    /* Any CPU, and one thread. */
    put((struct record){.kind = RECORD_CPU_MAP, .data = (const u8 *)"\0\377\377", .data_size = 3});
    put((struct record){.kind = RECORD_THREAD_MAP, .data = (const u8 *)"\1\0\0\0", .data_size = 5});
    put((struct record){.kind = RECORD_STAT_CONFIG, .as.stat_config.interval_ms = 100});
    put((struct record){.kind = RECORD_DESCRIPTION_END});
    u64 total = 0, elapsed = 0;
    for (arguments += 2; *arguments; arguments++) {
        total += strtoull(*arguments, NULL, 10);
        elapsed += INTERVAL_NS;
        u64 now = START_NS + elapsed;
        put((struct record){
            .kind = RECORD_COUNT, .time = now, .as.count = {0, 0, 0, total, elapsed, elapsed}});
        put((struct record){.kind = RECORD_ROUND, .time = now, .as.round.elapsed_ns = elapsed});
    }
    put((struct record){.kind = RECORD_END, .time = START_NS + elapsed});
    return !stream_flush(&writer);
}
