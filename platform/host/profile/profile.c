#include "platform/host/profile/profile.h"

#include "platform/host/base/names.h"
#include "platform/host/profile/chains.h"
#include "platform/host/profile/feed.h"
#include "platform/host/profile/off_cpu.h"

struct profile_reader {
    struct profile_options options;
    struct feed feed;
    struct chains *chains;
    struct off_cpu off_cpu;
    bool has_off_cpu;
    u32 blocked_event;
    u32 runnable_event;
    struct record record;
    bool record_is_waiting; /* read, but not yet taken */
    bool ended;
    struct sample sample;
    const struct capture *mapped; /* whose events `positions` is for */
    ARRAY(u32) positions;         /* in the profile's events */
};

/* The profile's event of that name, unless one of the capture's first `taken` has it already. */
static u32 find_event(struct profile *profile, const struct event *event, const char *name,
                      size_t taken)
{
    const u32 *positions = profile->reader->positions.items;
    bool *in_use = memory_new(profile->events.count, sizeof *in_use);
    for (size_t i = 0; i < taken; i++)
        in_use[positions[i]] = true;
    u32 at = 0;
    while (at < profile->events.count && (in_use[at] || profile->events.items[at].name != name))
        at++;
    free(in_use);
    if (at < profile->events.count)
        return at;
    struct event *added = ARRAY_PUSH(profile->events);
    *added = (struct event){.name = name, .as = event->as, .trace_format = event->trace_format};
    added->as.index = at;
    added->as.leader = event->as.leader < MINIMUM(taken, event->as.index)
                           ? MINIMUM(positions[event->as.leader], at)
                           : at;
    return at;
}

static u32 place_event(struct profile *profile, const struct event *event, size_t taken)
{
    struct profile_reader *reader = profile->reader;
    if (!(event->as.flags & EVENT_OFF_CPU))
        return find_event(profile, event, event->name, taken);
    reader->has_off_cpu = true;
    reader->blocked_event = find_event(profile, event, name_intern("off-cpu"), 0);
    reader->runnable_event = find_event(profile, event, name_intern("runnable"), 0);
    return reader->blocked_event;
}

static void map_new_events(struct profile *profile)
{
    struct profile_reader *reader = profile->reader;
    const struct capture *capture = reader->feed.capture;
    if (reader->mapped != capture)
        reader->positions.count = 0;
    reader->mapped = capture;
    for (size_t i = reader->positions.count; i < capture->events.count; i++) {
        u32 position = place_event(profile, &capture->events.items[i], i);
        *ARRAY_PUSH(reader->positions) = position;
    }
}

/* The board replaces an event when its counter turns out never to interrupt. */
static void remap_event(struct profile *profile, size_t index)
{
    struct profile_reader *reader = profile->reader;
    const struct event *event = &reader->feed.capture->events.items[index];
    u32 *position = &reader->positions.items[index];
    struct event *old = &profile->events.items[*position];
    if (old->name == event->name || event->as.flags & EVENT_OFF_CPU)
        return;
    /* After a lost start, a sample may come just before its event is described again. */
    bool only_unnamed = !reader->feed.capture->described && profile->captures.count == 1;
    if (old->samples && !only_unnamed) {
        *position = find_event(profile, event, event->name, index);
        return;
    }
    u64 leader = old->as.leader;
    *old = (struct event){
        .name = event->name, .as = event->as, .samples = old->samples, .period = old->period};
    old->as.index = *position;
    old->as.leader = leader;
}

static void take_record(struct profile *profile, const struct record *record)
{
    struct profile_reader *reader = profile->reader;
    const struct capture *capture = reader->feed.capture;
    if (capture->described &&
        (record->kind == RECORD_DESCRIPTION_END || record->kind == RECORD_EVENT))
        map_new_events(profile);
    if (record->kind == RECORD_EVENT && reader->mapped == capture &&
        record->as.event.index < reader->positions.count)
        remap_event(profile, (size_t)record->as.event.index);
    if (record->kind == RECORD_SUMMARY) {
        map_new_events(profile);
        profile->events.items[reader->positions.items[record->as.summary.event]].samples +=
            record->as.summary.samples;
    }
    if (reader->has_off_cpu)
        off_cpu_apply(&reader->off_cpu, record);
    if (reader->options.on_record)
        reader->options.on_record(reader->options.context, capture, record);
}

bool profile_open(struct profile *profile, const struct profile_options *options)
{
    struct profile_reader *reader = memory_new(1, sizeof *reader);
    *profile = (struct profile){.reader = reader};
    stacks_init(&profile->stacks);
    reader->options = *options;
    reader->chains = chains_new(&profile->stacks, options->files);
    feed_open(&reader->feed, profile, options);

    while (!reader->record_is_waiting &&
           !(reader->feed.capture && reader->feed.capture->described) &&
           feed_next(&reader->feed, &reader->record)) {
        reader->record_is_waiting = reader->record.kind == RECORD_SAMPLE;
        if (!reader->record_is_waiting)
            take_record(profile, &reader->record);
    }
    if (!profile->failed && !reader->feed.capture)
        profile->failed =
            !error_set(&profile->error, "there is no capture in %s", options->paths[0]);
    if (!profile->failed)
        map_new_events(profile);
    return !profile->failed;
}

static void take_sample(struct profile *profile, struct profile_sample *out)
{
    struct profile_reader *reader = profile->reader;
    const struct capture *capture = reader->feed.capture;
    struct sample *sample = &reader->sample;
    *sample = *reader->record.as.sample;
    if (reader->mapped != capture || sample->event >= reader->positions.count)
        map_new_events(profile);

    const struct thread *thread = machine_thread(reader->feed.machine, sample->pid, sample->tid);
    if (!reader->options.callers)
        sample->depth = sample->kernel_depth = sample->user.word_size = sample->cut = 0;
    if (chains_complete(reader->chains, capture, thread, sample) ||
        (reader->options.callers &&
         capture->events.items[sample->event].as.flags & EVENT_UNWOUND)) {
        profile->unwound++;
        profile->cuts[sample->cut]++;
    }
    *out = (struct profile_sample){
        .event = reader->positions.items[sample->event],
        .stack = chains_intern(reader->chains, capture, reader->feed.machine, thread, sample),
        .pid = sample->pid,
        .tid = sample->tid,
        .cpu = sample->cpu,
        .cut = (enum stack_cut)sample->cut,
        .time = reader->record.time,
        .period = sample->period,
        .comm = thread->comm,
        .capture = capture,
        .recorded = sample};
    out->dso = chains_sampled_dso(reader->chains);
}

/* Another capture's "off-cpu" samples may be finished waits, as in perf.data. */
static bool starts_a_wait(const struct profile_sample *sample)
{
    return sample->capture->events.items[sample->recorded->event].as.flags & EVENT_OFF_CPU;
}

static bool next_sample(struct profile *profile, struct profile_sample *sample)
{
    struct profile_reader *reader = profile->reader;
    for (;;) {
        bool runnable;
        if (reader->has_off_cpu && off_cpu_next(&reader->off_cpu, sample, &runnable)) {
            sample->event = runnable ? reader->runnable_event : reader->blocked_event;
            return true;
        }
        if (reader->ended)
            return false;
        if (!reader->record_is_waiting) {
            reader->ended = !feed_next(&reader->feed, &reader->record);
            /* Whatever ended the waits that are going on may lie in the gap. */
            if (reader->ended || reader->feed.after_gap) {
                off_cpu_finish(&reader->off_cpu);
                reader->record_is_waiting = true;
                continue;
            }
        }
        reader->record_is_waiting = false;
        if (reader->record.kind != RECORD_SAMPLE) {
            take_record(profile, &reader->record);
        } else {
            take_sample(profile, sample);
            if (reader->options.on_sample)
                reader->options.on_sample(reader->options.context, sample);
            if (!reader->has_off_cpu || !starts_a_wait(sample))
                return true;
            off_cpu_leave(&reader->off_cpu, sample);
        }
    }
}

bool profile_next(struct profile *profile, struct profile_sample *sample)
{
    if (!next_sample(profile, sample))
        return false;
    profile->events.items[sample->event].samples++;
    profile->events.items[sample->event].period += sample->period;
    return true;
}

struct machine *profile_machine(struct profile *profile)
{
    return profile->reader->feed.machine;
}

const char *profile_process_name(struct profile *profile, u32 pid)
{
    return machine_thread(profile_machine(profile), pid, pid)->comm;
}

void profile_keep_stacks(struct profile *profile, u32 *stacks, size_t count)
{
    ARRAY(u32 *) kept = {0};
    for (size_t i = 0; i < count; i++)
        *ARRAY_PUSH(kept) = &stacks[i];
    for (u32 *held; (held = off_cpu_stack(&profile->reader->off_cpu, kept.count - count));)
        *ARRAY_PUSH(kept) = held;
    stacks_keep(&profile->stacks, kept.items, kept.count);
    chains_forget(profile->reader->chains);
    free(kept.items);
}

void profile_close(struct profile *profile)
{
    struct profile_reader *reader = profile->reader;
    if (!reader)
        return;
    feed_close(&reader->feed);
    chains_free(reader->chains);
    off_cpu_free(&reader->off_cpu);
    free(reader->positions.items);
    free(reader);
    for (size_t i = 0; i < profile->captures.count; i++) {
        capture_free(profile->captures.items[i]);
        free(profile->captures.items[i]);
    }
    for (size_t i = 0; i < profile->warnings.count; i++)
        free(profile->warnings.items[i]);
    free(profile->captures.items);
    free(profile->warnings.items);
    free(profile->events.items);
    dso_set_free(&profile->dsos);
    stacks_free(&profile->stacks);
    *profile = (struct profile){0};
}
