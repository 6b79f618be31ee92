#include "core/syscalls/print.h"
#include "core/syscalls/tally.h"
#include "tests/support/check.h"

static struct call_tally tally;

static void rows_equal_a_plain_count_and_come_sorted(void)
{
    enum { THREADS = 40, SYSCALLS = 50 };
    static struct syscall_record truth[THREADS + 1][SYSCALLS];
    u32 distinct = 0;
    for (unsigned i = 0; i < 5000; i++) {
        u32 tid = 1 + random_below(THREADS);
        u32 syscall = random_below(SYSCALLS);
        u64 duration = random_bits() >> 24;
        struct syscall_record *row = &truth[tid][syscall];
        CHECK_EQUAL(call_tally_add(&tally, tid, syscall, i % 3 == 0, duration), !row->calls);
        distinct += !row->calls++;
        row->errors += i % 3 == 0;
        row->total_ns += duration;
        row->longest_ns = MAXIMUM(row->longest_ns, duration);
    }
    call_tally_sort(&tally);
    CHECK_EQUAL(tally.row_count, distinct);
    for (u32 i = 0; i < distinct; i++) {
        const struct syscall_record *row = &tally.rows[tally.slots[i]];
        const struct syscall_record *before = &tally.rows[tally.slots[i ? i - 1 : 0]];
        const struct syscall_record *wanted = &truth[row->tid][row->syscall];
        CHECK(row->calls == wanted->calls && row->errors == wanted->errors);
        CHECK(row->total_ns == wanted->total_ns && row->longest_ns == wanted->longest_ns);
        CHECK(before->tid < row->tid ||
              (before->tid == row->tid && before->total_ns >= row->total_ns));
    }
    call_tally_clear(&tally);
}

static void threads_past_the_limit_share_rows(void)
{
    enum { THREADS = 2 * TALLY_MOST_ROWS };
    u64 calls = 0;
    for (u32 tid = 1; tid <= THREADS; tid++)
        call_tally_add(&tally, tid, tid % 300, false, 1);
    u32 count = tally.row_count;
    call_tally_sort(&tally);
    for (u32 i = 0; i < count; i++)
        calls += tally.rows[i].calls;
    CHECK_EQUAL(calls, THREADS);
    CHECK_EQUAL(tally.rows[tally.slots[count - 1]].tid, UNKNOWN_ID);
    CHECK_EQUAL(tally.dropped, 0);
}

static void open_calls_pair_or_count_as_dropped(void)
{
    for (u32 i = 0; i <= TALLY_OPEN_WAYS; i++)
        call_tally_enter(&tally, 7 + i * TALLY_OPEN_SETS, i, 100 + i);
    CHECK_EQUAL(tally.dropped, 1);
    for (u32 i = 0; i < TALLY_OPEN_WAYS; i++) {
        const struct open_call *call = call_tally_leave(&tally, 7 + i * TALLY_OPEN_SETS);
        CHECK(call && call->syscall == i && call->since_ns == 100 + i);
    }
    CHECK(!call_tally_leave(&tally, 7));
}

static const char *printed(struct layout layout)
{
    static char buffer[1024];
    static const struct record records[] = {
        {.kind = RECORD_COMM, .text = "a,\"b\033", .as.comm.tid = 12},
        {.kind = RECORD_SYSCALL,
         .text = "read",
         .as.syscall = {12, 0, 5000000000, 2, 7500000000000, 2500, 1500000000}},
        {.kind = RECORD_LOST, .as.lost.count = 9},
        {.kind = RECORD_ROUND}};
    struct text text = {.buffer = buffer, .capacity = sizeof buffer};
    struct syscall_printer printer = {.row = {.text = &text, .layout = layout}};
    for (size_t i = 0; i < LENGTH_OF(records); i++)
        syscall_print(&printer, &records[i]);
    return buffer;
}

static void each_layout_shows_figures_and_loss(void)
{
    CHECK_TEXT(printed((struct layout){.separator = ","}),
               "1.500000000,a..b?-12,read,5000000000,2,7500000.000,1.500,2.500\n"
               "1.500000000,,<dropped>,9,0,0.000,0.000,0.000\n");
    CHECK(text_after(printed((struct layout){.json = true}),
                     "{\"interval\" : 1.500000000, \"thread\" : \"a,\\\"b?-12\", \"syscall\" : "
                     "\"read\", \"calls\" : 5000000000, \"errors\" : 2, \"total-ms\" : "
                     "7500000.000, \"mean-us\" : 1.500, \"longest-us\" : 2.500}\n"));
}

int main(void)
{
    RUN(rows_equal_a_plain_count_and_come_sorted);
    RUN(threads_past_the_limit_share_rows);
    RUN(open_calls_pair_or_count_as_dropped);
    RUN(each_layout_shows_figures_and_loss);
    return check_status();
}
