/* The pipeline gives each sample the name and the file that it had at that moment. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/stream/writer.h"
#include "platform/host/profile/profile.h"
#include "tests/support/check.h"
#include "tests/support/host_capture.h"

#define KERNEL 0xffffffff81000000ULL

static char path[] = "/tmp/perflet-profile-XXXXXX";
static struct profile profile;

static void begin(void)
{
    capture_begin(path, (const char *[]){"cycles", NULL}, EVENT_CHAINS);
}

static void open_profile(void)
{
    static const char *const paths[] = {path};
    capture_end();
    CHECK(profile_open(
        &profile, &(struct profile_options){.paths = paths, .path_count = 1, .callers = true}));
}

static void sample_at(u32 pid, u32 tid, u64 ip)
{
    capture_sample((struct sample){.pid = pid, .tid = tid, .ip = ip});
}

static void fork_from(u32 parent, u32 pid, u32 tid)
{
    capture_put((struct record){.kind = RECORD_FORK, .as.task = {pid, tid, parent, parent}});
}

static void exec_as(u32 pid, const char *name)
{
    capture_put((struct record){.kind = RECORD_COMM, .text = name, .as.comm = {pid, pid, true}});
}

static void exit_thread(u32 pid, u32 tid)
{
    capture_put((struct record){.kind = RECORD_EXIT, .as.task = {.pid = pid, .tid = tid}});
}

static const char *stack_text(const char *comm, u32 stack)
{
    static char buffer[4096];
    struct text text = {.buffer = buffer, .capacity = sizeof buffer};
    text_printf(&text, "%s", comm);
    for (; stack; stack = profile.stacks.nodes.items[stack].callers) {
        u32 location = profile.stacks.nodes.items[stack].location;
        const struct place *place = &profile.stacks.locations.items[location].place;
        text_printf(&text, " %s+%llx", place->dso->name, place->offset);
    }
    return buffer;
}

/* The next sample as "comm file+offset ...", innermost first. */
static const char *next(void)
{
    struct profile_sample sample;
    return profile_next(&profile, &sample) ? stack_text(sample.comm, sample.stack) : "none";
}

static void follows_fork_and_exec(void)
{
    const u64 in_execve[] = {KERNEL, 0x1040};
    begin();
    capture_thread(1, 1, "sh");
    capture_map(1, 0x1000, 0x1000, "/bin/sh", 0);
    fork_from(1, 2, 2);
    fork_from(1, 1, 3);
    capture_map(1, 0x5000, 0x1000, "/lib/late.so", 0);
    sample_at(2, 2, 0x1010);
    sample_at(2, 2, 0x5010);
    sample_at(1, 3, 0x5010);
    exec_as(2, "cc");
    capture_map(2, 0x9000, 0x1000, "/bin/cc", 0);
    capture_sample((struct sample){.pid = 2,
                                   .tid = 2,
                                   .ip = KERNEL,
                                   .mode = MODE_KERNEL,
                                   .depth = 2,
                                   .kernel_depth = 1,
                                   .chain = in_execve});
    sample_at(2, 2, 0x9020);
    sample_at(2, 2, 0x1010);
    sample_at(1, 1, 0x1010);
    sample_at(7, 8, 0x1010);
    open_profile();
    CHECK_TEXT(next(), "sh sh+10");
    CHECK_TEXT(next(), "sh [unknown]+5010");
    CHECK_TEXT(next(), "sh late.so+10");
    CHECK_TEXT(next(), "cc [kernel.kallsyms]+ffffffff81000000 sh+40");
    CHECK_TEXT(next(), "cc cc+20");
    CHECK_TEXT(next(), "cc [unknown]+1010");
    CHECK_TEXT(next(), "sh sh+10");
    CHECK_TEXT(next(), ":8 [unknown]+1010");
    CHECK_TEXT(next(), "none");
    profile_close(&profile);
}

static void threads_outlive_their_main_thread_and_pids_are_reused(void)
{
    begin();
    capture_thread(1, 1, "daemon");
    capture_map(1, 0x1000, 0x1000, "/bin/daemon", 0);
    fork_from(1, 1, 2);
    exit_thread(1, 1);
    for (u32 pid = 10; pid < 10 + 3 * THREADS_KEPT_AFTER_EXIT; pid++) {
        fork_from(2, pid, pid);
        exit_thread(pid, pid);
    }
    capture_map(1, 0x3000, 0x1000, "/lib/plugin.so", 0);
    sample_at(1, 2, 0x3008);
    sample_at(10, 10, 0x1008);
    exit_thread(1, 2);
    exec_as(1, "other");
    sample_at(1, 1, 0x3008);
    open_profile();
    CHECK_TEXT(next(), "daemon plugin.so+8");
    CHECK_TEXT(next(), ":10 [unknown]+1008");
    CHECK_TEXT(next(), "other [unknown]+3008");
    profile_close(&profile);
}

static void a_process_whose_main_thread_ends_first_is_forgotten(void)
{
    struct threads threads = {0};
    for (u32 pid = 2; pid < 8 * THREADS_KEPT_AFTER_EXIT; pid += 2) {
        threads_get(&threads, pid, pid + 1);
        threads_exit(&threads, pid);
        threads_exit(&threads, pid + 1);
    }
    CHECK_EQUAL(threads.all.count, THREADS_KEPT_AFTER_EXIT);
    threads_free(&threads);
}

static void leave_cpu_at(u64 time)
{
    struct sample sample = {.ip = 0x1000, .pid = 1, .tid = 1, .mode = MODE_USER};
    capture_put((struct record){.kind = RECORD_SAMPLE, .time = time, .as.sample = &sample});
}

static void return_at(u32 tid, u64 time)
{
    capture_put((struct record){
        .kind = RECORD_SWITCH, .time = time, .as.context_switch = {tid, SWITCH_IN, 0}});
    capture_flush();
}

static void a_wait_does_not_run_on_through_a_lost_frame(void)
{
    struct profile_sample sample;
    capture_begin(path, (const char *[]){"off-cpu", NULL}, EVENT_OFF_CPU);
    capture_writer()->key_frames = 1;
    capture_thread(1, 1, "p");
    leave_cpu_at(1000);
    return_at(2, 3000);
    capture_writer()->header[FRAME_SEQUENCE]++;
    return_at(1, 9000);
    open_profile();
    if (CHECK(profile_next(&profile, &sample)))
        CHECK_EQUAL(sample.period, 2000);
    CHECK(!profile_next(&profile, &sample));
    profile_close(&profile);
}

enum { PAGES = 64, PAGE = 0x1000, ROUNDS = 3000, MOST_DEPTH = 12 };

/* Mappings land on one another at random; a page table says what each chain must resolve to. */
static void resolves_as_a_page_table_does(void)
{
    static char expected[ROUNDS][32 * MOST_DEPTH];
    struct {
        u32 file;
        u32 page;
    } table[PAGES] = {{0}};
    u64 outer_first[MOST_DEPTH] = {0}, chain[MOST_DEPTH];
    u32 stacks[ROUNDS];
    begin();
    capture_thread(1, 1, "p");
    for (u32 round = 0; round < ROUNDS; round++) {
        if (round % 10 == 0) {
            char name[32];
            u32 first = random_below(PAGES), count = 1 + random_below(PAGES - first) / 4;
            text_format(name, sizeof name, "/f%u", round + 1);
            capture_map(1, (u64)first * PAGE, (u64)count * PAGE, name, 0);
            for (u32 i = 0; i < count; i++) {
                table[first + i].file = round + 1;
                table[first + i].page = i;
            }
        }
        u32 depth = 1 + random_below(MOST_DEPTH);
        for (u32 i = round ? random_below(MOST_DEPTH) : 0; i < MOST_DEPTH; i++)
            outer_first[i] = (u64)random_below(PAGES) * PAGE + 8;
        struct text text = {.buffer = expected[round], .capacity = sizeof expected[round]};
        text_printf(&text, "p");
        for (u32 i = 0; i < depth; i++) {
            u64 page = (chain[i] = outer_first[depth - 1 - i]) / PAGE;
            if (table[page].file)
                text_printf(&text, " f%u+%x", table[page].file, table[page].page * PAGE + 8);
            else
                text_printf(&text, " [unknown]+%llx", chain[i]);
        }
        capture_sample(
            (struct sample){.pid = 1, .tid = 1, .ip = chain[0], .depth = depth, .chain = chain});
    }
    open_profile();
    struct profile_sample sample;
    for (u32 round = 0; round < ROUNDS && CHECK(profile_next(&profile, &sample)); round++) {
        stacks[round] = sample.stack;
        if (round % 700 == 0)
            profile_keep_stacks(&profile, stacks, round + 1);
    }
    for (u32 round = 0; round < profile.events.items[0].samples; round++) {
        CHECK_TEXT(stack_text("p", stacks[round]), expected[round]);
        for (u32 other = round - round % 100; other < round; other++)
            CHECK((stacks[other] == stacks[round]) == !strcmp(expected[other], expected[round]));
    }
    profile_close(&profile);
}

enum { SPACES = 4 };

static void forked_spaces_do_not_change_one_another(void)
{
    struct address_space spaces[SPACES] = {{0}};
    u64 biases[SPACES][PAGES] = {{0}};
    for (u32 round = 1; round < ROUNDS; round++) {
        u32 at = random_below(SPACES), parent = random_below(SPACES);
        u32 first = random_below(PAGES), end = first + 1 + random_below(PAGES - first) / 4;
        if (round % 16 == 0) {
            space_reset(&spaces[at], &spaces[parent]);
            memmove(biases[at], biases[parent], sizeof *biases);
        }
        space_map(&spaces[at], &(struct mapping){first, end, round, NULL});
        while (first < end)
            biases[at][first++] = round;
        for (u32 i = 0; i < SPACES * PAGES; i++) {
            const struct mapping *found = space_find(&spaces[i / PAGES], i % PAGES);
            CHECK_EQUAL(found ? found->bias : 0, biases[i / PAGES][i % PAGES]);
        }
    }
    for (u32 i = 0; i < SPACES; i++)
        space_reset(&spaces[i], NULL);
    CHECK_EQUAL(space_mappings_held(), 0);
}

static void a_sample_before_the_restated_description_gets_its_event(void)
{
    struct sample early = {.pid = 7, .tid = 7, .ip = 0x1000, .period = 1, .mode = MODE_USER};
    struct profile_sample sample;
    capture_begin(path, (const char *[]){NULL}, 0);
    capture_put((struct record){.kind = RECORD_SAMPLE, .as.sample = &early});
    capture_put((struct record){.kind = RECORD_EVENT, .text = "cycles"});
    sample_at(7, 7, 0x1000);
    open_profile();
    while (profile_next(&profile, &sample))
        CHECK_EQUAL(sample.event, 0);
    CHECK(profile.events.count == 1 && !strcmp(profile.events.items[0].name, "cycles"));
    CHECK_EQUAL(profile.events.items[0].samples, 2);
    profile_close(&profile);
}

int main(void)
{
    if (close(mkstemp(path)))
        return 1;
    RUN(follows_fork_and_exec);
    RUN(threads_outlive_their_main_thread_and_pids_are_reused);
    RUN(a_process_whose_main_thread_ends_first_is_forgotten);
    RUN(a_wait_does_not_run_on_through_a_lost_frame);
    RUN(a_sample_before_the_restated_description_gets_its_event);
    RUN(resolves_as_a_page_table_does);
    RUN(forked_spaces_do_not_change_one_another);
    unlink(path);
    return check_status();
}
