#include "platform/host/output/page_samples.h"

/* A sample is its row times CHANGES plus these flags, the values that changed, and its time. */
enum { NEW_THREAD = 1, NEW_CPU = 2, NEW_PERIOD = 4, CHANGES = 8 };

void page_put_number(byte_array *digits, u64 number)
{
    static const u8 alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (; number >= 32; number /= 32)
        *ARRAY_PUSH(*digits) = alphabet[32 + number % 32];
    *ARRAY_PUSH(*digits) = alphabet[number];
}

static u32 thread_of(struct page_samples *samples, const struct profile_sample *sample)
{
    struct page_thread thread = {sample->capture, sample->comm, sample->pid, sample->tid};
    struct keyset *threads = &samples->threads;
    if (threads->count && !memcmp(keyset_item(threads, samples->thread), &thread, sizeof thread))
        return samples->thread;
    threads->key_size = threads->item_size = sizeof thread;
    return keyset_add(threads, &thread);
}

static void put_time(struct page_samples *samples, const struct profile_sample *sample)
{
    u64 microseconds = sample->time / 1000;
    if (!samples->count)
        samples->start = microseconds;
    if (samples->capture != sample->capture)
        samples->origin = microseconds;
    samples->capture = sample->capture;
    u64 step = microseconds - samples->origin - samples->time;
    samples->time += step;
    /* An odd number is a step back. */
    page_put_number(&samples->digits, (s64)step < 0 ? ~step * 2 + 1 : step * 2);
}

void page_samples_add(struct page_samples *samples, const struct profile_sample *sample, u32 row)
{
    u32 thread = thread_of(samples, sample);
    u32 cpu = sample->cpu == UNKNOWN_ID ? 0 : sample->cpu + 1;
    unsigned changes = (thread != samples->thread ? NEW_THREAD : 0U) |
                       (cpu != samples->cpu ? NEW_CPU : 0U) |
                       (sample->period != samples->period ? NEW_PERIOD : 0U);
    page_put_number(&samples->digits, (u64)row * CHANGES + changes);
    if (changes & NEW_THREAD)
        page_put_number(&samples->digits, samples->thread = thread);
    if (changes & NEW_CPU)
        page_put_number(&samples->digits, samples->cpu = cpu);
    if (changes & NEW_PERIOD)
        page_put_number(&samples->digits, samples->period = sample->period);
    put_time(samples, sample);
    samples->count++;
}

void page_samples_free(struct page_samples *samples)
{
    free(samples->digits.items);
    keyset_free(&samples->threads);
}
