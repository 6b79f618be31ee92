/* perf.data of any kind, read to its end. Every array that the reader gives is touched. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "platform/host/base/table.h"
#include "platform/host/base/temporary.h"
#include "platform/host/input/input.h"

static volatile u64 digest;

static void touch(const void *bytes, size_t size)
{
    if (size)
        digest += hash_bytes(bytes, size);
}

int LLVMFuzzerTestOneInput(const u8 *bytes, size_t size)
{
    static int fd = -1;
    static char path[32];
    struct input input;
    struct record record;
    if (fd < 0)
        snprintf(path, sizeof path, "/dev/fd/%d", fd = temporary_file(&input.state.error));
    if (!perf_data_format.recognise(bytes, size) || ftruncate(fd, 0) ||
        pwrite(fd, bytes, size, 0) < 0)
        return 0;
    for (bool open = input_open(&input, path, STREAM_EVERYTHING);
         open && input_next(&input, &record);) {
        touch(record.text, strlen(record.text));
        touch(record.data, record.data_size);
        if (record.kind != RECORD_SAMPLE)
            continue;
        const struct sample *sample = record.as.sample;
        if (sample->kernel_depth > sample->depth || sample->depth > SAMPLE_MOST_FRAMES)
            __builtin_trap();
        touch(sample->chain, sample->depth * sizeof(u64));
        touch(sample->user.words, sample->user.word_count * sizeof(u64));
        touch(sample->raw, sample->raw_size);
    }
    input_close(&input);
    return 0;
}
