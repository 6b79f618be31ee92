/* write_waits PREFIX PIECES: an off-CPU recording in files PREFIX.0 and on, each a second long.
 *
 * In each piece thread "app" is sampled once in `work`, is blocked in `nap` for 100 ms and then
 * runnable for 10 ms, and is preempted in `work` for 5 ms. Thread "idler" blocks in `lock` 400 ms
 * into the first piece, and returns 400 ms into the last. Each piece ends at 900 ms. */
#include <stdlib.h>

#include "core/text.h"
#include "tests/support/host_capture.h"

enum { APP = 5, IDLER = 6, CYCLES = 0, OFF_CPU = 1, BASE = 0x10000, FUNCTION_SIZE = 0x100 };
enum function { MAIN, WORK, NAP, LOCK };

static u64 piece;

static void put_at(u64 milliseconds, struct record record)
{
    record.time = ((piece + 1) * 1000 + milliseconds) * 1000000;
    capture_put(record);
}

static void sample_at(u64 milliseconds, u16 event, u32 tid, enum function function)
{
    u64 chain[] = {BASE + function * FUNCTION_SIZE + 1, BASE + MAIN * FUNCTION_SIZE + 1};
    struct sample sample = {.ip = chain[0],
                            .period = 1,
                            .pid = APP,
                            .tid = tid,
                            .event = event,
                            .mode = MODE_USER,
                            .depth = 2,
                            .chain = chain};
    put_at(milliseconds, (struct record){.kind = RECORD_SAMPLE, .as.sample = &sample});
}

static void switch_at(u64 milliseconds, u32 tid, enum switch_kind kind)
{
    put_at(milliseconds,
           (struct record){.kind = RECORD_SWITCH, .as.context_switch = {tid, kind, 0}});
}

static void write_piece(const char *path, bool last)
{
    static const char *const functions[] = {"main", "work", "nap", "lock"};
    capture_begin_piece(path, (const char *[]){"cycles", NULL}, EVENT_CHAINS, 77, piece);
    capture_put(
        (struct record){.kind = RECORD_EVENT,
                        .text = "off-cpu",
                        .as.event = {OFF_CPU, OFF_CPU, 1, 3, EVENT_CHAINS | EVENT_OFF_CPU, 1}});
    capture_thread(APP, APP, "app");
    capture_thread(APP, IDLER, "idler");
    capture_map(APP, BASE, BASE, "/board/app", 1);
    for (u64 i = 0; i < LENGTH_OF(functions); i++)
        capture_symbol(1, i * FUNCTION_SIZE, FUNCTION_SIZE, functions[i]);
    sample_at(50, CYCLES, APP, WORK);
    sample_at(100, OFF_CPU, APP, NAP);
    switch_at(200, APP, SWITCH_WOKEN);
    switch_at(210, APP, SWITCH_IN);
    sample_at(300, OFF_CPU, APP, WORK);
    switch_at(300, APP, SWITCH_PREEMPTED);
    switch_at(305, APP, SWITCH_IN);
    if (!piece)
        sample_at(400, OFF_CPU, IDLER, LOCK);
    if (last)
        switch_at(400, IDLER, SWITCH_IN);
    switch_at(899, APP, SWITCH_IN);
    capture_end();
}

int main(int count, char **arguments)
{
    char path[4096];
    if (count != 3)
        return 2;
    for (u64 pieces = strtoull(arguments[2], NULL, 10); piece < pieces; piece++)
        write_piece(text_format(path, sizeof path, "%s.%llu", arguments[1], piece),
                    piece + 1 == pieces);
    return 0;
}
