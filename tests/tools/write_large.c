/* write_large FILE SAMPLES THREADS MAPPINGS SYMBOLS: a capture of that size, for measuring growth.
 * Every ten threads are a process with all the mappings. There are four stacks for each symbol. */
#include <stdlib.h>

#include "core/text.h"
#include "tests/support/check.h"
#include "tests/support/host_capture.h"

enum { SYMBOL_SIZE = 64, MAPPING_SIZE = 1 << 24, DEPTH = 12, STACKS_A_SYMBOL = 4 };

static u32 mappings, symbols;

static u64 address_of(u32 symbol)
{
    return (u64)(1 + symbol % mappings) * MAPPING_SIZE + (u64)(symbol / mappings) * SYMBOL_SIZE + 8;
}

static void write_names(u32 threads)
{
    char name[64];
    for (u32 i = 0; i < symbols; i++)
        capture_symbol(1 + i % mappings, address_of(i) % MAPPING_SIZE - 8, SYMBOL_SIZE,
                       text_format(name, sizeof name, "function_%u", i));
    for (u32 tid = 10; tid < 10 + threads; tid++) {
        capture_thread(tid - tid % 10, tid, "worker");
        for (u32 file = 1; tid % 10 == 0 && file <= mappings; file++)
            capture_map(tid, (u64)file * MAPPING_SIZE, MAPPING_SIZE,
                        text_format(name, sizeof name, "/lib/lib%u.so", file), file);
    }
}

int main(int count, char **arguments)
{
    u32 sizes[4];
    for (int i = 0; i < 4; i++)
        if (count != 6 || !(sizes[i] = (u32)strtoul(arguments[2 + i], NULL, 10)))
            return 2;
    mappings = sizes[2];
    symbols = sizes[3];
    capture_begin(arguments[1], (const char *[]){"cycles", NULL}, EVENT_CHAINS);
    write_names(sizes[1]);
    for (u32 i = 0; i < sizes[0]; i++) {
        u64 chain[DEPTH];
        u32 stack = random_below(symbols * STACKS_A_SYMBOL), tid = 10 + random_below(sizes[1]);
        for (u32 depth = 0; depth < DEPTH; depth++)
            chain[depth] = address_of((stack >> depth) % symbols);
        capture_sample((struct sample){
            .pid = tid - tid % 10, .tid = tid, .ip = chain[0], .depth = DEPTH, .chain = chain});
    }
    capture_end();
    return 0;
}
