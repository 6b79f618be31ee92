/* Arbitrary records into the host's counts and the table. Each is a kind, a time, six fields and a
 * size, a byte each, then that much data, which is also its text. A field of 128 or more is huge.
 */
#include "platform/host/machine/counts.h"

enum { FIELDS = 6, HEAD = FIELDS + 3, MOST_PRINTED_CELLS = 2000 };

static bool discard(void *context, const void *bytes, size_t size)
{
    (void)context;
    (void)bytes;
    (void)size;
    return true;
}

static void use_round(struct counts *counts)
{
    static char buffer[256];
    struct text text = {.buffer = buffer, .capacity = sizeof buffer, .write = discard};
    struct stat_table *table = &counts->table;
    if (table->event_count * table->cpus->count * table->threads->count > MOST_PRINTED_CELLS)
        return;
    counts_total(counts, 0);
    if (table->rounds >= table->runs)
        stat_table_print(table, &text);
}

int LLVMFuzzerTestOneInput(const u8 *bytes, size_t size)
{
    static struct counts counts;
    bytes_fill(&counts, 0, sizeof counts);
    for (enum counts_step step = COUNTS_TAKEN; step != COUNTS_FAILED && size >= HEAD;) {
        char text[256] = "";
        struct record record = {.kind = bytes[0] % RECORD_KINDS, .time = bytes[1], .text = text};
        for (unsigned i = 0; i < FIELDS; i++)
            record.as.fields[i] = bytes[2 + i] < 128 ? bytes[2 + i] : ~0ULL >> bytes[2 + i] % 64;
        record.data = bytes + HEAD;
        record.data_size = (u32)MINIMUM(bytes[HEAD - 1], size - HEAD);
        bytes_copy(text, record.data, record.data_size);
        bytes += HEAD + record.data_size;
        size -= HEAD + record.data_size;
        step = counts_apply(&counts, &record);
        if (step == COUNTS_ROUND)
            use_round(&counts);
    }
    counts_free(&counts);
    return 0;
}
