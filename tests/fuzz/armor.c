/* A terminal log; and the same bytes as packets that have passed their check, which a mutated log
 * seldom holds. */
#include <string.h>

#include "platform/host/input/armor/group.h"
#include "platform/host/input/armor/scanner.h"

int LLVMFuzzerTestOneInput(const u8 *bytes, size_t size)
{
    struct armor_scanner scanner = {0};
    struct armor_group group = {0};
    struct armor_packet packet;
    u8 released[GROUP_MOST_BYTES];

    for (size_t i = 0; i < size; i++)
        if (armor_scan(&scanner, bytes[i], &packet))
            armor_group_add(&group, &packet, released);
    for (size_t i = 0; i + sizeof packet <= size; i += sizeof packet) {
        memcpy(&packet, bytes + i, sizeof packet);
        armor_group_add(&group, &packet, released);
    }
    armor_group_finish(&group, released);
    return 0;
}
