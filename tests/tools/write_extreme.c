/* write_extreme WHAT N: writes to standard output a capture with one plain sample, and then N of
 * WHAT, however far past the limits that is. Its checksums are right. */
#include <stdlib.h>
#include <string.h>

#include "core/stream/writer.h"
#include "tests/support/host_capture.h"

enum { MOST_OF_ONE = 1 << 16, PAGE = 4096 };

/* The writer codes a size that is too large, but would not send it. */
static void send_anyway(void)
{
    for (unsigned i = 0; i < SECTIONS; i++)
        capture_writer()->sections[i].broken = false;
    capture_flush();
}

static void calls(u32 count)
{
    static u64 chain[MOST_OF_ONE];
    for (u32 i = 0; i < count; i++)
        chain[i] = PAGE + i;
    capture_sample((struct sample){.ip = PAGE, .depth = count, .chain = chain});
    send_anyway();
}

static void record_bytes(u32 count)
{
    static const u8 zeroes[MOST_OF_ONE];
    capture_put((struct record){.kind = RECORD_KINDS, .data = zeroes, .data_size = count});
    send_anyway();
}

static void events(u32 count)
{
    for (u64 i = 1; i < count; i++)
        capture_put((struct record){.kind = RECORD_EVENT, .text = "event", .as.event.index = i});
}

static void threads(u32 count)
{
    for (u32 tid = 1; tid < count; tid++)
        capture_thread(0, tid, "thread");
}

/* At falling addresses, as mmap gives them. */
static void mappings(u32 count)
{
    while (count--)
        capture_map(0, (u64)count * PAGE, PAGE, "", 0);
}

/* Each child has as many mappings as there are children. */
static void forks(u32 count)
{
    mappings(count);
    for (u32 pid = 1; pid <= count; pid++)
        capture_put((struct record){.kind = RECORD_FORK, .as.task = {pid, pid, 0, 0}});
}

/* A frame of samples that cost next to nothing, which claims to have N. */
static void frame_records(u32 count)
{
    /* The writer would end the frame early, to leave room for summaries. */
    for (u32 i = 1; i < FRAME_MOST_RECORDS; i++) {
        capture_sample((struct sample){.ip = PAGE});
        capture_writer()->header[FRAME_SAMPLES] = 0;
    }
    capture_writer()->header[FRAME_SAMPLES] = count;
    capture_flush();
}

int main(int count, char **arguments)
{
    static const struct {
        const char *name;
        void (*write)(u32 count);
    } kinds[] = {{"calls", calls},
                 {"record-bytes", record_bytes},
                 {"events", events},
                 {"threads", threads},
                 {"mappings", mappings},
                 {"forks", forks},
                 {"frame-records", frame_records}};
    for (size_t i = 0; count == 3 && i < LENGTH_OF(kinds); i++) {
        if (strcmp(arguments[1], kinds[i].name) != 0)
            continue;
        capture_begin("-", (const char *[]){"cycles", NULL}, EVENT_CHAINS);
        capture_sample((struct sample){.ip = PAGE});
        capture_flush();
        kinds[i].write((u32)strtoul(arguments[2], NULL, 10));
        capture_end();
        return 0;
    }
    return 2;
}
