#include "core/ring.h"
#include "tests/support/check.h"

enum { RINGS = 5, PAGE = 2048, DATA = 4096, LOW = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ };

static struct memory {
    union {
        struct perf_event_mmap_page control;
        u32 halves[PAGE / sizeof(u32)];
    } page;
    u8 data[DATA];
} memory[RINGS];
static struct ring rings[RINGS];
static struct ring_merge merge = {.sample_time_at = 8, .other_time_from_end = 16};

static u32 *head_of(unsigned ring)
{
    return &memory[ring].page.halves[offsetof(struct perf_event_mmap_page, data_head) / 4 + LOW];
}

static u32 *tail_of(unsigned ring)
{
    return head_of(ring) + 2;
}

static void start_at(u32 position)
{
    for (unsigned i = 0; i < RINGS; i++) {
        *head_of(i) = *tail_of(i) = position;
        ring_attach(&rings[i], &memory[i], PAGE, DATA);
    }
}

/* As the kernel does. Each word but the header and the time holds the time plus its position. */
static bool produce(unsigned ring, u32 type, u16 words, u64 time)
{
    u64 record[64];
    struct perf_event_header header = {type, 0, (u16)(words * 8)};
    if (*head_of(ring) - *tail_of(ring) + header.size > DATA)
        return false;
    for (unsigned i = 1; i < words; i++)
        record[i] = time + i;
    record[type == PERF_RECORD_SAMPLE ? 1 : words - 2] = time;
    bytes_copy(record, &header, sizeof header);
    for (unsigned i = 0; i < header.size; i++)
        memory[ring].data[(*head_of(ring))++ % DATA] = ((u8 *)record)[i];
    return true;
}

static bool is_whole(const struct perf_event_header *header, u64 time)
{
    unsigned words = header->size / 8;
    unsigned time_at = header->type == PERF_RECORD_SAMPLE ? 1 : words - 2;
    for (unsigned i = 1; i < words; i++)
        if (((const u64 *)header)[i] != time + (i == time_at ? 0 : i))
            return false;
    return true;
}

static void records_come_whole_and_in_order_past_two_to_the_32(void)
{
    u64 produced = 1ULL << 40;
    u64 consumed = produced;
    u8 ring_of[1024] = {0};
    start_at(0U - 3 * DATA - 8);
    for (unsigned pass = 0; pass < 300; pass++) {
        for (u32 left = random_below(150); left; left--) {
            u8 ring = ring_of[produced % sizeof ring_of] = (u8)random_below(1 + pass % RINGS);
            produced += produce(ring, random_below(2) ? PERF_RECORD_SAMPLE : PERF_RECORD_COMM,
                                (u16)(3 + random_below(40)), produced);
        }
        ring_merge_begin(&merge, rings, RINGS);
        for (const struct perf_event_header *record; (record = ring_merge_next(&merge)); consumed++)
            if (!CHECK_EQUAL(merge.time, consumed) || !CHECK(is_whole(record, consumed)) ||
                !CHECK_EQUAL(merge.ring - rings, ring_of[consumed % sizeof ring_of]))
                return;
        CHECK_EQUAL(consumed, produced);
        for (unsigned i = 0; i < RINGS; i++)
            CHECK_EQUAL(*tail_of(i), *head_of(i));
    }
    CHECK(*head_of(RINGS - 1) < 1U << 31);
}

static void (*between_looks)(void);

/* The reader's barriers are where the other CPUs get their turn. */
void board_barrier(void);
void board_barrier(void)
{
    void (*action)(void) = between_looks;
    between_looks = NULL;
    if (action)
        action();
}

static void write_late_records(void)
{
    produce(0, PERF_RECORD_MMAP, 4, 10);
    produce(2, PERF_RECORD_SAMPLE, 4, 30);
}

/* The mapping at 10 was published after the first look at its ring, and the sample at 20 before the
 * first look at its own. What caused the one at 30 may not be visible yet. */
static void a_cause_that_the_first_look_missed_still_comes_first(void)
{
    start_at(0);
    produce(1, PERF_RECORD_SAMPLE, 4, 20);
    between_looks = write_late_records;
    ring_merge_begin(&merge, rings, RINGS);
    u64 times[5] = {0};
    u64 *next = times;
    while (ring_merge_next(&merge))
        *next++ = merge.time;
    produce(3, PERF_RECORD_MMAP, 4, 25);
    ring_merge_begin(&merge, rings, RINGS);
    while (ring_merge_next(&merge))
        *next++ = merge.time;
    CHECK(!bytes_compare(times, ((u64[]){10, 20, 25, 30, 0}), sizeof times));
}

static void room_is_given_back_during_a_long_pass(void)
{
    start_at(0);
    while (produce(0, PERF_RECORD_SAMPLE, 8, 1))
        continue;
    ring_merge_begin(&merge, rings, RINGS);
    for (u32 given = 0; ring_merge_next(&merge); given += 64)
        CHECK(*tail_of(0) <= given && given - *tail_of(0) <= DATA / 8);
}

static void a_corrupt_size_costs_only_what_that_ring_holds(void)
{
    static const u16 sizes[] = {0, 4, 12, DATA};
    for (unsigned i = 0; i < LENGTH_OF(sizes); i++) {
        start_at(0);
        produce(0, PERF_RECORD_SAMPLE, 4, 1);
        produce(1, PERF_RECORD_SAMPLE, 4, 2);
        bytes_copy(memory[0].data + offsetof(struct perf_event_header, size), &sizes[i], 2);
        for (u64 time = 2; time <= 3; time++) {
            ring_merge_begin(&merge, rings, RINGS);
            CHECK(ring_merge_next(&merge) && merge.time == time);
            CHECK(!ring_merge_next(&merge));
            produce(0, PERF_RECORD_SAMPLE, 4, 3);
        }
    }
}

int main(void)
{
    RUN(records_come_whole_and_in_order_past_two_to_the_32);
    RUN(a_cause_that_the_first_look_missed_still_comes_first);
    RUN(room_is_given_back_during_a_long_pass);
    RUN(a_corrupt_size_costs_only_what_that_ring_holds);
    return check_status();
}
