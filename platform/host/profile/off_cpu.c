#include "platform/host/profile/off_cpu.h"

#include <string.h>

enum absence_state { ABSENCE_OVER, ABSENCE_BLOCKED, ABSENCE_RUNNABLE };

struct absence {
    enum absence_state state;
    u64 since;
    /* The stretch that has ended and waits for off_cpu_next. */
    u64 length;
    bool was_runnable;
    struct profile_sample sample;
    struct sample recorded;
    ARRAY(u64) chain;
};

static struct absence *find(const struct off_cpu *state, u32 tid)
{
    u32 number = table_get(&state->by_thread, tid);
    return number ? state->absences.items[number - 1] : NULL;
}

void off_cpu_leave(struct off_cpu *state, const struct profile_sample *sample)
{
    u32 *number = table_slot(&state->by_thread, sample->tid);
    if (!*number) {
        *ARRAY_PUSH(state->absences) = memory_new(1, sizeof(struct absence));
        *number = (u32)state->absences.count;
    }
    /* If it was absent already, its return was lost, and with it the length of that wait. */
    struct absence *absence = state->absences.items[*number - 1];
    const struct sample *recorded = sample->recorded;
    absence->state = ABSENCE_BLOCKED;
    absence->since = state->now = sample->time;
    absence->sample = *sample;
    absence->sample.recorded = &absence->recorded;
    absence->recorded = *recorded;
    absence->recorded.user = (struct user_state){0};
    absence->recorded.raw_size = 0;
    ARRAY_RESERVE(absence->chain, recorded->depth);
    if (recorded->depth)
        memcpy(absence->chain.items, recorded->chain, recorded->depth * sizeof(u64));
    absence->recorded.chain = absence->chain.items;
}

static void end_stretch(struct off_cpu *state, struct absence *absence, enum absence_state next)
{
    if (absence->state != ABSENCE_OVER && state->now > absence->since) {
        absence->length = state->now - absence->since;
        absence->was_runnable = absence->state == ABSENCE_RUNNABLE;
        *ARRAY_PUSH(state->ended) = absence;
    }
    absence->since = state->now;
    absence->state = next;
}

static void free_absence(struct absence *absence)
{
    free(absence->chain.items);
    free(absence);
}

static void forget(struct off_cpu *state, u32 tid)
{
    u32 number = table_get(&state->by_thread, tid);
    if (!number)
        return;
    struct absence *gone = state->absences.items[number - 1];
    struct absence *last = state->absences.items[--state->absences.count];
    state->absences.items[number - 1] = last;
    *table_slot(&state->by_thread, last->sample.tid) = number;
    table_remove(&state->by_thread, tid);
    free_absence(gone);
}

static void apply_switch(struct off_cpu *state, const struct switch_record *change)
{
    struct absence *absence = find(state, (u32)change->tid);
    if (!absence)
        return;
    if (change->kind == SWITCH_IN)
        end_stretch(state, absence, ABSENCE_OVER);
    else if (absence->state == ABSENCE_BLOCKED && change->kind == SWITCH_WOKEN)
        end_stretch(state, absence, ABSENCE_RUNNABLE);
    else if (absence->state == ABSENCE_BLOCKED && change->kind == SWITCH_PREEMPTED)
        absence->state = ABSENCE_RUNNABLE;
}

void off_cpu_apply(struct off_cpu *state, const struct record *record)
{
    if (!state->absences.count)
        return;
    state->now = MAXIMUM(state->now, record->time);
    if (record->kind == RECORD_SWITCH)
        apply_switch(state, &record->as.context_switch);
    else if (record->kind == RECORD_EXIT)
        forget(state, (u32)record->as.task.tid);
}

void off_cpu_finish(struct off_cpu *state)
{
    for (size_t i = 0; i < state->absences.count; i++)
        end_stretch(state, state->absences.items[i], ABSENCE_OVER);
}

bool off_cpu_next(struct off_cpu *state, struct profile_sample *sample, bool *runnable)
{
    if (!state->ended.count)
        return false;
    struct absence *absence = state->ended.items[--state->ended.count];
    absence->recorded.period = absence->length;
    *sample = absence->sample;
    sample->period = absence->length;
    sample->time = absence->since;
    *runnable = absence->was_runnable;
    return true;
}

u32 *off_cpu_stack(struct off_cpu *state, size_t index)
{
    return index < state->absences.count ? &state->absences.items[index]->sample.stack : NULL;
}

void off_cpu_free(struct off_cpu *state)
{
    for (size_t i = 0; i < state->absences.count; i++)
        free_absence(state->absences.items[i]);
    free(state->absences.items);
    free(state->ended.items);
    table_free(&state->by_thread);
}
