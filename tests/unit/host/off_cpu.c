#include "platform/host/profile/off_cpu.h"
#include "tests/support/check.h"

static struct off_cpu state;

static void leave(u32 tid, u64 time, u32 stack)
{
    u64 chain[] = {stack, 99};
    struct sample recorded = {.depth = 2, .chain = chain};
    off_cpu_leave(&state, &(struct profile_sample){
                              .tid = tid, .time = time, .stack = stack, .recorded = &recorded});
}

static void change(u32 tid, u64 time, enum switch_kind kind)
{
    off_cpu_apply(
        &state,
        &(struct record){.kind = RECORD_SWITCH, .time = time, .as.context_switch = {tid, kind, 0}});
}

static void expect(u32 stack, u64 length, bool runnable)
{
    struct profile_sample sample;
    bool was_runnable;
    if (!CHECK(off_cpu_next(&state, &sample, &was_runnable)))
        return;
    CHECK_EQUAL(sample.stack, stack);
    CHECK_EQUAL(sample.recorded->chain[0], stack);
    CHECK_EQUAL(sample.period, length);
    CHECK_EQUAL(was_runnable, runnable);
}

static void finish_with_nothing_left(void)
{
    struct profile_sample sample;
    bool runnable;
    off_cpu_finish(&state);
    CHECK(!off_cpu_next(&state, &sample, &runnable));
    off_cpu_free(&state);
    state = (struct off_cpu){0};
}

static void a_wake_up_parts_blocked_from_runnable(void)
{
    leave(1, 100, 11);
    leave(2, 110, 22);
    change(2, 111, SWITCH_PREEMPTED);
    change(1, 400, SWITCH_WOKEN);
    expect(11, 300, false);
    change(1, 410, SWITCH_WOKEN);
    change(1, 450, SWITCH_IN);
    expect(11, 50, true);
    change(2, 460, SWITCH_IN);
    expect(22, 350, true);
    change(3, 470, SWITCH_IN);
    finish_with_nothing_left();
}

static void a_wait_whose_end_was_lost_is_not_guessed(void)
{
    leave(1, 100, 11);
    leave(2, 100, 22);
    leave(2, 500, 23);
    off_cpu_apply(&state,
                  &(struct record){.kind = RECORD_EXIT, .time = 510, .as.task = {1, 1, 0, 0}});
    change(2, 520, SWITCH_IN);
    expect(23, 20, false);
    finish_with_nothing_left();
}

static void a_wait_that_never_ends_counts_to_the_end_of_the_capture(void)
{
    leave(1, 100, 11);
    CHECK_EQUAL(*off_cpu_stack(&state, 0), 11);
    CHECK(!off_cpu_stack(&state, 1));
    off_cpu_apply(&state, &(struct record){.kind = RECORD_END, .time = 900});
    off_cpu_finish(&state);
    expect(11, 800, false);
    finish_with_nothing_left();
}

int main(void)
{
    RUN(a_wake_up_parts_blocked_from_runnable);
    RUN(a_wait_whose_end_was_lost_is_not_guessed);
    RUN(a_wait_that_never_ends_counts_to_the_end_of_the_capture);
    return check_status();
}
