#include "core/stream/head_model.h"

#include "core/record.h"

void head_model_reset(struct head_model *model)
{
    bytes_fill(model, 0, offsetof(struct head_model, addresses));
    dictionary_reset(&model->addresses);
}

static struct lane *code_lane(struct coder *coder, struct head_model *model, struct sample *sample)
{
    struct lane *last = &model->lanes[model->lane];
    bool expected = code_bit(coder, &model->lane_as_expected[model->lane_history % 4],
                             sample->cpu == last->next_cpu && sample->event == last->next_event);
    model->lane_history = model->lane_history * 2 + expected;
    if (!expected) {
        last->next_cpu = (u32)code_number(coder, &model->cpu, (u32)(sample->cpu + 1)) - 1;
        last->next_event =
            (u16)code_bounded(coder, &model->event, RECORD_MOST_EVENTS - 1, sample->event);
    }
    sample->cpu = last->next_cpu;
    sample->event = last->next_event;
    model->lane = (sample->cpu + sample->event * 37U) % HEAD_LANES;
    return &model->lanes[model->lane];
}

static bool is_thread(struct thread_id thread, const struct sample *sample)
{
    return thread.tid == sample->tid && thread.pid == sample->pid;
}

static void code_thread(struct coder *coder, struct head_model *model, struct lane *lane,
                        struct sample *sample)
{
    bool changed = !code_bit(coder, &model->same_thread[model->thread_history % 8],
                             is_thread(lane->thread, sample));
    model->thread_history = model->thread_history * 2 + changed;
    if (changed) {
        struct thread_id *recent = model->recent_threads;
        u32 rank = READING(coder) ? 0 : HEAD_RECENT_THREADS;
        while (rank && !is_thread(recent[rank - 1], sample))
            rank--;
        rank = code_bounded(coder, &model->thread_rank, HEAD_RECENT_THREADS, rank);
        if (rank) {
            lane->thread = recent[rank - 1];
        } else {
            model->newest_tid = (u32)code_near(coder, &model->tid, model->newest_tid, sample->tid);
            lane->thread.tid = model->newest_tid;
            lane->thread.pid = (u32)code_near(coder, &model->pid, model->newest_tid, sample->pid);
            rank = HEAD_RECENT_THREADS;
        }
        bytes_move(recent + 1, recent, (rank - 1) * sizeof *recent);
        recent[0] = lane->thread;
    }
    sample->pid = lane->thread.pid;
    sample->tid = lane->thread.tid;
}

void code_head(struct coder *coder, struct head_model *model, struct sample *sample)
{
    struct lane *lane = code_lane(coder, model, sample);
    code_thread(coder, model, lane, sample);
    sample->period = lane->period = code_near(coder, &model->period, lane->period, sample->period);
    u32 slot = code_address(coder, &model->addresses, sample->ip);
    if (READING(coder))
        sample->ip = model->addresses.entries[slot].key;

    u32 high = (u32)(sample->ip >> 32);
    u8 *mode = &model->modes[high ? 4 + (high >> 30) : (u32)sample->ip >> 30];
    if (!code_bit(coder, &model->same_mode, sample->mode == *mode))
        *mode = (u8)code_bounded(coder, &model->mode, 7, sample->mode);
    sample->mode = *mode;
}
