#include "platform/host/histogram/tally.h"

#include <string.h>

#define CONTEXT_KEY_SIZE offsetof(struct context, process)

static bool keeps(const struct tally *tally, enum field field)
{
    return tally->fields & FIELD_BIT(field);
}

static struct context context_of(const struct tally *tally, const struct profile_sample *sample)
{
    struct context context = {.event = sample->event, .cut = sample->cut != CUT_NONE};
    if (keeps(tally, FIELD_PID) || keeps(tally, FIELD_TID)) {
        context.pid = sample->pid;
        context.capture = sample->capture;
    }
    if (keeps(tally, FIELD_COMM) || context.capture)
        context.comm = sample->comm;
    if (keeps(tally, FIELD_TID))
        context.tid = sample->tid;
    if (keeps(tally, FIELD_CPU))
        context.cpu = sample->cpu;
    if (keeps(tally, FIELD_SOCKET))
        context.socket = (s32)capture_socket(sample->capture, sample->cpu);
    if (keeps(tally, FIELD_TIME))
        context.time = sample->time - sample->time % tally->quantum;
    return context;
}

/* Leaves the context's number in `latest_context`, and returns the context if it is new. */
static struct context *enter_context(struct tally *tally, const struct context *context)
{
    struct keyset *contexts = &tally->contexts;
    size_t known = contexts->count;
    if (known && !memcmp(tally_context(tally, tally->latest_context), context, CONTEXT_KEY_SIZE))
        return NULL;
    contexts->key_size = CONTEXT_KEY_SIZE;
    contexts->item_size = sizeof *context;
    tally->latest_context = keyset_add(contexts, context);
    return contexts->count > known ? keyset_item(contexts, known) : NULL;
}

static void add_to_row(struct tally *tally, u32 context, u32 stack, struct weight weight)
{
    while (tally->first_rows.count <= stack)
        *ARRAY_PUSH(tally->first_rows) = 0;
    u32 *row = &tally->first_rows.items[stack];
    if (*row && tally->rows.items[*row - 1].context != context)
        row = table_slot(&tally->further_rows, (u64)context << 32 | stack);
    if (!*row) {
        *ARRAY_PUSH(tally->rows) = (struct tally_row){.context = context, .stack = stack};
        *row = (u32)tally->rows.count;
    }
    weight_add(&tally->rows.items[*row - 1].weight, weight);
}

void tally_add(struct tally *tally, const struct profile_sample *sample, struct weight weight)
{
    struct context context = context_of(tally, sample);
    struct context *added = enter_context(tally, &context);
    if (added && added->capture)
        added->process = sample->comm;
    add_to_row(tally, tally->latest_context, sample->stack, weight);
}

static void scale_rows(struct tally *tally, double factor, u64 least_samples)
{
    size_t kept = 0;
    for (size_t i = 0; i < tally->rows.count; i++) {
        struct tally_row row = tally->rows.items[i];
        row.weight.period = (u64)((double)row.weight.period * factor);
        row.weight.samples = (u64)((double)row.weight.samples * factor);
        if (row.weight.samples >= least_samples)
            tally->rows.items[kept++] = row;
    }
    tally->rows.count = kept;
}

void tally_decay(struct tally *tally, double factor, u64 least_samples)
{
    scale_rows(tally, factor, least_samples);
    struct tally old = *tally;
    *tally = (struct tally){.profile = old.profile, .fields = old.fields, .quantum = old.quantum};

    u32 *stacks = memory_new(old.rows.count, sizeof *stacks);
    u32 *contexts = memory_new(old.contexts.count, sizeof *contexts);
    for (size_t i = 0; i < old.rows.count; i++) {
        stacks[i] = old.rows.items[i].stack;
        contexts[old.rows.items[i].context] = true;
    }
    profile_keep_stacks(tally->profile, stacks, old.rows.count);
    /* In their old order, which tells a thread's latest name. */
    for (size_t i = 0; i < old.contexts.count; i++) {
        if (contexts[i]) {
            *enter_context(tally, tally_context(&old, i)) = *tally_context(&old, i);
            contexts[i] = tally->latest_context;
        }
    }
    for (size_t i = 0; i < old.rows.count; i++)
        add_to_row(tally, contexts[old.rows.items[i].context], stacks[i], old.rows.items[i].weight);
    free(stacks);
    free(contexts);
    tally_free(&old);
}

void tally_free(struct tally *tally)
{
    keyset_free(&tally->contexts);
    free(tally->rows.items);
    free(tally->first_rows.items);
    table_free(&tally->further_rows);
}
