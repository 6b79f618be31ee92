/* write_restated FILE LOST [COMM]: three frames, of which number LOST, from 0, is left out.
 *
 * The first describes `cycles` and `off-cpu`. The second replaces `cycles` by `cpu-clock`. The
 * third, a key frame, restates all that; then thread "late" has one sample and waits 100 ms.
 * With COMM, another thread takes that name just before the restatement. */
#include <stdio.h>
#include <stdlib.h>

#include "core/stream/writer.h"

enum { STREAM_ID = 2, THREAD = 9, MILLISECOND = 1000000 };

static struct stream_writer writer;
static unsigned long frame, lost_frame;

static bool write_unless_lost(void *file, const void *bytes, size_t size)
{
    if (frame == lost_frame)
        size = frame ? 0 : STREAM_MAGIC_SIZE + 1;
    frame++;
    return fwrite(bytes, 1, size, file) == size;
}

static void put(struct record record)
{
    stream_write(&writer, &record);
}

static void put_event(bool repeat, u64 index, const char *name, u64 flags)
{
    put((struct record){.kind = RECORD_EVENT,
                        .repeat = repeat,
                        .text = name,
                        .as.event = {index, index, 1, 0, flags, 1}});
}

static void describe(bool repeat, const char *first_event)
{
    put((struct record){.kind = RECORD_MACHINE, .repeat = repeat, .as.machine.word_size = 4});
    put_event(repeat, 0, first_event, 0);
    put_event(repeat, 1, "off-cpu", EVENT_OFF_CPU);
    put((struct record){.kind = RECORD_DESCRIPTION_END, .repeat = repeat});
    put((struct record){
        .kind = RECORD_COMM, .repeat = repeat, .text = "late", .as.comm = {THREAD, THREAD, 0}});
}

int main(int count, char **arguments)
{
    FILE *file = count >= 3 ? fopen(arguments[1], "w") : NULL;
    if (!file)
        return 2;
    lost_frame = strtoul(arguments[2], NULL, 10);
    stream_writer_start(&writer, STREAM_ID, write_unless_lost, file);
    writer.key_frames = 2;
    describe(false, "cycles");
    stream_flush(&writer);
    put_event(false, 0, "cpu-clock", 0);
    stream_flush(&writer);
    if (count > 3)
        put((struct record){.kind = RECORD_COMM, .text = arguments[3], .as.comm = {1, 1, 0}});
    describe(true, "cpu-clock");

    struct sample sample = {.period = 1, .pid = THREAD, .tid = THREAD, .mode = MODE_USER};
    for (; sample.event < 2; sample.event++)
        put((struct record){
            .kind = RECORD_SAMPLE, .time = 500 * MILLISECOND, .as.sample = &sample});
    put((struct record){.kind = RECORD_SWITCH,
                        .time = 600 * MILLISECOND,
                        .as.context_switch = {THREAD, SWITCH_IN, 0}});
    put((struct record){.kind = RECORD_END, .time = 600 * MILLISECOND});
    return !stream_flush(&writer) || fclose(file);
}
