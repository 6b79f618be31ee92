#include "tests/support/random_records.h"

#include <stdio.h>
#include <string.h>

#include "tests/support/check.h"

enum { THREADS = 5, USUAL_DEPTH = 40, USUAL_SLOTS = 256 };

static struct {
    u64 time;
    u32 depths[THREADS];
    u64 frames[THREADS][SAMPLE_MOST_FRAMES]; /* outermost first */
    u64 memory[SAMPLE_MOST_STACK_WORDS + USUAL_SLOTS];
    struct record record;
    struct sample sample;
    u64 chain[SAMPLE_MOST_FRAMES], registers[SAMPLE_MOST_REGISTERS], words[SAMPLE_MOST_STACK_WORDS];
    u16 slots[SAMPLE_MOST_STACK_WORDS];
    u8 data[RECORD_MOST_DATA];
    char text[RECORD_MOST_TEXT];
} state;

static bool one_in(u32 chances)
{
    return !random_below(chances);
}

static u64 any_number(void)
{
    u64 bits = random_bits();
    return bits >> random_below(64);
}

static u64 usually(u64 value)
{
    return one_in(40) ? any_number() : value;
}

static u64 some_address(void)
{
    static const u64 bases[] = {0x400000, 0x7f1234560000, 0xffffffff81000000, 0xc0008000};
    u64 base = bases[random_below(4)];
    u32 spread = 1U << random_below(18);
    return usually(base + 4ULL * random_below(spread));
}

static void fill_data(u32 size)
{
    u32 noise = one_in(3) ? 1 : 20;
    for (u32 i = 0; i < size; i++)
        state.data[i] = (u8)(one_in(noise) ? random_bits() : i);
}

static void make_chain(struct sample *sample, u32 thread)
{
    u32 *depth = &state.depths[thread];
    u32 popped = random_below(6);
    *depth -= MINIMUM(*depth, popped);
    u32 wanted = one_in(300) ? SAMPLE_MOST_FRAMES : *depth % USUAL_DEPTH + random_below(7);
    for (; *depth < wanted; ++*depth)
        state.frames[thread][*depth] = one_in(3) ? 0x400100 : some_address();
    sample->depth = *depth = wanted;
    for (u32 i = 0; i < wanted; i++)
        state.chain[i] = state.frames[thread][wanted - 1 - i];
    if (!one_in(10))
        state.chain[0] = sample->ip;
    sample->kernel_depth = one_in(3) ? random_below(wanted + 1) : 0;
    sample->chain = state.chain;
}

static void make_user_state(struct user_state *user, u64 ip)
{
    u32 first = random_below(USUAL_SLOTS);
    u32 slots = one_in(4) ? USUAL_SLOTS - first : USUAL_SLOTS;
    user->word_size = one_in(8) ? 4 : 8;
    if (one_in(500))
        slots = (u32)SAMPLE_MOST_STACK_BYTES / user->word_size;
    user->stack_base = usually(0x7ffc0000 + first * user->word_size);
    user->stack_size = slots * user->word_size;
    user->register_mask = usually(0x1c0);
    for (int i = 0; i < __builtin_popcountll(user->register_mask); i++)
        state.registers[i] = one_in(3) ? ip : one_in(2) ? user->stack_base : some_address();
    for (u32 slot = 0; slot < slots; slot++) {
        u64 *word = &state.memory[first + slot];
        if (one_in(30))
            *word = one_in(5)   ? some_address()
                    : one_in(9) ? user->stack_base + random_below(999)
                                : 0;
        if (*word) {
            state.slots[user->word_count] = (u16)slot;
            state.words[user->word_count++] = *word;
        }
    }
    user->registers = state.registers;
    user->slots = state.slots;
    user->words = state.words;
}

static void make_sample(struct sample *sample)
{
    u32 thread = random_below(THREADS);
    *sample = (struct sample){.raw = state.data};
    sample->ip = some_address();
    sample->period = usually(250000);
    sample->pid = (u32)usually(100);
    sample->tid = (u32)usually(100 + thread);
    sample->cpu = one_in(99) ? UNKNOWN_ID : (u32)usually(thread % 2);
    sample->event = (u16)(usually(0) % RECORD_MOST_EVENTS);
    sample->mode = (u8)(usually(MODE_USER) % 8);
    sample->cut = (u8)(usually(CUT_NONE) % CUT_KINDS);
    if (!one_in(4))
        make_chain(sample, thread);
    if (one_in(5))
        make_user_state(&sample->user, sample->ip);
    if (one_in(10))
        fill_data(sample->raw_size = one_in(100) ? SAMPLE_MOST_RAW_BYTES : 60);
}

static void make_name(struct record *record)
{
    record->kind = (u8)(1 + random_below(RECORD_END));
    for (u32 i = 0, count = random_below(RECORD_FIELDS + 1); i < count; i++)
        record->as.fields[i] = usually(one_in(2) ? i : state.time);
    snprintf(state.text, sizeof state.text, "/usr/lib/lib%u.so", random_below(30));
    if (one_in(200))
        memset(state.text, 0xfe, sizeof state.text - 1);
    record->text = one_in(3) ? NULL : state.text;
    record->data = state.data;
    if (one_in(4))
        fill_data(record->data_size = one_in(200) ? RECORD_MOST_DATA : 20);
}

void random_records_start(u64 seed)
{
    memset(&state, 0, sizeof state);
    random_seed(seed);
}

const struct record *random_record(void)
{
    state.time += 250000 + random_below(3000);
    state.record = (struct record){.time = usually(state.time)};
    if (one_in(6)) {
        make_name(&state.record);
    } else {
        make_sample(&state.sample);
        state.record.as.sample = &state.sample;
    }
    return &state.record;
}

static void mix(u64 *digest, u64 value)
{
    *digest = (*digest ^ value ^ *digest >> 29) * 0xbf58476d1ce4e5b9ULL + 1;
}

static void mix_sample(u64 *digest, const struct sample *sample)
{
    const struct user_state *user = &sample->user;
    u64 scalars[] = {sample->ip,    sample->period,  sample->pid,          sample->tid,
                     sample->cpu,   sample->event,   sample->mode,         sample->cut,
                     sample->depth, user->word_size, sample->kernel_depth, sample->raw_size};
    for (size_t i = 0; i < LENGTH_OF(scalars); i++)
        mix(digest, scalars[i]);
    for (u32 i = 0; i < sample->depth; i++)
        mix(digest, sample->chain[i]);
    for (u32 i = 0; i < sample->raw_size; i++)
        mix(digest, sample->raw[i]);
    if (!user->word_size)
        return;
    mix(digest, user->register_mask);
    mix(digest, user->stack_base);
    mix(digest, user->stack_size);
    for (int i = 0; i < __builtin_popcountll(user->register_mask); i++)
        mix(digest, user->registers[i]);
    for (u32 i = 0; i < user->word_count; i++) {
        mix(digest, user->slots[i]);
        mix(digest, user->words[i]);
    }
}

u64 record_digest(const struct record *record)
{
    u64 digest = record->kind;
    mix(&digest, record->time / 1000);
    if (record->kind == RECORD_SAMPLE) {
        mix_sample(&digest, record->as.sample);
        return digest;
    }
    for (size_t i = 0; i < RECORD_FIELDS; i++)
        mix(&digest, record->as.fields[i]);
    for (const char *text = record->text; text && *text; text++)
        mix(&digest, (u8)*text);
    mix(&digest, record->data_size);
    for (u32 i = 0; i < record->data_size; i++)
        mix(&digest, record->data[i]);
    return digest;
}

static bool keep_frame(void *context, const void *bytes, size_t size)
{
    struct memory_stream *stream = context;
    if (size > sizeof stream->bytes - stream->size ||
        stream->frames == LENGTH_OF(stream->frame_ends))
        return false;
    memcpy(stream->bytes + stream->size, bytes, size);
    stream->frame_ends[stream->frames++] = stream->size += size;
    return true;
}

const struct memory_stream *random_stream(u64 seed, u32 count, u32 flush_every, u32 key_frames)
{
    static struct stream_writer writer;
    static struct memory_stream stream;
    stream.size = stream.frames = 0;
    stream_writer_start(&writer, (u32)seed, keep_frame, &stream);
    writer.key_frames = key_frames;
    random_records_start(seed);
    for (u32 i = 1; i <= count; i++) {
        stream_write(&writer, random_record());
        if (i % flush_every == 0)
            stream_flush(&writer);
    }
    CHECK(stream_flush(&writer));
    return &stream;
}
