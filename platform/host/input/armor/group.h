/* Turns armour packets back into the stream's bytes, making up for lost lines from the parity. The
 * caller owns the state, which starts as zeroes. */
#ifndef HOST_ARMOR_GROUP_H
#define HOST_ARMOR_GROUP_H

#include "core/armor.h"

enum {
    ARMOR_PAYLOAD_BYTES = 1 + ARMOR_LINE_BYTES,
    /* A packet can release the rest of one group and a line of the next. */
    GROUP_MOST_BYTES = (ARMOR_MOST_DATA_LINES + 1) * ARMOR_LINE_BYTES
};

struct armor_group {
    bool open;
    u16 capture;
    u16 number;
    u32 has_data; /* a bit for each line */
    u32 has_parity;
    u8 data_lines; /* known from any parity line */
    u8 released;
    u8 data[ARMOR_MOST_DATA_LINES][ARMOR_PAYLOAD_BYTES];
    u8 parity[ARMOR_PARITY_LINES][ARMOR_PAYLOAD_BYTES];
};

bool armor_group_same_capture(const struct armor_group *group, const struct armor_packet *packet);

/* Both give the bytes that can now be passed on, in order, and return how many. Lines that cannot
 * be made up for are left out, which the stream's own checks then find. */
size_t armor_group_add(struct armor_group *group, const struct armor_packet *packet,
                       u8 bytes[GROUP_MOST_BYTES]);
size_t armor_group_finish(struct armor_group *group, u8 bytes[GROUP_MOST_BYTES]);

#endif
