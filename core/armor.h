/* A stream as lines of plain text that survive a serial console. FORMAT.md specifies them.
 * The caller owns the writer, which starts as zeroes but for `capture`. */
#ifndef CORE_ARMOR_H
#define CORE_ARMOR_H

#include "core/types.h"

enum {
    /* What 115,200 baud carries of the stream, after the text coding and the parity. */
    ARMOR_BYTES_PER_SECOND = 5700
};

struct armor_writer {
    u16 capture;
};

#endif
