/* dump_records CAPTURE: a line for each record, as its kind, time, fields and text. A sample's line
 * has its ids, period and address, and is followed by a line for each register and stack word. */
#include <stdio.h>

#include "platform/host/input/input.h"

static const char *kind_name(enum record_kind kind)
{
    static const char *const names[RECORD_KINDS] = {
        [RECORD_EVENT] = "event", [RECORD_COMM] = "comm", [RECORD_FORK] = "fork",
        [RECORD_EXIT] = "exit",   [RECORD_MAP] = "map",   [RECORD_SYMBOL] = "symbol",
        [RECORD_VDSO] = "vdso",   [RECORD_LOST] = "lost", [RECORD_SWITCH] = "switch",
        [RECORD_END] = "end"};
    return kind < RECORD_KINDS && names[kind] ? names[kind] : "other";
}

static void print_sample(u64 time, const struct sample *sample)
{
    const u64 *value = sample->user.registers;
    printf("sample %llu %u %d %d %u %llu %llx\n", time, sample->event, (s32)sample->pid,
           (s32)sample->tid, sample->cpu, sample->period, sample->ip);
    for (u64 mask = sample->user.register_mask; mask; mask &= mask - 1)
        printf("word %llx\n", *value++);
    for (u32 i = 0; i < sample->user.word_count; i++)
        printf("word %llx\n", sample->user.words[i]);
}

int main(int count, char **arguments)
{
    struct input input;
    struct record record;
    if (count != 2 || !input_open(&input, arguments[1], STREAM_EVERYTHING))
        return 2;
    while (input_next(&input, &record)) {
        if (record.kind == RECORD_SAMPLE) {
            print_sample(record.time, record.as.sample);
            continue;
        }
        printf("%s %llu", kind_name(record.kind), record.time);
        for (unsigned i = 0; i < RECORD_FIELDS; i++)
            printf(" %llx", record.as.fields[i]);
        printf(" %s ", record.text);
        for (u32 i = 0; record.kind == RECORD_MAP && i < record.data_size; i++)
            printf("%02x", record.data[i]);
        putchar('\n');
    }
    input_close(&input);
    return 0;
}
