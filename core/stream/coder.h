/* An adaptive range coder that runs in either direction. Every code_ function takes the value to
 * write and returns it, or ignores it and returns the value read, so a model is written once.
 * All-zero probabilities are even odds. The caller owns the bytes. */
#ifndef CORE_STREAM_CODER_H
#define CORE_STREAM_CODER_H

#include "core/types.h"

struct coder {
    u32 range;
    u32 low; /* when reading: the code, less the interval's start */
    u8 *bytes;
    u32 length; /* so far */
    u32 capacity;
    bool reading;
    bool broken; /* ran out of bytes, or read what no writer writes */
};

struct probability {
    s16 of_zero; /* in 65536ths, less one half */
    u8 uses;
    u8 owner; /* for tables that share entries between contexts */
};

struct number_model {
    struct probability is_zero;
    struct probability short_length[16];
    struct probability length[64];
};

/* The board only writes, and leaves the other half out. The analyser sees both halves, or it would
 * call a reader's values unused. */
#if defined(PERFLET_BOARD) && !defined(__clang_analyzer__)
#define ONLY_WRITING true
#else
#define ONLY_WRITING false
#endif
#define READING(coder) (!ONLY_WRITING && (coder)->reading)

enum { CODER_LEAST_RANGE = 1 << 24, PROBABILITY_MOST_USES = 62 };

/* Quick at first, then ever slower: close to counting. */
extern const u8 learning_rates[];

void coder_start(struct coder *coder, u8 *bytes, u32 capacity, bool reading);
/* Ends what was written; `length` is then the size. */
void coder_finish(struct coder *coder);
void coder_carry(struct coder *coder);
void coder_shift(struct coder *coder);

/* Keeps `size` of the range, from `start` on. */
inline void coder_narrow(struct coder *coder, u32 start, u32 size)
{
    coder->range = size;
    if (READING(coder))
        coder->low -= start;
    else if ((coder->low += start) < start)
        coder_carry(coder);
    if (size < CODER_LEAST_RANGE)
        coder_shift(coder);
}

inline void probability_learn(struct probability *probability, bool bit)
{
    unsigned rate = learning_rates[(probability->uses + 2) / 2];
    u32 zero = (u32)(probability->of_zero + 32768);
    zero = bit ? zero - (zero >> rate) : zero + ((65535 - zero) >> rate);
    probability->of_zero = (s16)((s32)zero - 32768);
    probability->uses = (u8)(probability->uses + (probability->uses < PROBABILITY_MOST_USES));
}

inline bool code_bit(struct coder *coder, struct probability *probability, bool bit)
{
    u32 bound = (coder->range >> 16) * (u32)(probability->of_zero + 32768);
    if (READING(coder))
        bit = coder->low >= bound;
    probability_learn(probability, bit);
    coder_narrow(coder, bit ? bound : 0, bit ? coder->range - bound : bound);
    return bit;
}

/* The low `bits` bits of the value, highest first, through a tree of 2^bits probabilities. */
u32 code_tree(struct coder *coder, struct probability *tree, unsigned bits, u32 value);
/* The low `bits` bits of the value, at even odds. */
u64 code_plain(struct coder *coder, unsigned bits, u64 value);
u64 code_nonzero(struct coder *coder, struct number_model *model, u64 value);

inline u64 code_number(struct coder *coder, struct number_model *model, u64 value)
{
    if (code_bit(coder, &model->is_zero, !value))
        return READING(coder) ? 0 : value;
    return code_nonzero(coder, model, value);
}

/* A number no greater than `most`. */
u32 code_bounded(struct coder *coder, struct number_model *model, u32 most, u32 value);
/* A value by its distance from `base`, modulo 2^64. */
u64 code_near(struct coder *coder, struct number_model *model, u64 base, u64 value);

/* Small for a small distance in either direction. */
u64 fold_sign(u64 distance);

static inline u32 hash_step(u32 hash, u32 value)
{
    return (hash + value + (hash >> 15)) * 0x9e3779b1U;
}

static inline u32 hash_address(u64 address)
{
    return hash_step((u32)(address >> 32) * 0x85ebca6bU, (u32)address);
}

#endif
