#include "core/armor.h"

#include "core/stream/frame.h"

u32 armor_check(const struct armor_packet *packet)
{
    return crc32_add(0, packet, offsetof(struct armor_packet, check));
}

static char digit(unsigned bits)
{
    return "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[bits & 63];
}

/* By Horner's rule, parity line n is the polynomial of the data lines at 2 to the power n. */
static void add_to_parity(struct armor_writer *writer, const struct armor_packet *packet)
{
    for (unsigned n = 0; n < ARMOR_PARITY_LINES; n++) {
        for (unsigned i = 0; i < sizeof packet->payload; i++) {
            u8 sum = writer->data_lines ? writer->parity[n][i] : 0;
            for (unsigned power = 0; power < n; power++)
                sum = armor_double(sum);
            writer->parity[n][i] = sum ^ packet->payload[i];
        }
    }
}

static void spell(struct armor_packet *packet, char *line)
{
    u32 check = armor_check(packet);
    for (unsigned i = 0; i < sizeof packet->check; i++)
        packet->check[i] = (u8)(check >> 8 * i);

    u32 bits = 0;
    unsigned held = 0;
    *line++ = ARMOR_START_MARK;
    for (unsigned i = 0; i < sizeof *packet; i++) {
        bits = bits << 8 | ((const u8 *)packet)[i];
        for (held += 8; held >= 6; held -= 6)
            *line++ = digit(bits >> (held - 6));
    }
    *line++ = ARMOR_END_MARK;
    *line = '\n';
}

size_t armor_next_line(struct armor_writer *writer, const u8 *bytes, size_t size,
                       char line[ARMOR_LINE_LENGTH])
{
    struct armor_packet packet = {.capture = {(u8)writer->capture, (u8)(writer->capture >> 8)},
                                  .group = {(u8)writer->group, (u8)(writer->group >> 8)},
                                  .place = writer->data_lines};
    size_t taken = 0;

    if (size && !writer->parity_lines && writer->data_lines < ARMOR_MOST_DATA_LINES) {
        taken = MINIMUM(size, ARMOR_LINE_BYTES);
        packet.payload[0] = (u8)taken;
        bytes_copy(packet.payload + 1, bytes, taken);
        add_to_parity(writer, &packet);
        writer->data_lines++;
    } else {
        bytes_copy(packet.payload, writer->parity[writer->parity_lines++], sizeof packet.payload);
        packet.place = (u8)(packet.place + writer->parity_lines * ARMOR_PARITY_PLACE);
        if (writer->parity_lines == ARMOR_PARITY_LINES) {
            writer->data_lines = writer->parity_lines = 0;
            writer->group++;
        }
    }
    spell(&packet, line);
    return taken;
}
