/* Plays a machine's forks, execs and mappings to the recorder's tables, and checks that the stream
 * gives each sample its true name and file. The pids are ones that /proc cannot have. */
#include <stdlib.h>
#include <string.h>

#include "platform/target/record/proc_maps.h"
#include "platform/target/record/tasks.h"
#include "tests/support/check.h"
#include "tests/unit/board/emitted.h"

enum { FIRST_ID = 5000000, MOST_IDS = 2500, PAGES = 48, PAGE = 4096, MOST_SAMPLES = 20000 };
#define BASE 0x7f0000000000ULL

/* Names and files are numbers, from 1. */
struct page {
    u16 file;
    u16 offset;
};

struct thread {
    u32 pid; /* 0 if there is no such thread */
    u32 name;
    struct page pages[PAGES];
};

static struct thread truth[MOST_IDS], told[MOST_IDS];
static struct {
    u32 name;
    struct page page;
} expected[MOST_SAMPLES];
static u32 samples;

static void map_pages(struct thread *process, u32 first, u32 count, u32 file, u32 offset)
{
    for (u32 i = 0; i < count; i++)
        process->pages[first + i] = (struct page){(u16)file, (u16)(offset + i)};
}

static void map(u32 id, u32 files)
{
    char path[200];
    u32 first = random_below(PAGES);
    u32 count = 1 + random_below(MINIMUM(PAGES - first, 9));
    u32 file = 1 + random_below(files);
    u32 offset = random_below(100);
    map_pages(&truth[truth[id].pid - FIRST_ID], first, count, file, offset);
    text_format(path, sizeof path, "/%u/%0*u", file, (int)(file % 150), 0);
    tasks_map(truth[id].pid, FIRST_ID + id,
              &(struct new_mapping){BASE + first * PAGE, count * PAGE, offset * PAGE, file, path});
}

static void rename_to(u32 id, bool exec)
{
    char name[16];
    if (exec)
        truth[id] = (struct thread){.pid = FIRST_ID + id};
    truth[id].name = 1 + random_below(99999);
    tasks_rename(truth[id].pid, FIRST_ID + id, text_format(name, sizeof name, "%u", truth[id].name),
                 exec);
}

static void sample(u32 id)
{
    u32 page = random_below(PAGES);
    struct sample sample = {
        .ip = BASE + page * PAGE + 8, .pid = truth[id].pid, .tid = FIRST_ID + id};
    expected[samples].name = truth[id].name;
    expected[samples].page = truth[sample.pid - FIRST_ID].pages[page];
    if (!expected[samples].page.file)
        return;
    samples++;
    tasks_sampled(sample.pid, sample.tid, sample.ip);
    emit_sample(&sample);
}

static void end(u32 id)
{
    tasks_exit(truth[id].pid, FIRST_ID + id);
    truth[id].pid = 0;
}

static void end_other_threads(u32 id)
{
    for (u32 other = 0; other < MOST_IDS; other++)
        if (other != id && truth[other].pid == FIRST_ID + id)
            end(other);
}

static void step(u32 ids, u32 files)
{
    u32 id = random_below(ids);
    u32 choice = random_below(20);
    bool leads = truth[id].pid == FIRST_ID + id;
    if (!truth[id].pid) {
        u32 parent = random_below(ids);
        parent = truth[parent].pid ? parent : 0;
        truth[id] = truth[truth[parent].pid - FIRST_ID];
        truth[id].name = truth[parent].name;
        truth[id].pid = choice < 5 ? truth[parent].pid : FIRST_ID + id;
        tasks_fork(truth[id].pid, FIRST_ID + id, truth[parent].pid, FIRST_ID + parent);
    } else if (choice < 2 && id) {
        end_other_threads(id);
        end(id);
    } else if (choice < 4 && leads) {
        end_other_threads(id);
        rename_to(id, true);
        for (unsigned i = 0; i < 6; i++)
            map(id, files);
    } else if (choice < 5) {
        rename_to(id, false);
    } else if (choice < 9) {
        map(id, files);
    } else {
        sample(id);
    }
}

static void apply(const struct record *record)
{
    const struct map_record *mapped = &record->as.map;
    if (record->kind == RECORD_COMM) {
        struct thread *thread = &told[record->as.comm.tid - FIRST_ID];
        if (record->as.comm.exec)
            *thread = (struct thread){0};
        thread->name = (u32)strtoul(record->text, NULL, 10);
    } else if (record->kind == RECORD_FORK) {
        struct thread *child = &told[record->as.task.tid - FIRST_ID];
        *child = told[record->as.task.parent_pid - FIRST_ID];
        child->name = told[record->as.task.parent_tid - FIRST_ID].name;
    } else if (record->kind == RECORD_EXIT) {
        told[record->as.task.tid - FIRST_ID] = (struct thread){0};
    } else if (record->kind == RECORD_MAP) {
        map_pages(&told[mapped->pid - FIRST_ID], (u32)(mapped->start - BASE) / PAGE,
                  (u32)mapped->size / PAGE, (u32)strtoul(record->text + 1, NULL, 10),
                  (u32)mapped->offset / PAGE);
    }
}

/* Checks the samples since the stream started, and returns how many mappings it took. */
static u32 check_stream(bool repeats)
{
    struct record record;
    u32 seen = 0;
    u32 mappings = 0;
    memset(told, 0, sizeof told);
    while (emitted_next(&record, repeats)) {
        mappings += record.kind == RECORD_MAP;
        apply(&record);
        if (record.kind != RECORD_SAMPLE)
            continue;
        const struct sample *got = record.as.sample;
        struct page page = told[got->pid - FIRST_ID].pages[(got->ip - BASE) / PAGE];
        if (!CHECK_EQUAL(told[got->tid - FIRST_ID].name, expected[seen].name) ||
            !CHECK_EQUAL(page.file, expected[seen].page.file) ||
            !CHECK_EQUAL(page.offset, expected[seen].page.offset))
            break;
        seen++;
    }
    CHECK_EQUAL(seen, samples);
    return mappings;
}

static void start_stream(void)
{
    emitted_start();
    samples = 0;
}

static void play(u32 steps, u32 ids, u32 files)
{
    while (steps--)
        step(ids, files);
    CHECK(samples > 100);
}

static void boot(void)
{
    start_stream();
    for (u32 id = 0; id < MOST_IDS; id++)
        if (truth[id].pid)
            end(id);
    rename_to(0, true);
    map(0, 1);
}

static void samples_get_their_names_as_pids_are_reused(void)
{
    boot();
    play(10000, 60, 30);
    CHECK(check_stream(false) < samples);
}

static void each_piece_and_each_key_frame_stands_alone(void)
{
    boot();
    play(2000, 60, 30);
    for (unsigned new_piece = 0; new_piece < 2; new_piece++) {
        start_stream();
        tasks_restart(new_piece);
        play(2000, 60, 30);
        check_stream(!new_piece);
    }
}

static void what_no_sample_needs_stays_out_of_the_stream(void)
{
    boot();
    for (u32 id = 1; id < MOST_IDS; id++) {
        tasks_fork(FIRST_ID + id, FIRST_ID + id, FIRST_ID, FIRST_ID);
        rename_to(id, true);
        for (unsigned i = 0; i < 5; i++)
            map(id, 3000);
        end(id);
    }
    CHECK_EQUAL(check_stream(false), 0);
}

static void a_thread_that_outlives_the_first_keeps_its_code_through_a_build(void)
{
    boot();
    tasks_fork(FIRST_ID + 1, FIRST_ID + 1, FIRST_ID, FIRST_ID);
    rename_to(1, true);
    map(1, 30);
    truth[2] = truth[1];
    tasks_fork(FIRST_ID + 1, FIRST_ID + 2, FIRST_ID + 1, FIRST_ID + 1);
    tasks_exit(FIRST_ID + 1, FIRST_ID + 1);
    for (u32 id = 3; id < 800; id++) {
        tasks_fork(FIRST_ID + id, FIRST_ID + id, FIRST_ID, FIRST_ID);
        tasks_exit(FIRST_ID + id, FIRST_ID + id);
    }
    while (!samples)
        sample(2);
    check_stream(false);
}

static void names_survive_more_threads_mappings_and_paths_than_fit(void)
{
    boot();
    play(20000, MOST_IDS, 3000);
    check_stream(false);
}

static void one_process_with_more_mappings_than_fit_keeps_all_its_code(void)
{
    enum { MANY = 2 * MAPPINGS_MOST };
    boot();
    for (u32 i = 0; i < MANY; i++)
        tasks_map(FIRST_ID, FIRST_ID,
                  &(struct new_mapping){(1 + i * 2) * PAGE, PAGE, 0, 0, "//anon"});
    struct code_mappings code = tasks_sampled(FIRST_ID, FIRST_ID, 0);
    for (u32 i = 0; i < MANY; i++)
        CHECK(mappings_touch(&code, (1 + i * 2) * PAGE));
    CHECK(!mappings_touch(&code, BASE / 2));
    u32 anonymous = 0;
    for (struct record record; emitted_next(&record, false);)
        anonymous += record.kind == RECORD_MAP && !strcmp(record.text, "//anon");
    CHECK_EQUAL(anonymous, MANY);
}

static void lines_of_proc_maps(void)
{
    struct new_mapping got;
    CHECK(proc_maps_parse("7f10a000-7f10c000 r-xp 0001a000 fe:01 173521    /opt/a b (deleted)",
                          &got));
    CHECK(got.start == 0x7f10a000 && got.size == 0x2000 && got.offset == 0x1a000);
    CHECK_EQUAL(got.inode, 173521);
    CHECK_TEXT(got.path, "/opt/a b (deleted)");
    CHECK(proc_maps_parse("1000-2000 rwxp 00000000 00:00 0", &got));
    CHECK_TEXT(got.path, "//anon");
    CHECK(!proc_maps_parse("1000-2000 rw-p 00000000 00:00 0    [heap]", &got));
    CHECK(!proc_maps_parse("1000-2000", &got));
    CHECK(!proc_maps_parse("", &got));
}

int main(void)
{
    RUN(samples_get_their_names_as_pids_are_reused);
    RUN(each_piece_and_each_key_frame_stands_alone);
    RUN(what_no_sample_needs_stays_out_of_the_stream);
    RUN(a_thread_that_outlives_the_first_keeps_its_code_through_a_build);
    RUN(names_survive_more_threads_mappings_and_paths_than_fit);
    RUN(one_process_with_more_mappings_than_fit_keeps_all_its_code);
    RUN(lines_of_proc_maps);
    return check_status();
}
