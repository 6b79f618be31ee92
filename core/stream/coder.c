#include "core/stream/coder.h"

enum { CODE_BYTES = 4, MOST_PLAIN_BITS = 16, LONG_NUMBER = 15 };

const u8 learning_rates[] = {0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 5,
                             5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 6};

extern inline void coder_narrow(struct coder *coder, u32 start, u32 size);
extern inline void probability_learn(struct probability *probability, bool bit);
extern inline bool code_bit(struct coder *coder, struct probability *probability, bool bit);
extern inline u64 code_number(struct coder *coder, struct number_model *model, u64 value);

static void move_byte(struct coder *coder)
{
    u32 at = coder->length++;
    u8 top = (u8)(coder->low >> 24);
    coder->low <<= 8;
    if (at >= coder->capacity)
        /* A writer leaves out the zeroes that end its last code. */
        coder->broken |= !READING(coder) || at >= coder->capacity + CODE_BYTES - 1;
    else if (READING(coder))
        coder->low |= coder->bytes[at];
    else
        coder->bytes[at] = top;
}

void coder_start(struct coder *coder, u8 *bytes, u32 capacity, bool reading)
{
    *coder = (struct coder){.range = ~0U, .bytes = bytes, .capacity = capacity, .reading = reading};
    while (READING(coder) && coder->length < CODE_BYTES)
        move_byte(coder);
}

void coder_finish(struct coder *coder)
{
    coder_narrow(coder, (0 - coder->low) & (CODER_LEAST_RANGE - 1), CODER_LEAST_RANGE);
    move_byte(coder);
}

void coder_carry(struct coder *coder)
{
    for (u32 at = MINIMUM(coder->length, coder->capacity); at && !++coder->bytes[at - 1];)
        at--;
}

void coder_shift(struct coder *coder)
{
    do {
        move_byte(coder);
        coder->range <<= 8;
    } while (coder->range < CODER_LEAST_RANGE);
}

u32 code_tree(struct coder *coder, struct probability *tree, unsigned bits, u32 value)
{
    u32 node = 1;
    for (unsigned bit = bits; bit--;)
        node = node * 2 + code_bit(coder, &tree[node], value >> bit & 1);
    return node - (1U << bits);
}

u64 code_plain(struct coder *coder, unsigned bits, u64 value)
{
    u64 coded = 0;
    while (bits) {
        unsigned taken = MINIMUM(bits, MOST_PLAIN_BITS);
        u32 unit = coder->range >> taken;
        bits -= taken;
        u32 part =
            (READING(coder) ? coder->low / unit : (u32)(value >> bits)) & ((1U << taken) - 1);
        coder_narrow(coder, part * unit, unit);
        coded = coded << taken | part;
    }
    return coded;
}

u64 code_nonzero(struct coder *coder, struct number_model *model, u64 value)
{
    u32 top = 63 - (u32)__builtin_clzll(value | 1);
    u32 coded = code_tree(coder, model->short_length, 4, MINIMUM(top, LONG_NUMBER));
    top = coded < LONG_NUMBER ? coded : code_tree(coder, model->length, 6, top);
    u64 rest = code_plain(coder, top, value);
    return READING(coder) ? 1ULL << top | rest : value;
}

u32 code_bounded(struct coder *coder, struct number_model *model, u32 most, u32 value)
{
    u64 coded = code_number(coder, model, value);
    if (coded <= most)
        return (u32)coded;
    coder->broken = true;
    return 0;
}

u64 fold_sign(u64 distance)
{
    return distance << 1 ^ (0 - (distance >> 63));
}

u64 code_near(struct coder *coder, struct number_model *model, u64 base, u64 value)
{
    u64 folded = code_number(coder, model, fold_sign(value - base));
    return READING(coder) ? base + (folded >> 1 ^ (0 - (folded & 1))) : value;
}
