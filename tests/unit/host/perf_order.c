/* The sorter of perf.data's records, on seeded input of every degree of disorder. */
#include <string.h>

#include "platform/host/base/memory.h"
#include "platform/host/input/perf/order.h"
#include "tests/support/check.h"

struct taken {
    u64 count;
    u64 serial_sum;
    u64 time;
    u64 serial;
    u64 faults;
};

static u64 chain[SAMPLE_MOST_FRAMES];

static u32 depth_of(u64 serial)
{
    return (u32)(serial % 97 ? serial % 9 : SAMPLE_MOST_FRAMES);
}

static void add(struct order *order, u64 serial, u64 time)
{
    struct sample sample = {.ip = serial, .depth = depth_of(serial), .chain = chain};
    struct record record = {.kind = RECORD_SAMPLE, .time = time, .as.sample = &sample};
    for (u32 i = 0; i < sample.depth; i++)
        chain[i] = serial + i;
    if (serial % 5 == 0)
        record = (struct record){
            .kind = RECORD_COMM, .time = time, .text = "name", .as.comm.pid = serial};
    order_add(order, &record);
}

static bool is_intact(const struct record *record, u64 serial)
{
    if (record->kind != RECORD_SAMPLE)
        return serial % 5 == 0 && !strcmp(record->text, "name");
    const struct sample *sample = record->as.sample;
    return sample->depth == depth_of(serial) &&
           (!sample->depth || sample->chain[sample->depth - 1] == serial + sample->depth - 1);
}

static void take_ready(struct order *order, struct taken *taken)
{
    for (struct record record; order_take(order, &record); taken->count++) {
        u64 serial = record.kind == RECORD_SAMPLE ? record.as.sample->ip : record.as.comm.pid;
        taken->faults +=
            record.time < taken->time || (record.time == taken->time && serial <= taken->serial);
        taken->faults += !is_intact(&record, serial);
        taken->time = record.time;
        taken->serial = serial;
        taken->serial_sum += serial;
    }
}

/* A round's times reach back to the start of the round before. */
static void sort(u32 rounds, u32 per_round, u32 span)
{
    struct order *order = order_new();
    struct taken taken = {0};
    u64 serial = 0;
    for (u64 round = 0; round < rounds; round++) {
        for (u32 i = 0; i < per_round; i++)
            add(order, ++serial, 1 + round * span + random_below(2 * span));
        order_end_round(order);
        take_ready(order, &taken);
    }
    CHECK(taken.count + 3ULL * per_round >= serial);
    order_finish(order);
    take_ready(order, &taken);
    CHECK_EQUAL(taken.faults, 0);
    CHECK_EQUAL(taken.count, serial);
    CHECK_EQUAL(taken.serial_sum, serial * (serial + 1) / 2);
    CHECK(!order_failure(order));
    order_free(order);
}

static void small_rounds_flow_through(void)
{
    sort(200, 100, 1000);
}

static void equal_times_keep_their_order(void)
{
    sort(20, 1000, 2);
}

static void rounds_larger_than_memory(void)
{
    sort(5, ORDER_MOST_MEMORY / 100, 5000);
}

static void the_description_comes_first(void)
{
    static const u8 wanted[] = {RECORD_MACHINE, RECORD_EVENT, RECORD_DESCRIPTION_END, RECORD_MAP};
    struct order *order = order_new();
    struct record record;
    order_add(order, &(struct record){.kind = RECORD_MAP});
    order_add(order, &(struct record){.kind = RECORD_EVENT});
    order_add(order, &(struct record){.kind = RECORD_MACHINE});
    order_add(order, &(struct record){.kind = RECORD_DESCRIPTION_END});
    for (size_t i = 0; i < LENGTH_OF(wanted); i++)
        CHECK(order_take(order, &record) && record.kind == wanted[i]);
    order_free(order);
}

int main(void)
{
    RUN(small_rounds_flow_through);
    RUN(equal_times_keep_their_order);
    RUN(rounds_larger_than_memory);
    RUN(the_description_comes_first);
    return check_status();
}
