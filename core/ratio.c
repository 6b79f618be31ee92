#include "core/ratio.h"

#include "core/text.h"

#define LARGEST (~0ULL)

/* Long division of the 128-bit product, built a bit of `times` at a time. */
static u64 divide(u64 value, u64 times, u64 over, u64 *remainder)
{
    *remainder = 0;
    if (!over)
        return LARGEST;
    u64 low = value * times;
    if (times == 1 || !((value | times) >> 32)) {
        *remainder = low % over;
        return low / over;
    }
    low = 0;
    u64 high = 0;
    for (unsigned bit = 0; bit < 64; bit++, times <<= 1) {
        high = high << 1 | low >> 63;
        low <<= 1;
        if (times >> 63 && (low += value) < value)
            high++;
    }
    if (high >= over)
        return LARGEST;
    for (unsigned bit = 0; bit < 64; bit++) {
        bool carry = high >> 63;
        high = high << 1 | low >> 63;
        low <<= 1;
        if (carry || high >= over) {
            high -= over;
            low++;
        }
    }
    *remainder = high;
    return low;
}

u64 ratio_scale(u64 value, u64 times, u64 over)
{
    u64 remainder;
    u64 quotient = divide(value, times, over, &remainder);
    return quotient + (quotient != LARGEST && remainder >= over - remainder);
}

char *ratio_format(char buffer[RATIO_TEXT_SIZE], u64 value, u64 times, u64 over, unsigned decimals)
{
    u32 one = 1;
    for (unsigned i = 0; i < decimals; i++)
        one *= 10;
    u64 remainder;
    u64 whole = divide(value, times, over, &remainder);
    u32 fraction = whole == LARGEST ? 0 : (u32)ratio_scale(remainder, one, over);
    if (fraction == one) {
        whole++;
        fraction = 0;
    }
    /* The 1 that leads the fraction keeps its zeroes, and then makes way for the point. */
    text_format(buffer, RATIO_TEXT_SIZE, "%llu%u", whole, one + fraction);
    buffer[text_length(buffer) - decimals - 1] = decimals ? '.' : '\0';
    return buffer;
}

/* The squares stay below 2^44, which leaves room to multiply them by the count. */
enum { DISTANCE_BITS = 22 };

static u64 magnitude(s64 value)
{
    return value < 0 ? 0 - (u64)value : (u64)value;
}

void spread_add(struct spread *spread, u64 value)
{
    if (!spread->count++)
        spread->first = value;
    u64 distance = value - spread->first;
    spread->distances = (s64)((u64)spread->distances + distance);
    distance = magnitude((s64)distance) >> spread->shift;
    while ((distance | spread->squares >> DISTANCE_BITS) >> DISTANCE_BITS) {
        distance >>= 1;
        spread->squares >>= 2;
        spread->shift++;
    }
    spread->squares += distance * distance;
}

u64 spread_error(const struct spread *spread, u64 times, u64 over)
{
    u64 distances = magnitude(spread->distances) >> spread->shift;
    u64 variance = spread->squares * spread->count - distances * distances;
    if (spread->count < 2 || (s64)variance <= 0)
        return 0;
    int shift = (int)spread->shift;
    for (; !(variance >> 60); shift--)
        variance <<= 2;
    variance /= spread->count - 1;
    u32 root = 0;
    for (u32 bit = 1U << 31; bit; bit >>= 1)
        if ((u64)(root | bit) * (root | bit) <= variance)
            root |= bit;
    u64 error = ratio_scale((u64)root << (shift > 0 ? shift : 0), times, over);
    return error >> (shift < 0 ? -shift : 0);
}
