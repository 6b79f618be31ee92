#include "core/cpumap.h"
#include "core/text.h"
#include "core/threadmap.h"
#include "core/topology.h"
#include "tests/support/check.h"

static struct cpumap cpus, cpus_back;
static struct threadmap threads, threads_back;
static u8 bytes[MAXIMUM((int)CPUMAP_MOST_ENCODED, (int)THREADMAP_MOST_ENCODED)];

static void encodes_as(const char *expected, u32 size)
{
    if (CHECK_EQUAL(cpumap_encode(&cpus, bytes), size))
        CHECK(!bytes_compare(bytes, expected, size));
}

static void dense_cpus_are_a_mask_and_sparse_ones_a_list(void)
{
    CHECK(cpumap_parse(&cpus, "0-19"));
    encodes_as("\1\377\377\17", 4);
    CHECK(cpumap_parse(&cpus, "1,256"));
    encodes_as("\0\1\0\0\1", 5);
    cpus.count = 0;
    CHECK(cpumap_add(&cpus, CPU_ANY));
    encodes_as("\0\377\377", 3);
}

static void lists_are_sorted_and_checked(void)
{
    static const char *const bad[] = {"",   ",",   "1,",   ",1",         "3-2", "1-",
                                      "-1", "1 2", "1--2", "4294967296", "0x1", "0-99999"};
    CHECK(cpumap_parse(&cpus, "7,2-4,3,0\n"));
    CHECK_EQUAL(cpus.count, 5);
    CHECK_EQUAL(cpumap_find(&cpus, 0), 0);
    CHECK_EQUAL(cpumap_find(&cpus, 7), 4);
    CHECK_EQUAL(cpumap_find(&cpus, 5), -1);
    for (size_t i = 0; i < LENGTH_OF(bad); i++)
        CHECK(!cpumap_parse(&cpus, bad[i]));
    CHECK(cpumap_add(&cpus, PERFLET_MOST_CPUS - 1));
    CHECK(!cpumap_add(&cpus, PERFLET_MOST_CPUS));
    CHECK(!cpumap_add(&cpus, -2));
}

static void random_cpu_maps_round_trip_in_the_smaller_form(void)
{
    for (int round = 0; round < 300; round++) {
        bool wanted[PERFLET_MOST_CPUS] = {false};
        u32 range = 1 + random_below(random_below(2) ? 40 : PERFLET_MOST_CPUS);
        bool any = !random_below(8);
        u32 count = any;
        u32 highest = 0;
        cpus.count = 0;
        for (u32 left = 1 + random_below(1U << random_below(11)); left; left--) {
            u32 cpu = random_below(range);
            count += !wanted[cpu];
            wanted[cpu] = true;
            highest = MAXIMUM(highest, cpu);
            cpumap_add(&cpus, (s32)cpu);
        }
        if (any)
            cpumap_add(&cpus, CPU_ANY);
        u32 size = cpumap_encode(&cpus, bytes);
        CHECK_EQUAL(size - 1, any ? 2 * count : MINIMUM(2 * count, highest / 8 + 1));
        CHECK(cpumap_decode(&cpus_back, bytes, size));
        CHECK_EQUAL(cpus_back.count, count);
        u32 at = 0;
        for (s32 cpu = CPU_ANY; cpu < PERFLET_MOST_CPUS; cpu++)
            if (cpu == CPU_ANY ? any : wanted[cpu])
                CHECK_EQUAL(cpus_back.cpus[at++], cpu);
    }
}

static void malformed_maps_are_refused(void)
{
    CHECK(!cpumap_decode(&cpus, bytes, 0));
    CHECK(!cpumap_decode(&cpus, (const u8 *)"\2\1\0", 3));
    CHECK(!cpumap_decode(&cpus, (const u8 *)"\0\1", 2));
    CHECK(!cpumap_decode(&cpus, (const u8 *)"\0\0\177", 3));
    CHECK(!cpumap_decode(&cpus, (const u8 *)"\0\376\377", 3));
    bytes_fill(bytes, CPUMAP_MASK, sizeof bytes);
    CHECK(cpumap_decode(&cpus, bytes, 1 + PERFLET_MOST_CPUS / 8));
    CHECK(!cpumap_decode(&cpus, bytes, 2 + PERFLET_MOST_CPUS / 8));

    CHECK(!threadmap_decode(&threads, (const u8 *)"\1\0\0\0", 4));
    CHECK(!threadmap_decode(&threads, (const u8 *)"\1\0\0\0ab", 6));
    bytes_fill(bytes, 0, sizeof bytes);
    CHECK(threadmap_decode(&threads, bytes, 5 * PERFLET_MOST_THREADS));
    CHECK(!threadmap_decode(&threads, bytes, 5 * PERFLET_MOST_THREADS + 5));
}

static void random_thread_maps_round_trip(void)
{
    for (int round = 0; round < 40; round++) {
        threads.count = 0;
        for (u32 left = round ? random_below(50) : PERFLET_MOST_THREADS; left; left--) {
            char name[24] = "";
            for (u32 i = round ? random_below(sizeof name) : sizeof name - 1; i--;)
                name[i] = (char)(1 + random_below(255));
            CHECK(threadmap_add(&threads, 1, (s32)random_bits(), name));
        }
        CHECK(round || !threadmap_add(&threads, 1, 1, "one too many"));
        CHECK(threadmap_decode(&threads_back, bytes, threadmap_encode(&threads, bytes)));
        CHECK_EQUAL(threads_back.count, threads.count);
        for (u32 i = 0; i < threads.count; i++) {
            CHECK_EQUAL(threadmap_find(&threads_back, threads.threads[i].tid), i);
            CHECK_TEXT(threads_back.threads[i].name, threads.threads[i].name);
        }
    }
}

static unsigned reads;

static s32 read_two_sockets(s32 cpu, const char *file)
{
    reads++;
    return text_after(file, "physical_package_id") ? cpu / 2
           : text_after(file, "core_id")           ? cpu % 2
                                                   : -1;
}

/* Without support from the architecture; CPUs 2 and 3 are threads of one core. */
static s32 read_no_ids(s32 cpu, const char *file)
{
    if (text_after(file, "thread_siblings_list"))
        return MINIMUM(cpu, 2);
    return text_after(file, "core_id") ? 0 : -1;
}

static void a_place_is_read_once_and_travels_in_a_record(void)
{
    static struct topology topology, copy;
    struct cpu_record record;
    topology_learn(&topology, 3, read_two_sockets);
    topology_learn(&topology, 3, read_two_sockets);
    CHECK_EQUAL(reads, TOPOLOGY_LEVELS);
    topology_describe(&topology, 3, &record);
    CHECK(topology_apply(&copy, &record));
    CHECK(copy.places[3].known && !copy.places[2].known);
    CHECK_EQUAL(copy.places[3].ids[LEVEL_SOCKET], 1);
    CHECK_EQUAL(copy.places[3].ids[LEVEL_CLUSTER], -1);
    CHECK_EQUAL(copy.places[3].ids[LEVEL_CORE], 1);
    record.cpu = PERFLET_MOST_CPUS;
    CHECK(!topology_apply(&copy, &record));
}

static void cores_that_all_have_id_0_are_told_apart(void)
{
    static struct topology topology;
    for (s32 cpu = 0; cpu < 4; cpu++)
        CHECK_EQUAL(topology_learn(&topology, cpu, read_no_ids)->ids[LEVEL_CORE], MINIMUM(cpu, 2));
}

int main(void)
{
    RUN(dense_cpus_are_a_mask_and_sparse_ones_a_list);
    RUN(lists_are_sorted_and_checked);
    RUN(random_cpu_maps_round_trip_in_the_smaller_form);
    RUN(malformed_maps_are_refused);
    RUN(random_thread_maps_round_trip);
    RUN(a_place_is_read_once_and_travels_in_a_record);
    RUN(cores_that_all_have_id_0_are_told_apart);
    return check_status();
}
