#include "platform/host/input/armor/group.h"

#include "platform/host/base/cursor.h"

/* A terminal that redraws its screen repeats this many groups at most. */
enum { MOST_REPEATED_GROUPS = 256 };

/* Says that the sum of each lost line times its factor is `sum`. */
struct equation {
    u8 factors[ARMOR_PARITY_LINES];
    u8 sum[ARMOR_PAYLOAD_BYTES];
};

static u8 multiply(u8 a, u8 b)
{
    u8 product = 0;
    for (; b; b >>= 1, a = armor_double(a))
        product ^= b & 1 ? a : 0;
    return product;
}

static u8 power(u8 base, unsigned exponent)
{
    u8 result = 1;
    while (exponent--)
        result = multiply(result, base);
    return result;
}

static void add_multiple(void *to, const void *from, size_t size, u8 factor)
{
    for (size_t i = 0; i < size; i++)
        ((u8 *)to)[i] ^= multiply(((const u8 *)from)[i], factor);
}

static struct equation equation_of(const struct armor_group *group, unsigned parity_line)
{
    struct equation equation = {0};
    unsigned lost = 0;
    memcpy(equation.sum, group->parity[parity_line], ARMOR_PAYLOAD_BYTES);
    for (unsigned line = 0; line < group->data_lines; line++) {
        u8 factor = power(2, parity_line * (group->data_lines - 1 - line));
        if (group->has_data >> line & 1)
            add_multiple(equation.sum, group->data[line], ARMOR_PAYLOAD_BYTES, factor);
        else
            equation.factors[lost++] = factor;
    }
    return equation;
}

/* Gauss-Jordan elimination, after which equation n gives lost line n. No pivot is ever zero, since
 * any n parity lines solve for any n data lines. */
static void solve(struct equation *equations, unsigned count)
{
    for (unsigned n = 0; n < count; n++) {
        struct equation pivot = {0};
        add_multiple(&pivot, &equations[n], sizeof pivot, power(equations[n].factors[n], 254));
        for (unsigned other = 0; other < count; other++)
            add_multiple(&equations[other], &pivot, sizeof pivot, equations[other].factors[n]);
        equations[n] = pivot;
    }
}

static void repair(struct armor_group *group)
{
    u32 lost = ((1U << group->data_lines) - 1) & ~group->has_data;
    unsigned wanted = (unsigned)__builtin_popcount(lost), count = 0;
    if (!wanted || wanted > (unsigned)__builtin_popcount(group->has_parity))
        return;

    struct equation equations[ARMOR_PARITY_LINES];
    for (unsigned line = 0; count < wanted; line++)
        if (group->has_parity >> line & 1)
            equations[count++] = equation_of(group, line);
    solve(equations, count);
    for (unsigned line = 0, n = 0; n < count; line++)
        if (lost >> line & 1)
            memcpy(group->data[line], equations[n++].sum, ARMOR_PAYLOAD_BYTES);
    group->has_data |= lost;
}

static size_t release(struct armor_group *group, bool past_gaps, u8 *bytes)
{
    size_t size = 0;
    for (; group->released < ARMOR_MOST_DATA_LINES; group->released++) {
        const u8 *payload = group->data[group->released];
        if (group->has_data >> group->released & 1) {
            size_t length = MINIMUM(payload[0], ARMOR_LINE_BYTES);
            memcpy(bytes + size, payload + 1, length);
            size += length;
        } else if (!past_gaps) {
            break;
        }
    }
    return size;
}

bool armor_group_same_capture(const struct armor_group *group, const struct armor_packet *packet)
{
    return group->open && load_u16(packet->capture, false) == group->capture;
}

size_t armor_group_finish(struct armor_group *group, u8 bytes[GROUP_MOST_BYTES])
{
    return release(group, true, bytes);
}

size_t armor_group_add(struct armor_group *group, const struct armor_packet *packet,
                       u8 bytes[GROUP_MOST_BYTES])
{
    u16 capture = load_u16(packet->capture, false);
    u16 number = load_u16(packet->group, false);
    unsigned parity = packet->place / ARMOR_PARITY_PLACE, line = packet->place % ARMOR_PARITY_PLACE;
    bool same_capture = armor_group_same_capture(group, packet);
    u16 behind = (u16)(group->number - number);
    size_t size = 0;

    if (parity > ARMOR_PARITY_LINES || line >= ARMOR_MOST_DATA_LINES + (parity != 0) ||
        (same_capture && behind && behind <= MOST_REPEATED_GROUPS))
        return 0;
    if (!same_capture || behind) {
        size = armor_group_finish(group, bytes);
        *group = (struct armor_group){.open = true, .capture = capture, .number = number};
    }
    if (parity) {
        memcpy(group->parity[parity - 1], packet->payload, ARMOR_PAYLOAD_BYTES);
        group->has_parity |= 1U << (parity - 1);
        group->data_lines = (u8)line;
        repair(group);
    } else {
        memcpy(group->data[line], packet->payload, ARMOR_PAYLOAD_BYTES);
        group->has_data |= 1U << line;
    }
    return size + release(group, false, bytes + size);
}
