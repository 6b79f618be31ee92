#include "core/stream/time_model.h"

enum { TICKS = 64, LONGEST_GAP = 1 << 22 };

/* A timer fires on a fixed grid and each sample is a little late, so one sample's lateness is not
 * carried into the next prediction. Returns the timer's new surprise. */
static u8 follow_timer(struct timer *timer, u64 wide_gap)
{
    s32 gap = (s32)MINIMUM(wide_gap, LONGEST_GAP) * TICKS;
    s32 miss = gap - timer->interval + timer->lateness;
    s32 size = miss < 0 ? -miss : miss;
    s32 change = gap - (s32)timer->last_gap;
    timer->last_gap = (u32)gap;
    if (size <= timer->interval / 8) {
        s32 pull = MAXIMUM(-2 * TICKS, MINIMUM(miss, 2 * TICKS));
        timer->interval += pull / 16;
        timer->lateness = miss - pull / 2;
        return (u8)((size > 2 * TICKS) + (size > 8 * TICKS));
    }
    /* Off the grid: the thread slept, or, if two gaps agree, the rate has changed. */
    if (change <= gap / 8 && -change <= gap / 8)
        timer->interval = gap;
    timer->lateness = 0;
    return 3;
}

u64 code_time(struct coder *coder, struct time_model *model, const struct head_model *heads,
              u64 time)
{
    struct timer *timer = &model->timers[heads->lane];
    u64 expected =
        timer->time + (u64)(s64)((timer->interval - timer->lateness + TICKS / 2) / TICKS);
    time = code_near(coder, &model->misses[timer->surprise * 2 + heads->thread_history % 2],
                     MAXIMUM(expected, model->time), time);
    timer->surprise = follow_timer(timer, time - timer->time);
    return timer->time = model->time = time;
}
