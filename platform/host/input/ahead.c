#include "platform/host/input/ahead.h"

#include <pthread.h>

#include "platform/host/base/memory.h"
#include "platform/host/input/packed.h"

enum { BATCHES = 8, BATCH_BYTES = 128 << 10 };

/* Only a batch's last record may have changed the state. */
struct batch {
    struct input_state state;
    bool last;
    size_t size;
    u64 records[(BATCH_BYTES + PACKED_MOST_BYTES) / sizeof(u64)];
};

struct ahead {
    const struct input_format *format;
    void *reader;
    const struct input_state *state; /* the reader's */
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t filled; /* batches so far; these three are under the lock */
    size_t emptied;
    bool closing;
    struct batch batches[BATCHES];
    const struct batch *current; /* the caller's */
    size_t at;
    struct sample sample;
};

static void fill(struct ahead *ahead, struct batch *batch)
{
    struct record record;
    u32 gaps = ahead->state->gaps;
    size_t size = 0;
    bool more = true;
    while (size < BATCH_BYTES && gaps == ahead->state->gaps &&
           (more = ahead->format->next(ahead->reader, &record))) {
        struct packed *packed = (struct packed *)&batch->records[size / sizeof(u64)];
        packed_write(packed, &record);
        size += packed->size;
    }
    batch->size = size;
    batch->last = !more;
    batch->state = *ahead->state;
}

static void *read_ahead(void *context)
{
    struct ahead *ahead = context;
    for (bool ended = false; !ended;) {
        struct batch *batch = &ahead->batches[ahead->filled % BATCHES];
        fill(ahead, batch);
        pthread_mutex_lock(&ahead->lock);
        ahead->filled++;
        pthread_cond_signal(&ahead->changed);
        while (ahead->filled - ahead->emptied == BATCHES && !ahead->closing)
            pthread_cond_wait(&ahead->changed, &ahead->lock);
        ended = batch->last || ahead->closing;
        pthread_mutex_unlock(&ahead->lock);
    }
    return NULL;
}

static void free_ahead(struct ahead *ahead)
{
    pthread_mutex_destroy(&ahead->lock);
    pthread_cond_destroy(&ahead->changed);
    free(ahead);
}

struct ahead *ahead_start(const struct input_format *format, void *reader,
                          const struct input_state *readers_state)
{
    struct ahead *ahead = memory_new(1, sizeof *ahead);
    pthread_mutex_init(&ahead->lock, NULL);
    pthread_cond_init(&ahead->changed, NULL);
    ahead->format = format;
    ahead->reader = reader;
    ahead->state = readers_state;
    if (!pthread_create(&ahead->thread, NULL, read_ahead, ahead))
        return ahead;
    free_ahead(ahead);
    return NULL;
}

static void take_batch(struct ahead *ahead)
{
    pthread_mutex_lock(&ahead->lock);
    ahead->emptied += ahead->current != NULL;
    pthread_cond_signal(&ahead->changed);
    while (ahead->filled == ahead->emptied)
        pthread_cond_wait(&ahead->changed, &ahead->lock);
    ahead->current = &ahead->batches[ahead->emptied % BATCHES];
    pthread_mutex_unlock(&ahead->lock);
    ahead->at = 0;
}

bool ahead_next(struct ahead *ahead, struct record *record, struct input_state *state)
{
    while (!ahead->current || ahead->at == ahead->current->size) {
        if (ahead->current && ahead->current->last) {
            *state = ahead->current->state;
            return false;
        }
        take_batch(ahead);
    }
    const struct batch *batch = ahead->current;
    const struct packed *packed = (const struct packed *)&batch->records[ahead->at / sizeof(u64)];
    packed_read(packed, record, &ahead->sample);
    ahead->at += packed->size;
    if (ahead->at == batch->size && !batch->last)
        *state = batch->state;
    return true;
}

void ahead_stop(struct ahead *ahead)
{
    pthread_mutex_lock(&ahead->lock);
    ahead->closing = true;
    pthread_cond_signal(&ahead->changed);
    pthread_mutex_unlock(&ahead->lock);
    pthread_join(ahead->thread, NULL);
    free_ahead(ahead);
}
