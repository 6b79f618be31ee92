#include "platform/host/histogram/tally.h"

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

static struct keyset *contexts_of(struct tally *tally)
{
    tally->contexts.key_size = CONTEXT_KEY_SIZE;
    tally->contexts.item_size = sizeof(struct context);
    return &tally->contexts;
}

/* memcmp() would stall on fields that were just stored. */
static bool is_same(const struct context *a, const struct context *b)
{
    return a->comm == b->comm && a->event == b->event && a->cut == b->cut && a->tid == b->tid &&
           a->pid == b->pid && a->cpu == b->cpu && a->socket == b->socket && a->time == b->time &&
           a->capture == b->capture;
}

static u32 find_context(struct tally *tally, const struct profile_sample *sample)
{
    struct context context = context_of(tally, sample);
    size_t known = tally->contexts.count;
    if (known && is_same(tally_context(tally, tally->latest_context), &context))
        return tally->latest_context;
    tally->latest_context = keyset_add(contexts_of(tally), &context);
    if (tally->contexts.count > known && context.capture)
        ((struct context *)keyset_item(&tally->contexts, known))->process =
            profile_process_name(tally->profile, sample->pid);
    return tally->latest_context;
}

static u32 add_to_row(struct tally *tally, u32 context, u32 stack, struct weight weight)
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
    return *row - 1;
}

u32 tally_add(struct tally *tally, const struct profile_sample *sample, struct weight weight)
{
    return add_to_row(tally, find_context(tally, sample), sample->stack, weight);
}

void tally_end(struct tally *tally)
{
    free(tally->first_rows.items);
    tally->first_rows.items = NULL;
    tally->first_rows.count = tally->first_rows.capacity = 0;
    table_free(&tally->further_rows);
}

/* Enters the rows afresh, after some were dropped or their stacks renumbered. */
static void rebuild(struct tally *tally)
{
    struct tally old = *tally;
    *tally = (struct tally){.profile = old.profile, .fields = old.fields, .quantum = old.quantum};
    u32 *contexts = memory_new(old.contexts.count, sizeof *contexts);
    for (size_t i = 0; i < old.rows.count; i++)
        contexts[old.rows.items[i].context] = true;
    /* In their old order, which tells a thread's latest name. */
    for (size_t i = 0; i < old.contexts.count; i++) {
        if (contexts[i]) {
            const struct context *context = tally_context(&old, i);
            contexts[i] = keyset_add(contexts_of(tally), context);
            *(struct context *)keyset_item(&tally->contexts, contexts[i]) = *context;
        }
    }
    for (size_t i = 0; i < old.rows.count; i++) {
        const struct tally_row *row = &old.rows.items[i];
        add_to_row(tally, contexts[row->context], row->stack, row->weight);
    }
    free(contexts);
    tally_free(&old);
}

void tally_decay(struct tally *tally, double factor, u64 least_samples)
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
    rebuild(tally);
}

void tally_drop_stacks(struct tally *tally)
{
    u32 *stacks = memory_new(tally->rows.count, sizeof *stacks);
    for (size_t i = 0; i < tally->rows.count; i++)
        stacks[i] = tally->rows.items[i].stack;
    profile_keep_stacks(tally->profile, stacks, tally->rows.count);
    for (size_t i = 0; i < tally->rows.count; i++)
        tally->rows.items[i].stack = stacks[i];
    free(stacks);
    rebuild(tally);
}

void tally_free(struct tally *tally)
{
    keyset_free(&tally->contexts);
    free(tally->rows.items);
    tally_end(tally);
    *tally = (struct tally){
        .profile = tally->profile, .fields = tally->fields, .quantum = tally->quantum};
}
