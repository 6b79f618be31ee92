#include "platform/host/machine/counts.h"
#include "tests/support/check.h"

static struct counts counts;

static enum counts_step give(struct record record)
{
    record.text = record.text ? record.text : "";
    return counts_apply(&counts, &record);
}

static enum counts_step give_cpus(const char *list)
{
    static struct cpumap map;
    static u8 bytes[CPUMAP_MOST_ENCODED];
    cpumap_parse(&map, list);
    u32 size = cpumap_encode(&map, bytes);
    return give((struct record){.kind = RECORD_CPU_MAP, .data = bytes, .data_size = size});
}

static enum counts_step give_any_thread(void)
{
    return give((struct record){
        .kind = RECORD_THREAD_MAP, .data = (const u8 *)"\377\377\377\377", .data_size = 5});
}

static enum counts_step give_count(u64 time, u64 cpu, u64 value)
{
    return give((struct record){
        .kind = RECORD_COUNT, .time = time, .as.count = {0, cpu, 0, value, value, value}});
}

static enum counts_step give_round(u64 time)
{
    return give((struct record){.kind = RECORD_ROUND, .time = time, .as.round.elapsed_ns = time});
}

static void begin(void)
{
    counts_free(&counts);
    bytes_fill(&counts, 0, sizeof counts);
    give((struct record){.kind = RECORD_EVENT, .text = "e\033", .as.event.type = PERF_TYPE_RAW});
}

static void maps_come_in_either_order_and_extra_ones_are_ignored(void)
{
    for (int cpus_first = 0; cpus_first < 2; cpus_first++) {
        begin();
        CHECK_EQUAL(cpus_first ? give_cpus("1,256") : give_any_thread(), COUNTS_TAKEN);
        CHECK_EQUAL(cpus_first ? give_any_thread() : give_cpus("1,256"), COUNTS_TAKEN);
        give_count(0, 0, 30);
        CHECK_EQUAL(give_cpus("0"), COUNTS_EXTRA_MAP);
        CHECK_EQUAL(give_any_thread(), COUNTS_EXTRA_MAP);
        CHECK_EQUAL(give((struct record){.kind = RECORD_CPU_MAP, .repeat = true}), COUNTS_TAKEN);
        CHECK_EQUAL(give_count(0, 1, 12), COUNTS_TAKEN);
        CHECK_EQUAL(give_round(5), COUNTS_ROUND);
        CHECK_EQUAL(counts_total(&counts, 0).value, 42);
        CHECK_TEXT(counts.table.events[0].name, "e\\x1b");
    }
}

static void a_round_that_lost_counts_waits_for_the_next(void)
{
    begin();
    give_cpus("0-1");
    give_any_thread();
    give_count(1, 0, 10);
    give_count(1, 1, 10);
    CHECK_EQUAL(give_round(1), COUNTS_ROUND);
    give_count(2, 0, 20);
    give_count(3, 1, 30);
    CHECK_EQUAL(give_round(3), COUNTS_TAKEN);
    CHECK_EQUAL(give_round(4), COUNTS_TAKEN);
    CHECK_EQUAL(counts_total(&counts, 0).value, 20);
    give_count(5, 0, 50);
    give_count(5, 1, 50);
    CHECK_EQUAL(give_round(5), COUNTS_ROUND);
    CHECK_EQUAL(counts_total(&counts, 0).value, 100);
    CHECK_EQUAL(counts.table.elapsed_ns, 5);
}

static void runs_give_a_mean_and_its_error(void)
{
    begin();
    give((struct record){.kind = RECORD_STAT_CONFIG, .as.stat_config.runs = 2});
    give((struct record){.kind = RECORD_EVENT_UNIT, .text = "MiB", .as.event_unit = {0, 1, 4}});
    give_cpus("0");
    give_any_thread();
    give_count(1, 0, 360);
    give_round(1);
    give_count(2, 0, 800);
    give_round(2);
    struct count_total total = counts_total(&counts, 0);
    CHECK_EQUAL(total.value, 100);
    CHECK(total.error > 9.99 && total.error < 10.01);
}

static void nonsense_and_excess_are_refused(void)
{
    begin();
    give_cpus("0");
    CHECK_EQUAL(give_count(0, 0, 1), COUNTS_FAILED);

    begin();
    give_cpus("0");
    give_any_thread();
    CHECK_EQUAL(give_count(0, 1, 1), COUNTS_FAILED);

    begin();
    CHECK_EQUAL(give_cpus(""), COUNTS_FAILED);

    begin();
    give((struct record){.kind = RECORD_EVENT, .as.event.index = RECORD_MOST_EVENTS - 1});
    give_cpus("0-8191");
    give_any_thread();
    CHECK_EQUAL(give_round(0), COUNTS_FAILED);
    CHECK_TEXT(counts.error.message, "it has 8388608 counters, and the limit is 1048576");
}

int main(void)
{
    RUN(maps_come_in_either_order_and_extra_ones_are_ignored);
    RUN(a_round_that_lost_counts_waits_for_the_next);
    RUN(runs_give_a_mean_and_its_error);
    RUN(nonsense_and_excess_are_refused);
    counts_free(&counts);
    return check_status();
}
