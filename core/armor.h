/* A stream as lines of plain text that survive a serial console. FORMAT.md specifies them.
 * The caller owns the writer, which starts as zeroes but for `capture`. */
#ifndef CORE_ARMOR_H
#define CORE_ARMOR_H

#include "core/types.h"

/* Lines come in groups: data lines, then parity lines, each of which makes up for one lost line.
 * Past 21 data lines, some sets of four losses could not be solved. */
enum { ARMOR_MOST_DATA_LINES = 20, ARMOR_PARITY_LINES = 4, ARMOR_LINE_BYTES = 48 };

/* What a line holds. */
struct armor_packet {
    u8 capture[2];
    u8 group[2];
    /* A data line's index; for parity line n, (n + 1) * ARMOR_PARITY_PLACE + the data lines. */
    u8 place;
    u8 payload[1 + ARMOR_LINE_BYTES]; /* in a data line: a length, the bytes, then zeroes */
    u8 check[3];
};

enum {
    ARMOR_PARITY_PLACE = 32,
    ARMOR_START_MARK = '{',
    ARMOR_END_MARK = '}',
    ARMOR_DIGITS = sizeof(struct armor_packet) / 3 * 4,
    ARMOR_LINE_LENGTH = ARMOR_DIGITS + 3, /* with both marks and the newline */
    /* How much of the stream 115,200 baud carries; the tty adds a carriage return to each line. */
    ARMOR_BYTES_PER_SECOND = 11520 * ARMOR_MOST_DATA_LINES * ARMOR_LINE_BYTES /
                             (ARMOR_MOST_DATA_LINES + ARMOR_PARITY_LINES) / (ARMOR_LINE_LENGTH + 1)
};

struct armor_writer {
    u16 capture; /* tells the captures in one log apart */
    u16 group;
    u8 data_lines; /* so far in this group */
    u8 parity_lines;
    u8 parity[ARMOR_PARITY_LINES][1 + ARMOR_LINE_BYTES];
};

/* Makes the next line and returns how many of the bytes it took. Once there are none, keep calling
 * while `data_lines` is not 0, for the last group's parity. */
size_t armor_next_line(struct armor_writer *writer, const u8 *bytes, size_t size,
                       char line[ARMOR_LINE_LENGTH]);

/* The low 24 bits are the packet's `check`, least significant byte first. */
u32 armor_check(const struct armor_packet *packet);

/* Twice `value` in GF(256), the parity's arithmetic. */
static inline u8 armor_double(u8 value)
{
    return (u8)(value << 1 ^ (value >> 7) * 0x1d);
}

#endif
