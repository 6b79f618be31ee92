#include "core/event/terms.h"

bool event_set_term(struct event_spec *event, const char *format, u64 value)
{
    u64 *word = event->config;
    format = text_after(format, "config");
    if (!format)
        return false;
    if (*format == '1' || *format == '2')
        word += *format++ - '0';
    if (!*format)
        format = ":0-63";
    while (*format == ':' || *format == ',') {
        u32 first = 0;
        format = text_decimal(format + 1, &first);
        u32 last = first;
        if (format && *format == '-')
            format = text_decimal(format + 1, &last);
        if (!format || last > 63 || first > last)
            return false;
        u64 bit = 1ULL << first;
        for (u32 at = first; at <= last; at++, bit <<= 1, value >>= 1)
            *word = value & 1 ? *word | bit : *word & ~bit;
    }
    return !*format && !value;
}

bool event_set_scale(struct event_spec *event, const char *scale)
{
    enum { MOST_EXPONENT = 99, LEAST_POWER = -19, MOST_POWER = 9 };
    const u32 full = ~0U / 10 - 1; /* takes no further digit; nine are enough */
    u32 digits = 0;
    int exponent = 0;
    bool in_fraction = false;

    for (; (*scale >= '0' && *scale <= '9') || (*scale == '.' && !in_fraction); scale++) {
        if (*scale == '.') {
            in_fraction = true;
        } else if (digits < full) {
            digits = digits * 10 + (u32)(*scale - '0');
            exponent -= in_fraction;
        } else {
            exponent += !in_fraction;
        }
    }
    if ((*scale | 0x20) == 'e') {
        u32 power = 0;
        bool negative = *++scale == '-';
        scale = text_decimal(scale + (negative || *scale == '+'), &power);
        if (!scale || power > MOST_EXPONENT)
            return false;
        exponent += negative ? -(int)power : (int)power;
    }
    for (; exponent < LEAST_POWER; exponent++)
        digits /= 10;
    if (*scale || !digits || exponent > MOST_POWER)
        return false;
    event->numerator = digits;
    event->denominator = 1;
    u64 *grown = exponent < 0 ? &event->denominator : &event->numerator;
    for (; exponent; exponent += exponent < 0 ? 1 : -1)
        *grown *= 10;
    return true;
}
