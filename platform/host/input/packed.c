#include "platform/host/input/packed.h"

#include <string.h>

enum { SHORT_SAMPLE_SIZE = offsetof(struct sample, chain) };

struct lengths {
    u32 text;
    u32 data;
};

static size_t padded(size_t size)
{
    return (size + 7) & ~(size_t)7;
}

static u8 *put(u8 *at, const void *bytes, size_t size)
{
    if (size)
        memcpy(at, bytes, size);
    return at + padded(size);
}

static const void *take(const u8 **at, size_t size)
{
    const u8 *bytes = *at;
    *at += padded(size);
    return bytes;
}

static size_t registers_size(const struct user_state *user)
{
    return (size_t)__builtin_popcountll(user->register_mask) * sizeof(u64);
}

static u8 *put_sample(u8 *at, const struct sample *sample, bool is_long)
{
    at = is_long ? put(at, sample, sizeof *sample) : put(at, sample, SHORT_SAMPLE_SIZE);
    at = put(at, sample->chain, sample->depth * sizeof(u64));
    if (!is_long)
        return at;
    at = put(at, sample->user.registers, registers_size(&sample->user));
    at = put(at, sample->user.words, sample->user.word_count * sizeof(u64));
    at = put(at, sample->user.slots, sample->user.word_count * sizeof(u16));
    return put(at, sample->raw, sample->raw_size);
}

static void take_sample(const u8 *at, struct sample *sample, bool is_long)
{
    if (!is_long) {
        memcpy(sample, take(&at, SHORT_SAMPLE_SIZE), SHORT_SAMPLE_SIZE);
        sample->chain = take(&at, 0);
        sample->user = (struct user_state){0};
        sample->raw_size = 0;
        return;
    }
    memcpy(sample, take(&at, sizeof *sample), sizeof *sample);
    sample->chain = take(&at, sample->depth * sizeof(u64));
    sample->user.registers = take(&at, registers_size(&sample->user));
    sample->user.words = take(&at, sample->user.word_count * sizeof(u64));
    sample->user.slots = take(&at, sample->user.word_count * sizeof(u16));
    sample->raw = at;
}

void packed_write(struct packed *packed, const struct record *record)
{
    u8 *at = (u8 *)(packed + 1);
    packed->time = record->time;
    packed->kind = record->kind;
    packed->repeat = record->repeat;
    if (record->kind == RECORD_SAMPLE) {
        const struct sample *sample = record->as.sample;
        packed->long_sample = sample->user.word_size || sample->raw_size;
        at = put_sample(at, sample, packed->long_sample);
    } else {
        size_t length = record->text ? strnlen(record->text, RECORD_MOST_TEXT - 1) : 0;
        struct lengths lengths = {(u32)length + 1, MINIMUM(record->data_size, RECORD_MOST_DATA)};
        at = put(at, record->as.fields, sizeof record->as.fields);
        at = put(at, &lengths, sizeof lengths);
        put(at, record->text, length);
        at[length] = 0;
        at = put(at + padded(lengths.text), record->data, lengths.data);
    }
    packed->size = (u32)(at - (u8 *)packed);
}

void packed_read(const struct packed *packed, struct record *record, struct sample *sample)
{
    const u8 *at = (const u8 *)(packed + 1);
    record->kind = packed->kind;
    record->repeat = packed->repeat;
    record->time = packed->time;
    if (packed->kind == RECORD_SAMPLE) {
        take_sample(at, sample, packed->long_sample);
        record->as.sample = sample;
        record->text = "";
        record->data = NULL;
        record->data_size = 0;
        return;
    }
    struct lengths lengths;
    memcpy(record->as.fields, take(&at, sizeof record->as.fields), sizeof record->as.fields);
    memcpy(&lengths, take(&at, sizeof lengths), sizeof lengths);
    record->text = take(&at, lengths.text);
    record->data = at;
    record->data_size = lengths.data;
}
