/* The table on readings that no emulator gives: multiplexing, caches, odd topologies. */
#include "core/stat/table.h"
#include "tests/support/check.h"

#define SECOND 1000000000ULL

static struct {
    struct stat_event events[16];
    struct cpumap cpus;
    struct threadmap threads;
    struct topology topology;
    struct stat_cell cells[64];
    struct stat_table table;
} rig;

static void begin(enum aggregation aggregation, const char *separator)
{
    bytes_fill(&rig, 0, sizeof rig);
    rig.table.aggregation = aggregation;
    rig.table.layout.separator = separator;
    rig.table.title = "'work'";
    rig.table.events = rig.events;
    rig.table.cpus = &rig.cpus;
    rig.table.threads = &rig.threads;
    rig.table.topology = &rig.topology;
    rig.table.cells = rig.cells;
}

static struct stat_event *add_event(const char *name, u32 type, u32 config)
{
    u32 index = rig.table.event_count++;
    rig.events[index] =
        (struct stat_event){.name = name, .type = type, .config = config, .leader = index};
    return &rig.events[index];
}

static void add_cpu(s32 cpu, s32 socket, s32 cluster, s32 core)
{
    cpumap_add(&rig.cpus, cpu);
    topology_apply(&rig.topology, &(struct cpu_record){(u32)cpu, socket, -1, cluster, core});
}

static void start(void)
{
    if (!rig.cpus.count)
        cpumap_add(&rig.cpus, CPU_ANY);
    if (!rig.threads.count)
        threadmap_add(&rig.threads, THREAD_ANY, THREAD_ANY, "");
    stat_table_start(&rig.table);
}

static void set(u32 event, u32 cpu, u32 thread, u64 value, u64 enabled_ns, u64 running_ns)
{
    stat_table_set(&rig.table,
                   &(struct count_record){event, cpu, thread, value, enabled_ns, running_ns});
}

static const char *printed_after(u64 elapsed_ns)
{
    static char buffer[4096];
    struct text text = {.buffer = buffer, .capacity = sizeof buffer};
    buffer[0] = '\0';
    if (stat_table_fold(&rig.table, &(struct round_record){.elapsed_ns = elapsed_ns}))
        stat_table_print(&rig.table, &text);
    return buffer;
}

static void columns_have_each_derived_figure(void)
{
    static const struct {
        const char *name;
        u32 type, config;
        u64 value;
    } events[] = {{"task-clock", PERF_TYPE_SOFTWARE, 1, 2 * SECOND},
                  {"cycles", PERF_TYPE_HARDWARE, 0, 5000000000},
                  {"stalled-cycles-backend", PERF_TYPE_HARDWARE, 8, 1000000000},
                  {"instructions", PERF_TYPE_HARDWARE, 1, 4000000000},
                  {"branches", PERF_TYPE_HARDWARE, 4, 800000000},
                  {"branch-misses", PERF_TYPE_HARDWARE, 5, 10000000},
                  {"cache-references", PERF_TYPE_HARDWARE, 2, 3000},
                  {"cache-misses", PERF_TYPE_HARDWARE, 3, 1000},
                  {"LLC-loads", PERF_TYPE_HW_CACHE, 2, 4000000000},
                  {"LLC-load-misses", PERF_TYPE_HW_CACHE, 0x10002, 1000000000},
                  {"dTLB-load-misses", PERF_TYPE_HW_CACHE, 0x10003, 5}};
    begin(AGGREGATE_ALL, NULL);
    for (size_t i = 0; i < LENGTH_OF(events); i++)
        add_event(events[i].name, events[i].type, events[i].config);
    start();
    for (u32 i = 0; i < LENGTH_OF(events); i++)
        set(i, 0, 0, events[i].value, 2 * SECOND, 2 * SECOND);
    /* clang-format off */
    CHECK_TEXT(printed_after(4 * SECOND),
"\n Performance counter stats for 'work':\n\n"
"           2000.00 msec task-clock                       #    0.500 CPUs utilized          \n"
"        5000000000      cycles                           #    2.500 GHz                    \n"
"        1000000000      stalled-cycles-backend           #   20.00% backend cycles idle    \n"
"        4000000000      instructions                     #    0.80  insn per cycle         \n"
"                                                  #    0.25  stalled cycles per insn\n"
"         800000000      branches                         #  400.000 M/sec                  \n"
"          10000000      branch-misses                    #    1.25% of all branches        \n"
"              3000      cache-references                 #    1.500 K/sec                  \n"
"              1000      cache-misses                     #   33.333 % of all cache refs    \n"
"        4000000000      LLC-loads                        #    2.000 G/sec                  \n"
"        1000000000      LLC-load-misses                  #   25.00% of all LL-cache accesses\n"
"                 5      dTLB-load-misses                                                   \n"
"\n       4.000000000 seconds time elapsed\n\n");
    /* clang-format on */
}

static void multiplexed_counts_are_scaled_and_missing_ones_are_no_zero(void)
{
    begin(AGGREGATE_ALL, ",");
    add_event("day", PERF_TYPE_RAW, 1);
    add_event("starved", PERF_TYPE_RAW, 2);
    add_event("absent", PERF_TYPE_RAW, 3)->flags = EVENT_UNSUPPORTED;
    add_event("zero", PERF_TYPE_RAW, 4);
    add_event("big", PERF_TYPE_RAW, 5)->flags = EVENT_UNSCALED;
    start();
    set(4, 0, 0, 7, 4, 1);
    set(0, 0, 0, 100000000000001, 86400 * SECOND, 28800 * SECOND);
    set(1, 0, 0, 0, SECOND, 0);
    set(3, 0, 0, 0, SECOND, SECOND);
    CHECK_TEXT(printed_after(SECOND), "300000000000003,,day,28800000000000,33.33,,\n"
                                      "<not counted>,,starved,0,0.00,,\n"
                                      "<not supported>,,absent,0,100.00,,\n"
                                      "0,,zero,1000000000,100.00,,\n"
                                      "7,,big,1,25.00,,\n");
}

static void each_cpu_and_interval_is_scaled_by_its_own_share(void)
{
    begin(AGGREGATE_ALL, ",");
    rig.table.intervals = true;
    add_event("e", PERF_TYPE_RAW, 1);
    add_cpu(0, 0, 0, 0);
    add_cpu(1, 0, 0, 1);
    start();
    set(0, 0, 0, 1000, 100, 25);
    set(0, 1, 0, 10, 100, 100);
    CHECK_TEXT(printed_after(SECOND), "     1.000000000,4010,,e,125,62.50,,\n");
    set(0, 0, 0, 1007, 200, 125);
    CHECK_TEXT(printed_after(2 * SECOND), "     2.000000000,7,,e,100,100.00,,\n");
}

static void ratios_pair_events_of_one_mode_and_cgroup(void)
{
    begin(AGGREGATE_ALL, ",");
    add_event("cycles:k", PERF_TYPE_HARDWARE, 0)->flags = EVENT_EXCLUDE_USER;
    add_event("cycles", PERF_TYPE_HARDWARE, 0)->cgroup = "ab";
    add_event("cycles", PERF_TYPE_HARDWARE, 0);
    add_event("instructions", PERF_TYPE_HARDWARE, 1);
    add_event("instructions", PERF_TYPE_HARDWARE, 1)->cgroup = "a";
    start();
    for (u32 i = 0; i < 5; i++)
        set(i, 0, 0, 10 + 10 * i, 1, 1);
    CHECK_TEXT(printed_after(SECOND), "10,,cycles:k,,1,100.00,,\n"
                                      "20,,cycles,ab,1,100.00,,\n"
                                      "30,,cycles,,1,100.00,,\n"
                                      "40,,instructions,,1,100.00,1.33,insn per cycle\n"
                                      "50,,instructions,a,1,100.00,,\n");
}

/* No package id, core ids that start again in each cluster, and CPU 4 never online. */
static const char *big_little_by(enum aggregation aggregation)
{
    begin(aggregation, ",");
    add_event("e", PERF_TYPE_RAW, 1);
    add_cpu(0, -1, 56, 0);
    add_cpu(1, -1, 7, 0);
    add_cpu(2, -1, 56, 1);
    add_cpu(9, -1, 7, 1);
    cpumap_add(&rig.cpus, 4);
    start();
    set(0, 0, 0, 1, 1, 1);
    set(0, 1, 0, 20, 1, 1);
    set(0, 2, 0, 300, 1, 1);
    set(0, 4, 0, 4000, 1, 1);
    return printed_after(SECOND);
}

static void odd_topologies_aggregate_by_whole_places(void)
{
    CHECK_TEXT(big_little_by(AGGREGATE_SOCKET), "S-1,4,4321,,e,4,100.00,,\n");
    CHECK_TEXT(big_little_by(AGGREGATE_DIE), "S-1-D0,4,4321,,e,4,100.00,,\n");
    CHECK_TEXT(big_little_by(AGGREGATE_CLUSTER), "S-1-D0-CLS7,2,4020,,e,2,100.00,,\n"
                                                 "S-1-D0-CLS56,2,301,,e,2,100.00,,\n");
    CHECK_TEXT(big_little_by(AGGREGATE_CORE), "S-1-D0-CLS7-C0,1,20,,e,1,100.00,,\n"
                                              "S-1-D0-CLS7-C1,1,4000,,e,1,100.00,,\n"
                                              "S-1-D0-CLS56-C0,1,1,,e,1,100.00,,\n"
                                              "S-1-D0-CLS56-C1,1,300,,e,1,100.00,,\n");
    CHECK_TEXT(big_little_by(AGGREGATE_CPU), "CPU0,1,,e,1,100.00,,\nCPU1,20,,e,1,100.00,,\n"
                                             "CPU2,300,,e,1,100.00,,\nCPU9,4000,,e,1,100.00,,\n");
}

static void threads_of_a_core_share_its_row_and_a_chip_counter_has_one_cpu(void)
{
    begin(AGGREGATE_CORE, ",");
    struct stat_event *energy = add_event("energy", 9, 1);
    energy->unit = "Joules";
    energy->numerator = 1;
    energy->denominator = 1ULL << 32;
    add_event("absent", PERF_TYPE_RAW, 1)->flags = EVENT_UNSUPPORTED;
    for (s32 cpu = 0; cpu < 4; cpu++)
        add_cpu(cpu, 0, cpu % 2, cpu % 2);
    start();
    set(0, 0, 0, 5ULL << 31, 1, 1);
    CHECK_TEXT(printed_after(SECOND), "S0-D0-C0,1,2.50,Joules,energy,1,100.00,,\n"
                                      "S0-D0-C0,2,<not supported>,,absent,0,100.00,,\n"
                                      "S0-D0-C1,2,<not supported>,,absent,0,100.00,,\n");
}

static const char *hostile_threads(struct layout layout)
{
    begin(AGGREGATE_THREAD, NULL);
    rig.table.layout = layout;
    add_event("e", PERF_TYPE_RAW, 1);
    threadmap_add(&rig.threads, 1, 1, "a,\"b\\\n\033");
    threadmap_add(&rig.threads, 1, 2, "\303\251\302\233\355\240\200\303");
    start();
    set(0, 0, 0, 1, 1, 1);
    set(0, 0, 1, 1ULL << 32, 1, 1);
    return printed_after(SECOND);
}

static void threads_are_ranked_and_their_names_stay_text(void)
{
    CHECK_TEXT(hostile_threads((struct layout){",", false}), "\303\251??????"
                                                             "-2,4294967296,,e,1,100.00,,\na..b\\??"
                                                             "-1,1,,e,1,100.00,,\n");
    const char *json = hostile_threads((struct layout){NULL, true});
    while (*json && *json++ != '\n')
        continue;
    CHECK(text_after(json, "{\"thread\" : \"a,\\\"b\\\\??"
                           "-1\", \"counter-value\" : \"1.000000\""));
}

/* 90, 100 and 110 have a mean of 100 with a standard error of 10 / sqrt(3). */
static void repeats_give_the_mean_and_its_error(void)
{
    begin(AGGREGATE_ALL, NULL);
    rig.table.runs = 3;
    add_event("e", PERF_TYPE_RAW, 1);
    start();
    set(0, 0, 0, 90, 1, 1);
    CHECK_TEXT(printed_after(SECOND), "");
    set(0, 0, 0, 190, 2, 2);
    CHECK_TEXT(printed_after(3 * SECOND), "");
    set(0, 0, 0, 300, 3, 3);
    /* clang-format off */
    CHECK_TEXT(printed_after(6 * SECOND),
"\n Performance counter stats for 'work' (3 runs):\n\n"
"               100      e                                                                    ( +-  5.77% )\n"
"\n             2.000 +- 0.577 seconds time elapsed  ( +- 28.87% )\n\n");
    /* clang-format on */
}

int main(void)
{
    RUN(columns_have_each_derived_figure);
    RUN(multiplexed_counts_are_scaled_and_missing_ones_are_no_zero);
    RUN(each_cpu_and_interval_is_scaled_by_its_own_share);
    RUN(ratios_pair_events_of_one_mode_and_cgroup);
    RUN(odd_topologies_aggregate_by_whole_places);
    RUN(threads_of_a_core_share_its_row_and_a_chip_counter_has_one_cpu);
    RUN(threads_are_ranked_and_their_names_stay_text);
    RUN(repeats_give_the_mean_and_its_error);
    return check_status();
}
