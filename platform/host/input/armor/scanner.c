#include "platform/host/input/armor/scanner.h"

#include <string.h>

enum { ESCAPE = 0x1b };

static int digit_value(u8 byte)
{
    if (byte >= 'A' && byte <= 'Z')
        return byte - 'A';
    if (byte >= 'a' && byte <= 'z')
        return byte - 'a' + 26;
    if (byte >= '0' && byte <= '9')
        return byte - '0' + 52;
    return byte == '+' ? 62 : byte == '/' ? 63 : -1;
}

/* Whether the byte belongs to a control sequence, such as a colour, or is otherwise unseen.
 * Skipping NULs also lets through a log saved as UTF-16. */
static bool is_invisible(struct armor_scanner *scanner, u8 byte)
{
    if (!byte || byte == 0x11 || byte == 0x13) /* XON and XOFF */
        return true;
    if (byte == ESCAPE) {
        scanner->escape = ESCAPE_STARTED;
        return true;
    }
    if (scanner->escape == ESCAPE_NONE || byte < ' ' || byte == ARMOR_START_MARK) {
        scanner->escape = ESCAPE_NONE;
        return false;
    }
    if (scanner->escape == ESCAPE_STARTED && byte == '[')
        scanner->escape = ESCAPE_CONTROL;
    else if (byte >= (scanner->escape == ESCAPE_STARTED ? '0' : '@'))
        scanner->escape = ESCAPE_NONE;
    return true;
}

static bool decode(const u8 values[ARMOR_DIGITS], struct armor_packet *packet)
{
    u8 *bytes = (u8 *)packet;
    for (const u8 *four = values; four < values + ARMOR_DIGITS; four += 4) {
        *bytes++ = (u8)(four[0] << 2 | four[1] >> 4);
        *bytes++ = (u8)(four[1] << 4 | four[2] >> 2);
        *bytes++ = (u8)(four[2] << 6 | four[3]);
    }
    u32 stored = packet->check[0] | (u32)packet->check[1] << 8 | (u32)packet->check[2] << 16;
    return stored == (armor_check(packet) & 0xffffff);
}

/* Puts `run` before the last `*filled` digits, if it fits. */
static bool prepend(u8 values[ARMOR_DIGITS], size_t *filled, const struct digit_run *run)
{
    if (*filled + run->length > ARMOR_DIGITS)
        return false;
    *filled += run->length;
    memcpy(values + ARMOR_DIGITS - *filled, run->values, run->length);
    return true;
}

/* At an end mark. Other output may have run straight on from the head, so the line is built from
 * its end: the last digits, then more and more pieces of a wrapped line, with the head for the
 * rest. */
static bool assemble(const struct armor_scanner *scanner, struct armor_packet *packet)
{
    u8 values[ARMOR_DIGITS];
    size_t filled = 0, pieces = scanner->piece_count;
    prepend(values, &filled, &scanner->recent);
    do {
        for (size_t i = 0; i < SCANNER_HEADS; i++) {
            if (scanner->heads[i].length < ARMOR_DIGITS - filled)
                continue;
            memcpy(values, scanner->heads[i].values, ARMOR_DIGITS - filled);
            if (decode(values, packet))
                return true;
        }
    } while (pieces && prepend(values, &filled, &scanner->pieces[--pieces]));
    return false;
}

static void add_digit(struct armor_scanner *scanner, u8 value)
{
    struct digit_run *head = &scanner->heads[0], *recent = &scanner->recent;
    if (scanner->in_head && head->length < ARMOR_DIGITS)
        head->values[head->length++] = value;
    if (recent->length == ARMOR_DIGITS)
        memmove(recent->values, recent->values + 1, --recent->length);
    recent->values[recent->length++] = value;
}

static void end_text_line(struct armor_scanner *scanner)
{
    if (scanner->in_head || !scanner->recent.length)
        return;
    if (scanner->piece_count == SCANNER_PIECES)
        memmove(scanner->pieces, scanner->pieces + 1,
                --scanner->piece_count * sizeof *scanner->pieces);
    scanner->pieces[scanner->piece_count++] = scanner->recent;
}

bool armor_scan(struct armor_scanner *scanner, u8 byte, struct armor_packet *packet)
{
    if (is_invisible(scanner, byte))
        return false;
    int value = digit_value(byte);
    if (value >= 0) {
        add_digit(scanner, (u8)value);
        return false;
    }

    /* A log may have lost the end mark alone. */
    bool found = (byte == ARMOR_END_MARK || scanner->recent.length == ARMOR_DIGITS) &&
                 assemble(scanner, packet);
    if (byte == '\r' || byte == '\n')
        end_text_line(scanner);
    for (size_t i = 0; found && i < SCANNER_HEADS; i++)
        scanner->heads[i].length = 0;
    scanner->in_head = byte == ARMOR_START_MARK;
    if (scanner->in_head) {
        memmove(scanner->heads + 1, scanner->heads, (SCANNER_HEADS - 1) * sizeof *scanner->heads);
        scanner->heads[0].length = scanner->piece_count = 0;
    }
    scanner->recent.length = 0;
    return found;
}
