#include "tests/support/host_capture.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/stream/writer.h"
#include "platform/common/message.h"

enum { CPUS = 4 };

static struct stream_writer writer;
static int fd;
static u64 now;
static bool described;

static void require(bool done)
{
    if (!done) {
        perror("cannot write the capture");
        exit(1);
    }
}

void capture_put(struct record record)
{
    now = record.time = record.time ? record.time : now + 1000000;
    require(stream_write(&writer, &record));
}

static void put_after_description(struct record record)
{
    if (!described)
        capture_put((struct record){.kind = RECORD_DESCRIPTION_END});
    described = true;
    capture_put(record);
}

void capture_begin(const char *path, const char *const events[], u64 event_flags)
{
    capture_begin_piece(path, events, event_flags, 0, 0);
}

void capture_begin_piece(const char *path, const char *const events[], u64 event_flags,
                         u64 recording, u64 piece)
{
    fd = strcmp(path, "-") != 0 ? open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600)
                                : dup(STDOUT_FILENO);
    require(fd >= 0);
    now = (piece + 1) * 1000000000;
    described = false;
    stream_writer_start(&writer, 1, write_to_descriptor, &fd);
    capture_put((struct record){
        .kind = RECORD_MACHINE,
        .as.machine = {.word_size = 8, .page_size = 4096, .recording = recording, .piece = piece}});
    capture_put((struct record){.kind = RECORD_PROPERTY, .text = "x86_64"});
    for (u64 cpu = 0; cpu < CPUS; cpu++)
        capture_put(
            (struct record){.kind = RECORD_CPU, .as.cpu = {cpu, (s64)cpu / 2, 0, 0, (s64)cpu % 2}});
    for (u64 i = 0; events[i]; i++)
        capture_put((struct record){
            .kind = RECORD_EVENT, .text = events[i], .as.event = {i, i, 1, i, event_flags, 1}});
}

void capture_thread(u32 pid, u32 tid, const char *comm)
{
    put_after_description(
        (struct record){.kind = RECORD_COMM, .text = comm, .as.comm = {pid, tid, 0}});
}

void capture_map(u32 pid, u64 start, u64 size, const char *path, u64 file)
{
    put_after_description(
        (struct record){.kind = RECORD_MAP,
                        .text = path,
                        .as.map = {.pid = pid, .start = start, .size = size, .file = file}});
}

void capture_symbol(u64 file, u64 start, u64 size, const char *name)
{
    put_after_description(
        (struct record){.kind = RECORD_SYMBOL, .text = name, .as.symbol = {file, start, size}});
}

void capture_sample(struct sample sample)
{
    sample.period += !sample.period;
    sample.mode = sample.mode ? sample.mode : MODE_USER;
    put_after_description((struct record){.kind = RECORD_SAMPLE, .as.sample = &sample});
}

struct stream_writer *capture_writer(void)
{
    return &writer;
}

void capture_flush(void)
{
    require(stream_flush(&writer));
}

void capture_end(void)
{
    put_after_description((struct record){.kind = RECORD_END});
    capture_flush();
    require(!close(fd));
}
