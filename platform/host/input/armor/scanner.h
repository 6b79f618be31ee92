/* Finds armour packets in a terminal's log, whatever else it holds. A line that was wrapped, or
 * split by other output, is put together again. The caller owns the scanner, which starts as
 * zeroes. */
#ifndef HOST_ARMOR_SCANNER_H
#define HOST_ARMOR_SCANNER_H

#include "core/armor.h"

enum { SCANNER_HEADS = 4, SCANNER_PIECES = 8 };

/* Digits in a row. */
struct digit_run {
    u8 values[ARMOR_DIGITS];
    u8 length;
};

struct armor_scanner {
    enum { ESCAPE_NONE, ESCAPE_STARTED, ESCAPE_CONTROL } escape;
    /* The digits after each start mark since the last packet, the latest first; other output may
     * hold such marks too. */
    struct digit_run heads[SCANNER_HEADS];
    bool in_head;
    struct digit_run recent; /* the last digits seen */
    /* The digits that ended each text line since the head, the latest last. */
    struct digit_run pieces[SCANNER_PIECES];
    u8 piece_count;
};

/* Returns whether this byte completed a packet that passes its check. */
bool armor_scan(struct armor_scanner *scanner, u8 byte, struct armor_packet *packet);

#endif
